//! Plots, read back from their SVG.

use std::collections::HashSet;

use taquin::Plot;
use taquin::compare::{Measure, Report};

use super::summaries::report;

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

fn number(element: &str, name: &str) -> f64 {
    attribute(element, name).parse().unwrap()
}

/// The text elements of a class, and what each says.
fn texts<'a>(svg: &'a str, class: &str) -> Vec<(&'a str, &'a str)> {
    let wanted = |line: &&str| line.starts_with("<text") && line.contains(&format!("\"{class}\""));
    svg.lines().filter(wanted).map(|line| (line, line.split(['<', '>']).nth(2).unwrap())).collect()
}

fn labels<'a>(svg: &'a str, class: &str) -> Vec<&'a str> {
    texts(svg, class).into_iter().map(|(_, label)| label).collect()
}

/// The elements inside each group of a class.
fn groups<'a>(svg: &'a str, class: &str) -> Vec<Vec<&'a str>> {
    let elements =
        |rest: &'a str| rest.lines().skip(1).take_while(|&line| line != "</g>").collect();
    svg.split(&format!("<g class=\"{class}\"")).skip(1).map(elements).collect()
}

/// The values at the first series' markers, which are circles, read off the axes' labels.
fn first_series(svg: &str, is_log_x: bool, is_log_y: bool) -> Vec<[f64; 2]> {
    let read = |place: f64, axis: &str, is_logarithmic: bool| {
        let ticks = texts(svg, &format!("{axis}-tick"));
        let [(from, low), (to, high)] = [ticks[0], ticks[ticks.len() - 1]]
            .map(|(element, label)| (number(element, axis), label.parse::<f64>().unwrap()));
        let share = (place - from) / (to - from);
        if is_logarithmic { low * (high / low).powf(share) } else { low + (high - low) * share }
    };
    // A label's baseline is 5 below its tick.
    let values = |circle: &&str| {
        [read(number(circle, "cx"), "x", is_log_x), read(number(circle, "cy") + 5.0, "y", is_log_y)]
    };
    groups(svg, "series")[0].iter().filter(|it| it.starts_with("<circle")).map(values).collect()
}

fn assert_near(found: &[[f64; 2]], expected: &[[f64; 2]]) {
    let is_near = |(found, expected): (&f64, &f64)| (found / expected - 1.0).abs() < 0.01;
    assert_eq!(found.len(), expected.len());
    assert!(found.as_flattened().iter().zip(expected.as_flattened()).all(is_near), "{found:?}");
}

#[test]
fn axes_tick_at_round_numbers() {
    let ticks = |is_logarithmic, values: [f64; 2]| {
        let plot = Plot::new("", "", "").with_points("", values.map(|y| (1.0, y)));
        labels(&if is_logarithmic { plot.with_log_y() } else { plot }.to_svg(), "y-tick").join(" ")
    };
    assert_eq!(ticks(true, [320.0, 63_000.0]), "100 1000 10000 100000");
    assert_eq!(ticks(true, [0.002, 0.003]), "0.001 0.01");
    assert_eq!(ticks(true, [5.0, 5.0]), "1 10");
    assert_eq!(ticks(true, [2e5, 3e7]), "10⁵ 10⁶ 10⁷ 10⁸");
    assert_eq!(ticks(true, [1e-6, 1e20]), "10⁻¹⁰ 10⁻⁵ 10⁰ 10⁵ 10¹⁰ 10¹⁵ 10²⁰");
    assert_eq!(ticks(false, [29.0, 31.0]), "29 30 31");
    assert_eq!(ticks(false, [1.0, 1.3]), "1.00 1.05 1.10 1.15 1.20 1.25 1.30");
    assert_eq!(ticks(false, [0.0, 2e7]), "0 5.0e6 1.0e7 1.5e7 2.0e7");
}

