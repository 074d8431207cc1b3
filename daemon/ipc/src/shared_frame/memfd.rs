//! A sealed anonymous file, which other processes open through `/proc`.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;

use memmap2::{Mmap, MmapOptions};
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, fcntl_get_seals, memfd_create};

const IMMUTABLE: SealFlags = SealFlags::WRITE.union(SealFlags::SHRINK).union(SealFlags::GROW);

const HUGE_PAGE: usize = 2 << 20;

pub type Writer<'a> = &'a File;

pub struct Memory {
    file: File,
    map: Mmap,
}

impl Memory {
    pub fn create(
        length: usize,
        fill: impl FnOnce(Writer<'_>) -> io::Result<()>,
    ) -> io::Result<Self> {
        let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
        let mut file = File::from(memfd_create("puzzled-frame", flags)?);
        if length >= HUGE_PAGE / 2 {
            prefer_huge_pages(&file, length.next_multiple_of(HUGE_PAGE))?;
        }
        fill(&file)?;
        if file.stream_position()? < length as u64 {
            return Err(super::too_small());
        }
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

/// Makes an empty file `length` long, in huge pages where the kernel has them. A 1080p frame in
/// small pages takes longer to map, in each process, than to search.
#[allow(unsafe_code)]
fn prefer_huge_pages(file: &File, length: usize) -> io::Result<()> {
    /// Unlike `MADV_HUGEPAGE`, it needs no system setting. Linux before 6.1 refuses it.
    const MADV_COLLAPSE: i32 = 25;
    file.set_len(length as u64)?;
    // The kernel collapses no range that is wholly a hole.
    (0..length as u64).step_by(HUGE_PAGE).try_for_each(|start| file.write_all_at(&[0], start))?;
    let mut room = MmapOptions::new().len(length + HUGE_PAGE).map_anon()?;
    let start = room.as_mut_ptr();
    let aligned = start.wrapping_add(start.addr().wrapping_neg() % HUGE_PAGE).cast();
    let flags = libc::MAP_PRIVATE | libc::MAP_FIXED;
    // SAFETY: the file replaces a part of `room`, which is never read, and is unmapped with it.
    unsafe {
        if libc::mmap(aligned, length, libc::PROT_READ, flags, file.as_raw_fd(), 0) == aligned {
            libc::madvise(aligned, length, MADV_COLLAPSE);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_large_frame_holds_what_was_written_and_a_short_one_is_refused() {
        let bytes = Vec::from_iter((0..HUGE_PAGE + 5).map(|at| (at % 251 + 1) as u8));
        let memory = Memory::create(bytes.len(), |mut file| file.write_all(&bytes)).unwrap();
        assert!(memory.bytes().starts_with(&bytes));
        assert!(Memory::create(bytes.len(), |mut file| file.write_all(&bytes[1..])).is_err());
    }

    #[test]
    fn the_memory_cannot_be_changed() {
        let mut memory = Memory::create(1, |mut file| file.write_all(&[1])).unwrap();
        assert!(memory.file.write_all(&[9]).is_err());
        assert!(memory.file.set_len(0).is_err());
    }
}
