//! What `sacct` prints that counts twice, or that makes two names one.

use crate::profile::notes::Notes;
use rangefold::profile::front::quoted;

/// Looks for steps, such as `7.batch`, among rows that also have jobs.
pub struct JobSteps {
    /// The column of ids, and its name.
    pub column: usize,
    name: String,
    has_jobs: bool,
    steps: usize,
    first_step: String,
}

impl JobSteps {
    /// If a header of `names` has a column of job ids.
    pub fn under(names: &[String]) -> Option<Self> {
        let is_id = |name: &String| {
            matches!(&*name.to_lowercase().replace(['_', ' '], ""), "jobid" | "jobidraw")
        };
        let column = names.iter().position(is_id)?;
        let name = names[column].clone();
        Some(Self { column, name, has_jobs: false, steps: 0, first_step: String::new() })
    }

    pub fn see(&mut self, id: &str) {
        let is_job = |id: &str| id.starts_with(|c: char| c.is_ascii_digit());
        // A cut id ends in `+`. Other schedulers put a host's name after the dot.
        let is_step = |step: &str| {
            step.starts_with(|c: char| c.is_ascii_digit())
                || ["batch", "extern", "interactive"]
                    .iter()
                    .any(|name| name.starts_with(step.trim_end_matches('+')))
        };
        match id.split_once('.') {
            None => self.has_jobs |= is_job(id),
            Some((job, step)) if is_job(job) && is_step(step) => {
                if self.steps == 0 {
                    self.first_step = id.to_owned();
                }
                self.steps += 1;
            }
            Some(_) => {}
        }
    }

    pub fn note(&self, notes: &mut Notes) {
        let (step, name) = (quoted(&self.first_step), &self.name);
        notes.count(
            if self.has_jobs { self.steps } else { 0 },
            "job step",
            format_args!("counted beside the jobs, such as {step}; to count each job once, pass --where '{name}!~[.]'"),
        );
    }
}

/// `names` group rows or tell them apart. Each comes with the width of its column.
pub fn note_cut_names<'a>(mut names: impl Iterator<Item = (&'a str, usize)>, notes: &mut Notes) {
    if let Some((name, _)) = names.find(|(name, width)| name.ends_with('+') && name.len() >= *width)
    {
        notes.add(format_args!(
            "the name {} fills its column and ends in +, so it may be several names cut short; for whole ones, run sacct with -P",
            quoted(name)
        ));
    }
}
