//! Whatever is read as moves prints and reads back as those moves.
#![no_main]

use taquin::{HeuristicKind, Letters, MoveSet};

libfuzzer_sys::fuzz_target!(|input: (u8, bool, &str)| {
    let (set, by_tile, text) = input;
    let allowed = MoveSet::all().nth(set.into()).unwrap_or_default();
    let letters = if by_tile { Letters::Tile } else { Letters::Blank };
    if let Some(moves) =
        letters.parse(text, allowed).ok().filter(|moves| (2..1000).contains(&moves.len()))
    {
        let printed: Vec<_> = moves.iter().map(|&mv| letters.name(mv)).collect();
        assert_eq!(letters.parse(&printed.join(" "), allowed), Ok(moves));
    }
    if let Ok(set) = text.parse::<MoveSet>() {
        assert_eq!(set.to_string().parse(), Ok(set));
    }
    if let Ok(kind) = text.parse::<HeuristicKind>() {
        assert_eq!(kind.to_string().parse().ok(), Some(kind));
    }
});
