//! The memory that Linux's control groups leave to this process.
//!
//! Groups nest, and each has its own limit and its own use. A Slurm job has the limit, and each of
//! its steps is a group within it. So the room in each is worked out by itself, and the least counts.

use std::fs;
use std::path::{Path, PathBuf};

/// What differs between the two versions of control groups.
struct Version {
    file_system: &'static str,
    /// How the group is told from others of the process; version 2 has only one.
    controller: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The keys of the cached files, which count as used but are given up when memory is short.
    cached: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: "memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        cached: ["total_active_file", "total_inactive_file"],
    },
    Version {
        file_system: "cgroup2",
        controller: "",
        limit: "memory.max",
        usage: "memory.current",
        cached: ["active_file", "inactive_file"],
    },
];

/// `None` if no group has a limit.
pub(super) fn free() -> Option<u64> {
    let read = |path| fs::read_to_string(path).ok();
    free_in(&read("/proc/self/cgroup")?, &read("/proc/self/mountinfo")?)
}

fn free_in(groups: &str, mounts: &str) -> Option<u64> {
    let least = |version: &Version| {
        let (top, own) = version.folders(groups, mounts)?;
        let nested = own.ancestors().take_while(|group| group.starts_with(top));
        nested.filter_map(|group| version.room(group)).min()
    };
    VERSIONS.iter().filter_map(least).min()
}

impl Version {
    /// The folders of the outermost group that can be seen, and of the process's own.
    fn folders<'a>(&self, groups: &str, mounts: &'a str) -> Option<(&'a Path, PathBuf)> {
        let is_listed = |list: &str| list.split(',').any(|name| name == self.controller);
        let own = groups.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
            is_listed(controllers).then_some(Path::new(path))
        })?;
        mounts.lines().find_map(|line| {
            let words = Vec::from_iter(line.split(' '));
            let [_, _, _, root, top, .., "-", file_system, _, options] = words[..] else {
                return None;
            };
            let has_memory = self.controller.is_empty() || is_listed(options);
            let inner = own.strip_prefix(root).ok()?;
            (file_system == self.file_system && has_memory)
                .then(|| (Path::new(top), Path::new(top).join(inner)))
        })
    }

    fn room(&self, group: &Path) -> Option<u64> {
        let read = |name| fs::read_to_string(group.join(name)).ok();
        let number = |name| read(name)?.trim().parse::<u64>().ok();
        let limit = number(self.limit)?;
        let statistics = read("memory.stat")?;
        let entries = statistics.lines().filter_map(|line| line.split_once(' '));
        let cached = entries.filter(|(key, _)| self.cached.contains(key));
        let cached: u64 = cached.filter_map(|(_, bytes)| bytes.parse::<u64>().ok()).sum();
        Some(limit.saturating_sub(number(self.usage)?.saturating_sub(cached)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_other_steps_of_a_job_count_and_cached_files_do_not() {
        let lines = [("7:cpu,memory:/job/step", "rw,cpu,memory"), ("0::/job/step", "rw")];
        for (version, (groups, options)) in VERSIONS.iter().zip(lines) {
            let top = tempfile::tempdir().unwrap();
            let make = |group: &str, limit: &str, usage: u64| {
                let folder = top.path().join(group);
                fs::create_dir_all(&folder).unwrap();
                fs::write(folder.join(version.limit), format!("{limit}\n")).unwrap();
                fs::write(folder.join(version.usage), format!("{usage}\n")).unwrap();
                let [active, inactive] = version.cached;
                let statistics = format!("shmem 7\n{active} 20\n{inactive} 30\n");
                fs::write(folder.join("memory.stat"), statistics).unwrap();
            };
            let mounted_at = |root: &str, folder: &str| {
                let folder = top.path().join(folder);
                let kind = version.file_system;
                format!(
                    "1 0 0:1 / / rw - ext4 disk rw\n2 1 0:2 {root} {} rw shared:4 - {kind} none {options}",
                    folder.display()
                )
            };
            make("job/step", "max", 100);
            assert_eq!(free_in(groups, &mounted_at("/", "")), None);
            make("job", "1000", 900);
            assert_eq!(free_in(groups, &mounted_at("/", "")), Some(150));
            // A container sees only its own part of the tree.
            assert_eq!(free_in(groups, &mounted_at("/job", "job")), Some(150));
            make("job/step", "120", 100);
            assert_eq!(free_in(groups, &mounted_at("/", "")), Some(70));
        }
    }
}
