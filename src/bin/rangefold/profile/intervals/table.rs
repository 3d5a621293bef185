//! All the intervals, in columns: first as they were read, and then on one scale and by group.

use super::numbers::Numbers;
use super::rows::{Interval, Span};
use crate::profile::axis::Axis;
use crate::profile::notation::{is_null, Fixed, DAY};
use std::collections::HashMap;
use std::ops::Range;

#[derive(Default)]
pub struct Unsorted {
    starts: Numbers,
    ends: Numbers,
    weights: Numbers,
    /// The number of each row's name and tag, if rows have those.
    groups: Vec<usize>,
    tags: Vec<usize>,
    /// The rows that lack one end. The other stands in for it.
    no_start: Vec<usize>,
    no_end: Vec<usize>,
    no_duration: Vec<usize>,
    /// Those that lack both, in order.
    throughout: Vec<usize>,
}

#[derive(Default)]
pub struct Table {
    /// `i64::MIN` and `i64::MAX` where they are open. On a clock, an end may be on the next day.
    pub starts: Vec<i64>,
    ends: Vec<i64>,
    /// Empty if each is 1.
    weights: Numbers,
    /// Empty without `--distinct`.
    pub tags: Vec<usize>,
    /// Which rows end where they start only for want of a duration. Empty if none does.
    endless: Vec<bool>,
}

#[derive(Default)]
pub struct Group {
    /// Its names with `SEPARATOR` between them. Empty where the rows are not grouped.
    pub name: String,
    /// In the table.
    pub rows: Range<usize>,
    /// From the first time seen to the last.
    pub extent: Option<Range<i64>>,
}

pub fn reach(extent: &mut Option<Range<i64>>, span: Range<i64>) {
    let extent = extent.get_or_insert(span.clone());
    *extent = extent.start.min(span.start)..extent.end.max(span.end);
}

impl Unsorted {
    #[inline]
    pub fn push(
        &mut self,
        Interval { span, weight }: Interval,
        group: Option<usize>,
        tag: Option<usize>,
    ) {
        let row = self.starts.len();
        let (start, end) = match span {
            Span::Closed(start, end) => (start, end),
            Span::NoEnd(start) => {
                self.no_end.push(row);
                (start, start)
            }
            Span::NoDuration(start) => {
                self.no_duration.push(row);
                (start, start)
            }
            Span::NoStart(end) => {
                self.no_start.push(row);
                (end, end)
            }
            Span::Throughout => {
                self.throughout.push(row);
                (0.into(), 0.into())
            }
        };
        self.starts.push(start);
        self.ends.push(end);
        weight.into_iter().for_each(|weight| self.weights.push(weight));
        self.groups.extend(group);
        self.tags.extend(tag);
    }

    pub fn positions(&self) -> impl Iterator<Item = Fixed> + Clone + '_ {
        self.starts.iter().chain(self.ends.iter())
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

    /// The groups come in order of name. Without `names` there is one.
    /// With `bucketed`, an open row reaches into the bucket at its one end, even from the edge.
    pub fn sort(
        self,
        names: Option<Vec<String>>,
        axis: &Axis,
        bucketed: bool,
    ) -> (Table, Vec<Group>) {
        let places = if let Axis::Numbers { places } = axis { *places } else { 0 };
        let (mut starts, mut ends) = (self.starts.into_units(places), self.ends.into_units(places));
        let (mut groups, group_of) = by_name(names, self.groups);
        let group_of = |row: usize| group_of.get(row).copied().unwrap_or(0);
        let margin = i64::from(bucketed);
        self.no_end.iter().for_each(|&row| ends[row] = ends[row].saturating_add(margin));
        self.no_start.iter().for_each(|&row| starts[row] = starts[row].saturating_sub(margin));
        for row in 0..starts.len() {
            let (group, wraps) =
                (&mut groups[group_of(row)], matches!(axis, Axis::Clock) && ends[row] > DAY);
            if self.throughout.binary_search(&row).is_err() {
                reach(&mut group.extent, if wraps { 0..DAY } else { starts[row]..ends[row] });
            }
            group.rows.end += 1;
        }
        self.no_end.iter().chain(&self.throughout).for_each(|&row| ends[row] = i64::MAX);
        self.no_start.iter().chain(&self.throughout).for_each(|&row| starts[row] = i64::MIN);

        let mut endless = vec![false; if self.no_duration.is_empty() { 0 } else { starts.len() }];
        self.no_duration.iter().for_each(|&row| endless[row] = true);
        let mut table = Table { starts, ends, weights: self.weights, tags: self.tags, endless };
        if groups.len() > 1 {
            let (mut order, mut taken) = (vec![0; table.starts.len()], 0);
            for group in &mut groups {
                (group.rows, taken) = (taken..taken, taken + group.rows.end);
            }
            for row in 0..order.len() {
                let rows = &mut groups[group_of(row)].rows;
                order[rows.end] = row;
                rows.end += 1;
            }
            table.reorder(&order);
        }
        (table, groups)
    }
}

