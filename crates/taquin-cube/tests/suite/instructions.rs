//! The kernel with each instruction set, on so little that an emulator can run it.

use taquin_core::vector::Instructions;
use taquin_core::{Control, replay};
use taquin_cube::kernels::{CosetFormat, CosetKernel};
use taquin_cube::{CosetTable, Cube, RubiksCube, TurnMetric};
use taquin_search::Ida;
use taquin_tables::Cache;

#[test]
fn all_instructions_search_the_same_cosets() {
    let control = Control::new();
    let format = CosetFormat::within(0, TurnMetric::Half);
    let table = CosetTable::of_format(format, &Cache::in_memory(), &control).unwrap();
    for (scramble, length) in [("R U F' D2 L B", 6), ("F2 L' U B R2 D' F", 7)] {
        let cube: Cube = scramble.parse().unwrap();
        let search = |instructions| {
            let kernel = CosetKernel::new(&table, &cube).with_instructions(instructions);
            let outcome = Ida::new().search_kernel(&kernel, &control);
            assert_eq!(replay(&RubiksCube, &cube, outcome.moves().unwrap()), Ok(length));
            outcome.counters().generated
        };
        assert_eq!(search(Instructions::best()), search(Instructions::PORTABLE));
    }
}
