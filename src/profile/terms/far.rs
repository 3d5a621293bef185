//! Times that are real ones to the calendar, but that programs write for "no start" or "no end".

use super::axis::Axis;
use super::fixed::Fixed;
use super::time::DAY;
use std::fmt;

pub(crate) const TEN_YEARS: i64 = 3653 * DAY;

/// The days from which Unix, old Macs, SQL Server, spreadsheets and Windows count, and the least that
/// SQL Server and MySQL hold.
const ZERO_DAYS: [i64; 7] = [0, -24_107, -25_567, -25_569, -79_257, -134_774, -354_285];

/// The one of those that `time` is on, in some zone.
#[inline]
pub(crate) fn zero_day(time: i64) -> Option<i64> {
    (time < DAY).then(|| ZERO_DAYS.into_iter().find(|day| time.abs_diff(day * DAY) < DAY as u64))?
}

/// Such as 99, 9999 or 999.9.
pub(crate) fn is_all_nines(Fixed { mut digits, mut places }: Fixed) -> bool {
    while places > 0 && digits % 10 == 0 {
        (digits, places) = (digits / 10, places - 1);
    }
    u64::try_from(digits).is_ok_and(|digits| {
        digits >= 99
            && digits % 10 == 9
            && 10u128.pow(digits.ilog10() + 1) == u128::from(digits) + 1
    })
}

/// Some starts, or ends, that lie so far from the other times that they may stand for none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Far {
    /// Otherwise they are starts.
    pub are_ends: bool,
    count: usize,
    first: String,
    /// The ends lie at or after it, and the starts before.
    bound: Fixed,
}

impl Far {
    pub(crate) fn new(
        are_ends: bool,
        count: usize,
        first: Fixed,
        bound: Fixed,
        axis: &Axis,
    ) -> Self {
        let first = if let Axis::Numbers { .. } = axis {
            first.to_string()
        } else {
            axis.show(first.digits as i64)
        };
        Self { are_ends, count, first, bound }
    }

    /// Tells whether a row's start, and its end, could turn out to be such. Few could.
    #[inline(always)]
    pub fn suspects(start: Option<Fixed>, end: Option<Fixed>, axis: &Axis) -> [bool; 2] {
        let is_nines =
            |end: Fixed| is_all_nines(end) || is_all_nines(Fixed { digits: end.digits - 1, ..end });
        match axis {
            Axis::Time(_) => [
                start.is_some_and(|start| zero_day(start.digits as i64).is_some()),
                end.is_some_and(|end| {
                    start.is_none_or(|start| end.digits - start.digits > TEN_YEARS.into())
                }),
            ],
            _ => [false, end.is_some_and(is_nines)],
        }
    }

    /// Tells whether a [suspect](Self::suspects) at `position` is one of them.
    pub fn holds(&self, position: Fixed) -> bool {
        (position >= self.bound) == self.are_ends
    }
}

impl fmt::Display for Far {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { count, first, .. }, one) = (self, self.count == 1);
        match self.are_ends {
            true => write!(f, "{count} {} at {first}, so far past every other time that this makes nearly all of the window", if one { "row ends" } else { "rows end" }),
            false => write!(f, "{count} {} at {first}, a day that programs count from, over ten years before every other time", if one { "row starts" } else { "rows start" }),
        }
    }
}
