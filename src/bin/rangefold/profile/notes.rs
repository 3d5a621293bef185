//! What was done to the rows that the user should know of.

use crate::streams::tell;
use rangefold::profile::Note;
use std::fmt::Display;

#[derive(Default)]
pub struct Notes(Vec<String>);

impl Notes {
    pub fn add(&mut self, note: impl Display) {
        self.0.push(note.to_string());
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
                Note::UnseenBefore(_) => ", unless you pass an earlier --from",
                Note::UnseenAfter(_) => ", unless you pass a later --to",
                Note::ThinFirstBucket => "; to cut it short, pass --from",
                Note::ThinLastBucket => "; to cut it short, pass --to",
                Note::NoLength { .. } => "; if the end's day, or integer, counts too, pass --inclusive-end",
                Note::ZeroDay(_) => ": if that means no start, pass the cell to --null",
                Note::FarEnd(_) => "; if it stands for no end, pass the cell to --null",
                Note::UnixTimes(unit) => &format!(", and the durations were added to them as they are; to read them as times, pass --epoch {unit}"),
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

    /// Takes in the notes on one file, which is named if it is not the only one.
    pub fn add_about(&mut self, file: Option<&String>, notes: Self) {
        let prefix = file.map(|file| format!("{file}: ")).unwrap_or_default();
        notes.0.iter().for_each(|note| self.add(format_args!("{prefix}{note}")));
    }

    pub fn print(self) {
        self.0.iter().for_each(|note| tell(format_args!("note: {note}")));
    }
}
