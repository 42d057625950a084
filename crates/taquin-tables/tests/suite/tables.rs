//! Distances against Bellman and Ford's, and table files under every kind of damage.

use std::sync::{Arc, Mutex};

use taquin_core::*;
use taquin_tables::*;

/// Edges from, to and cost. Vertex 0 is the goal.
#[derive(Clone, Debug, PartialEq)]
struct Graph(u64, Vec<(u64, u64, Cost)>);

impl StateSpace for Graph {
    type State = u64;
    type Move = usize;
    fn moves(&self, &at: &u64) -> impl Iterator<Item = usize> {
        (0..self.1.len()).filter(move |&edge| self.1[edge].0 == at)
    }
    fn apply(&self, at: &mut u64, edge: usize) {
        *at = self.1[edge].1;
    }
    fn is_goal(&self, &at: &u64) -> bool {
        at == 0
    }
    fn cost(&self, _: &u64, edge: usize) -> Cost {
        self.1[edge].2
    }
}

impl Ranked for Graph {
    fn size(&self) -> Option<u64> {
        Some(self.0)
    }
    fn rank(&self, &at: &u64) -> Option<u64> {
        Some(at)
    }
    fn unrank(&self, rank: u64) -> Option<u64> {
        Some(rank)
    }
}

impl SelfAbstraction for Graph {}

impl Predecessors for Graph {
    fn goals(&self) -> impl Iterator<Item = u64> {
        [0].into_iter()
    }
    fn predecessors(&self, &at: &u64) -> impl Iterator<Item = (u64, Cost)> {
        self.1.iter().filter(move |edge| edge.1 == at).map(|edge| (edge.0, edge.2))
    }
}

fn graph(seed: u64, costs: &[Cost]) -> Graph {
    let mut random = Random::new(seed);
    Graph(
        40,
        (0..90)
            .map(|_| (random.below(40), random.below(40), random.choose(costs).unwrap()))
            .collect(),
    )
}

#[test]
fn distances_are_the_shortest_paths_with_free_and_dear_moves() {
    for seed in 0..200 {
        let graph = graph(seed, &[0, 1, 2, 100, 1 << 40]);
        let mut distances = [DEAD_END; 40];
        distances[0] = 0;
        for &(from, to, cost) in graph.1.iter().cycle().take(40 * 90) {
            distances[from as usize] =
                distances[from as usize].min(distances[to as usize].saturating_add(cost));
        }
        let table = DistanceTable::build(graph, &Control::new()).unwrap();
        for (distance, at) in distances.into_iter().zip(0..) {
            assert_eq!(table.distance(&at), (distance != DEAD_END).then_some(distance.min(254)));
        }
    }
}

#[test]
fn the_census_counts_what_the_table_holds() {
    for seed in 0..50 {
        let table = DistanceTable::build(graph(seed, &[1]), &Control::new()).unwrap();
        let census = Census::take(table.space(), &Control::new()).unwrap();
        assert_eq!(census.distribution(), table.distribution());
        let farthest =
            (0..40).filter(|at| table.distance(at) == Some(table.distribution().radius()));
        assert_eq!(census.farthest(), Vec::from_iter(farthest));
        assert!(table.is_admissible(table.space()) && !table.is_admissible(&graph(99, &[1])));
    }
}

#[test]
fn impossible_builds_are_errors() {
    let build = |graph, control| DistanceTable::build(graph, &control).unwrap_err().to_string();
    assert!(build(Graph(1 << 60, vec![]), Control::new()).contains("needs 1099511627776 MiB"));
    assert!(build(Graph(2, vec![(7, 0, 1)]), Control::new()).contains("no rank"));
    let cancel = Cancel::new();
    cancel.cancel();
    assert!(build(graph(0, &[1]), Control::new().with_cancel(&cancel)).contains("cancelled"));
}

fn path() -> Graph {
    Graph(4, vec![(1, 0, 1), (2, 1, 1)])
}

/// Format version 1. Every later version must read these bytes.
const STORED: &[u8] = b"TAQUINTB\x01\0\0\0\x04\0\0\0\x03\0\0\0\x04\0\0\0\0\0\0\0path\
    \x01\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0W\xf1\xa4\xa0\xab\x99MA\0\x01\x02\xff\xf3q\xb0\x1dj\x89\x0ep";

#[test]
fn the_file_format_is_fixed() {
    let mut bytes = Vec::new();
    DistanceTable::build(path(), &Control::new()).unwrap().write("path", &mut bytes).unwrap();
    assert_eq!(bytes.escape_ascii().to_string(), STORED.escape_ascii().to_string());
    assert_eq!(DistanceTable::read(path(), "path", STORED).unwrap().distance(&2), Some(2));
}

#[test]
fn no_damaged_or_foreign_file_loads() {
    for at in 0..STORED.len() {
        assert!(DistanceTable::read(path(), "path", &STORED[..at]).is_err());
        for bit in 0..8 {
            let mut bytes = STORED.to_vec();
            bytes[at] ^= 1 << bit;
            assert!(DistanceTable::read(path(), "path", &bytes[..]).is_err());
        }
    }
    assert!(DistanceTable::read(path(), "path", &[STORED, &[0]].concat()[..]).is_err());
    assert!(matches!(
        DistanceTable::read(path(), "other", STORED),
        Err(TableError::Foreign { .. })
    ));
    assert!(DistanceTable::read(Graph(5, vec![]), "path", STORED).is_err());
}

