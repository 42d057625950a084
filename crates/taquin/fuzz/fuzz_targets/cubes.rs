//! Whatever is read as a cube prints and reads back as that cube.
#![no_main]

use taquin::cube::{Cube, CubeInstance};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // Swapping stickers keeps their counts right, which random text never does.
    let mut swapped: Vec<char> = Cube::SOLVED.facelets().chars().collect();
    data.chunks_exact(2)
        .for_each(|pair| swapped.swap(usize::from(pair[0] % 54), usize::from(pair[1] % 54)));
    let texts = [String::from_utf8_lossy(data).into_owned(), String::from_iter(swapped)];
    let by_facelets = texts.iter().filter_map(|text| Cube::from_facelets(text).ok());
    let by_scramble =
        CubeInstance::read_all(data).unwrap_or_default().into_iter().map(|instance| instance.cube);
    for cube in by_facelets.chain(by_scramble).chain(texts[0].parse().ok()).take(4) {
        assert_eq!(Cube::from_facelets(&cube.facelets()), Ok(cube));
    }
});
