//! Solves many boards with one solver, which keeps its tables.

use taquin::{Control, Goal, Settings, Solver, Suite};

fn main() -> Result<(), taquin::Error> {
    let solver = Solver::new("4x4".parse()?, &Settings::new().with_goal(Goal::First))?;
    for instance in Suite::Korf100.instances().iter().take(10) {
        let outcome = solver.solve(&instance.board, &Control::new())?;
        assert_eq!(outcome.cost(), instance.length);
        println!(
            "{}: {} moves in {:?}",
            instance.id,
            outcome.lower_bound(),
            outcome.counters().elapsed
        );
    }
    Ok(())
}
