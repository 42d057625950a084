//! The policy, on a puzzle that the engine has never heard of: sorting pancakes.

use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Barrier};
use std::time::Duration;

use taquin_core::*;
use taquin_search::{ParallelIda, Status};
use taquin_solving::{
    Checkpoint, CheckpointError, Cluster, Engine, Guided, Options, Price, Running, Search, Solvable,
};
use taquin_tables::{Cache, TableError};

const HEIGHT: usize = 8;
type Stack = [u8; HEIGHT];
const MIXED: Stack = [0, 2, 4, 6, 1, 7, 5, 3];

#[derive(Debug)]
struct Pancakes;

impl StateSpace for Pancakes {
    type State = Stack;
    type Move = usize;
    fn moves(&self, _: &Stack) -> impl Iterator<Item = usize> {
        2..=HEIGHT
    }
    fn apply(&self, stack: &mut Stack, count: usize) {
        stack[..count].reverse();
    }
    fn is_goal(&self, stack: &Stack) -> bool {
        stack.is_sorted()
    }
    fn undoes(&self, previous: usize, next: usize) -> bool {
        previous == next
    }
}

fn distances() -> HashMap<Stack, Cost> {
    let goal = std::array::from_fn(|size| size as u8);
    let mut distances = HashMap::from([(goal, 0)]);
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((stack, distance)) = queue.pop_front() {
        for child in Pancakes.moves(&stack).map(|count| Pancakes.child(&stack, count)) {
            distances.entry(child).or_insert_with(|| {
                queue.push_back((child, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

fn hardest() -> (Stack, Cost) {
    distances().into_iter().max_by_key(|&(stack, distance)| (distance, stack)).unwrap()
}

/// Blind without its tables and exact with them. `building` is called for each build.
fn engine(
    build_time: Duration,
    building: impl Fn(&Control) -> Result<(), TableError> + Send + Sync + 'static,
) -> Engine<impl Solvable<Start = Stack, Move = usize>> {
    let pancakes = Guided::new(Pancakes, Blind).with_tables(build_time, move |cache, control| {
        if !cache.may_build() {
            return Err(TableError::Missing);
        }
        building(control)?;
        let distances = distances();
        Ok(Admissible(move |stack: &Stack| distances[stack]))
    });
    Engine::new(pancakes).with_threads(1)
}

fn counting_builds(
    build_time: Duration,
) -> (Engine<impl Solvable<Start = Stack, Move = usize>>, Arc<AtomicU64>) {
    let builds = Arc::new(AtomicU64::new(0));
    let counter = builds.clone();
    let count = move |_: &Control| {
        counter.fetch_add(1, SeqCst);
        Ok(())
    };
    (engine(build_time, count), builds)
}

#[test]
fn tables_are_built_once_and_only_when_they_pay() {
    let (engine, builds) = counting_builds(Duration::from_millis(1));
    let (hard, distance) = hardest();
    assert_eq!(engine.solve([2, 1, 0, 3, 4, 5, 6, 7], &Control::new()).unwrap().cost(), Some(1));
    assert!(!engine.solve(hard, &Control::new().with_node_limit(15_000)).unwrap().is_optimal());
    assert_eq!(builds.load(SeqCst), 0);

    let first = engine.solve(hard, &Control::new()).unwrap();
    let second = engine.solve(hard, &Control::new()).unwrap();
    assert_eq!(builds.load(SeqCst), 1);
    assert!(
        first.is_optimal() && first.cost() == Some(distance) && second.cost() == Some(distance)
    );
    assert!(second.counters().generated < 10_000 && 10_000 < first.counters().generated);
}

#[test]
fn no_build_begins_that_the_time_would_not_cover() {
    let (engine, builds) = counting_builds(Duration::from_secs(1_000_000));
    let brief = Duration::from_millis(30);
    for control in [Control::new().with_time_limit(brief), Control::new().with_deadline(brief)] {
        engine.solve(hardest().0, &control).unwrap();
    }
    assert_eq!(builds.load(SeqCst), 0);
}

#[test]
fn repeatable_counts_ignore_earlier_searches() {
    let engine = counting_builds(Duration::from_secs(1)).0.with_repeatable_counts(true);
    let nodes =
        [(); 2].map(|()| engine.solve(hardest().0, &Control::new()).unwrap().counters().generated);
    assert_eq!(nodes[0], nodes[1]);
    assert!((100_000..200_000).contains(&nodes[0]));
}

#[test]
fn a_failed_build_is_reported_once_and_the_search_goes_on() {
    let notices = Arc::new(AtomicU64::new(0));
    let heard = notices.clone();
    let control = Control::new().with_progress(move |progress| {
        heard.fetch_add(matches!(progress, Progress::Notice(_)).into(), SeqCst);
    });
    let outcome =
        engine(Duration::ZERO, |_| Err(TableError::TooManyStates)).solve(MIXED, &control).unwrap();
    assert!(outcome.is_optimal() && outcome.cost() == Some(distances()[&MIXED]));
    assert_eq!(notices.load(SeqCst), 1);
}

#[test]
fn a_wait_for_another_threads_build_obeys_the_control() {
    let meeting = Arc::new(Barrier::new(2));
    let builder_meeting = meeting.clone();
    let engine = engine(Duration::ZERO, move |_| {
        builder_meeting.wait();
        builder_meeting.wait();
        Ok(())
    });
    let (hard, distance) = hardest();
    std::thread::scope(|scope| {
        scope.spawn(|| engine.prepare(&Control::new()).unwrap());
        // The build has begun, and cannot end before the second meeting.
        meeting.wait();
        let mut search = engine.begin(hard);
        let stopped = search.advance(&Control::new().with_deadline(Duration::from_millis(200)));
        meeting.wait();
        assert_eq!(stopped.unwrap().stop(), Some(Stop::Deadline));
        assert_eq!(search.advance(&Control::new()).unwrap().cost(), Some(distance));
    });
}

#[test]
fn slices_narrow_the_gap_until_it_is_proved() {
    let engine = Engine::new(Guided::new(Pancakes, Blind)).with_threads(1);
    let (hard, distance) = hardest();
    let mut search = engine.begin(hard);
    let mut gap = 0..=DEAD_END;
    let mut nodes = 0;
    let mut had_fallback = false;
    while !search.has_ended() {
        let outcome = search.advance(&Control::new().with_node_limit(5000)).unwrap();
        let narrower = outcome.lower_bound()..=outcome.cost().unwrap_or(DEAD_END);
        assert!(
            gap.contains(narrower.start())
                && gap.contains(narrower.end())
                && narrower.contains(&distance)
        );
        assert_eq!(
            outcome.moves().map(|moves| replay(&Pancakes, &hard, moves).unwrap()),
            outcome.cost()
        );
        assert_eq!(outcome.stop().is_none(), search.has_ended());
        assert!(outcome.counters().generated - nodes < 7000);
        had_fallback |= outcome.cost().is_some() && !outcome.is_optimal();
        nodes = outcome.counters().generated;
        gap = narrower;
    }
    assert_eq!(gap, distance..=distance);
    assert!(had_fallback);
}

#[test]
fn a_solution_below_the_proved_bound_refutes_the_whole_search() {
    let engine = Engine::new(Guided::new(
        Pancakes,
        Admissible(|stack: &Stack| 20 * Cost::from(!stack.is_sorted())),
    ));
    let mut search = engine.begin([1, 2, 0, 3, 4, 5, 6, 7]);
    assert_eq!(search.advance(&Control::new().with_node_limit(0)).unwrap().lower_bound(), 20);
    search.offer(&[2, 3]).unwrap();
    let outcome = search.advance(&Control::new()).unwrap();
    assert!(outcome.status() == Status::Solved && !outcome.is_optimal());
    assert_eq!(outcome.contradiction().map(|it| (it.bound, it.cost)), Some((20, 2)));
}

#[test]
fn a_batch_is_answered_in_order_until_a_break() {
    let distances = distances();
    let mut stacks = Vec::from_iter(distances.keys().copied());
    stacks.sort();
    let stacks = Vec::from_iter(stacks.into_iter().step_by(1000));
    let (engine, builds) = counting_builds(Duration::ZERO);
    let mut answered = Vec::new();
    let receive = |stack: &Stack, outcome: taquin_search::Outcome<usize>| {
        assert!(outcome.is_optimal() && outcome.cost() == Some(distances[stack]));
        answered.push(*stack);
        if answered.len() < 30 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    engine.with_threads(3).solve_all(&stacks, &Control::new(), receive).unwrap();
    assert_eq!(answered, stacks[..30]);
    assert_eq!(builds.load(SeqCst), 1);
}

#[test]
fn a_search_looks_once_for_tables_that_it_cannot_afford() {
    let looks = Arc::new(AtomicU64::new(0));
    let counter = looks.clone();
    let pancakes =
        Guided::new(Pancakes, Blind).with_tables(Duration::from_secs(1000), move |_, _| {
            counter.fetch_add(1, SeqCst);
            Err::<Blind, _>(TableError::Missing)
        });
    let engine = Engine::new(pancakes).with_threads(1).with_fallback(false);
    let outcome = engine.solve(hardest().0, &Control::new().with_node_limit(500_000)).unwrap();
    assert_eq!((outcome.stop(), looks.load(SeqCst)), (Some(Stop::Nodes), 1));
}

/// Its capped is the distance, cut off at a height that each step raises by 2.
struct Growing(HashMap<Stack, Cost>, Arc<AtomicU64>);

struct Capped(HashMap<Stack, Cost>, Cost);

impl Heuristic<Pancakes> for Capped {
    type Memo = ();
    fn evaluate(&self, _: &Pancakes, stack: &Stack) -> Estimate {
        self.0[stack].min(self.1).into()
    }
    fn is_admissible(&self, _: &Pancakes) -> bool {
        true
    }
}

impl Solvable for Growing {
    type Start = Stack;
    type Move = usize;
    type Heuristic = Capped;
    fn space(&self) -> &impl StateSpace<State = Stack, Move = usize> {
        &Pancakes
    }
    fn heuristic(&self, _: &Options, _: &Control) -> Result<Capped, Error> {
        Ok(Capped(self.0.clone(), 0))
    }
    fn proof<'a>(
        &'a self,
        capped: &'a Capped,
        start: &Stack,
        ida: ParallelIda,
        _: &Options,
    ) -> Running<'a, usize> {
        Box::new(ida.begin(&Pancakes, capped, start))
    }
    fn price(&self, capped: &Capped, _: &Options) -> Option<Price> {
        (capped.1 < 10).then(|| Price::new(10, 6u64.pow(capped.1 as u32 + 2)))
    }
    fn tables(
        &self,
        capped: &Capped,
        _: &Cache,
        _: &Options,
        _: &Control,
    ) -> Result<Capped, TableError> {
        self.1.fetch_add(1, SeqCst);
        Ok(Capped(self.0.clone(), capped.1 + 2))
    }
}

#[test]
fn tables_grow_by_steps_only_as_far_as_they_repay() {
    let steps = Arc::new(AtomicU64::new(0));
    let engine = Engine::new(Growing(distances(), steps.clone())).with_threads(1);
    let (hard, distance) = hardest();
    for _ in 0..2 {
        assert_eq!(engine.solve(hard, &Control::new()).unwrap().cost(), Some(distance));
        assert_eq!(steps.load(SeqCst), 2);
    }
    engine.prepare(&Control::new()).unwrap();
    assert_eq!(steps.load(SeqCst), 5);
}

/// It is blind until a long search chooses. The last of its choices knows the most.
struct Choosing(HashMap<Stack, Cost>);

impl Solvable for Choosing {
    type Start = Stack;
    type Move = usize;
    type Heuristic = Capped;
    fn space(&self) -> &impl StateSpace<State = Stack, Move = usize> {
        &Pancakes
    }
    fn heuristic(&self, _: &Options, _: &Control) -> Result<Capped, Error> {
        Ok(Capped(self.0.clone(), 0))
    }
    fn proof<'a>(
        &'a self,
        capped: &'a Capped,
        start: &Stack,
        ida: ParallelIda,
        _: &Options,
    ) -> Running<'a, usize> {
        Box::new(ida.begin(&Pancakes, capped, start))
    }
    fn choices(&self, _: &Capped) -> usize {
        7
    }
    fn select(&self, _: &Capped, choices: &[usize]) -> Option<Capped> {
        Some(Capped(self.0.clone(), *choices.iter().max()? as Cost / 2))
    }
}

#[test]
fn a_proof_that_chooses_a_heuristic_keeps_its_iterations() {
    let (hard, distance) = hardest();
    let outcome = Engine::new(Choosing(distances())).with_threads(1).with_all_solutions(true);
    let outcome = outcome.solve(hard, &Control::new()).unwrap();
    assert!(outcome.is_optimal() && outcome.cost() == Some(distance));
    let nodes = Vec::from_iter(outcome.iterations().iter().map(|it| it.generated));
    // Those of the blind search are still there, and the next is smaller.
    assert!(
        nodes[0] == 7 && nodes.len() as Cost == distance + 1 && !nodes.is_sorted(),
        "{nodes:?}"
    );
}

#[test]
fn a_named_puzzle_is_saved_and_shared() {
    let (hard, distance) = hardest();
    let named =
        |name| Engine::new(Guided::new(Pancakes, Blind).with_name(name)).with_fallback(false);
    let folder = tempfile::tempdir().unwrap();
    let saved = |search: Search<usize>| {
        search.with_checkpoint(&Checkpoint::open(folder.path().join("search")).unwrap())
    };
    let mut search = saved(named("pancakes").begin(hard)).unwrap();
    let first = search.advance(&Control::new().with_node_limit(200_000)).unwrap();
    let elsewhere = Checkpoint::open(folder.path().join("other")).unwrap();
    assert!(matches!(search.with_checkpoint(&elsewhere), Err(CheckpointError::Begun)));

    let nameless = Engine::new(Guided::new(Pancakes, Blind));
    assert!(matches!(saved(nameless.begin(hard)), Err(CheckpointError::Nameless)));
    for other in [named("waffles").begin(hard), named("pancakes").begin(MIXED)] {
        assert!(matches!(saved(other), Err(CheckpointError::Foreign { .. })));
    }

    let [leader, helper] = Cluster::in_one_process(2).try_into().unwrap();
    let join = |cluster: &Cluster| named("pancakes").begin(hard).with_cluster(cluster).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || join(&helper).advance(&Control::new()).unwrap());
        let leader = leader;
        let mut search = saved(join(&leader)).unwrap();
        let at_once = search.advance(&Control::new().with_node_limit(0)).unwrap();
        assert_eq!(at_once.lower_bound(), first.lower_bound());
        let last = search.advance(&Control::new()).unwrap();
        assert!(last.is_optimal() && last.cost() == Some(distance));
    });
}

#[test]
fn the_work_unit_of_a_rank_that_panics_is_taken_back() {
    let (hard, _) = hardest();
    let solve = |most_calls: u64, cluster: Option<Cluster>| {
        let calls = AtomicU64::new(0);
        let failing = Admissible(move |_: &Stack| {
            assert!(calls.fetch_add(1, SeqCst) < most_calls);
            0
        });
        let pancakes = Guided::new(Pancakes, failing).with_name("pancakes");
        let engine = Engine::new(pancakes).with_fallback(false).with_all_solutions(true);
        let search = engine.with_threads(1).begin(hard);
        let mut search =
            cluster.iter().fold(search, |it, cluster| it.with_cluster(cluster).unwrap());
        let outcome = search.advance(&Control::new()).unwrap();
        (outcome.cost(), outcome.solutions().len())
    };
    let [leader, sound, failing] = Cluster::in_one_process(3).try_into().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| solve(u64::MAX, Some(sound)));
        let failing = scope.spawn(|| solve(200_000, Some(failing)));
        assert_eq!(solve(u64::MAX, Some(leader)), solve(u64::MAX, None));
        assert!(failing.join().is_err());
    });
}

#[cfg(unix)]
#[test]
fn a_checkpoint_behind_a_link_keeps_the_link_its_lock_and_its_permissions() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    let checkpoint = Checkpoint::open(&link).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
    assert!(matches!(Checkpoint::open(&target), Err(CheckpointError::InUse)));

    let engine = Engine::new(Guided::new(Pancakes, Blind).with_name("pancakes"));
    let mut search = engine.begin(MIXED).with_checkpoint(&checkpoint).unwrap();
    search.advance(&Control::new().with_node_limit(100)).unwrap();
    drop((search, checkpoint));
    assert!(link.is_symlink() && fs::read_to_string(&target).unwrap().contains("pancakes"));
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_lock_file_that_cannot_be_used_is_named() {
    let folder = tempfile::tempdir().unwrap();
    // Like another user's lock file, a folder cannot be opened for writing.
    std::fs::create_dir(folder.path().join("search.lock")).unwrap();
    let error = Checkpoint::open(folder.path().join("search")).unwrap_err();
    assert!(error.to_string().contains("search.lock"), "{error}");
}
