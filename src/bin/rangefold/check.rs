//! `rangefold check`: the strict validator.

use crate::kit::{Argument, Limits, Name, Op, Problem};
use crate::streams::{complain, Source};
use anyhow::{anyhow, bail, ensure, Context, Result};
use clap::Args;
use std::io::{BufRead, BufReader, Read};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

/// More than a kind and three numbers can take.
const LONGEST_LINE: u64 = 100;

#[derive(Args)]
pub struct Options {
    problem: Name,
    /// The inputs; - is standard input
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    /// Exit 42 if every input is valid and 43 if not, as a Kattis package asks
    #[arg(long)]
    kattis: bool,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let (mut unopened, mut invalid) = (false, false);
    for file in &options.files {
        let outcome = Source::open(file).inspect_err(|_| unopened = true).and_then(|source| {
            validate(options.problem.problem(), source.bytes, options.limits)
                .map_err(|(line, cause)| anyhow!("{}:{line}: {cause:#}", source.name))
        });
        invalid |= outcome.inspect_err(complain).is_err();
    }
    // A file that cannot be opened gets no verdict.
    Ok(ExitCode::from(match options.kattis && !unopened {
        true => 42 + u8::from(invalid),
        false => u8::from(invalid),
    }))
}

/// The answers to a valid input; or the first line at fault, and why.
pub fn validate(
    problem: &dyn Problem,
    input: impl Read,
    limits: Limits,
) -> Result<Vec<i64>, (u64, anyhow::Error)> {
    let mut lines =
        Lines { source: BufReader::new(input), accepted: Vec::new(), number: 0, start: 0 };
    let form = check_form(problem, &mut lines, limits.size(problem), limits.ops);
    // The solver knows the rules that depend on state, and may find one broken on an earlier line.
    let before_fault = if form.is_ok() { lines.accepted.len() } else { lines.start };
    match (problem.solve(&mut &lines.accepted[..before_fault]), form) {
        (Ok(answers), Ok(())) => Ok(answers),
        (Err(error), Err(cause)) if error.line() >= lines.number => Err((lines.number, cause)),
        (Ok(_), Err(cause)) => Err((lines.number, cause)),
        (Err(error), _) => Err((error.line(), anyhow!("{}", error.cause()))),
    }
}

fn check_form(
    problem: &dyn Problem,
    lines: &mut Lines<impl BufRead>,
    size: u64,
    ops: u64,
) -> Result<()> {
    let statement = problem.statement();
    let count = match (&lines.next()?.context("the input is empty")?[..], statement.header_has_size)
    {
        (&[n, count], true) => within("n", n, &(1..=size as i64)).map(|()| count)?,
        (&[count], false) => count,
        (_, true) => bail!("expected a header of n and the operation count"),
        (_, false) => bail!("expected a header of the operation count alone"),
    };
    within("the operation count", count, &(1..=ops as i64))?;
    let mut labels = 1u64;
    for number in 1..=count {
        let numbers = lines
            .next()?
            .with_context(|| format!("the input ends before operation {number} of {count}"))?;
        let (kind, args) = (numbers[0], &numbers[1..]);
        let expected = statement.arguments(kind).with_context(|| {
            format!("unknown operation {kind}; expected 1 to {}", statement.operations.len())
        })?;
        ensure!(
            args.len() == expected.len(),
            "operation {kind} takes {} numbers after it, but has {}",
            expected.len(),
            args.len()
        );
        for (&arg, expected) in args.iter().zip(expected) {
            if let Argument::Value(name, limits) = expected {
                within(name, arg, limits)?;
            }
        }
        labels = labels.saturating_add(problem.new_labels(&Op::new(kind, args)));
        ensure!(labels <= size, "the new labels would pass the limit of {size}");
    }
    ensure!(matches!(lines.next(), Ok(None)), "expected the input to end after operation {count}");
    Ok(())
}

fn within(name: &str, value: i64, limits: &RangeInclusive<i64>) -> Result<()> {
    ensure!(
        limits.contains(&value),
        "{name} is {value}; expected {} to {}",
        limits.start(),
        limits.end()
    );
    Ok(())
}

struct Lines<R> {
    source: R,
    accepted: Vec<u8>,
    /// The present line, and where it starts in `accepted`.
    number: u64,
    start: usize,
}

impl<R: BufRead> Lines<R> {
    /// The next line's numbers, at least one; `None` at the end.
    fn next(&mut self) -> Result<Option<Vec<i64>>> {
        (self.number, self.start) = (self.number + 1, self.accepted.len());
        let len = self
            .source
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut self.accepted)
            .context("cannot read the input")?;
        let line = String::from_utf8_lossy(&self.accepted[self.start..]);
        if line.is_empty() {
            return Ok(None);
        }
        ensure!(!line.contains('\r'), "found a CR; lines must end in LF alone");
        ensure!(!line.starts_with('\u{feff}'), "found a byte-order mark; expected plain ASCII");
        ensure!(len < LONGEST_LINE as usize, "the line is too long; expected one operation a line");
        ensure!(line != "\n", "the line is blank");
        let number = |word: &str| {
            ensure!(
                !word.is_empty(),
                "expected single spaces between numbers, and none at the ends of a line"
            );
            let plain = word.parse::<i64>().ok().filter(|number| number.to_string() == word);
            plain.with_context(|| format!("expected a plain 64-bit integer, with no + or leading zeros, between single spaces; found {word:?}"))
        };
        let numbers = line.trim_end_matches('\n').split(' ').map(number).collect::<Result<_>>()?;
        ensure!(line.ends_with('\n'), "the last line must end in a newline");
        Ok(Some(numbers))
    }
}
