//! End-to-end tests of the built binary.

mod apps;
mod authoring;
mod bad_day;
mod calendar;
mod collect;
mod daemon;
mod daily;
mod durability;
mod entry;
mod guard;
mod learn;
mod limits;
mod methods;
mod page;
mod plugins;
mod read;
mod refusals;
mod reload;
mod review;
mod rotation;
mod rotation_pictures;
mod sites;
mod solve;
mod unruly;
mod x11;
