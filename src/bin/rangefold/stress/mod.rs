//! `rangefold stress`: finds an input on which a program fails, and makes it small.

mod program;
mod shrink;
mod signals;

use crate::check::validate;
use crate::kit::{Case, Limits, Name, Problem, Random, Recipe};
use crate::streams::{print, tell};
use anyhow::Result;
use clap::{value_parser, Args};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use program::{Failure, Program};
use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// Shrinking stops after this long, and reports what it has.
const SHRINKING: Duration = Duration::from_secs(60);

#[derive(Args)]
#[command(after_help = "Example:\n  rangefold stress street -- ./solution > failing.in")]
pub struct Options {
    problem: Name,
    /// How many inputs to try, from tiny to full size
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    runs: u64,
    /// Another seed tries other inputs
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    limits: Limits,
    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// The program and its arguments, run with no shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

/// The shapes take turns. Most inputs are tiny, the last fifth grow, and each shape ends at full size.
fn recipe(
    problem: &dyn Problem,
    limits: Limits,
    random: &mut Random,
    run: u64,
    runs: u64,
) -> Recipe {
    let (statement, full) = (problem.statement(), limits.size(problem));
    let shapes = statement.shapes.len() as u64;
    let (size, ops) = if runs - run <= shapes.min(runs / 2) {
        (full, limits.ops)
    } else if run * 5 > runs * 4 {
        (random.of_any_size(full), 64 << ((run * 5 - runs * 4) * 10 / runs))
    } else {
        let ops = 2 + random.below(4 + 60 * run / runs);
        let small = if statement.header_has_size { 2 + ops / 2 } else { 4 * ops };
        (if random.one_in(4) { random.of_any_size(full) } else { 1 + random.below(small) }, ops)
    };
    Recipe {
        seed: random.next() >> 32,
        size: size.min(full),
        ops: ops.min(limits.ops),
        shape: statement.shapes[(run % shapes) as usize].0,
    }
}

struct Judge {
    problem: &'static dyn Problem,
    limits: Limits,
    program: Program,
}

impl Judge {
    /// How the program fails on `case`. It cannot fail on one that is not valid.
    fn failure(&self, case: &Case, timeout: Duration) -> Result<Option<Failure>> {
        let input = self.problem.statement().text(case)?;
        match validate(self.problem, &input[..], self.limits) {
            Ok(expected) => self.program.run(&input, expected, timeout),
            Err(_) => Ok(None),
        }
    }

    /// `slowest` is the longest that a run has taken and passed.
    fn shrink(
        &self,
        case: Case,
        failure: Failure,
        timeout: Duration,
        slowest: Duration,
        progress: &ProgressBar,
    ) -> Result<(Case, Failure)> {
        // A hang shows long before the timeout, which would make each try slow.
        let patience = if failure.timed_out() {
            timeout.min(slowest * 10 + Duration::from_millis(250))
        } else {
            timeout
        };
        let (deadline, mut last) = (Instant::now() + SHRINKING, None);
        let small = shrink::shrink(self.problem, case.clone(), deadline, |candidate| {
            let found = self
                .failure(candidate, patience)?
                .filter(|found| found.timed_out() == failure.timed_out());
            if found.is_some() {
                progress.set_message(format!("shrinking: {} operations", candidate.ops.len()));
            }
            Ok(found.map(|found| last = Some(found)).is_some())
        })?;
        let confirmed = if patience < timeout && last.is_some() {
            self.failure(&small, timeout)?
        } else {
            last
        };
        Ok(confirmed.map_or((case, failure), |confirmed| (small, confirmed)))
    }
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let judge = Judge {
        problem: options.problem.problem(),
        limits: options.limits,
        program: Program::new(options.command.clone())?,
    };
    let statement = judge.problem.statement();
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?;
    let progress =
        ProgressBar::new(options.runs).with_style(style).with_finish(ProgressFinish::AndClear);
    let (mut random, mut slowest) = (Random::new(options.seed), Duration::ZERO);
    for run in 0..options.runs {
        let recipe @ Recipe { seed, size, ops, shape } =
            recipe(judge.problem, judge.limits, &mut random, run, options.runs);
        progress.set_message(format!("{shape}, {ops} operations"));
        let (case, started) =
            (Case { size, ops: judge.problem.generate(recipe).collect() }, Instant::now());
        let Some(failure) = judge.failure(&case, options.timeout)? else {
            slowest = slowest.max(started.elapsed());
            progress.inc(1);
            continue;
        };
        let (case, failure) = judge.shrink(case, failure, options.timeout, slowest, &progress)?;
        progress.finish_and_clear();
        let mut report = vec![
            format!("run {} of seed {} failed: rangefold gen {} --seed {seed} --size {size} --ops {ops} --shape {shape}", run + 1, options.seed, statement.name),
            format!("the shrunk input is on standard output; operations: {}", case.ops.len()),
        ];
        report.extend(failure.describe());
        report.iter().for_each(tell);
        let input = statement.text(&case)?;
        print(|mut stdout| stdout.write_all(&input))?;
        return Ok(ExitCode::FAILURE);
    }
    progress.finish_and_clear();
    tell(format_args!("all {} runs of seed {} passed", options.runs, options.seed));
    Ok(ExitCode::SUCCESS)
}
