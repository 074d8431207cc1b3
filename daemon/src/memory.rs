//! Keeps a process that runs all day small, and quick when it is needed.

/// The megabytes that a process has filled, or an eighth of what it has only asked for, if that is
/// more. Only Linux tells.
pub fn weight_mb(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = |name: &str| {
        let line = status.lines().find_map(|line| line.strip_prefix(name));
        line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(0u64)
    };
    Some((kilobytes("RssAnon:") + kilobytes("VmSwap:")).max(kilobytes("VmData:") / 8) / 1000)
}

/// Other allocators are left to themselves.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn warm_heap() {}

/// Touches as much heap as the search of a screen takes, and keeps it for the length of a usual
/// play. A fresh page costs more than the work that is done on it.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn warm_heap() {
    use std::sync::atomic::{AtomicBool, Ordering};

    const TOUCHED: usize = 4 << 20;
    const MOST_KEPT: i32 = 30 << 20;
    const KEPT_WHEN_IDLE: i32 = 1 << 17;
    const KEPT_FOR: std::time::Duration = std::time::Duration::from_secs(2);
    static IS_WARM: AtomicBool = AtomicBool::new(false);

    // SAFETY: it only tunes the allocator, under that one's own lock.
    let tune = |setting, bytes| unsafe { libc::mallopt(setting, bytes) };
    let cool = move || {
        std::thread::sleep(KEPT_FOR);
        tune(libc::M_TRIM_THRESHOLD, KEPT_WHEN_IDLE);
        // SAFETY: it gives back only free memory, under the allocator's lock.
        unsafe { libc::malloc_trim(0) };
        release_start_up_pages();
        IS_WARM.store(false, Ordering::Release);
    };
    if !IS_WARM.swap(true, Ordering::Acquire) && std::thread::Builder::new().spawn(cool).is_ok() {
        tune(libc::M_MMAP_THRESHOLD, MOST_KEPT);
        tune(libc::M_TRIM_THRESHOLD, MOST_KEPT);
        std::hint::black_box(vec![1_u8; TOUCHED]);
    }
}

/// Only Linux tells which pages still equal their file.
#[cfg(not(target_os = "linux"))]
pub fn release_start_up_pages() {}

/// Unmaps the pages of code and constants that start-up has touched, such as the 20 MB that parse
/// and optimise the digit model. The kernel maps each again if it is ever used.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn release_start_up_pages() {
    for range in
        unchanged_file_mappings(&std::fs::read_to_string("/proc/self/smaps").unwrap_or_default())
    {
        // SAFETY: the mapping is read-only and has no private page, so it reads the same afterwards.
        // Code and constants are never unmapped, so the range is still theirs.
        unsafe { libc::madvise(range.start as *mut _, range.len(), libc::MADV_DONTNEED) };
    }
}

/// Relocated data is read-only too, but differs from its file, which shows as anonymous pages.
#[cfg(target_os = "linux")]
fn unchanged_file_mappings(smaps: &str) -> Vec<std::ops::Range<usize>> {
    let (mut mappings, mut current) = (Vec::new(), None);
    for line in smaps.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["Anonymous:", size, _] => mappings.extend(current.take().filter(|_| size == "0")),
            [range, "r--p" | "r-xp", _, _, _, path, ..]
                if path.starts_with('/') && !path.starts_with("/memfd:") =>
            {
                let address = |hex| usize::from_str_radix(hex, 16).ok();
                current = range
                    .split_once('-')
                    .and_then(|(start, end)| Some(address(start)?..address(end)?));
            }
            _ => {}
        }
    }
    mappings
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn only_read_only_mappings_that_equal_their_file_are_released() {
        let mapping =
            |head: &str, anonymous| format!("{head}\nRss: 8 kB\nAnonymous: {anonymous} kB\n");
        let smaps = [
            mapping("1000-2000 r-xp 0 fe:00 7 /opt/my apps/puzzled", 0),
            mapping("2000-3000 r--p 0 fe:00 7 /opt/my apps/puzzled", 4),
            mapping("3000-4000 rw-p 0 fe:00 7 /opt/my apps/puzzled", 0),
            mapping("4000-5000 r--p 0 00:00 0 [vvar]", 0),
            mapping("5000-6000 r--p 0 00:01 9 /memfd:frame (deleted)", 0),
            mapping("6000-7000 r--p 0 fe:00 8 /lib/libc.so.6", 0),
        ];
        assert_eq!(unchanged_file_mappings(&smaps.concat()), [0x1000..0x2000, 0x6000..0x7000]);
    }
}
