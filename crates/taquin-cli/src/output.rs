//! Outcomes as text.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};
use taquin::rules::{Slide, SlideMetric};
use taquin::text::markup::printable;
use taquin::{BlankMove, Board, Goal, Letters, Outcome, Solution, Status};

use crate::exit::{Exit, Failure};
use crate::start::Start;
use crate::terminal::Terminal;

/// `count` things, as in "1 node" and "1,000 nodes".
pub(crate) fn counted(count: u64, thing: &str) -> String {
    format!("{} {thing}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

/// `outcome`, with the blank's steps joined into the moves of `metric`.
pub(crate) fn in_slides(outcome: &Outcome<BlankMove>, metric: SlideMetric) -> Outcome<Slide> {
    outcome
        .map_solutions(|solution| Solution::new(metric.slides(solution.moves()), solution.cost()))
}

/// What the outcome of a board has, beyond that of any puzzle.
pub(crate) struct OfBoard<'a> {
    pub(crate) board: &'a Board,
    /// A board or a picture.
    pub(crate) goal: &'a Goal,
    pub(crate) has_costs: bool,
    pub(crate) letters: Letters,
}

/// One instance's outcome.
pub(crate) struct Solved<'a, M> {
    pub(crate) id: &'a str,
    pub(crate) outcome: &'a Outcome<M>,
    pub(crate) name: &'a dyn Fn(M) -> String,
    pub(crate) all: bool,
    pub(crate) of_board: Option<OfBoard<'a>>,
}

impl<M: Copy> Solved<'_, M> {
    /// Those to list for `--all`. What a stopped search fell back on is none of them.
    fn optimal_solutions(&self) -> &[Solution<M>] {
        let is_unproved = self.outcome.stop().is_some() && !self.outcome.is_optimal();
        if is_unproved { &[] } else { self.outcome.solutions() }
    }

    fn has_costs(&self) -> bool {
        self.of_board.as_ref().is_some_and(|it| it.has_costs)
    }

    /// Without costs it is the cost, which counts the cube's `R2` as its metric does.
    fn length(&self) -> Option<u64> {
        let solution = self.outcome.solution()?;
        Some(if self.has_costs() { solution.moves().len() as u64 } else { solution.cost() })
    }

    /// The outcome's serialised form, less what few want, with what it is an outcome of.
    pub(crate) fn json(&self) -> Json<'_, M> {
        let without_moves =
            self.outcome.map_solutions(|it| Solution::<()>::new(Vec::new(), it.cost()));
        let Value::Object(mut fields) = json!(without_moves) else {
            unreachable!("an outcome has fields")
        };
        fields.retain(|name, value| match name.as_str() {
            "memory" | "iterations" | "refuted_bound" | "solutions" => false,
            "stop" => !value.is_null(),
            _ => true,
        });
        fields.shift_insert(0, "id".into(), self.id.into());
        fields.shift_insert(2, "length".into(), self.length().into());
        let mut object = Value::Object(fields);
        if let Some(OfBoard { board, goal, .. }) = &self.of_board {
            object["board"] = goal.text(board).into();
            object["goal"] = goal.to_string().into();
        }
        if self.all {
            object["solutions"] = Value::Null;
        }
        Json { solved: self, fields: object }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.heading())?;
        for solution in self.outcome.solutions() {
            for (place, &mv) in solution.moves().iter().enumerate() {
                f.write_str(if place == 0 { "\n" } else { " " })?;
                f.write_str(&(self.name)(mv))?;
            }
        }
        Ok(())
    }

    fn heading(&self) -> String {
        let outcome = self.outcome;
        let id = printable(self.id);
        let moves = |count: u64| format!("{count} move{}", if count == 1 { "" } else { "s" });
        let bound = outcome.lower_bound();
        let size = |length, cost| match self.has_costs() {
            true => format!("cost {cost} in {}", moves(length)),
            false => moves(length),
        };
        let mut verdict = match self.length().zip(outcome.cost()) {
            Some((length, cost)) if outcome.is_optimal() => size(length, cost) + ", optimal",
            Some((length, cost)) => {
                format!("{}, not proved optimal; at least {bound}", size(length, cost))
            }
            None if outcome.status() == Status::Exhausted => return format!("{id}: unsolvable"),
            None if self.has_costs() => format!("stopped; the cost is at least {bound}"),
            None => format!("stopped; at least {}", moves(bound)),
        };
        verdict
            .extend(self.all.then(|| format!("; solutions: {}", self.optimal_solutions().len())));
        let stop = outcome.stop().map_or(String::new(), |stop| format!("{stop}, "));
        let nodes = counted(outcome.counters().generated, "node");
        let seconds = outcome.counters().elapsed.as_secs_f64();
        let has_letters = outcome.moves().is_some_and(|moves| !moves.is_empty());
        let whose = match self.of_board.as_ref().filter(|_| has_letters).map(|it| it.letters) {
            Some(Letters::Blank) => "; the letters say where the blank goes",
            Some(Letters::Tile) => "; the letters say where the tiles go",
            None => "",
        };
        format!("{id}: {verdict} ({stop}{nodes}, {seconds:.3} s){whose}")
    }

    /// Prints it, with a warning if it contradicts the length that its file gave. Only JSON has the `start`.
    pub(crate) fn print(
        &self,
        start: impl FnOnce() -> Start,
        known: Option<u64>,
        terminal: &Terminal,
    ) -> Result<Exit, Failure> {
        let json = || {
            let mut json = self.json();
            start().add_to(&mut json.fields);
            json
        };
        terminal.print(json, || fmt::from_fn(|f| self.write(f)))?;
        let possible = self.outcome.lower_bound()..=self.outcome.cost().unwrap_or(u64::MAX);
        if let Some(length) = known.filter(|length| !possible.contains(length)) {
            terminal.tell(&format!("warning: instance {:?} is listed with the length {length}, which this result rules out", self.id));
        }
        Ok(match self.outcome.status() {
            Status::Solved => Exit::Done,
            Status::Exhausted => Exit::NoSolution,
            Status::Stopped(_) => Exit::Stopped,
        })
    }
}

/// An outcome's JSON object. Its lists of moves are filled in as it is written.
pub(crate) struct Json<'a, M> {
    solved: &'a Solved<'a, M>,
    pub(crate) fields: Value,
}

impl<M: Copy> Serialize for Json<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let solved = self.solved;
        let named = |it| Named { moves: Solution::moves(it), name: solved.name };
        let mut object = serializer.serialize_map(None)?;
        for (key, value) in self.fields.as_object().into_iter().flatten() {
            match key.as_str() {
                "moves" => object.serialize_entry(key, &solved.outcome.solution().map(named)),
                "solutions" => {
                    let all = Vec::from_iter(solved.optimal_solutions().iter().map(named));
                    object.serialize_entry(key, &all)
                }
                _ => object.serialize_entry(key, value),
            }?;
        }
        object.end()
    }
}

/// Moves that are named one at a time, since the names of millions would take a gigabyte.
struct Named<'a, M> {
    moves: &'a [M],
    name: &'a dyn Fn(M) -> String,
}

impl<M: Copy> Serialize for Named<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.moves.iter().map(|&mv| (self.name)(mv)))
    }
}
