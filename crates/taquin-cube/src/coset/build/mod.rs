//! Building a coset table, one class of corners at a time, so that every write stays in cache.
//!
//! A plain breadth-first search would write all over the table. Here a class *gathers* instead: it
//! reads its neighbours' lists from end to end, and writes only what is its own. So classes are
//! also jobs that need no locks.
//!
//! 1. Grow a [`Ball`] of cosets round the subgroup, a turn at a time, to two turns below the top.
//! 2. The last two turns reach too many cosets to list. For each class, mark straight into the
//!    table the cosets of each ball, and those that one or two turns take into the largest.

mod ball;
mod edges;
mod mapping;

use taquin_core::{Control, parallel};
use taquin_tables::store::{Contents, Pages, check_interruption};
use taquin_tables::{Distribution, TableError};

use super::classes::CLASSES;
use super::filter::{Masks, MasksByDistance, Word, lay_out, word_in_class};
use super::format::CosetFormat;
use super::numbering::Numbering;
use super::slices::SliceRanks;
use crate::pieces::Pieces;
use crate::{Cube, TurnMetric};
use ball::Ball;
use edges::{key_of, rankable};
use mapping::Mapping;

/// Whatever `turns` take into `ball` is near enough for `masks`.
struct Preimage<'a> {
    turns: Cube,
    ball: &'a Ball<'a>,
    masks: &'a Masks,
}

pub(super) fn build(
    numbering: &Numbering,
    format: CosetFormat,
    control: &Control,
) -> Result<Contents, TableError> {
    let mut pages = Pages::zeroed(format.bytes())?;
    let steps: Vec<Cube> = format.metric.steps().map(|turn| Cube::from_iter([turn])).collect();
    let mut balls = vec![Ball::new(&numbering.classes)];
    for radius in 0..usize::from(format.top) - 2 {
        balls.push(balls[radius].grown(&steps, control)?);
    }

    let masks = format.masks();
    let preimages = preimages(&balls, &masks, format.metric);
    let name = format.spec().name;
    let representatives = &numbering.classes.representatives;
    let loads = Vec::from_iter(representatives.iter().map(|corners| load(corners, &preimages)));
    let jobs = lay_out(pages.bytes_mut(), &loads)
        .into_iter()
        .zip(representatives)
        .zip(0..)
        .take_while(|_| !control.is_interrupted());
    parallel::map(jobs, |((words, corners), class)| {
        let preimages = preimages.iter().take_while(|_| !control.is_interrupted());
        mark_class(words, corners, preimages, &numbering.slices);
        control.report_table(&name, class, CLASSES as u64);
    });
    check_interruption(control)?;
    // A filter has no entries to count.
    Ok(Contents { pages, distribution: Distribution::new(Vec::new()) })
}

/// No turn into each of `balls`, and each way to make one or two into the last.
fn preimages<'a>(
    balls: &'a [Ball],
    masks: &'a MasksByDistance,
    metric: TurnMetric,
) -> Vec<Preimage<'a>> {
    let preimage = |radius: usize, turns: &[_]| Preimage {
        turns: turns.iter().copied().collect(),
        ball: &balls[radius],
        masks: masks.of((radius + turns.len()) as u8),
    };
    let largest = balls.len() - 1;
    let mut preimages: Vec<_> = (0..=largest).map(|radius| preimage(radius, &[])).collect();
    for first in metric.steps() {
        preimages.push(preimage(largest, &[first]));
        let seconds = metric.steps().filter(|&second| metric.may_follow(first, second));
        preimages.extend(seconds.map(|second| preimage(largest, &[first, second])));
    }
    preimages
}

/// The bits that [`mark_class`] will set for `corners`, with those that it sets again.
fn load(corners: &Pieces, preimages: &[Preimage]) -> u64 {
    let bits = |Preimage { turns, ball, masks }: &Preimage| {
        ball.count_entered_by(corners, turns) as u64 * u64::from(masks.bits(0).count_ones())
    };
    preimages.iter().map(bits).sum()
}

/// Fills the `words` of the class whose representative is `corners`.
fn mark_class<'a>(
    words: &mut [Word],
    corners: &Pieces,
    preimages: impl Iterator<Item = &'a Preimage<'a>>,
    slices: &SliceRanks,
) {
    let word_count = words.len() as u64;
    let mut mapping = Mapping::new(rankable);
    for Preimage { turns, ball, masks } in preimages {
        for edges in ball.entered_by(corners, turns, &mut mapping) {
            let key = key_of(edges, slices);
            let word = &mut words[word_in_class(key, word_count)];
            *word = (u64::from_le_bytes(*word) | masks.bits(key)).to_le_bytes();
        }
    }
}
