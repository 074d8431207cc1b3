//! End-to-end tests of the built binary.

mod apps;
mod calendar;
mod daemon;
mod entry;
mod guard;
mod methods;
mod page;
mod plugins;
mod read;
mod refusals;
mod rotation;
mod rotation_pictures;
mod solve;
