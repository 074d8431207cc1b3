//! Makes the digit model: renders cells from fonts, trains a small network, writes ONNX.
//! It also tunes a model on a user's cells, and finds the look-alikes and mislabels among them.

pub mod accuracy;
pub mod alike;
mod augment;
pub mod built_in;
pub mod calibrate;
pub mod evaluate;
pub mod fonts;
mod layer;
pub mod metrics;
pub mod network;
pub mod onnx;
pub mod rank;
pub mod render;
pub mod sample;
pub mod train;
pub mod tune;
