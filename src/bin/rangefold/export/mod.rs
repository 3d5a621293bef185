//! `rangefold export`: a problem's solver as one file, made from the library's own source.

mod abbreviate;
mod items;
mod prune;
mod text;

use crate::kit::Name;
use crate::streams::print;
use anyhow::Result;
use clap::Args;
use std::io::Write;
use std::process::ExitCode;

#[derive(Args)]
#[command(
    after_help = "Example:\n  rangefold export street > street.rs && rustc -O --edition 2021 street.rs"
)]
pub struct Options {
    problem: Name,
}

macro_rules! sources {
    ($($path:literal)*) => {
        &[$(($path, include_str!(concat!("../../../", $path, ".rs")))),*]
    };
}

/// Every file that some solver needs, by its path under `src`. Other modules are left out.
const SOURCES: &[(&str, &str)] = sources! {
    "simd/mod" "simd/avx2" "simd/cpu" "simd/digits" "simd/memory" "simd/modulus" "simd/portable"
    "algebra/mod" "algebra/traits" "algebra/int/mod" "algebra/int/min_max"
    "tree/mod" "tree/walk/mod" "tree/walk/dense/mod"
    "tree/nodes/mod" "tree/nodes/algebraic" "tree/nodes/general" "tree/nodes/row" "tree/nodes/spans"
    "problems/mod" "problems/error" "problems/output" "problems/peak" "problems/ranks"
    "problems/input/mod" "problems/input/chunks" "problems/input/clean" "problems/input/lenient" "problems/input/utf16"
    "problems/street/mod" "problems/street/energy" "problems/street/format" "problems/street/solver"
    "problems/variance/mod" "problems/variance/format" "problems/variance/solver"
    "problems/variance/stretches" "problems/variance/weights"
    "problems/planting/mod" "problems/planting/format" "problems/planting/groups" "problems/planting/solver"
};

const ROOT: &str = "
    mod algebra; mod problems; mod simd; mod tree;
    fn main() -> Result<(), Box<dyn std::error::Error>> {
        let answers = problems::PROBLEM::solve(std::io::stdin().lock())?;
        Ok(problems::write_answers(&answers, std::io::stdout().lock())?)
    }";

pub fn run(options: &Options) -> Result<ExitCode> {
    let name = options.problem.problem().statement().name;
    let is_ours = |path: &str| match path.split('/').collect::<Vec<_>>()[..] {
        ["problems", folder, _] => folder == name || folder == "input",
        _ => true,
    };
    let source = |path: &str| {
        SOURCES
            .iter()
            .find(|&&(known, _)| known == path && is_ours(path))
            .map(|&(_, source)| source)
    };
    let mut items =
        prune::reachable_from_main(items::parse(&ROOT.replace("PROBLEM", name), "", &source)?);
    abbreviate::names(&mut items);
    let version = env!("CARGO_PKG_VERSION");
    print(|mut stdout| {
        writeln!(stdout, "// The {name} solver of rangefold {version}, for Rust 1.88 or later. MIT OR Apache-2.0.")?;
        writeln!(stdout, "#![allow(warnings)]\n{}", text::compact(&items))
    })?;
    Ok(ExitCode::SUCCESS)
}
