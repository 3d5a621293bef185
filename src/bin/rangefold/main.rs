//! The `rangefold` command.

mod bundle;
mod check;
mod export;
mod generate;
mod kit;
mod profile;
mod solve;
mod streams;
mod stress;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use std::io::Write;
use std::process::ExitCode;

/// Range updates and range queries, exact and fast
#[derive(Parser)]
// Describing the other commands' options would be a share of a solver's time.
#[command(name = "rangefold", version, defer = true)]
enum Command {
    /// Answer a contest problem's input, as a judge expects
    #[command(subcommand)]
    Solve(solve::Problem),
    /// Print a valid input for a problem
    Gen(generate::Options),
    /// Validate inputs strictly, against the statement's limits
    Check(check::Options),
    /// Find a small input on which your program fails
    Stress(stress::Options),
    /// Print your Rust program and the parts of the library that it uses, as one file
    Bundle(bundle::Options),
    /// Print a problem's solution as one Rust file, ready to submit
    Export(export::Options),
    /// Peak, mean and spread of load, from a file of intervals
    Profile(Box<profile::Options>),
    /// Print a shell's completion script
    Completions { shell: Shell },
}

fn main() -> ExitCode {
    let outcome = match parse_arguments() {
        Command::Solve(problem) => solve::run(&problem),
        Command::Gen(options) => generate::run(&options),
        Command::Check(options) => check::run(&options),
        Command::Stress(options) => stress::run(&options),
        Command::Bundle(options) => bundle::run(&options),
        Command::Export(options) => export::run(&options),
        Command::Profile(options) => profile::run(&options),
        Command::Completions { shell } => completions(shell),
    };
    outcome.unwrap_or_else(|error| {
        streams::complain(&error);
        ExitCode::FAILURE
    })
}

/// An error repeats arguments, so it comes from a second reading of them, escaped.
fn parse_arguments() -> Command {
    Command::try_parse().unwrap_or_else(|error| {
        let escaped = std::env::args_os().map(|word| streams::printable(&word.to_string_lossy()));
        Command::try_parse_from(escaped).err().unwrap_or(error).exit()
    })
}

fn completions(shell: Shell) -> Result<ExitCode> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "rangefold", &mut script);
    streams::print(|mut stdout| stdout.write_all(&script))?;
    Ok(ExitCode::SUCCESS)
}
