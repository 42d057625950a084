//! Permutations of points.

/// For each point, the point that its content comes from.
///
/// It is collected from each of the numbers below its length once, of which there are at most 65,536. That
/// is not checked, nor that two permutations have one length; methods may panic otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Permutation(Box<[u16]>);

impl FromIterator<usize> for Permutation {
    fn from_iter<I: IntoIterator<Item = usize>>(sources: I) -> Self {
        Self(sources.into_iter().map(|source| source as u16).collect())
    }
}

impl Permutation {
    /// The permutation of so many `points` that changes nothing.
    pub fn identity(points: usize) -> Self {
        (0..points).collect()
    }

    /// The point that the content of `point` comes from.
    #[inline]
    pub fn of(&self, point: usize) -> usize {
        self.0[point].into()
    }

    /// [`of`](Self::of) for each point.
    pub fn sources(&self) -> &[u16] {
        &self.0
    }

    /// This, and then `next`: point `p` gets its content from `self.of(next.of(p))`.
    pub fn then(&self, next: &Self) -> Self {
        Self(next.0.iter().map(|&point| self.0[usize::from(point)]).collect())
    }

    /// The permutation that undoes it.
    pub fn inverse(&self) -> Self {
        let mut inverse = self.0.clone();
        for (point, &source) in self.0.iter().enumerate() {
            inverse[usize::from(source)] = point as u16;
        }
        Self(inverse)
    }

    /// This, `exponent` times.
    pub fn power(&self, exponent: u64) -> Self {
        match exponent {
            0 => Self::identity(self.0.len()),
            1 => self.clone(),
            _ if exponent.is_multiple_of(2) => self.then(self).power(exponent / 2),
            _ => self.power(exponent - 1).then(self),
        }
    }

    /// The least point that it changes.
    pub fn first_moved(&self) -> Option<usize> {
        (0..self.0.len()).find(|&point| self.of(point) != point)
    }

    /// Whether the two do the same in either order.
    pub fn commutes_with(&self, other: &Self) -> bool {
        (0..self.0.len()).all(|point| self.of(other.of(point)) == other.of(self.of(point)))
    }

    fn cycle_lengths(&self) -> impl Iterator<Item = u64> {
        let mut is_seen = vec![false; self.0.len()];
        let length = move |mut point: usize| {
            let mut length = 0;
            while !std::mem::replace(&mut is_seen[point], true) {
                point = self.of(point);
                length += 1;
            }
            length
        };
        (0..self.0.len()).map(length).filter(|&length| length > 0)
    }

    /// Whether an even number of swaps make it.
    pub fn is_even(&self) -> bool {
        (self.0.len() - self.cycle_lengths().count()).is_multiple_of(2)
    }

    /// The fewest repeats that change nothing; `None` if that exceeds `u64`.
    pub fn order(&self) -> Option<u64> {
        self.cycle_lengths()
            .try_fold(1u64, |order, length| order.checked_mul(length / crate::gcd(order, length)))
    }
}
