//! `rangefold profile`, in a line: `options` → `records` → `intervals` → `levels` → `output`.
//!
//! Each stage imports only earlier ones, and the words that all share: `axis`, `notation` and `notes`.
//! `doubts` looks on as they read.

mod axis;
mod doubts;
mod intervals;
mod levels;
mod notation;
mod notes;
mod options;
mod output;
mod records;

pub use options::Options;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use levels::Profile;
use notes::Notes;
use std::process::ExitCode;

pub fn run(options: &Options) -> Result<ExitCode> {
    options.check().unwrap_or_else(|error| error.exit());
    if let Some(plot) = &options.plot {
        output::check_plot_path(plot, options.files.iter().chain(&options.regions))?;
    }
    let (progress, mut notes) = (ProgressBar::hidden(), Notes::default());
    let profile = intervals::read(options, &progress, &mut notes).and_then(|data| {
        progress.set_message("computing");
        let name = data.name.clone();
        Profile::new(data, options, &mut notes).context(name)
    });
    progress.finish_and_clear();
    notes.print();

    let profile = profile?;
    if let Some(plot) = &options.plot {
        output::plot(&profile, plot)?;
    }
    output::print(&profile)?;
    // The process ends sooner than millions of nodes are freed.
    std::mem::forget(profile);
    Ok(ExitCode::SUCCESS)
}
