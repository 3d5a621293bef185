//! The level of one group, in the units of its weights.

use super::numbers::common_places;
use super::table::Table;
use crate::load::{Error, Load};
use crate::profile::terms::time::DAY;
use crate::profile::terms::WEIGHT_PLACES;
use crate::profile::{Axis, Fixed};
use std::ops::Range;

pub(crate) struct Level {
    /// In units of `10^-places`.
    pub(crate) load: Load,
    pub(crate) places: i32,
    /// Whether the weights had more places than that.
    pub(super) rounded: bool,
}

impl Level {
    /// It keeps as many of the weights' places as it can hold.
    pub(super) fn new(
        table: &Table,
        rows: Range<usize>,
        window: Range<i64>,
        axis: &Axis,
    ) -> Result<Self, Error> {
        let whole = |load| Self { load, places: 0, rounded: false };
        let wraps = matches!(axis, Axis::Clock);
        if !wraps && !table.is_weighted() && table.tags.is_empty() {
            // Told how many there are, the load takes its memory at once.
            return Load::new(window, rows.map(|row| (table.span(row), 1))).map(whole);
        }
        let spans = rows.flat_map(|row| {
            let Range { start, end } = table.span(row);
            // On a clock, what passes 24:00 goes on from 00:00.
            let morning = (wraps && DAY < end && end < i64::MAX).then(|| (0..end - DAY, row));
            [(start..end, row)].into_iter().chain(morning)
        });
        let spans =
            spans.filter(|(span, _)| span.start.max(window.start) < span.end.min(window.end));
        if !table.tags.is_empty() {
            let tagged = spans.map(|(span, row)| (table.tags[row], span)).collect();
            return Load::new(window.clone(), merged(tagged).map(|span| (span, 1))).map(whole);
        }

        let decimals = spans.clone().take_while(|_| !table.weights.are_whole());
        let (mut places, mut rounded) =
            common_places(decimals.map(|(_, row)| table.weight(row)), WEIGHT_PLACES);
        loop {
            let units = |row| table.weight(row).units(places).unwrap_or_default();
            match Load::new(window.clone(), spans.clone().map(|(span, row)| (span, units(row)))) {
                Err(_) if places > 0 => (places, rounded) = (places - 1, true),
                outcome => return Ok(Self { load: outcome?, places, rounded }),
            }
        }
    }

    /// The maximal stretches of `span` over `threshold`.
    pub(crate) fn episodes(
        &self,
        span: Range<i64>,
        threshold: Fixed,
    ) -> Box<dyn Iterator<Item = Range<i64>> + '_> {
        let limit = threshold.floor(self.places).unwrap_or(threshold.digits.signum() * i128::MAX);
        match i64::try_from(limit.min(i64::MAX.into())) {
            Ok(limit) => Box::new(self.load.episodes(span, limit)),
            // Every level is over it.
            Err(_) => Box::new([span].into_iter().filter(|span| !span.is_empty())),
        }
    }

    pub(crate) fn decimal(&self, level: i64) -> Fixed {
        Fixed { digits: level.into(), places: self.places }
    }
}

/// Makes one of the spans that have the same tag and overlap.
fn merged(mut tagged: Vec<(usize, Range<i64>)>) -> impl Iterator<Item = Range<i64>> {
    tagged.sort_unstable_by_key(|(tag, span)| (*tag, span.start));
    tagged.dedup_by(|(tag, span), (kept_tag, kept)| tag == kept_tag && absorb(kept, span));
    tagged.into_iter().map(|(_, span)| span)
}

/// Widens `kept` to hold `later`, which starts no earlier, if the two meet.
pub(crate) fn absorb(kept: &mut Range<i64>, later: &Range<i64>) -> bool {
    let meets = later.start <= kept.end;
    if meets {
        kept.end = kept.end.max(later.end);
    }
    meets
}
