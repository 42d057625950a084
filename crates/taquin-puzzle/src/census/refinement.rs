//! Telling moves and points apart by how they are connected, as in colour refinement of graphs.
//!
//! Each move and point has a label. A round hashes into each the labels of those that it meets. Labels never
//! depend on the numbering, so a symmetry can only exchange moves, or points, that have the same label.

use super::colours::Colours;

#[derive(Clone)]
pub(super) struct Labels {
    pub(super) of_moves: Vec<u64>,
    pub(super) of_points: Vec<u64>,
}

pub(super) struct Refiner<'a> {
    colours: &'a Colours,
    /// For each move, the points that it changes, each with its source.
    changes: Vec<Vec<(usize, usize)>>,
    /// The steps that the whole search may still take.
    work_left: usize,
}

fn mix(one: u64, other: u64) -> u64 {
    let scramble = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    scramble(scramble(one ^ 0x5851_f42d_4c95_7f2d).wrapping_add(other))
}

fn add(label: &mut u64, more: u64) {
    *label = label.wrapping_add(more);
}

fn sorted(labels: &[u64]) -> Vec<u64> {
    let mut labels = labels.to_vec();
    labels.sort_unstable();
    labels
}

fn distinct(labels: &[u64]) -> usize {
    sorted(labels).chunk_by(PartialEq::eq).count()
}

impl Labels {
    /// The same for any two that a symmetry takes to each other.
    pub(super) fn summary(&self) -> u64 {
        self.of_moves.iter().chain(&self.of_points).fold(0, |sum, &it| sum.wrapping_add(mix(it, 0)))
    }

    /// The least label that several moves share.
    pub(super) fn shared(&self) -> Option<u64> {
        sorted(&self.of_moves).windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
    }

    pub(super) fn moves_with(&self, label: u64) -> impl Iterator<Item = usize> {
        (0..self.of_moves.len()).filter(move |&mv| self.of_moves[mv] == label)
    }
}

impl<'a> Refiner<'a> {
    pub(super) fn new(colours: &'a Colours, work_left: usize) -> Self {
        let changes = colours.moves.iter().map(|mv| {
            let pairs = mv.sources().iter().map(|&source| usize::from(source)).enumerate();
            pairs.filter(|(point, source)| point != source).collect()
        });
        Self { colours, changes: changes.collect(), work_left }
    }

    /// `None` once the work is used up.
    pub(super) fn spend(&mut self, steps: usize) -> Option<()> {
        let has_some = self.work_left > 0;
        self.work_left = self.work_left.saturating_sub(steps);
        has_some.then_some(())
    }

    /// The labels before any move is singled out.
    pub(super) fn first(&mut self) -> Option<Labels> {
        let of_moves = self.colours.moves.iter().map(|mv| mv.order().unwrap_or(0)).collect();
        self.refined(Labels { of_moves, of_points: vec![0; self.colours.of_point.len()] })
    }

    /// The labels once `mv` has one of its own.
    pub(super) fn singling_out(&mut self, labels: &Labels, mv: usize) -> Option<Labels> {
        let mut labels = labels.clone();
        labels.of_moves[mv] = mix(labels.of_moves[mv], 1);
        self.refined(labels)
    }

    fn refined(&mut self, mut labels: Labels) -> Option<Labels> {
        // Sorting a label takes about as long as hashing eight.
        let sorting = 8 * (labels.of_moves.len() + labels.of_points.len());
        let steps = sorting + self.changes.iter().map(Vec::len).sum::<usize>();
        let mut kinds = 0;
        loop {
            self.spend(steps)?;
            labels = self.round(&labels);
            let before = kinds;
            kinds = distinct(&labels.of_moves) + distinct(&labels.of_points);
            if kinds <= before {
                return Some(labels);
            }
        }
    }

    fn round(&self, Labels { of_moves, of_points }: &Labels) -> Labels {
        let colour_of = &self.colours.of_point;
        let mut of_colours = vec![0; self.colours.bytes.len()];
        colour_of
            .iter()
            .zip(of_points)
            .for_each(|(&it, &label)| add(&mut of_colours[it], mix(label, 2)));
        let with_colour = |(&label, &colour): (&u64, &usize)| mix(label, of_colours[colour]);
        let mut next = Labels {
            of_moves: of_moves.iter().map(|&label| mix(label, 3)).collect(),
            of_points: of_points.iter().zip(colour_of).map(with_colour).collect(),
        };
        for (mv, changes) in self.changes.iter().enumerate() {
            for &(point, source) in changes {
                let meeting = mix(mix(of_moves[mv], of_points[point]), of_points[source]);
                add(&mut next.of_moves[mv], meeting);
                add(&mut next.of_points[point], meeting.rotate_left(21));
                add(&mut next.of_points[source], meeting.rotate_left(42));
            }
        }
        next
    }
}
