//! POSIX shared memory. Its name goes when its maker drops it, so a process that passes a frame on
//! lends a copy under a name of its own.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use memmap2::{Mmap, MmapOptions};
use rustix::shm::{self, Mode, OFlags};

pub type Writer<'a> = &'a mut [u8];

pub struct Memory {
    map: Mmap,
    /// `None` once a copy could not be made.
    name: OnceLock<Option<Name>>,
}

impl Memory {
    pub fn create(
        length: usize,
        fill: impl FnOnce(Writer<'_>) -> io::Result<()>,
    ) -> io::Result<Self> {
        let name = Name::fresh();
        // Its mode lets nobody open it for writing again.
        let flags = OFlags::CREATE | OFlags::EXCL | OFlags::RDWR;
        let file = File::from(shm::open(name.path(), flags, Mode::RUSR)?);
        file.set_len(length as u64)?;
        // SAFETY: no other process has been told the name yet.
        let mut map = unsafe { MmapOptions::new().len(length).map_mut(&file) }?;
        fill(&mut map)?;
        Ok(Self { map: map.make_read_only()?, name: Some(name).into() })
    }

    pub fn open(pid: u32, key: u64, length: usize) -> io::Result<Self> {
        let file = File::from(shm::open(path(pid, key), OFlags::RDONLY, Mode::empty())?);
        let length = length.min(file.metadata()?.len() as usize);
        // SAFETY: the only writable mapping became read-only before the key was given out.
        let map = unsafe { MmapOptions::new().len(length).map(&file) }?;
        Ok(Self { map, name: OnceLock::new() })
    }

    /// If the copy fails, so does opening the key.
    pub fn key(&self) -> u64 {
        let name = self.name.get_or_init(|| {
            let copy = Self::create(self.map.len(), |mut copy| copy.write_all(&self.map));
            copy.ok()?.name.into_inner()?
        });
        name.as_ref().map_or(u64::MAX, |name| name.0)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.map
    }
}

struct Name(u64);

impl Name {
    fn fresh() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let name = Self(MADE.fetch_add(1, Ordering::Relaxed));
        // A killed process with the same id may have left it behind.
        let _ = shm::unlink(name.path());
        name
    }

    fn path(&self) -> String {
        path(std::process::id(), self.0)
    }
}

impl Drop for Name {
    fn drop(&mut self) {
        let _ = shm::unlink(self.path());
    }
}

/// macOS allows 31 bytes.
fn path(pid: u32, key: u64) -> String {
    format!("/puzzled.{pid:x}.{key:x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_lasts_as_long_as_the_memory_that_gave_it_out() {
        let open = |key| Memory::open(std::process::id(), key, 2);
        let first = Memory::create(2, |mut memory| memory.write_all(&[7, 8])).unwrap();
        let second = open(first.key()).unwrap();
        let keys = [first.key(), second.key()];
        drop(first);
        assert!(open(keys[0]).is_err());
        assert_eq!(open(keys[1]).unwrap().bytes(), [7, 8]);
        drop(second);
        assert!(open(keys[1]).is_err());
    }
}
