//! Solves Rubik's cube optimally, and measures lookahead on the whole 2x2x2.

use taquin::cube::{CubeSolver, PocketCube};
use taquin::pathology::{Landscape, Noise, paper_lookahead};
use taquin::{Control, tables::Cache};

fn main() -> Result<(), taquin::Error> {
    // A longer scramble needs a table, which this cache would keep for the next run.
    let solver = CubeSolver::new().with_cache(Cache::of_user());
    let outcome = solver.solve(&"y R U R' U r2 r2' R U2 R' // Sune".parse()?, &Control::new())?;
    println!("{:?}", outcome.moves().unwrap_or_default());

    let pocket = Landscape::new(PocketCube::new(), &Control::new())?;
    println!("2x2x2: {:?}", pocket.table().distribution().counts());
    let values = pocket.noisy(Noise::gaussian(1.0)?, 0);
    println!("{:.3?}", values.pathology(paper_lookahead(1)?, paper_lookahead(3)?));
    Ok(())
}
