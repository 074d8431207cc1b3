//! Plugins: finding them, running each in a worker process, and choosing among their claims.

mod catalog;
mod check;
mod connection;
mod digits;
mod host;
mod pool;
mod protocol;
pub mod worker;

pub use catalog::{Catalog, Source, plugin_name};
pub use digits::Digits;
pub use host::CommandHost;
pub use pool::{Claim, Claimant, Pool};
