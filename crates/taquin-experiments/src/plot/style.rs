//! What tells one series from another, in colour and in black and white. A style is a number.

use std::f64::consts::TAU;

/// Okabe and Ito's colours, which most colour-blind readers can tell apart. Their yellow is darkened.
const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#968c1e"];
/// Only the first line is solid. It lies under the others, and shows through their gaps.
const DASHES: [&str; 7] = ["9 5", "2 4", "9 4 2 4", "4 7", "15 7", "2 3 2 9", "6 3 6 10"];

/// The outline of a marker. None has a line through its centre, so markers can nest.
#[derive(Clone, Copy)]
enum Shape {
    Circle,
    /// A regular one, whose first corner is `turn` of a full turn from the top.
    Polygon {
        corners: u8,
        turn: f64,
    },
    /// A star with its first ray at the top, whose inner corners are at `waist` of its radius.
    Star {
        rays: u8,
        waist: f64,
    },
    /// A rectangle twice as long as it is wide.
    Bar {
        is_upright: bool,
    },
}

/// Their number has no factor in common with the colours', so a pair of both seldom recurs.
const SHAPES: [Shape; 13] = [
    Shape::Circle,
    Shape::Polygon { corners: 4, turn: 0.125 },
    Shape::Polygon { corners: 3, turn: 0.0 },
    Shape::Polygon { corners: 4, turn: 0.0 },
    Shape::Polygon { corners: 3, turn: 0.5 },
    Shape::Star { rays: 5, waist: 0.45 },
    Shape::Bar { is_upright: true },
    Shape::Polygon { corners: 3, turn: 0.25 },
    Shape::Star { rays: 4, waist: 0.35 },
    Shape::Polygon { corners: 3, turn: 0.75 },
    Shape::Bar { is_upright: false },
    Shape::Polygon { corners: 5, turn: 0.0 },
    Shape::Star { rays: 3, waist: 0.25 },
];

pub(super) fn colour(style: usize) -> &'static str {
    COLOURS[style % COLOURS.len()]
}

/// A value for `stroke-dasharray`.
pub(super) fn dashes(style: usize) -> &'static str {
    style.checked_sub(1).map_or("none", |number| DASHES[number % DASHES.len()])
}

/// An SVG element around `(x, y)`, which looks about as large as a circle of `radius`.
pub(super) fn marker(style: usize, (x, y): (f64, f64), radius: f64) -> String {
    // Each corner is a share of a full turn from the top, and a multiple of the radius.
    let corners: Vec<(f64, f64)> = match SHAPES[style % SHAPES.len()] {
        Shape::Circle => {
            return format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#);
        }
        Shape::Polygon { corners, turn } => {
            let reach = 0.7 + 2.1 / f64::from(corners);
            evenly(corners).map(|share| (share + turn, reach)).collect()
        }
        Shape::Star { rays, waist } => {
            evenly(2 * rays).zip([1.5, 1.5 * waist].into_iter().cycle()).collect()
        }
        Shape::Bar { is_upright } => {
            let turn = if is_upright { 0.0 } else { 0.25 };
            [0.07, 0.43, 0.57, 0.93].map(|share| (share + turn, 1.35)).into()
        }
    };
    let place = |&(share, reach): &(f64, f64)| {
        let (right, up) = (share * TAU).sin_cos();
        format!("{:.1},{:.1}", x + right * reach * radius, y - up * reach * radius)
    };
    let points = Vec::from_iter(corners.iter().map(place)).join(" ");
    format!(r#"<polygon points="{points}"/>"#)
}

/// `count` shares of a full turn.
fn evenly(count: u8) -> impl Iterator<Item = f64> {
    (0..count).map(move |place| f64::from(place) / f64::from(count))
}
