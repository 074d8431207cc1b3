//! A stand-in for the runtime folder, so that a read-only or full home still plays.

use std::fs::{File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access, statvfs};
use rustix::process::geteuid;

use super::LOCK;

/// The spare folder, if a daemon runs there, or if none runs in the usual one and none could.
pub fn instead_of(usual: &Path) -> Option<PathBuf> {
    let (user, mut hasher) = (geteuid().as_raw(), DefaultHasher::new());
    usual.hash(&mut hasher);
    // Not TMPDIR, which may differ between the daemon's shell and a command's.
    let spare = PathBuf::from(format!("/tmp/puzzled-{user}-{:016x}", hasher.finish()));
    // Anyone can make a folder of that name first.
    if spare.symlink_metadata().is_ok_and(|facts| !facts.is_dir() || facts.uid() != user) {
        return None;
    }
    (is_in_use(&spare) || !(can_be_used(usual) || is_in_use(usual))).then_some(spare)
}

fn is_in_use(folder: &Path) -> bool {
    File::open(folder.join(LOCK))
        .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

fn can_be_used(folder: &Path) -> bool {
    folder.ancestors().find(|place| place.exists()).is_some_and(|nearest| {
        let is_full = || statvfs(nearest).is_ok_and(|disk| disk.f_bavail == 0 && disk.f_blocks > 0);
        access(nearest, Access::WRITE_OK).is_ok() && (nearest == folder || !is_full())
    })
}
