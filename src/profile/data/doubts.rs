//! Times that were summed rightly, but may not be what was meant. Nothing here changes a number.

use super::profile::Profile;
use super::table::Lack;
use crate::profile::terms::time::is_day_start;
use crate::profile::{Axis, Fixed, Note};
use std::ops::Range;

impl Profile {
    fn closed_spans(&self) -> impl Iterator<Item = Range<i64>> + Clone + '_ {
        let rows = (0..self.table.len()).filter(|&row| self.table.lack(row) == Lack::Nothing);
        rows.map(|row| self.table.span(row))
    }

    /// If no row has any length; or some have none, and their ends may have been meant to count.
    pub(crate) fn no_length(&self, may_be_inclusive: bool) -> Option<Note> {
        let (count, spans) = (self.table.len(), self.closed_spans());
        if count > 0 && self.fringe.has_only_points {
            return Some(Note::NoLength { count, all: true });
        }
        let is_whole = |span: Range<i64>| match &self.axis {
            Axis::Numbers { places } => span.end % 10i64.pow(*places as u32) == 0,
            Axis::Time(zone) => is_day_start(span.end, zone),
            Axis::Clock => false,
        };
        // One end usually settles it.
        spans.clone().next().filter(|first| may_be_inclusive && is_whole(first.clone()))?;
        let count = spans.clone().filter(Range::is_empty).count();
        (count > 0 && spans.clone().all(is_whole)).then_some(Note::NoLength { count, all: false })
    }

    /// If in some unit all starts would be Unix times from 1990 to 2100.
    pub(crate) fn unix_times(&self) -> Option<Note> {
        let Axis::Numbers { .. } = self.axis else { return None };
        // 0 and -1 stand for none.
        let starts = self
            .closed_spans()
            .filter(|span| ![0, -1].map(Fixed::from).contains(&self.axis.number(span.start)))
            .map(|span| self.axis.number(span.start).float());
        let fits =
            |scale: f64| starts.clone().all(|start| (6.3e8..4.2e9).contains(&(start / scale)));
        starts.clone().next()?;
        let mut units = [("s", 1.0), ("ms", 1e3), ("us", 1e6), ("ns", 1e9)].into_iter();
        units.find(|&(_, scale)| fits(scale)).map(|unit| Note::UnixTimes(unit.0))
    }
}
