//! `rangefold export`: a problem's solution as one file.

use crate::bundle::{self, Form, Program};
use crate::kit::Name;
use anyhow::Result;
use clap::Args;
use include_dir::{include_dir, Dir};
use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitCode;

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples");

const SOLVER: &str = "\
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let answers = rangefold::problems::PROBLEM::solve(std::io::stdin().lock())?;
    Ok(rangefold::problems::write_answers(&answers, std::io::stdout().lock())?)
}
";

#[derive(Args)]
#[command(
    after_help = "Example:\n  rangefold export street > street.rs && rustc -O --edition 2021 street.rs"
)]
pub struct Options {
    problem: Name,
    /// Print the solver that `solve` runs, with its AVX2 kernels: faster, but longer
    #[arg(long)]
    tuned: bool,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let name = options.problem.problem().statement().name;
    let example =
        |path: &Path| Ok(EXAMPLES.get_file(path).ok_or(ErrorKind::NotFound)?.contents().to_vec());
    let (path, form) = (Path::new(name).with_extension("rs"), Form::new(options.tuned));
    let source = match form {
        Form::Plain => example(&path)?,
        Form::Tuned => SOLVER.replace("PROBLEM", name).into_bytes(),
    };
    bundle::print(&Program::new(&path, &source, &example)?, form)
}
