//! Where buckets begin: at multiples of a step, on the zone's own clock and calendar.

use crate::profile::terms::time::{day_start, instant, DAY, SECOND};
use crate::profile::{Axis, Error, Step};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::Span;
use std::ops::Range;

/// Iterates over the edges of the buckets of `step` that lie in `span`, or at its end.
///
/// # Errors
///
/// If `step` is not positive, or does not suit `axis`.
pub fn bucket_edges(
    axis: &Axis,
    step: Step,
    span: Range<i64>,
) -> Result<impl Iterator<Item = i64>, Error> {
    let buckets = Buckets::new(step, axis)?;
    let first = buckets.start_of(span.start);
    let edges = std::iter::successors(Some(first), move |&edge| buckets.after(edge));
    Ok(edges.skip_while(move |&edge| edge < span.start).take_while(move |&edge| edge <= span.end))
}

pub(super) struct Buckets {
    /// A number is in the axis's units.
    pub(super) step: Step,
    zone: TimeZone,
    /// The ends of the axis.
    limits: Range<i64>,
}

impl Buckets {
    pub(super) fn new(step: Step, axis: &Axis) -> Result<Self, Error> {
        let (step, zone, limits) = match (step.checked()?, axis) {
            (Step::Number(len), &Axis::Numbers { places }) => {
                let len = len.units(places).unwrap_or(i64::MAX).max(1);
                (Step::Number(len.into()), TimeZone::UTC, i64::MIN..i64::MAX)
            }
            (Step::Number(_), _) => return Err(Error::NeedsUnit),
            (_, Axis::Numbers { .. }) => return Err(Error::NeedsNumber),
            (_, Axis::Time(zone)) => {
                (step, zone.clone(), i64::MIN..instant(i64::MAX).as_microsecond())
            }
            (_, Axis::Clock) => (step, TimeZone::UTC, 0..DAY),
        };
        Ok(Self { step, zone, limits })
    }

    /// Unless the axis has plain numbers.
    pub(super) fn days(axis: &Axis) -> Option<Self> {
        Self::new(Step::Days(1), axis).ok()
    }

    /// The smallest run of whole buckets that holds `span`, as far as the axis goes.
    pub(super) fn widen(&self, span: Range<i64>) -> Range<i64> {
        let last = if span.is_empty() { span.start } else { span.end - 1 };
        let Range { start, end } = self.limits;
        self.start_of(span.start).max(start)..self.after(last).map_or(end, |edge| edge.min(end))
    }

    /// The ends of `window`, and every edge of a bucket between them.
    pub(super) fn edges(&self, window: Range<i64>) -> impl Iterator<Item = i64> + '_ {
        std::iter::successors(Some(window.start), move |&edge| {
            (edge < window.end)
                .then(|| self.after(edge).map_or(window.end, |next| next.min(window.end)))
        })
    }

    /// The last edge at or before `position`.
    fn start_of(&self, position: i64) -> i64 {
        if let Step::Number(_) = self.step {
            return position.saturating_sub(position.rem_euclid(self.step.usual_len()));
        }
        let earlier = (0..20).map(|doublings| {
            position.saturating_sub(self.step.usual_len().saturating_mul(1 << doublings))
        });
        let first = earlier.filter_map(|before| self.after(before)).find(|&edge| edge <= position);
        let edges = std::iter::successors(first, |&edge| self.after(edge));
        edges.take_while(|&edge| edge <= position).last().unwrap_or(position)
    }

    /// The first edge after `position`, if the axis goes that far.
    fn after(&self, position: i64) -> Option<i64> {
        let next_multiple = |x: i64, len: i64| (x.div_euclid(len) + 1).checked_mul(len);
        let date = || self.zone.to_datetime(instant(position)).date();
        match self.step {
            Step::Number(_) => {
                let len = self.step.usual_len();
                position.checked_add(len - position.rem_euclid(len))
            }
            Step::Clock(len) => self.next_tick(position, len),
            Step::Days(days) => {
                // Weeks are counted from the first Monday of 1970.
                let origin = jiff::civil::date(1970, 1, if days % 7 == 0 { 5 } else { 1 });
                let first = next_multiple(date().duration_since(origin).as_hours() / 24, days)?;
                self.first_day_after(position, |more| {
                    origin.checked_add(Span::new().try_days(first + more * days).ok()?).ok()
                })
            }
            Step::Months(months) => {
                let first = next_multiple(
                    i64::from(date().year()) * 12 + i64::from(date().month()) - 1,
                    months,
                )?;
                self.first_day_after(position, |more| {
                    let month = first + more * months;
                    Date::new(
                        month.div_euclid(12).try_into().ok()?,
                        month.rem_euclid(12) as i8 + 1,
                        1,
                    )
                    .ok()
                })
            }
        }
    }

    /// The start of `day(0)`; or of `day(1)`, where clocks went back across that midnight.
    fn first_day_after(&self, position: i64, day: impl Fn(i64) -> Option<Date>) -> Option<i64> {
        let start = |more| day_start(day(more)?, &self.zone);
        (0..2).filter_map(start).find(|&start| start > position)
    }

    /// When the local clock next shows a multiple of `len`, or jumps forward over one.
    fn next_tick(&self, mut position: i64, len: i64) -> Option<i64> {
        let clock = |position: i64| {
            position
                .checked_add(i64::from(self.zone.to_offset(instant(position)).seconds()) * SECOND)
        };
        loop {
            let now = clock(position)?;
            let wait = len - now.rem_euclid(len);
            let change = self
                .zone
                .following(instant(position))
                .next()
                .map(|change| change.timestamp().as_microsecond());
            match change.filter(|&change| change <= position.saturating_add(wait)) {
                None => {
                    return position
                        .checked_add(wait)
                        .filter(|&tick| instant(tick).as_microsecond() == tick)
                }
                Some(change) if clock(change)? >= now + wait || clock(change)? % len == 0 => {
                    return Some(change)
                }
                Some(change) => position = change,
            }
        }
    }
}
