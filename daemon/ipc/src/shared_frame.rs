//! Frames in sealed anonymous memory: no process can change one, and none reaches a disk.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsRawFd;

use memmap2::{Mmap, MmapOptions};
use puzzled_sdk::Frame;
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, fcntl_get_seals, memfd_create};
use serde::{Deserialize, Serialize};

const IMMUTABLE: SealFlags = SealFlags::WRITE.union(SealFlags::SHRINK).union(SealFlags::GROW);

/// Lets another process of the same user open a frame, for as long as its issuer keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameTicket {
    pid: u32,
    descriptor: i32,
    width: usize,
    height: usize,
}

/// RGBA pixels that several processes can map.
pub struct SharedFrame {
    file: File,
    map: Mmap,
    width: usize,
    height: usize,
}

impl SharedFrame {
    pub fn new(rgba: &[u8], width: usize, height: usize) -> io::Result<Self> {
        Self::filled_by(width, height, |mut file| file.write_all(rgba))
    }

    /// A frame whose bytes `fill` writes.
    pub fn filled_by(
        width: usize,
        height: usize,
        fill: impl FnOnce(&File) -> io::Result<()>,
    ) -> io::Result<Self> {
        let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
        let file = File::from(memfd_create("puzzled-frame", flags)?);
        fill(&file)?;
        fcntl_add_seals(&file, IMMUTABLE)?;
        Self::map(file, width, height)
    }

    pub fn open(ticket: FrameTicket) -> io::Result<Self> {
        let file = File::open(format!("/proc/{}/fd/{}", ticket.pid, ticket.descriptor))?;
        Self::map(file, ticket.width, ticket.height)
    }

    #[allow(unsafe_code)]
    fn map(file: File, width: usize, height: usize) -> io::Result<Self> {
        if !fcntl_get_seals(&file)?.contains(IMMUTABLE) {
            return Err(io::Error::other("the frame is not sealed"));
        }
        // SAFETY: the seals mean that no process can write to the file or shorten it.
        let map = unsafe { MmapOptions::new().populate().map_copy_read_only(&file) }?;
        if Frame::new(&map, width, height).is_none() {
            return Err(io::Error::other("the frame is smaller than its stated size"));
        }
        Ok(Self { file, map, width, height })
    }

    pub fn ticket(&self) -> FrameTicket {
        let (width, height) = (self.width, self.height);
        FrameTicket { pid: std::process::id(), descriptor: self.file.as_raw_fd(), width, height }
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame::new(&self.map, self.width, self.height).expect("the size was checked when mapped")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_opens_the_same_pixels_and_they_cannot_be_changed() {
        let mut original = SharedFrame::new(&[1, 2, 3, 255, 4, 5, 6, 255], 2, 1).unwrap();
        assert!(original.file.write_all(&[9]).is_err());
        assert!(original.file.set_len(0).is_err());
        assert_eq!(SharedFrame::open(original.ticket()).unwrap().frame().rgb(1, 0), [4, 5, 6]);
    }
}
