//! Summaries of rows whose statistics can be worked out by hand.

use taquin::Format;
use taquin::compare::{Measure, Report, Row};

/// Both solve the first three problems. The optimum of `a` is given, that of `b` is proved, and
/// that of `c` is unknown.
const ROWS: &str = "\
contestant,problem,id,algorithm,heuristic,length,cost,lower_bound,generated,expanded,seconds,memory,estimate,optimum
1,1,a,beam,h,12,12,0,10,1,0.5,0,4,10
1,2,b,beam,h,30,30,0,20,2,0.25,0,6,
1,3,c,beam,h,50,50,0,60,9,0.00001,0,11,
1,4,d,beam,h,90,90,0,1000,500,8,0,70,
2,1,a,ida,h,10,10,10,99999,40,1,0,4,10
2,2,b,ida,h,20,20,20,99999,50,2,0,6,
2,3,c,ida,h,40,40,11,99999,60,3,0,11,
2,4,d,ida,h,,,70,5000000,70,10,0,70,
";

pub(crate) fn report() -> Report {
    Report::new(Row::read_all(ROWS.as_bytes()).unwrap()).unwrap()
}

#[test]
fn spreads_are_over_the_problems_that_all_solved() {
    let [beam, ida] = report().summaries().try_into().unwrap();
    let nodes = beam.spread(Measure::Generated).unwrap();
    assert_eq!((nodes.count, nodes.mean, nodes.deviation), (3, 30.0, Some(700f64.sqrt())));
    assert_eq!(
        [nodes.least, nodes.lower_quartile, nodes.median, nodes.upper_quartile, nodes.greatest],
        [10.0, 15.0, 20.0, 40.0, 60.0]
    );
    assert_eq!(beam.spread(Measure::Expanded).unwrap().mean, 4.0);
    assert_eq!(beam.spread(Measure::Estimate).unwrap().mean, 7.0);
    let quality = beam.spread(Measure::CostOverOptimum).unwrap();
    assert_eq!((quality.count, quality.least, quality.greatest), (2, 1.2, 1.5));
    assert_eq!(ida.spread(Measure::CostOverOptimum).unwrap().mean, 1.0);
}

/// The cells of the first line that begins with `start`.
fn cells<'a>(text: &'a str, start: &str, separator: &str) -> Vec<&'a str> {
    let line = text.lines().find(|line| line.starts_with(start)).unwrap();
    line.split(separator).map(str::trim).filter(|cell| !cell.is_empty()).collect()
}

#[test]
fn numbers_have_four_digits_and_one_notation_in_a_column() {
    let means = ["mean", "beam h", "30.67", "1.350", "7.000", "3.000e1", "4.000", "0.2500"];
    let text = report().to_string();
    assert_eq!(cells(&text, "mean", "  "), means);
    assert!(
        text.contains("the 3 problems that all contestants solved (the optimum is known for 2)")
    );
    // Rounding 99,999 carries into the exponent.
    assert!(text.contains(" 1.000e5 "));
    assert_eq!(cells(&report().written_as(Format::Markdown), "| mean", "|"), means);
    let latex = report().written_as(Format::Latex);
    assert_eq!(cells(&latex, "mean", "&")[..5], means[..5]);
    assert!(latex.contains(r"$1.000\times10^{5}$") && latex.contains(r"\begin{tabular}{llrrrrrr}"));
}

#[test]
fn csv_has_a_row_for_each_contestant_with_every_digit() {
    let text = report().written_as(Format::Csv);
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    let records: Vec<_> = reader.records().map(Result::unwrap).collect();
    let column = |name| {
        let place = header.iter().position(|field| field == name).unwrap();
        Vec::from_iter(records.iter().map(|record| record[place].parse::<f64>().unwrap()))
    };
    assert_eq!(column("solved"), [4.0, 3.0]);
    assert_eq!(column("generated_mean"), [30.0, 99_999.0]);
    assert_eq!(column("cost_over_optimum_max"), [1.5, 1.0]);
}

#[test]
fn names_stay_text() {
    let report = report().with_names(&["=a|b_<i>\n*", r"[\input{x}&50%#$^~"]).unwrap();
    assert!(report.written_as(Format::Csv).contains("\n\"'=a|b_<i>\n*\","));
    assert!(report.written_as(Format::Markdown).contains(r"| =a\|b\_\<i\> \* "));
    let escaped = r"{[}\textbackslash{}input\{x\}\&50\%\#\$\textasciicircum{}\textasciitilde{} &";
    assert!(report.written_as(Format::Latex).contains(escaped));
}

/// [`ROWS`] with a first contestant that solves nothing, and a last that solves only what `ida` does not.
pub(crate) fn report_with_failures() -> Report {
    let rows = format!(
        "{ROWS}\
0,1,a,bfs,none,,,3,5,5,9,0,,10
0,2,b,bfs,none,,,3,5,5,9,0,,
3,1,a,genetic,h,,,0,7,7,9,0,4,10
3,4,d,genetic,h,95,95,0,7,7,9,0,70,
"
    );
    Report::new(Row::read_all(rows.as_bytes()).unwrap()).unwrap()
}

#[test]
fn a_contestant_that_shares_no_problem_costs_the_others_nothing() {
    let report = report_with_failures();
    let [bfs, beam, ida, genetic] = report.summaries().try_into().unwrap();
    assert_eq!([beam, ida], self::report().summaries()[..]);
    for left_out in [bfs, genetic] {
        assert_eq!((left_out.shared_problems, left_out.spread(Measure::Generated)), (0, None));
    }
    let caption = "Over the 3 problems that all contestants but bfs none and genetic h solved \
                   (the optimum is known for 2)";
    for format in [Format::Text, Format::Markdown, Format::Latex] {
        let text = report.written_as(format);
        assert!(text.contains(caption) && text.contains(" 30.67 "), "{text}");
    }
    assert_eq!(cells(&report.to_string(), "mean", "  ")[1..4], ["bfs none", "-", "-"]);
    let csv = report.written_as(Format::Csv);
    let last_fields = Vec::from_iter(csv.lines().filter_map(|line| line.rsplit(',').next()));
    assert_eq!(last_fields, ["shared_problems", "0", "3", "3", "0"]);
    assert!(csv.contains("\nbeam h,beam,h,4,4,0,0,0,2,"), "{csv}");
}

#[test]
fn latex_has_only_tables_and_comments() {
    let named = report_with_failures().with_names(&["a\n\\bye", "", "", "b\rc"]).unwrap();
    for report in [report(), named, Report::new(Vec::new()).unwrap()] {
        let text = report.written_as(Format::Latex);
        let parts = text.split(r"\begin{tabular}");
        let outside = String::from_iter(parts.filter_map(|it| it.rsplit(r"\end{tabular}").next()));
        let lines = Vec::from_iter(outside.split(['\n', '\r']).filter(|line| !line.is_empty()));
        assert!(matches!(lines[..], [comment] if comment.starts_with("% ")), "{text}");
    }
}

#[test]
fn a_summary_of_nothing_says_so() {
    let stopped = report().rows().iter().filter(|row| row.is_stopped()).cloned().collect();
    for report in [Report::new(stopped).unwrap(), Report::new(Vec::new()).unwrap()] {
        assert!(report.summaries().iter().all(|it| it.spread(Measure::Seconds).is_none()));
        for format in [Format::Text, Format::Markdown, Format::Latex] {
            assert!(report.written_as(format).ends_with("No contestant solved any problem.\n"));
        }
        assert!(!report.written_as(Format::Csv).contains("No contestant"));
    }
}
