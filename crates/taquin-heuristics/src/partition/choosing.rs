//! The best few partitions for a memory budget, as the [samples](super::conflicts) judge them.
//!
//! The candidates do not depend on the budget, which only cuts their list short. A larger one takes over
//! only if it is ahead by more than the samples' usual error. So more memory does not slow a typical board.

use taquin_moves::SlidingPuzzle;

use super::conflicts::{Conflicts, Judgement};
use super::covers::{self, Partition, TableId, TableIds};

/// In detours. It saves about a quarter of the nodes.
const CLEARLY_MORE: f64 = 0.2;
/// A choice begins with one of so many covers, the best that fit.
const FIRST_COVERS: usize = 4;
/// Each further partition is one of so many.
const FURTHER_COVERS: usize = 48;

/// Some partitions, which are looked up together.
#[derive(Clone)]
struct Candidate {
    partitions: Vec<Partition>,
    /// With no repeats.
    tables: Vec<TableId>,
    judgement: Judgement,
}

impl Candidate {
    fn worth(&self) -> f64 {
        self.judgement.worth
    }

    fn best(all: impl Iterator<Item = Self>) -> Option<Self> {
        all.max_by(|one, other| one.worth().total_cmp(&other.worth()))
    }

    /// Those of its tables that are not `known`.
    fn further_tables(&self, known: &[TableId]) -> impl Iterator<Item = TableId> {
        self.tables.iter().copied().filter(|table| !known.contains(table))
    }

    fn with(&self, other: &Self) -> Self {
        Self {
            partitions: [&self.partitions[..], &other.partitions].concat(),
            tables: self.tables.iter().copied().chain(other.further_tables(&self.tables)).collect(),
            judgement: self.judgement.with(&other.judgement),
        }
    }
}

/// The covers to choose from.
struct Chooser<'a> {
    /// Each is one partition. The best come first.
    covers: Vec<Candidate>,
    sizes: &'a [u64],
}

impl Chooser<'_> {
    fn bytes(&self, tables: impl Iterator<Item = TableId>) -> u64 {
        tables.map(|table| self.sizes[table.tiles()]).sum()
    }

    /// The covers whose tables take at most `bytes` together with those that are `known`.
    fn fitting(&self, known: &[TableId], bytes: u64) -> impl Iterator<Item = &Candidate> {
        let left = bytes - self.bytes(known.iter().copied());
        self.covers.iter().filter(move |cover| self.bytes(cover.further_tables(known)) <= left)
    }

    /// Up to `count` covers within `bytes`, each the best beside those before it.
    fn best(&self, count: usize, bytes: u64) -> Option<Candidate> {
        let extended = |so_far: &Candidate| {
            let further = self.fitting(&so_far.tables, bytes).take(FURTHER_COVERS);
            Candidate::best(further.map(|it| so_far.with(it)))
                .filter(|it| it.worth() > so_far.worth())
        };
        let firsts = self.fitting(&[], bytes).take(FIRST_COVERS).cloned();
        Candidate::best(firsts.flat_map(|it| std::iter::successors(Some(it), extended).take(count)))
    }
}

/// Up to `count` partitions whose tables take at most `bytes`. `sizes` has the bytes of a table by its
/// tiles, for all that fit.
pub(crate) fn within(
    puzzle: &SlidingPuzzle,
    sizes: &[u64],
    bytes: u64,
    count: usize,
) -> Option<Vec<Partition>> {
    let mut conflicts = Conflicts::new(puzzle);
    let mut ids = TableIds::new(puzzle.shape(), puzzle.home(0));
    let mut chooser = Chooser { covers: Vec::new(), sizes };
    let mut candidates = Vec::new();
    for largest in 1..sizes.len() {
        let has_size = |it: &Candidate, tiles| it.tables.iter().any(|table| table.tiles() == tiles);
        let own = covers::most_compact(puzzle, largest).into_iter().map(|partition| {
            let mut tables = Vec::from_iter(partition.iter().map(|&homes| ids.of(homes)));
            tables.sort_unstable();
            tables.dedup();
            Candidate {
                tables,
                judgement: conflicts.judge(&partition),
                partitions: vec![partition],
            }
        });
        // Those of the size before may still serve as further partitions.
        chooser.covers.retain(|it| has_size(it, largest - 1));
        chooser.covers.extend(own.filter(|it| has_size(it, largest)));
        chooser.covers.sort_by(|one, other| other.worth().total_cmp(&one.worth()));
        let mut limit = u64::MAX;
        while let Some(best) = chooser.best(count, limit).filter(|it| has_size(it, largest)) {
            let needed = chooser.bytes(best.tables.iter().copied());
            // The next candidate must be smaller by enough to matter.
            limit = needed - needed.div_ceil(16);
            candidates.push((needed, best));
        }
    }
    candidates.sort_by_key(|&(needed, _)| needed);
    let fitting = candidates.into_iter().filter(|&(needed, _)| needed <= bytes).map(|(_, it)| it);
    let chosen = fitting.reduce(|chosen, larger| {
        if larger.worth() >= chosen.worth() + CLEARLY_MORE { larger } else { chosen }
    });
    chosen.map(|it| it.partitions)
}
