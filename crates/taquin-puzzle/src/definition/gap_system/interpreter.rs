//! The few of GAP's statements that definitions use, and the variables that they set.

use rustc_hash::FxHashMap;
use taquin_rank::group::Permutation;
use taquin_text::markup::excerpt;

use super::padded;
use crate::canonical::MOST_GENERATORS;
use crate::definition::MOST_POINTS;
use crate::error::{PuzzleError, refuse};
use crate::word::{self, Letter, Parser, Power, Word};

const GROUPS: [&str; 3] = ["Group", "GroupWithGenerators", "GroupByGenerators"];
/// These only ask about a group, so the puzzle is the same without them.
const QUERIES: [&str; 8] = [
    "Size",
    "Order",
    "Print",
    "Display",
    "Orbits",
    "StructureDescription",
    "LoadPackage",
    "SetName",
];
/// The limit on permutations, and on lists and groups.
const MOST_VALUES: usize = 4096;

/// A permutation is known by its place among all that the file has made.
#[derive(Clone)]
enum Value {
    Permutation(usize),
    List(Vec<usize>),
    Group(Vec<usize>),
}

#[derive(Default)]
pub(super) struct Interpreter<'a> {
    /// Each has as many points as it mentions, and the name that it was first given.
    permutations: Vec<(Option<&'a str>, Permutation)>,
    variables: FxHashMap<&'a str, Value>,
    /// The value of every statement, with its name if it has one.
    results: Vec<(Option<&'a str>, Value)>,
    /// The groups that stand only in a query, as in `Size(Group(a, b))`.
    asked_about: Vec<Vec<usize>>,
    /// `ip`, with points from 0.
    pub(super) alike: Option<Vec<Vec<usize>>>,
}

impl<'a> Interpreter<'a> {
    pub(super) fn statement(&mut self, parser: &mut Parser<'a>) -> Result<(), PuzzleError> {
        let before = parser.rest;
        let mut name = Some(parser.name()).filter(|name| !name.is_empty());
        if name.is_none() || !parser.take(":=") {
            if parser.sees("=") {
                refuse!("GAP assigns with :=, not =");
            }
            (parser.rest, name) = (before, None);
        }
        if name == Some("ip") {
            self.alike = Some(lists_of_points(parser)?);
        } else if call(parser, &QUERIES) {
            if self.asked_about.len() < MOST_VALUES && call(parser, &GROUPS) {
                let members = self.members(parser, ")", 0)?;
                self.asked_about.push(members);
            }
            skip_arguments(parser)?;
        } else if name.is_some()
            || !(parser.sees(";") || parser.take("quit") || parser.take("QUIT"))
        {
            let value = self.value(parser, 0)?;
            self.assign(name, value)?;
        }
        if !parser.is_at_end() {
            parser.expect(";")?;
        }
        Ok(())
    }

    fn assign(&mut self, name: Option<&'a str>, mut value: Value) -> Result<(), PuzzleError> {
        if let (Some(_), Value::Permutation(place)) = (name, &mut value) {
            if self.permutations[*place].0.is_some() {
                *place = self.add(self.permutations[*place].1.clone())?;
            }
            self.permutations[*place].0 = name;
        }
        if let Some(name) = name
            && self.variables.insert(name, value.clone()).is_some()
        {
            self.results.retain(|result| result.0 != Some(name));
        }
        self.results.push((name, value));
        if self.results.len() > MOST_VALUES {
            refuse!("there are over {MOST_VALUES} statements, the limit");
        }
        Ok(())
    }

    fn add(&mut self, permutation: Permutation) -> Result<usize, PuzzleError> {
        if self.permutations.len() == MOST_VALUES {
            refuse!("there are over {MOST_VALUES} permutations, the limit");
        }
        self.permutations.push((None, permutation));
        Ok(self.permutations.len() - 1)
    }

    fn value(&mut self, parser: &mut Parser<'a>, depth: usize) -> Result<Value, PuzzleError> {
        if depth > 4 {
            refuse!("lists and groups are nested over 4 deep, the limit");
        } else if parser.take("[") {
            return self.members(parser, "]", depth).map(Value::List);
        } else if call(parser, &["Concatenation"]) {
            return self.members(parser, ")", depth).map(Value::List);
        } else if call(parser, &GROUPS) {
            return self.members(parser, ")", depth).map(Value::Group);
        }
        let before = parser.rest;
        if let Some(value @ (Value::List(_) | Value::Group(_))) = self.variables.get(parser.name())
        {
            return Ok(value.clone());
        }
        parser.rest = before;
        match parser.product(&|name| self.resolve(name))? {
            Word::Letter(Letter::Move(power)) => Ok(Value::Permutation(power.named)),
            Word::Product(factors) if factors.is_empty() => Err(parser.expected("a permutation")),
            word => self.add(self.evaluate(&word)?).map(Value::Permutation),
        }
    }

    /// The permutations up to `closing`, with those of any list among them.
    fn members(
        &mut self,
        parser: &mut Parser<'a>,
        closing: &str,
        depth: usize,
    ) -> Result<Vec<usize>, PuzzleError> {
        let mut members = Vec::new();
        while !parser.take(closing) {
            match self.value(parser, depth + 1)? {
                Value::Permutation(place) => members.push(place),
                Value::List(places) => members.extend(places),
                Value::Group(_) => refuse!("a group cannot stand among permutations"),
            }
            if members.len() > MOST_GENERATORS {
                refuse!("the limit is {MOST_GENERATORS} generators");
            } else if !parser.take(",") && !parser.sees(closing) {
                return Err(parser.expected(&format!("a comma or {closing}")));
            }
        }
        Ok(members)
    }

    fn resolve(&self, name: &str) -> Result<Power, PuzzleError> {
        match self.variables.get(name) {
            Some(&Value::Permutation(named)) => Ok(Power { named, exponent: 1 }),
            _ if name.parse::<u64>().is_ok() => {
                refuse!("the cycle with {name} is not closed; one looks like (1,2,3)")
            }
            _ => refuse!(
                "{} is not supported: it is not a permutation with a name, nor Group, Concatenation, \
                 PermList, Inverse or Comm",
                excerpt(name)
            ),
        }
    }

    fn evaluate(&self, word: &Word) -> Result<Permutation, PuzzleError> {
        let size = |letter: &Letter| match letter {
            Letter::Move(power) => self.permutations[power.named].1.sources().len(),
            Letter::Cycles(cycles) => cycles.iter().flatten().copied().max().unwrap_or(0),
        };
        let points = word.letters().into_iter().map(size).fold(1, usize::max);
        if points > MOST_POINTS {
            refuse!("the point {points} is over the limit of {MOST_POINTS}");
        }
        word.evaluate(points, &|letter| match letter {
            Letter::Move(power) => Ok(padded(&self.permutations[power.named].1, points)),
            Letter::Cycles(cycles) => word::of_cycles(cycles, 1, points),
        })
    }

    /// Those of the one group; without a group, of the one list; without a list, every permutation.
    /// Those that have no name are called `g1`, `g2` and so on, by their place.
    pub(super) fn generators(&self) -> Result<Vec<(String, &Permutation)>, PuzzleError> {
        let (mut groups, mut lists, mut singles) = (Vec::new(), Vec::new(), Vec::new());
        let is_named = |it: &(Option<&str>, Value)| matches!(it, (Some(_), Value::Permutation(_)));
        let has_names = self.results.iter().any(is_named);
        for (name, value) in &self.results {
            match value {
                Value::Group(members) => groups.push(members),
                Value::List(members) => lists.push(members),
                // Beside named ones, it was typed to see its value.
                Value::Permutation(_) if has_names && name.is_none() => {}
                Value::Permutation(place) => singles.push(*place),
            }
        }
        if groups.is_empty() {
            groups.extend(&self.asked_about);
        }
        let (mut candidates, what) =
            if groups.is_empty() { (lists, "lists") } else { (groups, "groups") };
        candidates.dedup();
        if candidates.len() > 1 {
            refuse!(
                "there are several {what}; keep one Group(...), whose generators are the moves"
            );
        }
        let members = candidates.first().map_or(&singles, |members| members);
        let firsts = members.iter().enumerate().filter(|&(at, it)| !members[..at].contains(it));
        let generator = |(at, &place): (usize, &usize)| {
            let (name, permutation) = &self.permutations[place];
            let mut invented = format!("g{}", at + 1);
            while self.variables.contains_key(&*invented) {
                invented.insert(0, 'g');
            }
            (name.map_or(invented, String::from), permutation)
        };
        Ok(firsts.map(generator).collect())
    }
}

/// Passes the name and the opening bracket of a call, if it is to one of `functions`.
fn call(parser: &mut Parser<'_>, functions: &[&str]) -> bool {
    let before = parser.rest;
    let is_called = functions.contains(&parser.name()) && parser.take("(");
    parser.rest = if is_called { parser.rest } else { before };
    is_called
}

fn skip_arguments(parser: &mut Parser<'_>) -> Result<(), PuzzleError> {
    let mut open = 1;
    let end = parser.rest.find(|symbol| {
        open += i32::from(symbol == '(') - i32::from(symbol == ')');
        open == 0 || symbol == ';'
    });
    parser.rest = &parser.rest[end.unwrap_or(parser.rest.len())..];
    parser.expect(")")
}

fn lists_of_points(parser: &mut Parser<'_>) -> Result<Vec<Vec<usize>>, PuzzleError> {
    let mut lists = Vec::new();
    parser.expect("[")?;
    while !parser.take("]") {
        parser.expect("[")?;
        let points = parser.numbers("]")?;
        if lists.len() == MOST_POINTS || points.iter().any(|it| !(1..=MOST_POINTS).contains(it)) {
            refuse!("the points of ip go from 1 to at most {MOST_POINTS}");
        }
        lists.push(points.into_iter().map(|point| point - 1).collect());
        parser.take(",");
    }
    Ok(lists)
}
