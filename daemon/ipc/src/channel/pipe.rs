//! A channel is a named pipe with a single instance, since an anonymous one runs only one way.
#![allow(unsafe_code)]

pub use std::fs::File as Channel;
use std::hash::{BuildHasher, RandomState};
use std::os::windows::io::{AsHandle, HandleOrInvalid, IntoRawHandle, OwnedHandle};
use std::process::Stdio;
use std::{io, ptr};

pub use tokio::net::windows::named_pipe::NamedPipeServer as AsyncChannel;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, PIPE_ACCESS_DUPLEX,
};
use windows_sys::Win32::System::Pipes::{CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS};

const BUFFER_BYTES: u32 = 1 << 16;

/// The parent's end of a new channel, and the end to give to a child. While one thread reads from
/// an end, no other can write to it.
pub fn pair() -> io::Result<(Channel, Stdio)> {
    create(0).map(|(ours, theirs)| (ours.into(), theirs))
}

/// As [`pair`], for a parent inside a runtime.
pub fn pair_async() -> io::Result<(AsyncChannel, Stdio)> {
    let (ours, theirs) = create(FILE_FLAG_OVERLAPPED)?;
    // SAFETY: the handle is the server's end of an overlapped pipe, and is given away.
    Ok((unsafe { AsyncChannel::from_raw_handle(ours.into_raw_handle()) }?, theirs))
}

fn create(flags: u32) -> io::Result<(OwnedHandle, Stdio)> {
    let name = format!(r"\\.\pipe\puzzled-{:016x}", RandomState::new().hash_one(()));
    let wide: Vec<u16> = name.encode_utf16().chain([0]).collect();
    // SAFETY: the name ends in a nul, and the result is either a new handle or the invalid one.
    let created = unsafe {
        HandleOrInvalid::from_raw_handle(CreateNamedPipeW(
            wide.as_ptr(),
            PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE | flags,
            PIPE_REJECT_REMOTE_CLIENTS,
            1,
            BUFFER_BYTES,
            BUFFER_BYTES,
            0,
            ptr::null(),
        ))
    };
    let ours = created.try_into().map_err(|_| io::Error::last_os_error())?;
    Ok((ours, Channel::options().read(true).write(true).open(name)?.into()))
}

/// In a child, takes the channel off standard input, where foreign code could read from it.
pub fn adopt() -> io::Result<Channel> {
    let channel = io::stdin().as_handle().try_clone_to_owned()?;
    // SAFETY: the path ends in a nul, and nothing has borrowed standard input. The C runtime
    // replaces the system's standard handle along with its own descriptor.
    if unsafe { libc::dup2(libc::open(c"NUL".as_ptr(), libc::O_RDONLY), 0) } < 0 {
        return Err(io::Error::other("cannot close standard input"));
    }
    Ok(channel.into())
}
