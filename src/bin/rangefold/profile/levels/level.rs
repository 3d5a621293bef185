//! The level of one group over a window, and what can be said of any part of it.

use crate::profile::axis::Axis;
use crate::profile::intervals::Table;
use crate::profile::notation::{Decimal, Fixed};
use anyhow::{anyhow, Result};
use rangefold::{int, Run, SparseTree};
use std::ops::Range;

pub struct Level {
    window: Range<i64>,
    /// In units of `10^-places`, from the window's start.
    tree: SparseTree<int::Moments>,
    places: i32,
    /// Whether the weights had more places than that.
    pub rounded: bool,
    /// 1 where the level is over the threshold.
    above: Option<SparseTree<int::Sum>>,
}

pub struct Statistics {
    pub min: Decimal,
    pub max: Decimal,
    pub max_at: i64,
    pub mean: f64,
    pub stddev: f64,
    pub above: Option<f64>,
}

/// Each step's end and level. They come in pieces, which are freed as the tree takes their place.
type Steps = Vec<Vec<(u64, i64)>>;
const PIECE: usize = 1 << 16;

impl Level {
    pub fn new(
        table: &Table,
        rows: Range<usize>,
        window: Range<i64>,
        threshold: Option<Decimal>,
        axis: &Axis,
    ) -> Result<Self> {
        let times = [&table.starts[rows.clone()], &table.ends[rows.clone()]];
        let weights = rows.take(table.weights.len()).map(|row| table.weights.get(row));
        let wanted = weights.clone().map(|weight| i32::from(weight.places)).max().unwrap_or(0);
        let mut places = wanted;
        let steps = if table.weights.len() == 0 {
            sweep(&sorted(times, std::iter::repeat(())), &window, |()| Some(1))
        } else {
            let edges = sorted(times, weights);
            loop {
                match sweep(&edges, &window, |weight: Fixed| weight.decimal().round(places)) {
                    Err(_) if places > 0 => places -= 1,
                    outcome => break outcome,
                }
            }
        };
        let steps = steps.map_err(|at| {
            anyhow!(
                "the level overflows at {}: it must fit in a signed 64-bit integer",
                axis.show(at)
            )
        })?;

        let mut start = 0;
        let runs = steps
            .into_iter()
            .flatten()
            .map(|(end, value)| Run { range: std::mem::replace(&mut start, end)..end, value });
        let tree = SparseTree::from_runs(int::Moments, runs)?;
        let above = threshold.map(|threshold| {
            let limit = threshold.floor(places).unwrap_or(threshold.digits.signum() * i128::MAX);
            let over = |Run { range, value }: Run<u64, i64>| Run {
                range,
                value: i64::from(i128::from(value) > limit),
            };
            SparseTree::from_runs(int::Sum, tree.runs(..).map(over))
        });
        Ok(Self { window, places, rounded: places < wanted, above: above.transpose()?, tree })
    }

    /// `None` if `span`, which is inside the window, is empty.
    pub fn statistics(&self, span: Range<i64>) -> Option<Statistics> {
        if span.is_empty() {
            return None;
        }
        let range = span.start.abs_diff(self.window.start)..span.end.abs_diff(self.window.start);
        let summary = self.tree.fold(range.clone());
        let unit = 10f64.powi(self.places);
        Some(Statistics {
            min: self.decimal(summary.min()?),
            max: self.decimal(summary.max()?),
            max_at: self
                .position(self.tree.search(range.clone(), |seen| seen.max() == summary.max())?),
            mean: summary.mean()? / unit,
            stddev: summary.variance()?.sqrt() / unit,
            above: self
                .above
                .as_ref()
                .map(|over| over.fold(range).sum() as f64 / summary.count() as f64),
        })
    }

    pub fn steps(&self) -> impl Iterator<Item = (Range<i64>, Decimal)> + '_ {
        self.tree.runs(..).map(|run| {
            (self.position(run.range.start)..self.position(run.range.end), self.decimal(run.value))
        })
    }

    pub fn step_count(&self) -> usize {
        self.tree.stored_runs()
    }

    fn position(&self, offset: u64) -> i64 {
        self.window.start.wrapping_add_unsigned(offset)
    }

    fn decimal(&self, level: i64) -> Decimal {
        Decimal { digits: level.into(), places: self.places }
    }
}

/// The starts and the ends, each in order and with its weight.
fn sorted<W: Send>(
    times: [&[i64]; 2],
    weights: impl Iterator<Item = W> + Clone,
) -> [Vec<(i64, W)>; 2] {
    let mut edges =
        times.map(|times| times.iter().copied().zip(weights.clone()).collect::<Vec<_>>());
    let sort = |edges: &mut Vec<(i64, W)>| edges.sort_unstable_by_key(|edge| edge.0);
    match &mut edges {
        [starts, ends] if starts.len() > PIECE => std::thread::scope(|scope| {
            scope.spawn(|| sort(starts));
            sort(ends);
        }),
        few => few.iter_mut().for_each(sort),
    }
    edges
}

/// The steps inside `window`, or where the level leaves `i64`. All that happens at one instant
/// happens at once, so an end and a start that meet never show as a peak.
fn sweep<W: Copy>(
    [starts, ends]: &[Vec<(i64, W)>; 2],
    window: &Range<i64>,
    amount: impl Fn(W) -> Option<i128>,
) -> Result<Steps, i64> {
    let (mut steps, mut piece) = (Vec::new(), Vec::new());
    let (mut started, mut ended, mut level, mut now) = (0, 0, 0i128, window.start);
    while now < window.end {
        let time =
            |edges: &[(i64, W)], index: usize| edges.get(index).map_or(i64::MAX, |edge| edge.0);
        let (start, end) = (time(starts, started), time(ends, ended));
        let next = start.min(end).min(window.end);
        if next > now {
            piece.push((next.abs_diff(window.start), i64::try_from(level).map_err(|_| now)?));
            if piece.len() == PIECE {
                steps.push(std::mem::replace(&mut piece, Vec::with_capacity(PIECE)));
            }
            now = next;
        }
        if now < window.end {
            let rises = start <= end;
            let edge = if rises { &starts[started] } else { &ends[ended] };
            let change = amount(edge.1).map(|amount| if rises { amount } else { -amount });
            level = change.and_then(|change| level.checked_add(change)).ok_or(now)?;
            (started, ended) = (started + usize::from(rises), ended + usize::from(!rises));
        }
    }
    steps.push(piece);
    Ok(steps)
}
