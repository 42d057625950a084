//! Which points can reach each other.

/// The points below `count`, in groups between which no move carries one. `images` gives a point's image
/// under each move. The orbits, and the points of each, are in rising order.
pub fn orbits<I: Iterator<Item = usize>>(
    count: usize,
    images: impl Fn(usize) -> I,
) -> Vec<Vec<usize>> {
    let mut is_seen = vec![false; count];
    let mut is_new = move |&point: &usize| !std::mem::replace(&mut is_seen[point], true);
    let mut orbits = Vec::new();
    for first in 0..count {
        let mut orbit = Vec::from_iter(Some(first).filter(&mut is_new));
        let mut next = 0;
        while let Some(&point) = orbit.get(next) {
            orbit.extend(images(point).filter(&mut is_new));
            next += 1;
        }
        orbit.sort_unstable();
        orbits.extend((!orbit.is_empty()).then_some(orbit));
    }
    orbits
}
