//! The `rangefold` command.

mod profile;
mod solve;
mod streams;

use clap::Parser;
use std::io::Write;
use std::process::ExitCode;

/// Range updates and range queries, exact and fast.
#[derive(Parser)]
#[command(name = "rangefold", version)]
enum Command {
    /// Answer a contest problem's input, as a judge expects
    #[command(subcommand)]
    Solve(solve::Problem),
    /// Peak, mean and spread of load, from a file of intervals
    Profile(Box<profile::Options>),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Solve(problem) => solve::run(problem),
        Command::Profile(options) => profile::run(&options),
    };
    outcome.unwrap_or_else(|error| {
        // If standard error is closed too, the exit status is all that is left to say it.
        let _ = writeln!(std::io::stderr(), "error: {}", streams::printable(&format!("{error:#}")));
        ExitCode::FAILURE
    })
}
