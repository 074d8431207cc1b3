//! Plugins: finding them, running each in a worker process, and choosing among their claims.

mod catalog;
pub mod conformance;
mod connection;
mod contest;
mod digits;
mod host;
pub mod library;
mod pool;
mod protocol;
pub mod scaffold;
mod supervisor;
mod trust;
pub mod worker;

pub use catalog::{Catalog, Origin, Source, file_name};
pub use digits::Digits;
pub use host::PluginHost;
pub use pool::{Claim, Claimant, Pool};
