//! Why there is no table.

/// Why a table could not be built or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// It would not fit in memory. Nothing was allocated.
    #[error("the table needs {} MiB of memory, and {}", needed.div_ceil(1 << 20), shortage(*free))]
    TooLarge {
        /// The bytes needed.
        needed: u64,
        /// The bytes that the machine can spare; 0 if it refused without saying.
        free: u64,
    },
    /// The states are too many to number.
    #[error("the table would have more than 2^64 entries")]
    TooManyStates,
    /// A state that can reach a goal has no rank below the space's size.
    #[error("a state that can reach the goal has no rank below the size of its space")]
    Unranked,
    /// The cancel flag was set.
    #[error("the table's build was cancelled")]
    Cancelled,
    /// The file was cut short or altered, or is no table.
    #[error("the table file is damaged: {0}")]
    Damaged(&'static str),
    /// The file has a format that this version does not know.
    #[error("the table file has format version {0}, which this version of taquin cannot read")]
    Version(u32),
    /// The file holds another table.
    #[error("the file holds the table {found:?}, not {wanted:?}")]
    Foreign {
        /// The name in the file.
        found: String,
        /// The name asked for.
        wanted: String,
    },
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The deadline passed.
    #[error("the deadline passed before the table was ready")]
    Deadline,
    /// It is not built yet, and the cache may not build it.
    #[error("the table is not in the cache, which may not build it")]
    Missing,
    /// The table has the right name, but not the distances of the space that it was asked for.
    #[error("the table was built for other rules, another goal or another ranking")]
    OtherRules,
    /// It was built, but not saved, by a cache that must save.
    #[error("{reason}")]
    Unsaved {
        /// What went wrong, and with which file.
        reason: String,
    },
    /// A census by cost met too great a cost.
    #[error("some costs are above 16 million, which is too many to list; give smaller ones")]
    TooCostly,
}

fn shortage(free: u64) -> String {
    match free {
        0 => "the system grants this process less".into(),
        _ => format!("{} MiB is free", free >> 20),
    }
}
