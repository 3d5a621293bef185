//! What was done to the rows that the user should know of, and what the rows leave unsettled.

use crate::streams::tell;
use anyhow::{bail, Result};
use rangefold::profile::Note;
use std::fmt::Display;

#[derive(Default)]
pub struct Notes {
    notes: Vec<String>,
    /// Reading goes on after one, so that a single message can name every option that is needed.
    refusals: Vec<Refusal>,
}

struct Refusal {
    /// Of the first row.
    place: String,
    /// How many rows there are, or 0 if it is about none.
    count: usize,
    cause: String,
    remedy: String,
}

/// Some rows: how many, and the first one's file and line.
#[derive(Clone, Default)]
pub struct Lines {
    pub count: usize,
    first: u64,
    file: String,
}

impl Lines {
    pub fn of(file: &str) -> Self {
        Self { count: 0, first: u64::MAX, file: file.to_owned() }
    }

    #[inline(always)]
    pub fn see(&mut self, line: u64) {
        (self.count, self.first) = (self.count + 1, self.first.min(line));
    }

    /// Takes in those of a later file.
    pub fn add(&mut self, other: &Self) {
        let count = self.count + other.count;
        if self.count == 0 {
            self.clone_from(other);
        }
        self.count = count;
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    pub fn place(&self) -> String {
        if self.count == 0 {
            self.file.clone()
        } else {
            format!("{}:{}", self.file, self.first)
        }
    }
}

impl Notes {
    pub fn add(&mut self, note: impl Display) {
        self.notes.push(note.to_string());
    }

    pub fn add_if(&mut self, holds: bool, note: impl Display) {
        if holds {
            self.add(note);
        }
    }

    /// Says nothing of a `count` of 0.
    pub fn count(&mut self, count: usize, noun: &str, rest: impl Display) {
        let plural = if count == 1 { "" } else { "s" };
        self.add_if(count > 0, format_args!("{count} {noun}{plural} {rest}"));
    }

    /// Adds the library's, each with the option that answers it.
    pub fn pass_on<'a>(&mut self, notes: impl IntoIterator<Item = &'a Note>) {
        for note in notes {
            let remedy = match note {
                Note::NoLength { .. } => {
                    "; if the end's day, or integer, counts too, pass --inclusive-end"
                }
                _ => "",
            };
            let text = match note {
                Note::NoTags(_) => note.to_string().replace("distinct", "--distinct"),
                Note::TimedLastDays => note.to_string().replace("inclusive_end", "--inclusive-end"),
                _ => note.to_string(),
            };
            self.add(text + remedy);
        }
    }

    /// Refuses `lines`, if there are any.
    pub fn refuse(&mut self, lines: &Lines, cause: impl Display, remedy: impl Display) {
        if lines.count > 0 {
            self.refuse_at(lines.place(), lines.count, cause, remedy);
        }
    }

    /// Refuses `count` rows, of which the first is at `place`.
    pub fn refuse_at(
        &mut self,
        place: String,
        count: usize,
        cause: impl Display,
        remedy: impl Display,
    ) {
        let (cause, remedy) = (cause.to_string(), remedy.to_string());
        match self.refusals.iter_mut().find(|known| known.cause == cause && known.remedy == remedy)
        {
            Some(known) => known.count += count,
            None => self.refusals.push(Refusal { place, count, cause, remedy }),
        }
    }

    pub fn has_refusals(&self) -> bool {
        !self.refusals.is_empty()
    }

    /// Takes in those on one file, which the notes name if it is not the only one.
    pub fn add_about(&mut self, file: Option<&String>, other: Self) {
        let prefix = file.map(|file| format!("{file}: ")).unwrap_or_default();
        other.notes.iter().for_each(|note| self.add(format_args!("{prefix}{note}")));
        for Refusal { place, count, cause, remedy } in other.refusals {
            self.refuse_at(place, count, cause, remedy);
        }
    }

    /// Prints the notes; or fails with all the refusals, and then any `fault` that stopped the reading.
    pub fn conclude(self, fault: Option<&anyhow::Error>) -> Result<()> {
        if self.refusals.is_empty() {
            self.notes.iter().for_each(|note| tell(format_args!("note: {note}")));
            return Ok(());
        }
        let told =
            self.refusals.iter().map(|Refusal { place, count, cause, remedy }| match count {
                0 => format!("{place}: {cause}; {remedy}"),
                1 => format!("{place}: {cause} (1 row); {remedy}"),
                _ => {
                    format!("{place}: {cause} ({count} rows, of which this is the first); {remedy}")
                }
            });
        bail!(Vec::from_iter(told.chain(fault.map(|fault| format!("{fault:#}")))).join(". Also, "))
    }
}

/// `text` as one word of a shell's command.
pub fn typed(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-+_.:/%".contains(c);
    if text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
