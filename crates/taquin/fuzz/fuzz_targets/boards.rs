//! Whatever is read as a board prints and reads back as that board.
#![no_main]

use taquin::{Reader, Shape, compare::Row};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&size, text)) = data.split_first() else { return };
    let shape = Shape::new((size % 8).into(), (size / 8 % 8).into()).ok().filter(|_| size >= 128);
    let reader = shape.map_or(Reader::new(), |shape| Reader::new().with_shape(shape));
    for instance in reader.read(text).unwrap_or_default() {
        assert!(shape.is_none_or(|shape| shape == instance.board.shape()));
        assert_eq!(instance.board.to_string().parse(), Ok(instance.board));
    }
    let _ = reader.goal(&String::from_utf8_lossy(text));
    let _ =
        Row::read_all(text).and_then(taquin::compare::Report::new).map(|report| report.to_string());
});
