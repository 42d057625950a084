//! A plot as SVG elements, from the back to the front.

use taquin_text::markup::xml_text;

use super::chart::{Joint, Plot, Point, Series};
use super::placement::{
    FONT_SIZE, FRAME_TOP, MARKER_RADIUS, Marker, Placement, SAMPLE_WIDTH, text_width,
};
use super::style;

const TITLE_SIZE: f64 = 18.0;
const MAJOR_TICK: f64 = 6.0;
const MINOR_TICK: f64 = 3.0;
/// A line of text is centred on a height if its baseline is this much lower.
const TO_BASELINE: f64 = 5.0;
const BLACK_PEN: &str = r#"stroke="black""#;
const GRID_PEN: &str = r##"stroke="#e2e2e2""##;
const GUIDE_PEN: &str = r##"stroke="#777777""##;
/// The series take turns at drawing their markers, so that in a crowd none lies wholly on top.
const MARKERS_IN_A_TURN: usize = 4;
const STOPPED: &str = "stopped by a limit";

impl Plot {
    /// The chart, with its legend below.
    pub fn to_svg(&self) -> String {
        let has_stopped = self.series.iter().any(|series| !series.stopped.is_empty());
        let names = self.series.iter().map(|series| series.name.as_str());
        let legend_names: Vec<&str> = names.chain(has_stopped.then_some(STOPPED)).collect();
        let layout = Placement::new(self, &legend_names);
        let mut page = Drawing { plot: self, layout: &layout, elements: Vec::new() };
        page.axes();
        page.names();
        page.guides();
        page.series();
        page.legend(&legend_names);
        let Placement { page_width: width, page_height: height, .. } = layout;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
             font-size=\"{FONT_SIZE}\">\n<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n\
             {}\n</svg>\n",
            page.elements.join("\n")
        )
    }
}

struct Drawing<'a> {
    plot: &'a Plot,
    layout: &'a Placement,
    elements: Vec<String>,
}

