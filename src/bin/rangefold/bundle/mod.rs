//! `rangefold bundle`: a program, and the parts of the library that it uses, as one file.

mod library;
mod mentions;
mod paths;
mod program;

pub use library::Form;
pub use program::Program;

use crate::streams::{self, Source};
use anyhow::{Context, Result};
use clap::Args;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Args)]
#[command(
    after_help = "Example:\n  rangefold bundle src/main.rs > submit.rs && rustc -O --edition 2021 submit.rs"
)]
pub struct Options {
    /// The Rust file that has `main`; - is standard input
    file: PathBuf,
    /// Add the AVX2 kernels: faster on the ready-made algebras, but much longer
    #[arg(long)]
    tuned: bool,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let (Source { name, mut bytes }, mut source) = (Source::open(&options.file)?, Vec::new());
    bytes.read_to_end(&mut source).with_context(|| format!("{name}: cannot read the file"))?;
    let program = Program::new(Path::new(&name), &source, &|path| std::fs::read(path))?;
    print(&program, Form::new(options.tuned))
}

pub fn print(program: &Program, form: Form) -> Result<ExitCode> {
    let library = library::used_by(program, form)?;
    streams::print(|mut stdout| write!(stdout, "{}{library}", program.text))?;
    Ok(ExitCode::SUCCESS)
}