#[test]
fn series_differ_in_shape_and_none_covers_another() {
    let add = |plot: Plot, number: usize| plot.with_points(&number.to_string(), [(1.0, 1.0)]);
    let svg = (0..13).fold(Plot::new("", "", ""), add).to_svg();
    // Each corner's offset from the first.
    let outline = |marker: &Vec<&str>| -> Vec<i64> {
        let Some(points) = marker[0].strip_prefix("<polygon").map(|it| attribute(it, "points"))
        else {
            return Vec::new();
        };
        let numbers: Vec<f64> = points.split([' ', ',']).map(|it| it.parse().unwrap()).collect();
        (0..numbers.len()).map(|at| (numbers[at] - numbers[at % 2]).round() as i64).collect()
    };
    assert_eq!(
        HashSet::<Vec<i64>>::from_iter(groups(&svg, "legend").iter().map(outline)).len(),
        13
    );

    // The fourteenth series is a circle again, and goes around all those before it.
    let svg = (0..14).fold(Plot::new("", "", ""), add).to_svg();
    let markers = groups(&svg, "series");
    assert!(number(markers[13][0], "r") > number(markers[0][0], "r") + 13.0 * 2.0);
    assert!(
        svg.lines()
            .filter(|it| it.starts_with("<g class"))
            .all(|it| attribute(it, "fill") == "none")
    );
}

#[test]
fn solved_problems_are_counted_by_effort() {
    let svg = report().plot_solved(Measure::Expanded).to_svg();
    let expected = [[1.0, 1.0], [2.0, 2.0], [9.0, 3.0], [500.0, 4.0]];
    assert_near(&first_series(&svg, true, false), &expected);
    assert_eq!(groups(&svg, "series")[1].len(), 3);
}

#[test]
fn one_contestant_is_set_against_another() {
    let svg = report().plot_versus(&[1, 0], Measure::Expanded).unwrap().to_svg();
    let expected = [[40.0, 1.0], [50.0, 2.0], [60.0, 9.0], [70.0, 500.0]];
    assert_near(&first_series(&svg, true, true), &expected);
    assert_eq!(labels(&svg, "x-tick"), labels(&svg, "y-tick"));
    assert_eq!(labels(&svg, "legend"), ["beam h", "stopped by a limit"]);
    assert!(report().plot_versus(&[0, 2], Measure::Seconds).is_err());
    assert!(report().plot_versus(&[0], Measure::Seconds).is_err());
}

#[test]
fn quality_falls_back_on_the_best_known_cost() {
    let svg = report().plot_quality(Measure::Expanded).to_svg();
    assert_near(&first_series(&svg, true, false), &[[4.0, (1.2 + 1.5 + 1.25) / 3.0]]);
    assert!(svg.contains("mean cost over best known"));
}

#[test]
fn quality_leaves_out_only_those_that_share_no_problem() {
    let svg = super::summaries::report_with_failures().plot_quality(Measure::Expanded).to_svg();
    let legend =
        ["bfs none (solved none of them)", "beam h", "ida h", "genetic h (solved none of them)"];
    assert_eq!(labels(&svg, "legend"), legend);
    assert!(groups(&svg, "series").len() == 2 && svg.contains("solved by all shown: 3"));
}

#[test]
fn a_report_with_no_rows_gives_empty_frames() {
    let empty = Report::new(Vec::new()).unwrap();
    for plot in [empty.plot_solved(Measure::Seconds), empty.plot_quality(Measure::Seconds)] {
        let svg = plot.to_svg();
        assert!(groups(&svg, "series").is_empty() && !svg.contains("NaN"));
        assert_eq!(labels(&svg, "x-tick"), ["1", "10"]);
    }
}

#[test]
fn accuracy_is_plotted_against_distance() {
    let accuracy = super::accuracy::on_stairs();
    let svg = accuracy.plot_values().to_svg();
    assert_near(&first_series(&svg, false, false)[1..], &[[2.0, 1.0], [3.0, 3.5], [5.0, 4.25]]);
    assert_eq!(labels(&svg, "legend"), ["fine", "=wild_"]);
    let errors = first_series(&accuracy.plot_errors().to_svg(), false, false);
    assert_near(&errors[1..], &[[2.0, 1.0], [3.0, 0.5], [5.0, 0.75]]);
    let optimal = first_series(&accuracy.plot_optimal_moves().to_svg(), false, false);
    assert_near(&optimal[..3], &[[2.0, 1.0], [3.0, 0.5], [5.0, 1.0]]);
    let too_high = first_series(&accuracy.plot_overestimates().to_svg(), false, false);
    assert_near(&too_high[2..3], &[[3.0, 1.0]]);
}
