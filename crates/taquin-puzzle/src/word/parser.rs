//! Reading words, by recursive descent. GAP's notation and cubing.js's do not clash, so one grammar
//! has both:
//!
//! ```text
//! product = factors, with spaces, * or . between them; / inverts the next
//! factor  = atom, and then ^-2, ^atom, or an amount such as 2' after a bracket
//! atom    = R2'   (1,2)(3,4)   (product)   [A, B]   [A: B]   Comm(a, b)   Inverse(a)   PermList([2,1])
//! ```

use taquin_text::APOSTROPHES;
use taquin_text::markup::excerpt;

use super::{Letter, Power, Word};
use crate::error::{PuzzleError, refuse};

const DEEPEST_BRACKETS: usize = 32;
const MOST_FACTORS: usize = 100_000;
const MOST_CYCLES: usize = 1_000_000;
const OPERATORS: [char; 9] = ['(', ')', '[', ']', ':', '*', '/', '^', '.'];

/// Whether `text` is more than moves in a row.
pub(crate) fn has_operators(text: &str) -> bool {
    text.contains(OPERATORS)
}

/// The meaning of each name.
type Names<'a> = &'a dyn Fn(&str) -> Result<Power, PuzzleError>;

pub(crate) struct Parser<'a> {
    /// What is still to be read.
    pub(crate) rest: &'a str,
    factors: usize,
    cycles: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { rest: text, factors: 0, cycles: 0, depth: 0 }
    }

    /// Reads all of `text`. Outside brackets, commas and semicolons are like spaces.
    pub(crate) fn whole(text: &'a str, names: Names<'_>) -> Result<Word, PuzzleError> {
        let mut parser = Self::new(text);
        let mut parts = vec![parser.product(names)?];
        while !parser.is_at_end() {
            if ![",", ";", "\""].iter().any(|separator| parser.take(separator)) {
                return Err(parser.expected("a move"));
            }
            parser.count_factor()?;
            parts.push(parser.product(names)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Word::Product(parts) })
    }

    pub(crate) fn is_at_end(&mut self) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.is_empty()
    }

    pub(crate) fn sees(&mut self, token: &str) -> bool {
        !self.is_at_end() && self.rest.starts_with(token)
    }

    /// Passes `token`, if it comes next.
    pub(crate) fn take(&mut self, token: &str) -> bool {
        let is_next = self.sees(token);
        self.rest = &self.rest[if is_next { token.len() } else { 0 }..];
        is_next
    }

    pub(crate) fn expect(&mut self, token: &str) -> Result<(), PuzzleError> {
        if self.take(token) { Ok(()) } else { Err(self.expected(token)) }
    }

    pub(crate) fn expected(&self, what: &str) -> PuzzleError {
        match self.rest.trim_start().lines().next() {
            Some(found) => PuzzleError::new(format!("expected {what} before {}", excerpt(found))),
            None => PuzzleError::new(format!("expected {what} before the end")),
        }
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|symbol| !is_wanted(symbol)).unwrap_or(self.rest.len());
        let taken;
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }

    /// It is empty if no name comes next.
    pub(crate) fn name(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        self.take_while(|it| {
            !(it.is_whitespace() || OPERATORS.contains(&it) || ",;\"=".contains(it))
        })
    }

    fn number<T: std::str::FromStr>(&mut self) -> Result<T, PuzzleError> {
        self.rest = self.rest.trim_start();
        match self.take_while(|symbol| symbol.is_ascii_digit()) {
            "" => Err(self.expected("a number")),
            digits => digits.parse().or_else(|_| refuse!("{} is too large", excerpt(digits))),
        }
    }

    /// The numbers up to `closing`, with commas or spaces between them.
    pub(crate) fn numbers(&mut self, closing: &str) -> Result<Vec<usize>, PuzzleError> {
        let mut numbers = Vec::new();
        while !self.take(closing) {
            if !numbers.is_empty() {
                self.take(",");
            }
            numbers.push(self.number::<u16>()?.into());
            if numbers.len() > u16::MAX.into() {
                refuse!("a list has over {} numbers, the limit", u16::MAX);
            }
        }
        Ok(numbers)
    }

    /// Reads up to a comma, a colon, a semicolon or a closing bracket.
    pub(crate) fn product(&mut self, names: Names<'_>) -> Result<Word, PuzzleError> {
        let mut factors = Vec::new();
        while !self.is_at_end() && !self.rest.starts_with([',', ':', ';', '"', ')', ']']) {
            if self.take(".") {
                continue;
            }
            let divides = !factors.is_empty() && !self.take("*") && self.take("/");
            let factor = self.factor(names)?;
            factors.push(if divides { factor.inverse() } else { factor });
        }
        Ok(if factors.len() == 1 { factors.remove(0) } else { Word::Product(factors) })
    }

    fn count_factor(&mut self) -> Result<(), PuzzleError> {
        self.factors += 1;
        if self.factors > MOST_FACTORS {
            refuse!("there are over {MOST_FACTORS} factors, the limit");
        }
        Ok(())
    }

    fn factor(&mut self, names: Names<'_>) -> Result<Word, PuzzleError> {
        let base = self.atom(names)?;
        let mut exponent = 1;
        if self.rest.starts_with(|symbol: char| symbol.is_ascii_digit()) {
            exponent = self.number::<u64>()?.into();
        } else if self.take("^") {
            match self.exponent()? {
                Some(number) => exponent = number,
                None => return Ok(Word::Conjugate([self.atom(names)?.inverse(), base].into())),
            }
        }
        if let Some(rest) = self.rest.strip_prefix(APOSTROPHES) {
            (self.rest, exponent) = (rest, -exponent);
        }
        Ok(if exponent == 1 { base } else { Word::Power(base.into(), exponent) })
    }

    /// `2`, `-1` or `(-1)`; `None` if something else comes next.
    fn exponent(&mut self) -> Result<Option<i128>, PuzzleError> {
        let before = self.rest;
        let is_bracketed = self.take("(");
        let sign = if self.take("-") || self.take("\u{2212}") { -1 } else { 1 };
        if self.rest.trim_start().starts_with(|symbol: char| symbol.is_ascii_digit()) {
            let size = self.number::<u64>()?;
            if !is_bracketed || self.take(")") {
                return Ok(Some(sign * i128::from(size)));
            }
        }
        self.rest = before;
        Ok(None)
    }

    fn atom(&mut self, names: Names<'_>) -> Result<Word, PuzzleError> {
        self.count_factor()?;
        if self.sees_cycle() {
            return self.cycles(names);
        } else if self.take("(") {
            return self.inner(names, ")");
        } else if self.take("[") {
            let first = self.inner(names, "")?;
            let join = match () {
                () if self.take(",") => Word::Commutator,
                () if self.take(":") => Word::Conjugate,
                () => return Err(self.expected("a comma or a colon, as in [A, B] or [A: B],")),
            };
            return Ok(join([first, self.inner(names, "]")?].into()));
        }
        match self.name() {
            "" => Err(self.expected("a move")),
            "Inverse" if self.take("(") => Ok(self.inner(names, ")")?.inverse()),
            "Comm" if self.take("(") => {
                let pair = [self.inner(names, ",")?, self.inner(names, ")")?];
                Ok(Word::Commutator(pair.map(Word::inverse).into()))
            }
            "PermList" if self.take("(") => {
                self.expect("[")?;
                let images = self.numbers("]")?;
                self.expect(")").and_then(|()| of_images(images))
            }
            name => Ok(names(name)?.into()),
        }
    }

    fn inner(&mut self, names: Names<'_>, closing: &str) -> Result<Word, PuzzleError> {
        if self.depth == DEEPEST_BRACKETS {
            refuse!("brackets are nested over {DEEPEST_BRACKETS} deep, the limit");
        }
        self.depth += 1;
        let word = self.product(names)?;
        self.depth -= 1;
        if !closing.is_empty() {
            self.expect(closing)?;
        }
        Ok(word)
    }

    /// A name may begin with a digit, as `2R` does, so the whole bracket decides.
    fn sees_cycle(&self) -> bool {
        let is_inside = |it: char| it.is_ascii_digit() || it.is_whitespace() || it == ',';
        let inside = self.rest.trim_start().strip_prefix('(');
        inside.is_some_and(|it| it.trim_start_matches(is_inside).starts_with(')'))
    }

    fn cycles(&mut self, names: Names<'_>) -> Result<Word, PuzzleError> {
        let mut cycles = Vec::new();
        while self.sees_cycle() {
            self.expect("(")?;
            let cycle = self.numbers(")")?;
            self.cycles += 1;
            if self.cycles > MOST_CYCLES {
                refuse!("there are over {MOST_CYCLES} cycles, the limit");
            } else if !cycle.is_empty() && cycle.iter().all(|it| names(&it.to_string()).is_ok()) {
                refuse!("numbers in round brackets read both as a cycle and as moves");
            }
            cycles.push(cycle);
        }
        Ok(Word::Letter(Letter::Cycles(cycles)))
    }
}

/// The permutation that takes each point, from 1, to its image.
fn of_images(images: Vec<usize>) -> Result<Word, PuzzleError> {
    let mut images = Vec::from_iter(images.into_iter().map(Some));
    let mut cycles = Vec::new();
    for first in 1..=images.len() {
        let (mut cycle, mut point) = (Vec::new(), first);
        while let Some(image) = images.get_mut(point.wrapping_sub(1)).and_then(Option::take) {
            cycle.push(std::mem::replace(&mut point, image));
        }
        if point != first {
            refuse!("PermList needs each of the numbers from 1 to {} once", images.len());
        }
        cycles.extend((!cycle.is_empty()).then_some(cycle));
    }
    Ok(Word::Letter(Letter::Cycles(cycles)))
}
