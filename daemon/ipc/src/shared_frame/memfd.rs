//! A sealed anonymous file, which other processes open through `/proc`.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;

use memmap2::{Mmap, MmapOptions};
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, fcntl_get_seals, memfd_create};

const IMMUTABLE: SealFlags = SealFlags::WRITE.union(SealFlags::SHRINK).union(SealFlags::GROW);

pub type Writer<'a> = &'a File;

pub struct Memory {
    file: File,
    map: Mmap,
}

impl Memory {
    pub fn create(_: usize, fill: impl FnOnce(Writer<'_>) -> io::Result<()>) -> io::Result<Self> {
        let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
        let file = File::from(memfd_create("puzzled-frame", flags)?);
        fill(&file)?;
        fcntl_add_seals(&file, IMMUTABLE)?;
        Self::map(file)
    }

    pub fn open(pid: u32, key: u64, _: usize) -> io::Result<Self> {
        Self::map(File::open(format!("/proc/{pid}/fd/{key}"))?)
    }

    #[allow(unsafe_code)]
    fn map(file: File) -> io::Result<Self> {
        if !fcntl_get_seals(&file)?.contains(IMMUTABLE) {
            return Err(io::Error::other("the frame is not sealed"));
        }
        // SAFETY: the seals mean that no process can write to the file or shorten it.
        let map = unsafe { MmapOptions::new().populate().map_copy_read_only(&file) }?;
        Ok(Self { file, map })
    }

    pub fn key(&self) -> u64 {
        self.file.as_raw_fd() as u64
    }

    pub fn bytes(&self) -> &[u8] {
        &self.map
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn the_memory_cannot_be_changed() {
        let mut memory = Memory::create(1, |mut file| file.write_all(&[1])).unwrap();
        assert!(memory.file.write_all(&[9]).is_err());
        assert!(memory.file.set_len(0).is_err());
    }
}
