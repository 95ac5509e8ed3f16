//! How much memory the process has, and how much more it may take.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes that the process uses now.
#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    resident: u64,
    address_space: u64,
}

impl Usage {
    /// Zeros on a system that does not tell.
    fn now() -> Self {
        let Ok(pid) = sysinfo::get_current_pid() else {
            return Self::default();
        };
        let mut system = System::new();
        let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
        system
            .process(pid)
            .map_or_else(Self::default, |process| Self {
                resident: process.memory(),
                address_space: process.virtual_memory(),
            })
    }
}

/// The bytes of the process that are in memory now, or 0 on a system that does not tell.
#[must_use]
pub fn resident() -> u64 {
    Usage::now().resident
}

/// Three quarters of what the system, the container and `ulimit -v` still allow, if any of them tells.
///
/// The other quarter is for what a solver does not count: the allocator's slack, stacks, and the output.
#[must_use]
pub fn default_cap() -> Option<usize> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let is_known = system.total_memory() > 0;
    let in_system = is_known.then(|| system.available_memory());
    // The container's own figure for free memory counts cached files as used.
    let container = is_known.then(|| system.cgroup_limits()).flatten();
    let in_container = container.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let in_address_space =
        address_space_limit().map(|limit| limit.saturating_sub(Usage::now().address_space));
    let free = [in_system, in_container, in_address_space]
        .into_iter()
        .flatten()
        .min()?;
    Some(usize::try_from(free / 4 * 3).unwrap_or(usize::MAX))
}

#[cfg(unix)]
fn address_space_limit() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

#[cfg(not(unix))]
fn address_space_limit() -> Option<u64> {
    None
}
