//! A channel is a socket pair.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
pub use std::os::unix::net::UnixStream as Channel;
use std::process::Stdio;

pub use tokio::net::UnixStream as AsyncChannel;

/// The parent's end of a new channel, and the end to give to a child.
pub fn pair() -> io::Result<(Channel, Stdio)> {
    let (ours, theirs) = Channel::pair()?;
    Ok((ours, OwnedFd::from(theirs).into()))
}

/// As [`pair`], for a parent inside a runtime.
pub fn pair_async() -> io::Result<(AsyncChannel, Stdio)> {
    let (ours, theirs) = pair()?;
    ours.set_nonblocking(true)?;
    Ok((AsyncChannel::from_std(ours)?, theirs))
}

/// In a child, takes the channel off standard input, where foreign code could read from it.
pub fn adopt() -> io::Result<Channel> {
    let channel = io::stdin().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    Ok(channel.into())
}
