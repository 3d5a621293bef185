//! `rangefold profile`, in a line: `options` → `records` → `intervals` → `study` → `output`.
//!
//! Each stage imports only earlier ones, and the words that all share: `notation` and `notes`.
//! `doubts` looks on as they read. The library's `profile` has the rules, and does all the computing.

mod doubts;
mod intervals;
mod notation;
mod notes;
mod options;
mod output;
mod records;
mod study;

pub use options::Options;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use notes::Notes;
use std::process::ExitCode;

pub fn run(options: &Options) -> Result<ExitCode> {
    options.check().unwrap_or_else(|error| error.exit());
    if let Some(plot) = &options.plot {
        output::check_plot_path(plot, options.files.iter().chain(&options.regions))?;
    }
    let (progress, mut notes, mut profile) = (ProgressBar::hidden(), Notes::default(), None);
    let data = intervals::read(options, &progress, &mut notes);
    let is_read = data.is_ok();
    let report = data.and_then(|data| {
        progress.set_message("computing");
        let name = data.name.clone();
        match options.capacity.is_empty() {
            true => study::load(data, options, &mut profile, &mut notes),
            false => study::what_if(data, options, &mut notes),
        }
        .context(name)
    });
    progress.finish_and_clear();
    // A later error may only follow from what was refused.
    notes.conclude(report.as_ref().err().filter(|_| !is_read))?;

    let report = report?;
    if let Some(plot) = &options.plot {
        output::plot(&report, plot)?;
    }
    output::print(&report)?;
    Ok(ExitCode::SUCCESS)
}
