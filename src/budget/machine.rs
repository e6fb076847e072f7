//! The memory that this machine can spare.

use std::sync::LazyLock;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// Of a larger machine, one computation takes no more than this unless it is told to.
const MOST_BY_DEFAULT: u64 = 8 << 30;

/// `None` if the system does not tell.
static MEMORY: LazyLock<Option<u64>> = LazyLock::new(|| {
    let mut system = System::new();
    system.refresh_memory();
    let installed = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    installed.into_iter().chain(granted(&mut system)).min()
});

/// What a container or a cluster's scheduler grants this process.
fn granted(system: &mut System) -> Option<u64> {
    let own = sysinfo::get_current_pid().ok()?;
    let nothing_else = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing_else);
    Some(system.process(own)?.cgroup_limits()?.total_memory)
}

/// The default limit for each of so many computations that run side by side.
pub(crate) fn usual_memory(computations: usize) -> u64 {
    share_of(*MEMORY, computations)
}

/// A quarter of the machine is left to the system and to what is not counted.
fn share_of(machine: Option<u64>, computations: usize) -> u64 {
    let spare = machine.map_or(MOST_BY_DEFAULT, |bytes| bytes / 4 * 3);
    (spare / computations as u64).min(MOST_BY_DEFAULT)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GIB: u64 = 1 << 30;

    #[test]
    fn the_default_fits_the_machine() {
        assert_eq!(share_of(Some(4 * GIB), 1), 3 * GIB);
        assert_eq!(share_of(Some(64 * GIB), 1), 8 * GIB);
        assert_eq!(share_of(Some(16 * GIB), 24), GIB / 2);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn the_machine_is_no_larger_than_linux_says() {
        let report = std::process::Command::new("cat").arg("/proc/meminfo").output().unwrap();
        let report = String::from_utf8(report.stdout).unwrap();
        let kibibytes: u64 = report.split_whitespace().nth(1).unwrap().parse().unwrap();
        assert!((1..=kibibytes << 10).contains(&MEMORY.unwrap()));
    }
}
