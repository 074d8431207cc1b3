//! A process and its children, as `/proc` shows them.

use std::fs;

/// The ids of its children, those that have ended unreaped too.
pub fn children(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten();
    let lists: String =
        threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    lists.split_whitespace().map(|child| child.parse().unwrap()).collect()
}

/// Its children in one of their roles, such as `plugin-worker`.
pub fn workers(process: u32, role: &str) -> Vec<u32> {
    let has_role = |child: &u32| {
        fs::read_to_string(format!("/proc/{child}/cmdline")).is_ok_and(|line| line.contains(role))
    };
    children(process).into_iter().filter(has_role).collect()
}

pub fn is_alive(process: u32) -> bool {
    fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

/// What a process and its children hold together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Holdings {
    pub processes: usize,
    pub descriptors: usize,
    /// Memory that is not from files, which the kernel cannot take back.
    pub kilobytes: u64,
}

pub fn holdings(process: u32) -> Holdings {
    let mut sum = Holdings::default();
    for member in children(process).into_iter().chain([process]) {
        let status = fs::read_to_string(format!("/proc/{member}/status")).unwrap_or_default();
        let memory = status
            .lines()
            .filter(|line| line.starts_with("RssAnon") || line.starts_with("RssShmem"));
        sum.kilobytes += memory
            .map(|line| line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap())
            .sum::<u64>();
        sum.descriptors += fs::read_dir(format!("/proc/{member}/fd")).map_or(0, Iterator::count);
        sum.processes += 1;
    }
    sum
}
