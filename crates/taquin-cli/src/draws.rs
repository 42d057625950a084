//! The options that `scramble`, `cube scramble` and `puzzle scramble` share.

use std::ops::RangeInclusive;

use serde_json::{Value, json};
use taquin::Random;

use crate::exit::{Exit, Failure};
use crate::start::Start;
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub(crate) struct Draws {
    /// The number of scrambles
    #[arg(long, default_value_t = 1)]
    count: u64,
    /// The same seed gives the same scrambles; or random, to draw and print one
    #[arg(long, default_value_t = 0, value_parser = crate::arguments::seed)]
    seed: u64,
    /// Walk this many steps from the goal, instead of drawing evenly from all that can be solved; or a
    /// range, such as 1-40, from which each walk's length is drawn
    #[arg(long, value_name = "STEPS", value_parser = walk, allow_hyphen_values = true)]
    walk: Option<RangeInclusive<u64>>,
}

/// The two ends of a range such as `20-30`, `20..30` or `40-`, if `text` is one.
pub(crate) fn ends(text: &str) -> Option<(&str, &str)> {
    ["..=", "..", "-"].into_iter().find_map(|between| text.split_once(between))
}

fn walk(text: &str) -> Result<RangeInclusive<u64>, String> {
    let number = |text: &str| {
        let text = text.trim();
        text.parse::<u64>().map_err(|_| match text.bytes().all(|it| it.is_ascii_digit()) {
            true if !text.is_empty() => "that is too many steps",
            _ => "give a number of steps, or a range with both ends, such as 1-40",
        })
    };
    let (least, most) = ends(text).unwrap_or((text, text));
    match (number(least)?, number(most)?) {
        (least, most) if least > most => Err(format!("put the least first, as in {most}-{least}")),
        (least, most) => Ok(least..=most),
    }
}

/// One scramble to be made.
pub(crate) struct Draw<'a> {
    /// Its place, from 1.
    pub(crate) id: u64,
    /// The length of its walk, if it is one.
    pub(crate) steps: Option<u64>,
    pub(crate) random: &'a mut Random,
}

impl Draw<'_> {
    /// Its JSON object, where `text` is what is printed without `--json`.
    pub(crate) fn json(&self, field: &str, text: &str, start: Start) -> Value {
        let mut object = json!({ "id": self.id.to_string(), field: text });
        start.add_to(&mut object);
        if let Some(steps) = self.steps {
            object["walk"] = steps.into();
        }
        object
    }
}

impl Draws {
    /// Refuses walks that may have more than `most` steps. The message ends with `unless`.
    pub(crate) fn limit_walks(&self, most: u64, unless: &str) -> Result<(), Failure> {
        match self.walk.as_ref().map(RangeInclusive::end).filter(|&&longest| longest > most) {
            Some(longest) => Err(Failure::new(format!(
                "--walk: {longest} steps are too many; the most is {most}{unless}"
            ))),
            None => Ok(()),
        }
    }

    /// Has `print` make each scramble, for as long as the output is read.
    pub(crate) fn each(
        &self,
        terminal: &Terminal,
        mut print: impl FnMut(Draw<'_>) -> Result<(), Failure>,
    ) -> Result<Exit, Failure> {
        let random = &mut Random::new(self.seed);
        for id in (1..=self.count).take_while(|_| !terminal.is_closed()) {
            let steps = self.walk.as_ref().map(|range| match range.end() - range.start() {
                // A draw here would change the walks that a seed has always given.
                0 => *range.start(),
                spread => range.start() + random.below(spread.saturating_add(1)),
            });
            print(Draw { id, steps, random })?;
        }
        Ok(Exit::Done)
    }
}
