//! Makes windows and buckets, and counts the rows of output that they come to.

use super::buckets::Buckets;
use crate::profile::axis::{Axis, LAST_SHOWN};
use anyhow::{ensure, Context, Result};
use std::ops::Range;
use std::rc::Rc;

pub const MAX_ROWS: usize = 10_000_000;
pub const TOO_MANY: &str = "the output would pass the limit of 10^7 rows; ask for a longer step, a shorter window or fewer groups";

const MAX_FOLDED: usize = 1_000_000_000;
const TOO_MANY_FOLDED: &str = "--cycle folds at most 10^7 buckets of a group, and 10^9 in all; ask for a longer step, a shorter window or fewer groups";

/// The ends of a window, and the edges of the buckets between them.
#[derive(Clone)]
pub struct Edges(Rc<[i64]>);

impl Edges {
    pub fn window(&self) -> Range<i64> {
        self.0[0]..self.0[self.0.len() - 1]
    }

    pub fn buckets(&self) -> impl DoubleEndedIterator<Item = Range<i64>> + '_ {
        self.0.windows(2).map(|pair| pair[0]..pair[1])
    }
}

pub struct Planner<'a> {
    axis: &'a Axis,
    /// `--from` and `--to`.
    given: [Option<i64>; 2],
    buckets: Option<Buckets>,
    /// The rows of a cycle, into which the buckets are folded.
    slots: Option<usize>,
    rows_left: usize,
    /// Whether some window has a first, or a last, bucket that the data barely covers.
    pub is_thin: [bool; 2],
}

impl<'a> Planner<'a> {
    pub fn new(
        axis: &'a Axis,
        given: [Option<i64>; 2],
        buckets: Option<Buckets>,
        slots: Option<usize>,
    ) -> Self {
        Self { axis, given, buckets, slots, rows_left: MAX_ROWS, is_thin: [false; 2] }
    }

    /// The window over `extent`, for so many groups.
    pub fn plan(&mut self, extent: Range<i64>, groups: usize) -> Result<Edges> {
        let wide =
            self.buckets.as_ref().map_or(extent.clone(), |buckets| buckets.widen(extent.clone()));
        let start = self.given[0].unwrap_or(wide.start);
        let window = start..self.given[1].unwrap_or(wide.end).max(start);
        ensure!(
            self.axis.is_numbers() || window.end <= LAST_SHOWN,
            "the window must end by 9999-12-29; pass an earlier --to, or if the last end stands for none, pass that cell to --null"
        );
        let (most, too_many) = match self.slots {
            Some(_) => ((MAX_FOLDED / groups).min(MAX_ROWS), TOO_MANY_FOLDED),
            None => (self.rows_left / groups, TOO_MANY),
        };
        let edges = Edges(match &self.buckets {
            Some(buckets) => {
                let count = window.end.abs_diff(window.start) / buckets.step.usual_len() as u64;
                ensure!(count <= most as u64 * 11 / 10 + 1, too_many);
                buckets.edges(window).take(most + 2).collect()
            }
            None => Rc::new([window.start, window.end]),
        });
        ensure!(edges.0.len() - 1 <= most, too_many);
        let rows = self.slots.unwrap_or(edges.0.len() - 1).saturating_mul(groups);
        self.rows_left = self.rows_left.checked_sub(rows).context(TOO_MANY)?;
        if self.buckets.is_some() {
            self.weigh_ends(&edges, extent);
        }
        Ok(edges)
    }

    fn weigh_ends(&mut self, edges: &Edges, extent: Range<i64>) {
        let is_thin = |bucket: &Range<i64>| {
            let covered =
                i128::from(extent.end.min(bucket.end)) - i128::from(extent.start.max(bucket.start));
            10 * covered < bucket.end.abs_diff(bucket.start).into()
        };
        let (first, last) =
            (edges.buckets().next().filter(is_thin), edges.buckets().next_back().filter(is_thin));
        self.is_thin[0] |=
            self.given[0].is_none() && first.is_some_and(|first| first.start < extent.start);
        self.is_thin[1] |=
            self.given[1].is_none() && last.is_some_and(|last| extent.end < last.end);
    }
}
