//! The rows of all the files, with their names and tags as numbers.

use super::rows::Interval;
use crate::profile::notation::{is_null, likeness};
use crate::profile::notes::Notes;
use crate::profile::records::SEPARATOR;
use rangefold::profile::front::{self, quoted, By, Grouping};
use rangefold::profile::{Intervals, Key};
use std::borrow::Cow;
use std::collections::HashMap;

#[derive(Default)]
pub struct Columns {
    intervals: Intervals,
    /// The number of each row's name and tag, if rows have those. Two files may number one text apart.
    groups: Vec<usize>,
    tags: Vec<usize>,
}

impl Columns {
    #[inline]
    pub fn push(&mut self, (span, weight): Interval, group: Option<usize>, tag: Option<usize>) {
        self.intervals.push(span, weight);
        self.groups.extend(group);
        self.tags.extend(tag);
    }

    /// Gives tags of one text the same number.
    pub fn merge_tags(&mut self, texts: &[String], nulls: &[String], notes: &mut Notes) {
        note_lookalikes(texts.iter(), |text| text.into(), "values of --distinct", notes);
        let mut first = HashMap::new();
        let numbers: Vec<_> = (texts.iter().zip(0..))
            .map(|(text, number)| {
                (!is_null(text, nulls)).then(|| *first.entry(text).or_insert(number))
            })
            .collect();
        let missing;
        (self.tags, missing) =
            front::tags(std::mem::take(&mut self.tags).into_iter().map(|tag| numbers[tag]));
        notes.pass_on(&missing);
    }

    /// Each of `names` has `width` parts.
    pub fn finish(self, names: Vec<String>, width: usize, notes: &mut Notes) -> Intervals {
        let Self { mut intervals, groups, tags } = self;
        if !tags.is_empty() {
            intervals = intervals.distinct(tags);
        }
        if width == 0 {
            return intervals;
        }
        let grouping = grouping(names, width, groups);
        note_lookalikes(grouping.keys(), joined, "groups", notes);
        intervals.grouped(grouping)
    }
}

/// Each of `rows` is the number of one of `names`. The columns are named as the output has them.
pub fn grouping(names: Vec<String>, width: usize, rows: Vec<usize>) -> Grouping {
    let column = |place| if place == 1 { "group".to_owned() } else { format!("group_{place}") };
    let mut keys = Vec::with_capacity(names.len() * width);
    names.into_iter().for_each(|name| keys.extend(name.splitn(width, SEPARATOR).map(Key::from)));
    Grouping::new(
        (1..=width).map(|place| By::new(column(place), Vec::new())).collect(),
        &keys,
        rows,
    )
}

fn joined(keys: &[Key]) -> Cow<'_, str> {
    match keys {
        [Key::Text(name)] => Cow::Borrowed(name),
        _ => Vec::from_iter(keys.iter().map(Key::to_string)).join(&SEPARATOR.to_string()).into(),
    }
}

/// Two names may have been meant as one.
fn note_lookalikes<'a, T: PartialEq + ?Sized + 'a>(
    names: impl ExactSizeIterator<Item = &'a T>,
    text: impl Fn(&'a T) -> Cow<'a, str>,
    kind: &str,
    notes: &mut Notes,
) {
    let mut seen = HashMap::with_capacity(names.len());
    for name in names {
        let other = seen.insert(likeness(&text(name)).into_boxed_str(), name);
        if let Some(other) = other.filter(|&other| other != name) {
            let [first, second] = [other, name].map(|name| quoted(&text(name)));
            return notes
                .add(format_args!("{first} and {second} look alike, but are different {kind}"));
        }
    }
}
