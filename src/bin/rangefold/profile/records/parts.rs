//! Lines that are parts of a job which has a line of its own: Slurm's job steps, and the runs of a
//! preempted job in the Standard Workload Format. Counted beside their job, they would count it twice.

use super::batch::Batch;
use super::layout::Layout;
use super::record::Record;
use crate::profile::notes::Notes;
use std::collections::HashMap;

/// The field of a workload that has a line's status.
const STATUS: usize = 10;

/// What one file has of jobs and their parts.
pub struct Parts {
    /// It tells a part from a job.
    column: usize,
    is_workload: bool,
    /// Whether a `--where` tests that column, and so may have asked for parts alone.
    is_tested: bool,
    /// The id of each job, with a NUL after it; how many there are; and where the last one starts.
    jobs: String,
    job_count: usize,
    last_job: usize,
    has_whole_rows: bool,
    /// The parts that wait for the end of the input; and for each its job, and how many came before it.
    pub(super) held: Batch,
    held_jobs: Vec<(Box<str>, usize)>,
    left_out: usize,
}

pub(super) enum Fate {
    Kept,
    Held,
    LeftOut,
}

impl Parts {
    /// If a file with `layout` may have any.
    pub(super) fn new(layout: &Layout) -> Option<Self> {
        let is_id = |name: &String| {
            matches!(&*name.to_lowercase().replace(['_', ' '], ""), "jobid" | "jobidraw")
        };
        let column =
            if layout.is_workload { STATUS } else { layout.names.iter().position(is_id)? };
        let tested = &layout.columns.tested;
        Some(Self {
            column,
            is_workload: layout.is_workload,
            is_tested: tested
                .iter()
                .any(|&own| own == column || layout.names.get(own).is_some_and(is_id)),
            jobs: String::new(),
            job_count: 0,
            last_job: 0,
            has_whole_rows: false,
            held: Batch::default(),
            held_jobs: Vec::new(),
            left_out: 0,
        })
    }

    /// Sees every row, whether or not it `passes` the tests.
    pub(super) fn see(&mut self, record: &Record, passes: bool) -> Fate {
        let id = record.cell(if self.is_workload { 0 } else { self.column });
        let owner = match self.is_workload {
            true => matches!(&*record.cell(STATUS), "2" | "3" | "4").then_some(&*id),
            false => job_of_step(&id),
        };
        let Some(job) = owner else {
            (self.last_job, self.job_count) = (self.jobs.len(), self.job_count + 1);
            self.jobs.extend([&*id, "\0"]);
            self.has_whole_rows |= passes;
            return Fate::Kept;
        };
        // Most follow their job at once, and need not wait.
        let follows = self.jobs[self.last_job..].strip_suffix('\0') == Some(job);
        if !passes || follows && !self.is_tested {
            self.left_out += usize::from(passes);
            return Fate::LeftOut;
        }
        self.held_jobs.push((job.into(), self.job_count));
        Fate::Held
    }

    /// For each of `files`: the held rows that count, and a note on the others.
    pub fn release(files: &[&Self]) -> Vec<(Batch, Notes)> {
        let are_asked_for = files.iter().all(|file| file.is_tested && !file.has_whole_rows);
        // A step's job may be in any file, but each workload numbers its own.
        let scope = |number: usize| files[number].is_workload.then_some(number);
        let mut first_lines = HashMap::new();
        for (number, file) in files.iter().enumerate() {
            first_lines
                .extend(file.held_jobs.iter().map(|(job, _)| ((scope(number), &**job), None)));
        }
        for (number, file) in files.iter().enumerate().filter(|_| !are_asked_for) {
            for (place, job) in file.jobs.split_terminator('\0').enumerate() {
                if let Some(first) = first_lines.get_mut(&(scope(number), job)) {
                    first.get_or_insert(place);
                }
            }
        }
        let release = |(number, file): (usize, &&Self)| {
            let (mut counted, mut notes) = (Batch::default(), Notes::default());
            for (row, (job, before)) in file.held.iter().zip(&file.held_jobs) {
                let first = first_lines[&(scope(number), &**job)];
                if first.is_none_or(|first| file.is_workload && first >= *before) {
                    counted.push_row(&row);
                }
            }
            let left_out = file.left_out + file.held.len() - counted.len();
            let (noun, which) =
                if file.is_workload { ("line", "of status 2, 3 or 4 ") } else { ("job step", "") };
            notes.count(
                left_out,
                noun,
                format_args!(
                    "{which}whose job has a line of its own: left out, so that the job counts once"
                ),
            );
            (counted, notes)
        };
        files.iter().enumerate().map(release).collect()
    }
}

/// The `7` of `7.batch` or `7.0`.
fn job_of_step(id: &str) -> Option<&str> {
    let (job, step) = id.split_once('.')?;
    let is_numbered = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
    // A cut id ends in `+`. Other schedulers put a host's name after the dot.
    let is_named = ["batch", "extern", "interactive"]
        .iter()
        .any(|name| name.starts_with(step.trim_end_matches('+')));
    (is_numbered(job) && (is_numbered(step) || is_named)).then_some(job)
}
