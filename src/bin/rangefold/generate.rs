//! `rangefold gen`.

use crate::kit::{Limits, Name, Recipe};
use crate::streams::print;
use anyhow::Result;
use clap::error::ErrorKind;
use clap::{Args, ValueEnum};
use std::io::BufWriter;
use std::process::ExitCode;

#[derive(Args)]
#[command(after_help = shapes())]
pub struct Options {
    problem: Name,
    /// The same arguments print the same bytes, on every platform and in every release
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    limits: Limits,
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
        size: options.limits.size(problem),
        ops: options.limits.ops,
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
