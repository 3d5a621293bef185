//! `rangefold solve`.

use crate::kit::Name;
use crate::streams::{decoded, print, Source};
use anyhow::{anyhow, Context, Result};
use clap::{Args, Subcommand};
use rangefold::problems::{read_integers, write_answers, InputError};
use std::io::{self, BufWriter, Read, Write};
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
    /// Follow each answer with its reason
    #[arg(long)]
    explain: bool,
}

pub fn run(problem: &Problem) -> Result<ExitCode> {
    let (problem, options) = match problem {
        Problem::Street(options) => (Name::Street.problem(), options),
        Problem::Variance(options) => (Name::Variance.problem(), options),
        Problem::Planting(options) => (Name::Planting.problem(), options),
    };
    let Source { name, bytes } = Source::open(&options.file)?;
    let mut bytes = decoded(bytes, None);
    let located = |error: InputError| anyhow!("{name}:{}: {}", error.line(), error.cause());
    if !options.explain {
        let answers = problem.solve(&mut bytes).map_err(located)?;
        print(|stdout| write_answers(&answers, stdout))?;
        return Ok(ExitCode::SUCCESS);
    }

    let mut input = Recorder { source: bytes, text: Vec::new() };
    let answers = problem.solve(&mut input).map_err(located)?;
    let numbers = read_integers(&input.text[..]).map_err(located)?;
    let reasons =
        problem.explain(&problem.statement().case(&numbers).context("the input is malformed")?)?;
    print(|stdout| {
        let mut output = BufWriter::new(stdout);
        answers
            .iter()
            .zip(reasons)
            .try_for_each(|(answer, reason)| writeln!(output, "{answer} # {reason}"))?;
        output.flush()
    })?;
    Ok(ExitCode::SUCCESS)
}

/// Keeps what is read, so that a wrong input is refused as early as ever, and a right one read twice.
struct Recorder<R> {
    source: R,
    text: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&len| self.text.extend_from_slice(&buffer[..len]))
    }
}
