//! Makes the digit model: renders cells from fonts, trains a small network, writes ONNX.

pub mod accuracy;
pub mod calibrate;
pub mod evaluate;
pub mod fonts;
mod layer;
pub mod network;
pub mod onnx;
pub mod render;
pub mod sample;
pub mod train;
