//! The level of one group over its window, in the units of its weights.

use crate::profile::axis::Axis;
use crate::profile::intervals::Table;
use crate::profile::notation::{Decimal, Statistic, DAY};
use crate::profile::options::Options;
use anyhow::{bail, Result};
use rangefold::load::{Error, Load};
use std::ops::Range;

pub struct Level {
    /// In units of `10^-places`.
    pub(super) load: Load,
    pub(super) places: i32,
    /// Whether the weights had more places than that.
    pub(super) rounded: bool,
    /// For each of `--above`, 1 where the level is over it.
    pub(super) above: Vec<Load>,
    /// The rows' starts and ends in order, if they are to be counted.
    pub(super) arrivals: Vec<i64>,
    pub(super) departures: Vec<i64>,
}

const EVERYWHERE: Range<i64> = i64::MIN..i64::MAX;

impl Level {
    pub fn new(
        table: &Table,
        rows: Range<usize>,
        window: Range<i64>,
        axis: &Axis,
        options: &Options,
    ) -> Result<Self> {
        let wraps = matches!(axis, Axis::Clock);
        let (load, places, rounded) = match fitting_load(table, rows.clone(), &window, wraps) {
            Err(Error::Overflow { at }) => {
                bail!(
                    "the level overflows at {}: it must fit in a signed 64-bit integer",
                    axis.show(at)
                )
            }
            outcome => outcome?,
        };
        let in_order = |counted: Statistic, time: &dyn Fn(usize) -> Option<i64>| {
            let is_asked = options.stats.iter().any(|stat| stat.value == counted);
            let times = rows.clone().take_while(|_| is_asked).filter_map(time);
            // An open end lies outside every window, and must stay there on a clock.
            let wrapped =
                |time| if wraps && (0..=2 * DAY).contains(&time) { time % DAY } else { time };
            let mut times: Vec<i64> = times.map(wrapped).collect();
            times.sort_unstable();
            times
        };
        let arrivals = in_order(Statistic::Arrivals, &|row| Some(table.span(row).start));
        let departures = in_order(Statistic::Departures, &|row| table.departure(row));
        let mut level = Self { load, places, rounded, above: Vec::new(), arrivals, departures };
        for threshold in &options.above {
            let over = level.episodes(threshold.value).map(|span| (span, 1));
            level.above.push(Load::new(window.clone(), over)?);
        }
        Ok(level)
    }

    pub fn steps(&self) -> impl Iterator<Item = (Range<i64>, Decimal)> + '_ {
        self.load.steps(EVERYWHERE).map(|step| (step.range, self.decimal(step.value)))
    }

    /// The maximal stretches over `threshold`.
    pub fn episodes(&self, threshold: Decimal) -> Box<dyn Iterator<Item = Range<i64>> + '_> {
        let limit = threshold.floor(self.places).unwrap_or(threshold.digits.signum() * i128::MAX);
        match i64::try_from(limit.min(i64::MAX.into())) {
            Ok(limit) => Box::new(self.load.episodes(EVERYWHERE, limit)),
            // Every level is over it.
            Err(_) => Box::new(
                self.steps().map(|(span, _)| span).reduce(|a, b| a.start..b.end).into_iter(),
            ),
        }
    }

    pub(super) fn decimal(&self, level: i64) -> Decimal {
        Decimal { digits: level.into(), places: self.places }
    }
}

/// The load with as many of the weights' places as it can hold, that number, and whether it is short.
fn fitting_load(
    table: &Table,
    rows: Range<usize>,
    window: &Range<i64>,
    wraps: bool,
) -> Result<(Load, i32, bool), Error> {
    let spans = rows.flat_map(|row| {
        let Range { start, end } = table.span(row);
        // On a clock, what passes 24:00 goes on from 00:00.
        let morning = (wraps && DAY < end && end < i64::MAX).then(|| (0..end - DAY, row));
        [(start..end, row)].into_iter().chain(morning)
    });
    let spans = spans.filter(|(span, _)| span.start.max(window.start) < span.end.min(window.end));
    if !table.tags.is_empty() {
        let tagged = spans.map(|(span, row)| (table.tags[row], span)).collect();
        return Ok((Load::new(window.clone(), merged(tagged).map(|span| (span, 1)))?, 0, false));
    }
    let Some(weights) = table.weights() else {
        return Ok((Load::new(window.clone(), spans.map(|(span, _)| (span, 1)))?, 0, false));
    };
    let [wanted, mut places] = weights.common_places(spans.clone().map(|(_, row)| row));
    loop {
        let intervals = spans
            .clone()
            .map(|(span, row)| (span, weights.get(row).units(places).unwrap_or_default()));
        match Load::new(window.clone(), intervals) {
            Err(_) if places > 0 => places -= 1,
            outcome => return Ok((outcome?, places, places < wanted)),
        }
    }
}

/// Makes one of the spans that have the same tag and overlap.
fn merged(mut tagged: Vec<(usize, Range<i64>)>) -> impl Iterator<Item = Range<i64>> {
    tagged.sort_unstable_by_key(|(tag, span)| (*tag, span.start));
    tagged.dedup_by(|(tag, span), (kept_tag, kept)| {
        let overlaps = tag == kept_tag && span.start <= kept.end;
        if overlaps {
            kept.end = kept.end.max(span.end);
        }
        overlaps
    });
    tagged.into_iter().map(|(_, span)| span)
}
