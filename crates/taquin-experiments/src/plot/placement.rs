//! Where a plot's parts go on the page, in pixels from the top left corner.

use std::collections::HashMap;

use super::axis::{Axis, scaled};
use super::chart::{Joint, Plot, Point, Series};

pub(super) const FONT_SIZE: f64 = 15.0;
/// No font is at hand to measure, so a letter counts as this share of the font's size.
const LETTER_WIDTH: f64 = 0.56;
pub(super) const FRAME_TOP: f64 = 44.0;
const FRAME_WIDTH: f64 = 540.0;
const FRAME_HEIGHT: f64 = 360.0;
/// Under a diagonal, a square shows best which side a point is on.
const SQUARE_FRAME: f64 = 440.0;
/// The axes end this far inside the frame, so that no marker sits on it.
const INSET: f64 = 14.0;
const RIGHT_MARGIN: f64 = 24.0;
/// The room for an axis's name and the gaps beside it.
const AXIS_NAME_ROOM: f64 = 46.0;
const LEGEND_MARGIN: f64 = 20.0;
const LEGEND_ROW: f64 = 22.0;
/// The room for a legend's sample line and marker.
pub(super) const SAMPLE_WIDTH: f64 = 44.0;
pub(super) const MARKER_RADIUS: f64 = 4.0;
/// A scatter of more points than this has smaller markers.
const CROWD: usize = 200;
const RADIUS_IN_A_CROWD: f64 = 2.6;
/// What a marker grows by for each other series on its spot, as a share of its radius.
const NESTING: f64 = 0.65;
/// Markers whose centres round to neighbouring multiples of this are on one spot.
const SPOT: f64 = 1.5;
/// A line with more points has a marker on only about this many.
const MOST_MARKERS_ON_A_LINE: usize = 16;

pub(super) fn text_width(text: &str) -> f64 {
    text.chars().count() as f64 * LETTER_WIDTH * FONT_SIZE
}

pub(super) struct Marker {
    pub(super) centre: Point,
    pub(super) radius: f64,
    pub(super) is_stopped: bool,
}

pub(super) struct Placement {
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) bottom: f64,
    pub(super) page_width: f64,
    pub(super) page_height: f64,
    /// The left end of each entry of the legend.
    pub(super) legend: Vec<Point>,
}

impl Placement {
    pub(super) fn new(plot: &Plot, legend_names: &[&str]) -> Self {
        let (x, y) = axes(plot);
        let label_widths = y.ticks().into_iter().filter_map(|tick| Some(text_width(&tick.label?)));
        let left = AXIS_NAME_ROOM + label_widths.fold(0.0, f64::max);
        let right = left + if plot.has_diagonal { SQUARE_FRAME } else { FRAME_WIDTH };
        let bottom = FRAME_TOP + if plot.has_diagonal { SQUARE_FRAME } else { FRAME_HEIGHT };

        let longest_name = legend_names.iter().map(|name| text_width(name)).fold(0.0, f64::max);
        let entry_width = SAMPLE_WIDTH + longest_name + LEGEND_MARGIN;
        let page_width = (right + RIGHT_MARGIN).max(LEGEND_MARGIN + entry_width).ceil();
        let most_columns = (((page_width - LEGEND_MARGIN) / entry_width) as usize).max(1);
        let rows = legend_names.len().div_ceil(most_columns);
        let columns = legend_names.len().div_ceil(rows.max(1));
        let legend_left = left.min(page_width - columns as f64 * entry_width);
        let legend_top = bottom + AXIS_NAME_ROOM + LEGEND_ROW + 4.0;
        let entry = |place: usize| {
            let x = legend_left + (place / rows) as f64 * entry_width;
            (x, legend_top + (place % rows) as f64 * LEGEND_ROW)
        };
        let legend = (0..legend_names.len()).map(entry).collect();
        let page_height = legend_top + rows as f64 * LEGEND_ROW - 4.0;
        Self { x, y, left, right, bottom, page_width, page_height, legend }
    }

