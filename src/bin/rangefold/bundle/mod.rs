//! `rangefold bundle`: a program, and the parts of the library that it uses, as one file.

mod library;
mod mentions;
mod program;
mod tokens;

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

/// The size at which many judges refuse a file.
const USUAL_LIMIT: usize = 65_536;

/// Syntax is parsed and walked by recursion, which a long chain of `else if`s or `+`s makes deep.
const STACK_BYTES: usize = 256 << 20;

pub fn run(options: &Options) -> Result<ExitCode> {
    let (Source { name, mut bytes }, mut source) = (Source::open(&options.file)?, Vec::new());
    bytes.read_to_end(&mut source).with_context(|| format!("{name}: cannot read the file"))?;
    let form = Form::new(options.tuned);
    let bundle =
        move || print(&Program::new(Path::new(&name), &source, &|path| std::fs::read(path))?, form);
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(bundle)?;
    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

pub fn print(program: &Program, form: Form) -> Result<ExitCode> {
    let library = library::used_by(program, form)?;
    streams::print(|mut stdout| write!(stdout, "{}{library}", program.text))?;
    let size = program.text.len() + library.len();
    if form == Form::Plain && size >= USUAL_LIMIT {
        streams::tell(format_args!(
            "warning: the bundle has {size} bytes, and many judges want fewer than {USUAL_LIMIT}"
        ));
    }
    Ok(ExitCode::SUCCESS)
}
