//! Reads the parts of a date, time or duration that is in no standard form.

use rangefold::profile::front::time::{DAY, HOUR, MINUTE, SECOND};

/// The text that is still to be read.
pub struct Scanner<'a>(pub &'a str);

impl<'a> Scanner<'a> {
    pub fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.bytes().take_while(wanted).count());
        taken
    }

    pub fn skip(&mut self, separators: &str) {
        self.0 = self.0.trim_start_matches(|c| separators.contains(c));
    }

    pub fn eat(&mut self, words: &[&str]) -> bool {
        let found = words.iter().find(|word| {
            self.0.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        });
        found.map(|word| self.0 = &self.0[word.len()..]).is_some()
    }

    pub fn number(&mut self, digits: std::ops::RangeInclusive<usize>) -> Option<i64> {
        Some(self.take_while(u8::is_ascii_digit))
            .filter(|text| digits.contains(&text.len()))?
            .parse()
            .ok()
    }

    /// The place among the words of `names` of the next word, which may be cut short.
    pub fn name(&mut self, names: &str) -> Option<usize> {
        let mut ahead = Scanner(self.0);
        let word =
            Some(ahead.take_while(u8::is_ascii_alphabetic)).filter(|word| word.len() >= 3)?;
        let place = names.split(' ').position(|name| Scanner(name).eat(&[word]))?;
        *self = ahead;
        Some(place)
    }

    /// `:MM` or `:SS`.
    pub fn sixtieths(&mut self) -> Option<i64> {
        self.eat(&[":"]).then(|| self.number(2..=2))?.filter(|&count| count < 60)
    }

    /// Digits past the microsecond are dropped.
    pub fn fraction(&mut self) -> i64 {
        let digits = if self.eat(&[".", ","]) { self.take_while(u8::is_ascii_digit) } else { "" };
        digits
            .bytes()
            .chain([b'0'; 6])
            .take(6)
            .fold(0, |micros, digit| micros * 10 + i64::from(digit - b'0'))
    }

    /// A leap second counts as the one before it.
    pub fn clock(&mut self) -> Option<i64> {
        let hours = self.number(1..=2)?;
        let minutes = if self.0.starts_with(':') { Some(self.sixtieths()?) } else { None };
        let seconds = match self.0.starts_with(':') {
            true if self.eat(&[":60"]) => 59 * SECOND + self.fraction(),
            true => self.sixtieths()? * SECOND + self.fraction(),
            false => 0,
        };
        self.skip(" \u{a0}\u{202f}");
        let hours = match (self.eat(&["am", "a.m."]), self.eat(&["pm", "p.m."])) {
            (false, false) => minutes.and(Some(hours))?,
            (am, pm) if am != pm && (1..=12).contains(&hours) => hours % 12 + 12 * i64::from(pm),
            _ => return None,
        };
        self.skip(" ");
        Some(hours * HOUR + minutes.unwrap_or(0) * MINUTE + seconds)
            .filter(|&clock| clock < 2 * DAY)
    }

    pub fn offset(&mut self) -> Option<i64> {
        let universal = self.eat(&["z", "utc", "gmt"]);
        let sign = if self.eat(&["+"]) { 1 } else { -i64::from(self.eat(&["-", "\u{2212}"])) };
        let minutes = match (sign, self.take_while(u8::is_ascii_digit)) {
            (0, "") if universal => 0,
            (0, _) => return None,
            (_, hours) if self.0.starts_with(':') => {
                i64::from(hours.parse::<u8>().ok()?) * 60 + self.sixtieths()?
            }
            (_, hours) if hours.len() <= 2 => hours.parse::<i64>().ok()? * 60,
            (_, both) => both
                .parse::<i64>()
                .ok()
                .filter(|hhmm| both.len() == 4 && hhmm % 100 < 60)
                .map(|hhmm| hhmm / 100 * 60 + hhmm % 100)?,
        };
        // A zone's name after the offset adds nothing to it.
        let is_name = |rest: &str| {
            rest.starts_with('(')
                || rest.len() > 2 && rest.bytes().all(|byte| byte.is_ascii_uppercase())
        };
        let ends = self.0.is_empty()
            || sign != 0 && is_name(self.0.trim_start())
            || self.0.starts_with('[');
        (ends && minutes < 24 * 60).then_some(sign * minutes * MINUTE)
    }
}