    /// The place of a `share` of the x axis.
    pub(super) fn across(&self, share: f64) -> f64 {
        self.left + INSET + share * (self.right - self.left - 2.0 * INSET)
    }

    /// The place of a `share` of the y axis.
    pub(super) fn up(&self, share: f64) -> f64 {
        self.bottom - INSET - share * (self.bottom - FRAME_TOP - 2.0 * INSET)
    }

    /// The places of those `points` that the axes can show.
    pub(super) fn placed(&self, points: &[Point]) -> Vec<Point> {
        let place =
            |&(x, y): &Point| Some((self.across(self.x.share(x)?), self.up(self.y.share(y)?)));
        points.iter().filter_map(place).collect()
    }

    /// The corners of the line through `series`.
    pub(super) fn line(&self, series: &Series) -> Vec<Point> {
        let points = self.placed(&series.points);
        match series.joint {
            Joint::None => Vec::new(),
            Joint::Line => points,
            Joint::Step => {
                let ends = points.iter().skip(1).map(|&(x, _)| x).chain([self.across(1.0)]);
                points.iter().zip(ends).flat_map(|(&(x, y), end)| [(x, y), (end, y)]).collect()
            }
        }
    }

    /// The markers of each of `all`. One that would cover another series' is drawn around it.
    pub(super) fn markers(&self, all: &[Series]) -> Vec<Vec<Marker>> {
        let spot = |(x, y): Point| ((x / SPOT).round() as i64, (y / SPOT).round() as i64);
        let scattered = all.iter().filter(|series| series.joint == Joint::None);
        let is_crowded = scattered.map(|series| series.points.len()).sum::<usize>() > CROWD;
        let least = if is_crowded { RADIUS_IN_A_CROWD } else { MARKER_RADIUS };
        let mut radii_by_spot: HashMap<(i64, i64), f64> = HashMap::new();
        let markers_of = |series: &Series| {
            let marker = |centre: Point, is_stopped| {
                let (x, y) = spot(centre);
                let near = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
                let inner =
                    near.filter_map(|spot| radii_by_spot.get(&spot)).copied().reduce(f64::max);
                let radius = inner.map_or(least, |inner| inner + NESTING * least);
                Marker { centre, radius, is_stopped }
            };
            let finished = self.marked_points(series).into_iter().map(|it| marker(it, false));
            let stopped = self.placed(&series.stopped).into_iter().map(|it| marker(it, true));
            let markers: Vec<Marker> = finished.chain(stopped).collect();
            radii_by_spot.extend(markers.iter().map(|marker| (spot(marker.centre), marker.radius)));
            markers
        };
        all.iter().map(markers_of).collect()
    }

    /// A long line has markers at its last point and at some others, which differ by series.
    fn marked_points(&self, series: &Series) -> Vec<Point> {
        let points = self.placed(&series.points);
        if series.joint == Joint::None || points.len() <= MOST_MARKERS_ON_A_LINE {
            return points;
        }
        let stride = points.len().div_ceil(MOST_MARKERS_ON_A_LINE / 2);
        let (others, last) = points.split_at(points.len() - 1);
        others.iter().skip(series.style % stride).step_by(stride).chain(last).copied().collect()
    }
}

fn axes(plot: &Plot) -> (Axis, Axis) {
    let is_shown =
        |&(x, y): &Point| scaled(x, plot.has_log_x).and(scaled(y, plot.has_log_y)).is_some();
    let points = plot.series.iter().flat_map(|series| series.points.iter().chain(&series.stopped));
    let (mut xs, mut ys): (Vec<f64>, Vec<f64>) = points.copied().filter(is_shown).unzip();
    ys.extend(plot.rule.iter().chain(&plot.covered_y));
    if plot.has_diagonal {
        xs.extend(&ys);
        ys.clone_from(&xs);
    }
    (Axis::covering(&xs, plot.has_log_x), Axis::covering(&ys, plot.has_log_y))
}
