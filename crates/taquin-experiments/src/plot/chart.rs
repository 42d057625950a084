//! What a plot shows, in the units of its data.

pub(super) type Point = (f64, f64);

/// What leads from one point of a series to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    None,
    Line,
    /// Level, and then up or down. The last level runs on to the edge.
    Step,
}

#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub(super) name: String,
    /// The number of its marker, colour and dashes.
    pub(crate) style: usize,
    pub(super) joint: Joint,
    pub(super) points: Vec<Point>,
    pub(super) stopped: Vec<Point>,
}

/// A chart of lines and points. Points that an axis cannot show, such as 0 on a logarithmic one,
/// are left out.
///
/// Series differ in marker, colour and dashes. Markers are hollow, and where those of several
/// series fall on one spot, each is drawn around the one before.
#[derive(Clone, Debug, Default)]
pub struct Plot {
    pub(super) title: String,
    pub(super) x_label: String,
    pub(super) y_label: String,
    pub(crate) has_log_x: bool,
    pub(crate) has_log_y: bool,
    pub(crate) series: Vec<Series>,
    pub(super) rule: Option<f64>,
    /// Both axes have one range, and a line shows where x equals y.
    pub(crate) has_diagonal: bool,
    /// Thin lines behind the series.
    pub(crate) links: Vec<[Point; 2]>,
    /// Values that the y axis must reach, even if no point does.
    pub(crate) covered_y: Vec<f64>,
}

impl Plot {
    /// An empty chart with these labels.
    pub fn new(title: &str, x: &str, y: &str) -> Self {
        Self { title: title.into(), x_label: x.into(), y_label: y.into(), ..Self::default() }
    }

    /// Makes the x axis logarithmic.
    #[must_use]
    pub fn with_log_x(self) -> Self {
        Self { has_log_x: true, ..self }
    }

    /// Makes the y axis logarithmic.
    #[must_use]
    pub fn with_log_y(self) -> Self {
        Self { has_log_y: true, ..self }
    }

    /// Draws a level line at `y`.
    #[must_use]
    pub fn with_rule(self, y: f64) -> Self {
        Self { rule: Some(y), ..self }
    }

    /// Adds points that are joined in their order.
    #[must_use]
    pub fn with_line(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with_series(name, Joint::Line, Vec::from_iter(points))
    }

    /// Adds points that are not joined.
    #[must_use]
    pub fn with_points(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with_series(name, Joint::None, Vec::from_iter(points))
    }

    /// Adds to the latest line or points the runs that a limit stopped. Their markers are crossed out.
    #[must_use]
    pub fn with_stopped(mut self, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        if let Some(series) = self.series.last_mut() {
            series.stopped.extend(points);
        }
        self
    }

    pub(crate) fn with_series(mut self, name: &str, joint: Joint, points: Vec<Point>) -> Self {
        let style = self.series.len();
        self.series.push(Series { name: name.into(), style, joint, points, stopped: Vec::new() });
        self
    }
}
