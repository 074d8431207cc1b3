//! How `puzzled`'s processes talk: messages on a private socket, frames in shared memory.

pub mod channel;
mod shared_frame;

pub use shared_frame::{FrameTicket, SharedFrame};
