//! What was done to the rows that the user should know of.

const BAD_ROWS_SHOWN: usize = 5;

#[derive(Default)]
pub struct Notes {
    pub open: u64,
    pub repeated: u64,
    pub skipped: u64,
    pub rounded: bool,
    pub lookalikes: Option<[String; 2]>,
    bad: u64,
    first_bad: Vec<String>,
}

impl Notes {
    pub fn bad_row(&mut self, describe: impl FnOnce() -> String) {
        self.bad += 1;
        if self.first_bad.len() < BAD_ROWS_SHOWN {
            self.first_bad.push(describe());
        }
    }

    pub fn lines(self) -> Vec<String> {
        let counted = |count: u64, noun: &str, rest: &str| {
            (count > 0)
                .then(|| format!("{count} {noun}{}{rest}", if count == 1 { "" } else { "s" }))
        };
        let summaries = [
            counted(self.open, "row", " with no end: still open, so counted to the end of the window"),
            counted(self.repeated, "local time", " that a clock change repeats: the first occurrence was taken, unless that put an end before its start"),
            counted(self.skipped, "local time", " that a clock change skips: moved forward"),
            self.rounded.then(|| "weights with more decimal places than the level can hold were rounded".to_owned()),
            self.lookalikes.map(|[a, b]| format!("{a:?} and {b:?} look alike, but are different groups")),
            counted(self.bad, "bad row", " skipped"),
        ];
        summaries
            .into_iter()
            .flatten()
            .chain(self.first_bad.iter().map(|row| format!("skipped {row}")))
            .collect()
    }
}