fn stored(graph: &Graph) -> Vec<u8> {
    let mut bytes = Vec::new();
    let table = DistanceTable::build(graph.clone(), &Control::new()).unwrap();
    table.write("graph", &mut bytes).unwrap();
    bytes
}

#[test]
fn a_table_is_read_exactly_when_a_build_would_give_the_same() {
    let mut verdicts = [0; 2];
    for seed in 0..400 {
        let costs = [&[1][..], &[0, 0, 1], &[0, 1, 2, 100, 1 << 40], &[200]][seed as usize % 4];
        let before = graph(seed, costs);
        let mut after = before.clone();
        let mut random = Random::new(!seed);
        let edge = &mut after.1[random.below(90) as usize];
        match random.below(3) {
            0 => edge.0 = random.below(40),
            1 => edge.1 = random.below(40),
            _ => edge.2 = random.below(3),
        }
        let bytes = stored(&before);
        let is_same = bytes == stored(&after);
        match DistanceTable::read(after, "graph", &bytes[..]) {
            Ok(_) => assert!(is_same, "seed {seed}"),
            Err(error) => assert!(!is_same && matches!(error, TableError::OtherRules), "{seed}"),
        }
        verdicts[usize::from(is_same)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn a_circle_of_free_or_saturated_moves_does_not_vouch_for_itself() {
    for (cost, way_out) in [(0, 1), (1, 300)] {
        let circle = vec![(1, 2, cost), (2, 1, cost)];
        let open = Graph(3, [&circle[..], &[(2, 0, way_out)]].concat());
        let bytes = stored(&open);
        assert!(DistanceTable::read(open, "graph", &bytes[..]).is_ok());
        let closed = DistanceTable::read(Graph(3, circle), "graph", &bytes[..]);
        assert!(matches!(closed, Err(TableError::OtherRules)));
    }
}

/// Gets the table from `cache`. Returns whether it was built, and the notices.
fn fetch(cache: &Cache) -> (bool, String, DistanceTable<Graph>) {
    let heard = Arc::new(Mutex::new((false, String::new())));
    let listener = heard.clone();
    let control = Control::new().with_progress(move |progress| match progress {
        Progress::Notice(notice) => listener.lock().unwrap().1.push_str(notice),
        _ => listener.lock().unwrap().0 = true,
    });
    let table = DistanceTable::cached(path(), "path", cache, &control).unwrap();
    assert_eq!(table.distance(&2), Some(2));
    let (built, notices) = heard.lock().unwrap().clone();
    (built, notices, table)
}

#[test]
fn a_table_in_use_is_shared() {
    let cache = Cache::in_memory();
    let first = fetch(&cache);
    assert!(first.0 && !fetch(&cache.clone()).0);
}

#[cfg(feature = "cache")]
#[test]
fn the_cache_rebuilds_a_bad_file_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::in_folder(folder.path());
    assert!(matches!(fetch(&cache), (true, notices, _) if notices.is_empty()));
    assert!(!fetch(&cache).0);
    let file = cache.files().unwrap().remove(0);
    assert_eq!((file.name(), file.bytes()), (Some("path"), STORED.len() as u64));
    let mut foreign = Vec::new();
    let mut altered = STORED.to_vec();
    DistanceTable::build(Graph(4, vec![]), &Control::new())
        .unwrap()
        .write("other", &mut foreign)
        .unwrap();
    altered[STORED.len() - 10] = 1;
    for bytes in [&STORED[..STORED.len() - 9], &altered, &foreign, b""] {
        std::fs::write(file.path(), bytes).unwrap();
        assert!(file.verify().is_err());
        assert!(matches!(fetch(&cache), (true, notices, _) if notices.contains("rebuilding")));
        file.verify().unwrap();
    }
}

#[cfg(feature = "cache")]
#[test]
fn a_cache_that_cannot_be_written_costs_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("file"), "").unwrap();
    assert!(
        fetch(&Cache::in_folder(folder.path().join("file/below"))).1.contains("could not be saved")
    );

    // A folder in the table's place makes the rename fail.
    let cache = Cache::in_folder(folder.path());
    fetch(&cache);
    let file = cache.files().unwrap().remove(0);
    file.clone().remove().and_then(|()| Ok(std::fs::create_dir(file.path())?)).unwrap();
    assert!(fetch(&cache).1.contains("could not be saved"));
    assert!(cache.unfinished_files().unwrap().is_empty());
}

#[cfg(feature = "cache")]
#[test]
fn a_table_is_saved_even_where_its_lock_cannot_be_had() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::in_folder(folder.path());
    fetch(&cache);
    let file = cache.files().unwrap().remove(0);
    let lock = file.path().with_extension("lock");
    // Like another user's lock file, a folder cannot be opened for writing.
    std::fs::create_dir(&lock).unwrap();
    file.remove().unwrap();
    assert_eq!(fetch(&cache).1, "");
    cache.files().unwrap()[0].verify().unwrap();
}
