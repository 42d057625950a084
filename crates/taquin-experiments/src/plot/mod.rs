//! Charts as SVG, fit to print.
//!
//! A `chart` holds what is to be shown. The `placement` puts it on a page, along each `axis`. The
//! `drawing` writes that out, with a `style` for each series.

mod axis;
mod chart;
mod drawing;
mod placement;
mod style;

pub(crate) use chart::Joint;
pub use chart::Plot;
