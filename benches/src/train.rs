//! Trains the built-in weights again, from nothing, and writes them over those in the source:
//! `cargo run --release --bin train`. The same code gives the same bytes on any machine.

use taquin::{Control, Error, Progress};

const ROUNDS: usize = 2000;
const PATH: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/taquin-large/src/model/built-in.weights");

fn main() -> Result<(), Error> {
    let control = Control::new().with_progress(|progress| {
        if let Progress::Table { done, total, .. } = progress {
            eprint!("\rround {done} of {total}");
        }
    });
    std::fs::write(PATH, taquin_large::train_built_in(ROUNDS, &control)?)?;
    eprintln!("\nwrote {PATH}");
    Ok(())
}
