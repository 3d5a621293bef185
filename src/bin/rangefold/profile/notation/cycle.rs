//! A day or a week, as the clock counts it from midnight on Monday.

use super::step::Step;
use super::units::{DAY, HOUR, MINUTE, SECOND};
use clap::ValueEnum;

pub const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Cycle {
    Day,
    Week,
}

impl Cycle {
    pub fn len(self) -> i64 {
        match self {
            Self::Day => DAY,
            Self::Week => 7 * DAY,
        }
    }

    /// The length of a slot, if `step` divides a day.
    pub fn slot_len(step: Step) -> Option<i64> {
        let is_time = matches!(step, Step::Clock(_) | Step::Days(_));
        Some(step.usual_len()).filter(|len| is_time && DAY % len == 0)
    }

    /// `08:00` or `Mon 08:00`, with seconds if it has any. Only the cycle's own end is `24:00`.
    pub fn show(self, offset: i64) -> String {
        let day = offset.min(self.len() - 1) / DAY;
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