impl Drawing<'_> {
    fn axes(&mut self) {
        let Placement { left, right, bottom, .. } = *self.layout;
        let length = |label: &Option<String>| if label.is_some() { MAJOR_TICK } else { MINOR_TICK };
        for tick in self.layout.x.ticks() {
            let x = self.layout.across(tick.share);
            self.line(&[(x, bottom), (x, bottom + length(&tick.label))], BLACK_PEN);
            if let Some(label) = tick.label {
                self.line(&[(x, FRAME_TOP), (x, bottom)], GRID_PEN);
                self.text(&label, (x, bottom + 22.0), r#"class="x-tick" text-anchor="middle""#);
            }
        }
        for tick in self.layout.y.ticks() {
            let y = self.layout.up(tick.share);
            self.line(&[(left - length(&tick.label), y), (left, y)], BLACK_PEN);
            if let Some(label) = tick.label {
                self.line(&[(left, y), (right, y)], GRID_PEN);
                let end = (left - 9.0, y + TO_BASELINE);
                self.text(&label, end, r#"class="y-tick" text-anchor="end""#);
            }
        }
        let corners = [(left, FRAME_TOP), (right, FRAME_TOP), (right, bottom), (left, bottom)];
        self.line(&[&corners[..], &corners[..1]].concat(), BLACK_PEN);
    }

    /// The title and the names of the axes. One that is too long for its side is set smaller.
    fn names(&mut self) {
        let Placement { left, right, bottom, .. } = *self.layout;
        let fitted = |text: &str, size: f64, room: f64| {
            let size = size.min(FONT_SIZE * room / text_width(text));
            format!(r#"text-anchor="middle" font-size="{size:.1}""#)
        };
        let Plot { title, x_label, y_label, .. } = self.plot;
        let middle = (left + right) / 2.0;
        let width = right - left;
        self.text(title, (middle, FRAME_TOP - 16.0), &fitted(title, TITLE_SIZE, width));
        self.text(x_label, (middle, bottom + 45.0), &fitted(x_label, FONT_SIZE, width));
        let upright = fitted(y_label, FONT_SIZE, bottom - FRAME_TOP);
        let turned_place = (-(FRAME_TOP + bottom) / 2.0, 22.0);
        self.text(y_label, turned_place, &format!(r#"{upright} transform="rotate(-90)""#));
    }

    fn guides(&mut self) {
        let layout = self.layout;
        if let Some(y) = self.plot.rule.and_then(|y| layout.y.share(y)).map(|it| layout.up(it)) {
            self.line(&[(layout.left, y), (layout.right, y)], GUIDE_PEN);
        }
        if self.plot.has_diagonal {
            self.line(&[(layout.left, layout.bottom), (layout.right, FRAME_TOP)], GUIDE_PEN);
        }
        for link in &self.plot.links {
            self.line(&layout.placed(link), GUIDE_PEN);
        }
    }

    /// All the lines come first, so that none covers a marker.
    fn series(&mut self) {
        let all = &self.plot.series;
        for series in all {
            self.series_line(series, &self.layout.line(series));
        }
        let markers = self.layout.markers(all);
        let most = markers.iter().map(Vec::len).max().unwrap_or(0);
        for turn in 0..most.div_ceil(MARKERS_IN_A_TURN) {
            for (series, markers) in all.iter().zip(&markers) {
                if let Some(some) = markers.chunks(MARKERS_IN_A_TURN).nth(turn) {
                    self.markers(series.style, some, "series");
                }
            }
        }
    }

    fn legend(&mut self, names: &[&str]) {
        for (place, (name, &(x, y))) in names.iter().zip(&self.layout.legend).enumerate() {
            let sample_end = x + SAMPLE_WIDTH - 8.0;
            let centre = ((x + sample_end) / 2.0, y);
            let marker = Marker { centre, radius: MARKER_RADIUS, is_stopped: false };
            match self.plot.series.get(place) {
                Some(series) => {
                    self.series_line(series, &[(x, y), (sample_end, y)]);
                    self.markers(series.style, &[marker], "legend");
                }
                None => self.elements.push(format!("<g {BLACK_PEN}>{}</g>", cross(&marker))),
            }
            self.text(name, (x + SAMPLE_WIDTH, y + TO_BASELINE), r#"class="legend""#);
        }
    }

    fn series_line(&mut self, series: &Series, corners: &[Point]) {
        let (colour, dashes) = (style::colour(series.style), style::dashes(series.style));
        if series.joint != Joint::None {
            let pen =
                format!(r#"stroke="{colour}" stroke-width="1.8" stroke-dasharray="{dashes}""#);
            self.line(corners, &pen);
        }
    }

    fn markers(&mut self, style: usize, markers: &[Marker], class: &str) {
        let colour = style::colour(style);
        let pen = format!(r#"fill="none" stroke="{colour}" stroke-width="1.3""#);
        self.elements.push(format!(r#"<g class="{class}" {pen}>"#));
        for marker in markers {
            self.elements.push(style::marker(style, marker.centre, marker.radius));
            self.elements.extend(marker.is_stopped.then(|| cross(marker)));
        }
        self.elements.push("</g>".into());
    }

    fn line(&mut self, corners: &[Point], pen: &str) {
        let corners: Vec<_> = corners.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        if corners.len() > 1 {
            let corners = corners.join(" ");
            self.elements.push(format!(r#"<polyline points="{corners}" fill="none" {pen}/>"#));
        }
    }

    fn text(&mut self, text: &str, (x, y): Point, attributes: &str) {
        let text = xml_text(text);
        self.elements.push(format!(r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{text}</text>"#));
    }
}

/// It reaches past the marker's outline, to show on any shape.
fn cross(marker: &Marker) -> String {
    let (x, y) = marker.centre;
    let reach = marker.radius + 2.0;
    let [left, right] = [x - reach, x + reach];
    let [top, bottom] = [y - reach, y + reach];
    format!(
        r#"<path d="M{left:.1},{top:.1} {right:.1},{bottom:.1} M{left:.1},{bottom:.1} {right:.1},{top:.1}"/>"#
    )
}
