//! Counting any ranked space, in two bits a rank.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use taquin_core::{Meter, prefetch};

use super::counter::{Counter, Halt, MOST_FARTHEST, sum_of_jobs};
use super::numbering::Numbering;
use crate::TableError;
use crate::pages::Pages;
use crate::retrograde::IN_FLIGHT;

// A state's two bits are 0 until it is reached, then 1 or 2 by the parity of its depth, and 3
// once it has been expanded.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
const WORDS_PER_JOB: usize = 1 << 10;

pub(super) struct Ranks<N> {
    numbering: N,
    marks: Pages,
    depth: usize,
    farthest: Vec<u64>,
}

impl<N: Numbering> Ranks<N> {
    pub(super) fn new(numbering: N) -> Result<Self, TableError> {
        let marks = Pages::zeroed(numbering.size().div_ceil(4))?;
        Ok(Self { numbering, marks, depth: 0, farthest: Vec::new() })
    }
}

impl<N: Numbering> Counter<N::State> for Ranks<N> {
    fn deepen(&mut self, meter: &mut Meter<'_>) -> Result<Option<u64>, Halt> {
        let (numbering, depth) = (&self.numbering, self.depth);
        let marks = Marks { words: self.marks.atomic_words(), depth };
        let count = if depth == 0 {
            numbering.goals()?.into_iter().map(|goal| marks.reach(goal)).sum()
        } else {
            let jobs = (0..marks.words.len()).step_by(WORDS_PER_JOB);
            sum_of_jobs(jobs, meter, |start, meter| marks.expand(numbering, start, meter))?
        };
        if count == 0 {
            return Ok(None);
        }
        let ranks = (0..marks.words.len()).flat_map(|word| ranks_in(word, marks.at(word, depth)));
        self.farthest = ranks.take(count.min(MOST_FARTHEST as u64) as usize).collect();
        self.depth += 1;
        Ok(Some(count))
    }

    fn farthest(&self) -> Vec<N::State> {
        self.farthest.iter().filter_map(|&rank| self.numbering.state(rank)).collect()
    }

    fn bytes(&self) -> u64 {
        self.marks.bytes().len() as u64
    }
}

/// The ranks whose low bits are among `bits`.
fn ranks_in(word: usize, mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let rank = (bits != 0).then(|| word as u64 * 32 + u64::from(bits.trailing_zeros() / 2));
        bits &= bits.wrapping_sub(1);
        rank
    })
}

struct Marks<'a> {
    words: &'a [AtomicU64],
    /// That of the states that are being reached.
    depth: usize,
}

impl Marks<'_> {
    /// The low bit of each state in a word that has the mark of `depth`.
    #[inline]
    fn at(&self, word: usize, depth: usize) -> u64 {
        let bits = self.words[word].load(Relaxed);
        bits >> (depth % 2) & !(bits >> (1 - depth % 2)) & LOW_BITS
    }

    /// 1 if the state is new.
    #[inline]
    fn reach(&self, rank: u64) -> u64 {
        let word = &self.words[(rank / 32) as usize];
        let shift = rank % 32 * 2;
        let is_new = |bits: u64| bits >> shift & 3 == 0;
        let mark = 1 << (self.depth % 2) << shift;
        u64::from(is_new(word.load(Relaxed)) && is_new(word.fetch_or(mark, Relaxed)))
    }

    /// Expands the states of the depth before in one job's words, and counts the new ones.
    fn expand(
        &self,
        numbering: &impl Numbering,
        start: usize,
        meter: &mut Meter<'_>,
    ) -> Result<u64, Halt> {
        let mut ranks = Vec::new();
        for word in start..self.words.len().min(start + WORDS_PER_JOB) {
            let due = self.at(word, self.depth - 1);
            if due != 0 {
                self.words[word].fetch_or(due * 3, Relaxed);
                ranks.extend(ranks_in(word, due));
            }
        }
        let mut reached = Vec::new();
        let mut count = 0;
        for batch in ranks.chunks(IN_FLIGHT / 4) {
            numbering.expand(batch, &mut reached)?;
            reached.iter().for_each(|rank| prefetch(&raw const self.words[(rank / 32) as usize]));
            meter.count(batch.len() as u64, reached.len() as u64)?;
            count += reached.drain(..).map(|rank| self.reach(rank)).sum::<u64>();
        }
        Ok(count)
    }
}
