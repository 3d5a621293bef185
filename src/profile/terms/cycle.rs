//! A day or a week, as the clock counts it from midnight on Monday.

use super::step::Step;
use super::time::{DAY, HOUR, MINUTE, SECOND, WEEK, WEEKDAYS};

/// A stretch of the clock that comes round again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    /// From midnight.
    Day,
    /// From midnight on Monday.
    Week,
}

impl Cycle {
    pub(crate) fn len(self) -> i64 {
        match self {
            Self::Day => DAY,
            Self::Week => WEEK,
        }
    }

    /// Returns how many slots of `step` it has, or `None` unless that divides a day.
    pub fn slots(self, step: Step) -> Option<usize> {
        let (is_time, len) = (matches!(step, Step::Clock(_) | Step::Days(_)), step.usual_len());
        (is_time && len > 0 && DAY % len == 0).then(|| (self.len() / len) as usize)
    }

    /// Returns `offset`, in microseconds from its start, as `08:00` or `Mon 08:00`, with seconds if
    /// it has any. Only the cycle's own end is `24:00`.
    pub fn show(self, offset: i64) -> String {
        let day = offset.clamp(0, self.len() - 1) / DAY;
        let clock = offset - day * DAY;
        let mut text = format!("{:02}:{:02}", clock / HOUR, clock % HOUR / MINUTE);
        if clock % MINUTE != 0 {
            let seconds = format!(":{:02}.{:06}", clock % MINUTE / SECOND, clock % SECOND);
            text += if clock % SECOND == 0 { &seconds[..3] } else { seconds.trim_end_matches('0') };
        }
        match self {
            Self::Day => text,
            Self::Week => format!("{} {text}", WEEKDAYS[day as usize]),
        }
    }
}
