//! What `gen`, `check`, `stress`, `export` and `solve --explain` need to know of a problem.

mod case;
mod planting;
mod random;
mod street;
mod variance;

pub use case::{Case, Op};
pub use random::Random;

use clap::{value_parser, Args, ValueEnum};
use rangefold::problems::{InputError, OperationError};
use std::io::Read;
use std::ops::RangeInclusive;

/// Every statement allows this many operations.
const STATEMENT_OPS: u64 = 100_000;
const MAX_SIZE: u64 = 1_000_000_000_000_000_000;
const MAX_OPS: u64 = 100_000_000;

#[derive(Clone, Copy, ValueEnum)]
pub enum Name {
    Street,
    Variance,
    Planting,
}

impl Name {
    pub fn problem(self) -> &'static dyn Problem {
        match self {
            Self::Street => &street::Street,
            Self::Variance => &variance::Variance,
            Self::Planting => &planting::Planting,
        }
    }
}

// How large a full-size input is. A doc comment here would replace that of each command.
#[derive(Args, Clone, Copy)]
pub struct Limits {
    /// n at full size: the positions, or for planting the most labels [default: the statement's limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_SIZE))]
    size: Option<u64>,
    /// The number of operations at full size
    #[arg(long, value_name = "M", default_value_t = STATEMENT_OPS, value_parser = value_parser!(u64).range(1..=MAX_OPS))]
    pub ops: u64,
}

impl Limits {
    pub fn size(self, problem: &dyn Problem) -> u64 {
        self.size.unwrap_or(problem.statement().size)
    }
}

/// A number that follows an operation's kind.
pub enum Argument {
    /// Among 1..=n.
    Position,
    /// Its name, and the statement's limits on it.
    Value(&'static str, RangeInclusive<i64>),
}

pub struct Statement {
    pub name: &'static str,
    /// The limit on n: the positions, or the labels.
    pub size: u64,
    pub header_has_size: bool,
    /// The arguments of each kind of operation, from kind 1.
    pub operations: &'static [&'static [Argument]],
    /// Each shape's name and purpose. The first is the default.
    pub shapes: &'static [(&'static str, &'static str)],
}

impl Statement {
    pub fn arguments(&self, kind: i64) -> Option<&'static [Argument]> {
        self.operations.get(usize::try_from(kind).ok()?.checked_sub(1)?).copied()
    }
}

/// Which input to generate.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub seed: u64,
    pub size: u64,
    pub ops: u64,
    pub shape: &'static str,
}

pub trait Problem {
    fn statement(&self) -> &'static Statement;

    fn solve(&self, input: &mut dyn Read) -> Result<Vec<i64>, InputError>;

    /// Valid operations, the last of them a query. What a recipe gives must never change.
    fn generate(&self, recipe: Recipe) -> Box<dyn Iterator<Item = Op>>;

    /// The reason for each answer to a valid case.
    fn explain(&self, case: &Case) -> Result<Vec<String>, OperationError>;

    /// The labels that `op` gives out.
    fn new_labels(&self, _op: &Op) -> u64 {
        0
    }

    /// The operations after each of `old` has been replaced by its `edited` twin, or dropped.
    fn mend(&self, _old: &[Op], edited: Vec<Option<Op>>) -> Vec<Op> {
        edited.into_iter().flatten().collect()
    }

    /// Ways to do much the same as `ops` with two of them made one.
    fn joins(&self, _ops: &[Op]) -> Vec<Vec<Op>> {
        Vec::new()
    }
}
