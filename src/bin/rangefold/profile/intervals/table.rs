//! All the intervals, in columns: first as they were read, and then on one scale and by group.

use super::numbers::Numbers;
use super::rows::{Interval, Span};
use crate::profile::notation::{Fixed, DAY};
use std::ops::Range;

#[derive(Default)]
pub struct Unsorted {
    starts: Numbers,
    ends: Numbers,
    weights: Numbers,
    /// The number of each row's name, if rows have names.
    groups: Vec<usize>,
    /// The rows that lack one end. The other stands in for it.
    no_start: Vec<usize>,
    no_end: Vec<usize>,
}

#[derive(Default)]
pub struct Table {
    /// `i64::MIN` and `i64::MAX` where they are open.
    pub starts: Vec<i64>,
    pub ends: Vec<i64>,
    /// Empty if each is 1.
    pub weights: Numbers,
}

#[derive(Default)]
pub struct Group {
    /// Empty where the rows are not grouped.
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
    /// With `wraps`, what passes 24:00 goes on from 00:00.
    #[inline]
    pub fn push(&mut self, Interval { span, weight }: Interval, group: Option<usize>, wraps: bool) {
        let row = self.starts.len();
        let (start, end) = match span {
            Span::Closed(start, end) if wraps && end.digits > DAY => {
                let morning = Span::Closed(0.into(), (end.digits - DAY).into());
                self.push(Interval { span: morning, weight }, group, false);
                (start, DAY.into())
            }
            Span::Closed(start, end) => (start, end),
            Span::NoEnd(start) => {
                self.no_end.push(row);
                (start, start)
            }
            Span::NoStart(end) => {
                self.no_start.push(row);
                (end, end)
            }
        };
        self.starts.push(start);
        self.ends.push(end);
        weight.into_iter().for_each(|weight| self.weights.push(weight));
        self.groups.extend(group);
    }

    pub fn positions(&self) -> impl Iterator<Item = Fixed> + Clone + '_ {
        self.starts.iter().chain(self.ends.iter())
    }

    /// The groups come in order of name. Without `names` there is one.
    /// With `bucketed`, an open row reaches into the bucket at its one end, even from the edge.
    pub fn sort(
        self,
        names: Option<Vec<String>>,
        places: i32,
        bucketed: bool,
    ) -> (Table, Vec<Group>) {
        let (mut starts, mut ends) = (self.starts.into_units(places), self.ends.into_units(places));
        let (mut groups, group_of) = by_name(names, self.groups);
        let group_of = |row: usize| group_of.get(row).copied().unwrap_or(0);
        let margin = i64::from(bucketed);
        self.no_end.iter().for_each(|&row| ends[row] = ends[row].saturating_add(margin));
        self.no_start.iter().for_each(|&row| starts[row] = starts[row].saturating_sub(margin));
        for row in 0..starts.len() {
            let group = &mut groups[group_of(row)];
            reach(&mut group.extent, starts[row]..ends[row]);
            group.rows.end += 1;
        }
        self.no_end.iter().for_each(|&row| ends[row] = i64::MAX);
        self.no_start.iter().for_each(|&row| starts[row] = i64::MIN);

        let mut table = Table { starts, ends, weights: self.weights };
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
    fn reorder(&mut self, order: &[usize]) {
        for column in [&mut self.starts, &mut self.ends] {
            *column = order.iter().map(|&row| column[row]).collect();
        }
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
