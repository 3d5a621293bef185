//! The rows of all the files, with their names and tags as numbers.

use super::rows::Interval;
use crate::profile::notation::is_null;
use rangefold::profile::Intervals;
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
    pub fn push(&mut self, interval: Interval, group: Option<usize>, tag: Option<usize>) {
        self.intervals.push(interval.span, interval.weight);
        self.groups.extend(group);
        self.tags.extend(tag);
    }

    /// Gives tags of one text the same number, and each missing one its own. Returns how many those are.
    pub fn merge_tags(&mut self, texts: &[String], nulls: &[String]) -> usize {
        let (mut first, mut missing) = (HashMap::new(), 0);
        let numbers: Vec<_> = texts
            .iter()
            .enumerate()
            .map(|(number, text)| *first.entry(text).or_insert(number))
            .collect();
        for tag in &mut self.tags {
            let is_missing = is_null(&texts[*tag], nulls);
            *tag = if is_missing { texts.len() + missing } else { numbers[*tag] };
            missing += usize::from(is_missing);
        }
        missing
    }

    /// The intervals, and the names of their groups in order. Without `names` there is one group.
    pub fn finish(self, names: Option<Vec<String>>) -> (Intervals, Vec<String>) {
        let Self { mut intervals, mut groups, tags } = self;
        if !tags.is_empty() {
            intervals = intervals.distinct(tags);
        }
        let Some(names) = names else { return (intervals, vec![String::new()]) };
        let names = renumber(names, &mut groups);
        (intervals.grouped(names.len(), groups), names)
    }
}

/// Each name that one of `rows` has, once and in order. The rows get their names' new numbers.
fn renumber(mut names: Vec<String>, rows: &mut [usize]) -> Vec<String> {
    let mut group_of = vec![None; names.len()];
    rows.iter().for_each(|&name| group_of[name] = Some(0));
    let mut used: Vec<usize> = (0..names.len()).filter(|&name| group_of[name].is_some()).collect();
    used.sort_unstable_by_key(|&name| &names[name]);

    let mut groups = Vec::with_capacity(used.len());
    for number in used {
        let name = std::mem::take(&mut names[number]);
        if groups.last() != Some(&name) {
            groups.push(name);
        }
        group_of[number] = Some(groups.len() - 1);
    }
    rows.iter_mut().for_each(|row| *row = group_of[*row].unwrap_or_default());
    groups
}
