//! Search with Manhattan distance, beside its peers.

use taquin::heuristics::Manhattan;
use taquin::heuristics::kernels::ManhattanKernel;
use taquin::search::{AStar, Ida, Instructions, Resumable};
use taquin::{Control, Packed16, SlidingPuzzle, Solver, Suite, Tiles};
use taquin_benches::{HandWritten, pathfinding_astar};

use crate::{allocator, alternate, check_counts, pick, prepared, settings, timed, work};

pub(crate) fn node_rates() {
    let instances = pick(Suite::Korf100, &[1, 2, 4, 5, 6]);
    let [classic, one, two] = [("ida-classic", 1), ("ida", 1), ("ida", 2)]
        .map(|(name, threads)| prepared("4x4", &settings(name, "manhattan").with_threads(threads)));
    let rate = |nodes: &dyn Fn() -> u64| {
        let (nodes, seconds) = timed(nodes);
        nodes as f64 / seconds / 1e6
    };
    let by_hand = || rate(&|| instances.iter().map(|it| HandWritten::solve(&it.board).1).sum());
    let compare = |name: &str, nodes: &dyn Fn() -> u64| {
        let rates = alternate(&[&by_hand, &|| rate(nodes)]);
        println!(
            "{name}: {:.0} M nodes/s, {:.2} times the hand-written solver's {:.0}",
            rates[1],
            rates[1] / rates[0],
            rates[0]
        );
    };
    compare("ida-classic", &|| work(&classic, &instances).generated);
    for instructions in Instructions::available() {
        let kernels = || {
            instances
                .iter()
                .map(|it| ManhattanKernel::new(one.puzzle(), &it.board, instructions).unwrap())
        };
        compare(&format!("ida, {instructions}"), &|| {
            kernels()
                .map(|kernel| {
                    Ida::new().search_kernel(&kernel, &Control::new()).counters().generated
                })
                .sum()
        });
    }
    let hard = |solver: &Solver| rate(&|| work(solver, &pick(Suite::Korf100, &[3])).generated);
    let rates = alternate(&[&|| hard(&one), &|| hard(&two)]);
    println!("two threads on instance 3: {:.2} times one thread's node rate", rates[1] / rates[0]);
    let all = work(&two, &Suite::Korf100.instances());
    println!("korf100 on two threads: {} nodes in {:.1?}", all.generated, all.elapsed);
}

pub(crate) fn published_counts() {
    let seconds = check_counts(
        &prepared("4x4", &settings("ida-classic", "manhattan")),
        Suite::Korf100,
        &Vec::from_iter(1..=100),
        0,
    );
    println!(
        "the node counts are Korf's, but for a misprint in instance 22; {seconds:.0} s of search"
    );
}

pub(crate) fn astar() {
    let instances = pick(Suite::Korf100, &[2, 4, 6]);
    let solver = prepared("4x4", &settings("astar", "manhattan"));
    let peer = || {
        timed(|| {
            instances.iter().for_each(|it| assert_eq!(pathfinding_astar(&it.board), it.length))
        })
        .1
    };
    let seconds = alternate(&[&peer, &|| timed(|| work(&solver, &instances)).1]);
    println!(
        "{:.2} s, {:.2} times as fast as pathfinding's {:.2} s",
        seconds[1],
        seconds[0] / seconds[1],
        seconds[0]
    );
    let puzzle: SlidingPuzzle<Packed16> = solver.puzzle().packed().unwrap();
    let manhattan = Manhattan::new(&puzzle);
    let control = Control::new();
    for instance in &instances {
        let (stored, mebibytes) = allocator::peak(|| {
            let mut search =
                AStar::new().begin(&puzzle, &manhattan, &Packed16::pack(&instance.board).unwrap());
            search.advance(&control);
            search.stored()
        });
        println!(
            "instance {}: {stored} states, {:.1} bytes each",
            instance.id,
            mebibytes * f64::from(1 << 20) / stored as f64
        );
    }
}
