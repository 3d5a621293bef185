//! `rangefold profile`: `read` finds the intervals, `plan` and `level` compute, and `render` shows.

mod axis;
mod buckets;
mod decimal;
mod level;
mod options;
mod plan;
mod read;
mod render;

pub use options::Options;

use crate::streams::tell;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish};
use plan::Profile;
use std::process::ExitCode;

pub fn run(options: &Options) -> Result<ExitCode> {
    if let Some(plot) = &options.plot {
        render::check_plot_path(plot, [Some(&options.file), options.regions.as_ref()])?;
    }
    let progress = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
    let (mut data, regions) = read::read(options, &progress)?;
    progress.set_message("computing");
    let (name, mut notes) = (data.name.clone(), std::mem::take(&mut data.notes));
    let profile = Profile::new(data, regions, options).context(name);
    progress.finish_and_clear();

    if profile.as_ref().is_ok_and(|profile| profile.groups.iter().any(|group| group.level.rounded))
    {
        notes.rounded = true;
    }
    notes.lines().into_iter().for_each(|note| tell(format_args!("note: {note}")));
    let profile = profile?;
    if let Some(plot) = &options.plot {
        render::plot(&profile, options, plot)?;
    }
    render::print(&profile, options)?;
    Ok(ExitCode::SUCCESS)
}
