//! `rangefold gen`.

use crate::kit::{Name, Recipe, MAX_OPS, MAX_SIZE, STATEMENT_OPS};
use crate::streams::print;
use anyhow::Result;
use clap::error::ErrorKind;
use clap::{value_parser, Args, ValueEnum};
use std::io::BufWriter;
use std::process::ExitCode;

#[derive(Args)]
#[command(after_help = shapes())]
pub struct Options {
    problem: Name,
    /// The same arguments print the same bytes, on every platform and in every release
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// n: the positions, or for planting the most labels [default: the statement's limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_SIZE))]
    size: Option<u64>,
    /// The number of operations
    #[arg(long, value_name = "M", default_value_t = STATEMENT_OPS, value_parser = value_parser!(u64).range(1..=MAX_OPS))]
    ops: u64,
    /// One of those below
    #[arg(long, value_name = "NAME", default_value = "random")]
    shape: String,
}

fn shapes() -> String {
    let of = |name: &Name| {
        let statement = name.problem().statement();
        let lines: String = statement
            .shapes
            .iter()
            .map(|(shape, purpose)| format!("\n  {shape:13}{purpose}"))
            .collect();
        format!("Shapes of {}:{lines}", statement.name)
    };
    Name::value_variants().iter().map(of).collect::<Vec<_>>().join("\n\n")
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let (problem, statement) = (options.problem.problem(), options.problem.problem().statement());
    let known: Vec<&str> = statement.shapes.iter().map(|&(shape, _)| shape).collect();
    let Some(&shape) = known.iter().find(|&&shape| shape == options.shape) else {
        let message = format!(
            "{} has no shape {:?}; expected one of {}\n",
            statement.name,
            options.shape,
            known.join(", ")
        );
        clap::Error::raw(ErrorKind::InvalidValue, message).exit()
    };
    let recipe = Recipe {
        seed: options.seed,
        size: options.size.unwrap_or(statement.size),
        ops: options.ops,
        shape,
    };
    print(|stdout| {
        statement.write(
            recipe.size,
            recipe.ops,
            problem.generate(recipe),
            BufWriter::with_capacity(1 << 16, stdout),
        )
    })?;
    Ok(ExitCode::SUCCESS)
}
