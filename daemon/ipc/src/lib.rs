//! How `puzzled`'s processes talk: messages on a private channel, large frames in shared memory.

pub mod channel;
pub mod child;
mod shared_frame;

pub use shared_frame::{FrameTicket, SharedFrame};
