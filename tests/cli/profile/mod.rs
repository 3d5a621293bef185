//! `profile`.

mod capacity;
mod cases;
mod defaults;
mod files;
mod forms;
mod plots;
mod questions;
mod results;
mod tables;
mod traps;

use crate::run;
use std::process::Output;

/// Runs it on standard input.
fn profile(arguments: &str, input: impl AsRef<[u8]>) -> Output {
    let words = split(arguments);
    run(&["profile", "-"].into_iter().chain(words).collect::<Vec<_>>(), input)
}

/// At spaces, but for those between single quotes.
fn split(arguments: &str) -> Vec<&str> {
    let parts = arguments.split('\'').enumerate();
    parts
        .flat_map(
            |(index, part)| {
                if index % 2 == 1 {
                    vec![part]
                } else {
                    part.split_whitespace().collect()
                }
            },
        )
        .collect()
}
