//! Quick answers, limits, reading and enumeration.

use std::time::{Duration, Instant};

use taquin::{
    AlgorithmKind, Board, Cancel, Control, Random, Reader, Settings, Solver, Stop, Suite,
};

use crate::{allocator, median, prepared, settings, timed};

fn boards(solver: &Solver, count: usize) -> Vec<Board> {
    let mut random = Random::new(1);
    (0..count).map(|_| solver.puzzle().random_board(&mut random).unwrap()).collect()
}

pub(crate) fn quick_answers() {
    let control = Control::new();
    let genetic = prepared("3x3", &settings("ga", "auto"));
    let solved = boards(&genetic, 100)
        .iter()
        .filter(|board| genetic.solve(board, &control).unwrap().solution().is_some())
        .count();
    println!("ga solves {solved} of 100 random 3x3 boards");

    for shape in ["25x25", "50x50", "100x100", "128x128"] {
        let solver = prepared(shape, &settings("row-first", "auto"));
        let outcome = solver.solve(&boards(&solver, 1)[0], &control).unwrap();
        let moves = outcome.cost().unwrap();
        let time = outcome.counters().elapsed;
        println!(
            "row-first, {shape}: {moves} moves in {time:.2?}, {:.0?} each",
            time / moves as u32
        );
    }

    let warm = prepared("4x4", &settings("auto", "pdb-small"));
    let times =
        boards(&warm, 1000).iter().map(|board| timed(|| warm.solve(board, &control)).1).collect();
    println!(
        "a warm solver with pdb-small: {:.2} ms for the median of 1,000 random 15-puzzles",
        1e3 * median(times)
    );

    let solver = prepared("5x5", &settings("auto", "pdb-small"));
    let second = control.with_time_limit(Duration::from_secs(1));
    let excess = Suite::KorfFelner50.instances().into_iter().map(|it| {
        solver.solve(&it.board, &second).unwrap().cost().unwrap() as f64 / it.length.unwrap() as f64
            - 1.0
    });
    println!(
        "auto with pdb-small and a second each: {:.1}% above optimal on korf-felner50",
        100.0 * excess.sum::<f64>() / 50.0
    );
}

/// How late each algorithm returns, and how much it holds, on a board that few of them can solve.
pub(crate) fn limits() {
    const LIMIT: Duration = Duration::from_secs(1);
    for &algorithm in AlgorithmKind::ALL {
        let settings = Settings::new()
            // A second thread's allocations would make the first one's trials count.
            .with_threads(1)
            .with_algorithm(algorithm)
            .with_weight(1.1)
            .with_beam_width(1 << 20)
            .with_generations(u64::MAX);
        let shape = match algorithm {
            AlgorithmKind::Greedy | AlgorithmKind::Rta | AlgorithmKind::Lrta => "12x12",
            _ => "7x7",
        };
        let solver = prepared(shape, &settings.with_heuristic("manhattan".parse().unwrap()));
        let board = &boards(&solver, 1)[0];
        let cancel = Cancel::new();
        let solve =
            |control: Control| (solver.solve(board, &control).unwrap().stop(), Instant::now());
        let late = |(stop, end): (Option<Stop>, Instant), due: Instant| {
            stop.map_or("finished".into(), |_| format!("{:.0?} late", end - due))
        };
        let due = Instant::now() + LIMIT;
        let by_time = late(solve(Control::new().with_time_limit(LIMIT)), due);
        let by_cancel = std::thread::scope(|scope| {
            let search = scope.spawn(|| solve(Control::new().with_cancel(&cancel)));
            std::thread::sleep(LIMIT);
            cancel.cancel();
            let due = Instant::now();
            late(search.join().unwrap(), due)
        });
        // What those searches held is freed on another thread, and must not count below.
        std::thread::sleep(LIMIT / 2);
        let ((stop, _), peak) = allocator::peak(|| {
            solve(Control::new().with_memory_limit(32 << 20).with_time_limit(2 * LIMIT))
        });
        println!(
            "{algorithm:15} time limit: {by_time:12} cancel: {by_cancel:12} 32 MiB limit: peak {peak:.1}, {stop:?}"
        );
    }
}

pub(crate) fn reading() {
    let solver = prepared("4x4", &settings("bfs", "auto"));
    for count in [100_000, 1_000_000] {
        let boards = boards(&solver, count);
        for (form, text) in [
            (
                "lines",
                boards
                    .iter()
                    .map(|board| board.to_string().replace('/', " ") + "\n")
                    .collect::<String>(),
            ),
            ("grids", boards.iter().map(|board| format!("{board:#}\n\n")).collect()),
        ] {
            let ((read, seconds), peak) =
                allocator::peak(|| timed(|| Reader::new().read(text.as_bytes()).unwrap()));
            assert!(read.iter().map(|instance| &instance.board).eq(&boards));
            println!("{count} boards as {form}: {seconds:.2} s, {peak:.0} MiB");
        }
    }
}
