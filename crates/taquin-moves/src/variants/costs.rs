//! What moving each tile costs.

use std::fmt;
use std::str::FromStr;

use taquin_core::{Cost, Error};
use taquin_rank::gcd;
use taquin_text::markup::excerpt;

/// Inverse costs are exact for tiles up to this number.
const LARGEST_EXACT: Cost = 24;
/// Even the longest solution's cost then fits in a [`Cost`].
const MOST_COST: Cost = 10_000_000_000;

/// What moving each tile costs. It is written and read as `unit`, `heavy`, `inverse` or a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Costs {
    /// 1.
    #[default]
    Unit,
    /// The tile's number.
    Heavy,
    /// A scale over the tile's number. The scale is the least common multiple of the numbers up to
    /// the greatest tile's, or up to 24: 840 on the 8-puzzle, and 360,360 on the 15-puzzle. A tile
    /// above 24 has its cost rounded to the nearest whole number.
    Inverse,
    /// A cost from 1 to 10 billion for each label: numbers by value, and then the others by their
    /// characters' codes. Tiles that look alike share one.
    List(Vec<Cost>),
}

impl Costs {
    /// The cost of the tile with each of `labels`.
    pub(crate) fn of(&self, labels: &[String]) -> Result<Vec<Cost>, Error> {
        let number = |label: &String| {
            label.parse().ok().filter(|&number| number > 0).ok_or_else(|| {
                let label = excerpt(label);
                Error::Conflict(format!(
                    "{self} costs need numbered tiles, not {label}; give a list of costs"
                ))
            })
        };
        let numbers = || labels.iter().map(number).collect::<Result<Vec<Cost>, _>>();
        let costs = match self {
            Self::Unit => vec![1; labels.len()],
            Self::Heavy => numbers()?,
            Self::Inverse => {
                let numbers = numbers()?;
                let largest = numbers.iter().fold(1, |most, &it| it.max(most)).min(LARGEST_EXACT);
                let scale = (1..=largest).fold(1, |multiple, it| multiple / gcd(multiple, it) * it);
                numbers.iter().map(|number| (scale + number / 2) / number).collect()
            }
            Self::List(costs) => costs.clone(),
        };
        if costs.len() != labels.len() {
            let message = format!(
                "the goal has {} different tiles, so give that many costs, not {}, in the order {}",
                labels.len(),
                costs.len(),
                excerpt(&labels.join(" "))
            );
            return Err(Error::Mismatch(message));
        }
        if let Some(cost) = costs.iter().find(|&cost| !(1..=MOST_COST).contains(cost)) {
            return Err(Error::Range(format!(
                "a tile's cost is from 1 to {MOST_COST}, not {cost}"
            )));
        }
        Ok(costs)
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unit => f.pad("unit"),
            Self::Heavy => f.pad("heavy"),
            Self::Inverse => f.pad("inverse"),
            Self::List(costs) => {
                f.pad(&Vec::from_iter(costs.iter().map(Cost::to_string)).join(","))
            }
        }
    }
}

impl FromStr for Costs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut named = [Self::Unit, Self::Heavy, Self::Inverse].into_iter();
        if let Some(costs) = named.find(|it| it.to_string().eq_ignore_ascii_case(text.trim())) {
            return Ok(costs);
        }
        // An empty field is a word too, so that it is refused.
        let fields = text.trim().trim_matches(['[', ']', '(', ')', ',']).split([',', ';']);
        let words = fields.flat_map(|field| {
            field.split_whitespace().chain(field.trim().is_empty().then_some(""))
        });
        let cost = |word: &str| {
            word.parse().map_err(|_| {
                let word = excerpt(word);
                Error::Name(format!("{word} is not a cost; give unit, heavy, inverse, or a whole number for each tile"))
            })
        };
        words.map(cost).collect::<Result<_, _>>().map(Self::List)
    }
}
