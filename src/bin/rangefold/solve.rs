//! `rangefold solve`.

use crate::streams::{print, Source};
use anyhow::{anyhow, Result};
use clap::{Args, Subcommand};
use rangefold::problems::{planting, street, variance, write_answers};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Subcommand)]
pub enum Problem {
    /// Range add, and a maximum that prefers flagged positions
    #[command(after_help = include_str!("help/street.txt"))]
    Street(Options),
    /// Range add, and the sum of the variances of all subsequences
    #[command(after_help = include_str!("help/variance.txt"))]
    Variance(Options),
    /// A tree of up to 10^18 nodes, and its fullest depth
    #[command(after_help = include_str!("help/planting.txt"))]
    Planting(Options),
}

#[derive(Args)]
pub struct Options {
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn run(problem: Problem) -> Result<ExitCode> {
    let (Problem::Street(options) | Problem::Variance(options) | Problem::Planting(options)) =
        &problem;
    let Source { name, bytes } = Source::open(&options.file)?;
    let answers = match problem {
        Problem::Street(_) => street::solve(bytes),
        Problem::Variance(_) => variance::solve(bytes),
        Problem::Planting(_) => planting::solve(bytes),
    };
    let answers = answers.map_err(|error| anyhow!("{name}:{}: {}", error.line(), error.cause()))?;
    print(|stdout| write_answers(&answers, stdout))?;
    Ok(ExitCode::SUCCESS)
}
