//! Who takes part, and under which names.

use std::str::FromStr;

use taquin::compare::Comparison;
use taquin::cube::{CubeAlgorithmKind, CubeHeuristicKind};
use taquin::solving::Method;
use taquin::text::listed;
use taquin::{AlgorithmKind, Error, HeuristicKind, StateSpace};

use crate::arguments::{Tuning, mebibytes};
use crate::exit::Failure;

#[derive(clap::Args)]
pub(super) struct Contestants {
    #[arg(long, default_value = "auto", help = format!("Repeatable: {}. For the cube: {}", listed(AlgorithmKind::ALL), listed(CubeAlgorithmKind::ALL)))]
    algorithm: Vec<String>,
    #[arg(long, default_value = "auto", help = format!("Repeatable: {}. For the cube: {}. For a definition: auto, none", HeuristicKind::names(), listed(CubeHeuristicKind::ALL)))]
    heuristic: Vec<String>,
    /// For the cube or a definition, the most memory for the tables of the heuristic auto; a list
    #[arg(long, value_name = "MIB", value_parser = mebibytes, value_delimiter = ',', requires = "other")]
    table_memory: Vec<u64>,
    /// Repeatable: one for each contestant, in the summary's order; "" keeps the usual name
    #[arg(long)]
    pub(super) name: Vec<String>,
}

impl Contestants {
    pub(super) fn algorithms<A: FromStr<Err = Error>>(&self) -> Result<Vec<A>, Error> {
        self.algorithm.iter().map(|name| name.parse()).collect()
    }

    pub(super) fn heuristics<H: FromStr<Err = Error>>(&self) -> Result<Vec<H>, Error> {
        self.heuristic.iter().map(|name| name.parse()).collect()
    }

    /// Each algorithm with each of its own settings, and with each heuristic if it is informed.
    pub(super) fn methods<H: FromStr<Err = Error> + Clone>(
        &self,
        tuning: &Tuning,
    ) -> Result<Vec<(Method, H)>, Failure> {
        let algorithms: Vec<AlgorithmKind> = self.algorithms()?;
        let heuristics: Vec<H> = self.heuristics()?;
        let mut lists = tuning.lists();
        if let Some(idle) = lists.find(|list| !algorithms.iter().any(|&it| list.applies_to(it))) {
            return Err(Failure::new(format!(
                "--{} has several values, but no --algorithm that uses it ({})",
                idle.name,
                idle.help()
            )));
        }
        let mut all = Vec::new();
        for algorithm in algorithms {
            for heuristic in if algorithm.is_informed() { &heuristics } else { &heuristics[..1] } {
                all.extend(tuning.sweep(algorithm).into_iter().map(|it| (it, heuristic.clone())));
            }
        }
        Ok(all)
    }

    /// The bytes for a contestant's tables, each with its word for the rows. `None` is the default.
    pub(super) fn table_sizes(&self, has_choice: bool) -> Vec<(Option<u64>, String)> {
        let size = |&bytes: &u64| {
            (Some(bytes), format!(" table-memory={}", bytes as f64 / f64::from(1 << 20)))
        };
        match has_choice && !self.table_memory.is_empty() {
            true => self.table_memory.iter().map(size).collect(),
            false => vec![(None, String::new())],
        }
    }

    /// Refuses sizes that none of the contestants, which have been given `sizes`, takes.
    pub(super) fn check_table_sizes<'a>(
        &self,
        mut sizes: impl Iterator<Item = &'a Option<u64>>,
    ) -> Result<(), Failure> {
        let is_used = self.table_memory.is_empty() || sizes.any(Option::is_some);
        let idle = || Failure::new("--table-memory is for tables that the heuristic auto chooses");
        is_used.then_some(()).ok_or_else(idle)
    }

    /// Has `enter` add each of `all`, and names it.
    pub(super) fn enter<'a, P: StateSpace, T>(
        &self,
        all: Vec<T>,
        enter: impl Fn(Comparison<'a, P>, T) -> Result<Comparison<'a, P>, Error>,
    ) -> Result<Comparison<'a, P>, Failure> {
        let (needed, given) = (all.len(), self.name.len());
        if given > 0 && given != needed {
            let message =
                format!("give --name once for each contestant: {needed} times, not {given}");
            return Err(Failure::new(message));
        }
        let mut comparison = Comparison::new();
        for (place, one) in all.into_iter().enumerate() {
            let name = self.name.get(place).map_or("", String::as_str);
            comparison = enter(comparison, one)?.with_name(name);
        }
        Ok(comparison)
    }
}