impl Table {
    #[inline]
    pub fn span(&self, row: usize) -> Range<i64> {
        self.starts[row]..self.ends[row]
    }

    /// Its end, unless it has no duration.
    pub fn departure(&self, row: usize) -> Option<i64> {
        Some(self.ends[row]).filter(|_| self.endless.get(row) != Some(&true))
    }

    /// The spans of the rows that have both ends.
    pub fn closed(&self) -> impl Iterator<Item = Range<i64>> + Clone + '_ {
        let spans =
            (0..self.starts.len()).filter_map(|row| Some(self.starts[row]..self.departure(row)?));
        spans.filter(|span| i64::MIN < span.start && span.end < i64::MAX)
    }

    pub fn weights(&self) -> Option<&Numbers> {
        Some(&self.weights).filter(|weights| weights.len() > 0)
    }

    /// Rows that are all alike make the same level however their starts and ends are paired. So two
    /// threads can put those in order, and leave nothing for one to sort.
    pub fn presort(&mut self, rows: Range<usize>) {
        if rows.len() > 1 << 16
            && self.weights().is_none()
            && self.tags.is_empty()
            && self.endless.is_empty()
        {
            let (starts, ends) = (&mut self.starts[rows.clone()], &mut self.ends[rows]);
            std::thread::scope(|scope| {
                scope.spawn(|| starts.sort_unstable());
                ends.sort_unstable();
            });
        }
    }

    fn reorder(&mut self, order: &[usize]) {
        fn reorder<T: Copy>(column: &mut Vec<T>, order: &[usize]) {
            *column = order.iter().take(column.len()).map(|&row| column[row]).collect();
        }
        reorder(&mut self.starts, order);
        reorder(&mut self.ends, order);
        reorder(&mut self.tags, order);
        reorder(&mut self.endless, order);
        self.weights =
            order.iter().take(self.weights.len()).map(|&row| self.weights.get(row)).collect();
    }
}

/// A group for each name that some row has, and the group of each row.
fn by_name(names: Option<Vec<String>>, mut rows: Vec<usize>) -> (Vec<Group>, Vec<usize>) {
    let Some(mut names) = names else { return (vec![Group::default()], rows) };
    let mut group_of = vec![None; names.len()];
    rows.iter().for_each(|&name| group_of[name] = Some(0));
    let mut used: Vec<usize> = (0..names.len()).filter(|&name| group_of[name].is_some()).collect();
    used.sort_unstable_by_key(|&name| &names[name]);

    let mut groups = Vec::<Group>::with_capacity(used.len());
    for number in used {
        let name = std::mem::take(&mut names[number]);
        if groups.last().is_none_or(|last| last.name != name) {
            groups.push(Group { name, ..Group::default() });
        }
        group_of[number] = Some(groups.len() - 1);
    }
    rows.iter_mut().for_each(|row| *row = group_of[*row].unwrap_or_default());
    (groups, rows)
}
