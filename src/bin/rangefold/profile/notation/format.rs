//! `--time-format`. `jiff` parses, but takes any count of digits and lets a field overwrite another,
//! so the text is checked before it and the fields after.

use super::dates::{self, Kind, Written};
use super::zones::zones;
use jiff::civil::Date;
use jiff::fmt::strtime::{self, BrokenDownTime};
use jiff::tz::{Offset, TimeZone};
use jiff::SignedDuration;
use rangefold::profile::front::Zone;
use std::borrow::Cow;
use std::str::FromStr;

const UNLIKE: &str = "it is no date in the form of --time-format";
const SHORT: &str = "it has too few digits for --time-format: %Y takes four and %y two, and the fields that directly follow a year keep their leading zeros";
const UNDATED: &str = "--time-format reads part of a date here, which would be dropped; expected a whole date, or a time of day alone";
const TWICE: &str = "--time-format reads one field twice here, with different values; %m is the month, and %M the minute";

/// A `strftime` pattern for a date, a time of day, or both.
#[derive(Clone)]
pub struct TimeFormat {
    /// Without `%Z`, which `jiff` does not read.
    pattern: String,
    pub kind: Kind,
    /// Each with its place in the pattern.
    checks: Vec<(usize, Check)>,
    /// The fields that come again, each with the place where it ends.
    repeated: Vec<(usize, Field)>,
    /// Whether it ends in a literal `Z`, or the like.
    is_universal: bool,
}

#[derive(Clone, Copy)]
enum Check {
    /// Numeric fields with nothing between them, which should have so many digits. With fewer than
    /// the `least` they have lost leading zeros, unless they begin with a year.
    Digits {
        least: usize,
        after_year: bool,
    },
    Abbreviation,
}

/// Reads what a directive sets. Hours and years are compared as their shorter forms are.
type Field = fn(&BrokenDownTime) -> Option<i16>;

fn field(letter: char) -> Option<(char, Field)> {
    Some(match letter {
        'Y' | 'y' => ('Y', |fields| Some(fields.year()? % 100)),
        'm' | 'b' | 'B' | 'h' => ('m', |fields| fields.month().map(i16::from)),
        'd' | 'e' => ('d', |fields| fields.day().map(i16::from)),
        'H' | 'k' | 'I' | 'l' => ('H', |fields| Some(i16::from(fields.hour()? % 12))),
        'M' => ('M', |fields| fields.minute().map(i16::from)),
        'S' => ('S', |fields| fields.second().map(i16::from)),
        _ => return None,
    })
}

fn digits(letter: char) -> Option<usize> {
    match letter {
        'Y' | 'G' => Some(4),
        'j' => Some(3),
        'u' | 'w' => Some(1),
        _ => "CygmdeHkIlMSUVW".contains(letter).then_some(2),
    }
}

/// Each directive of `pattern` with its letter, and each other character with none.
fn tokens(mut pattern: &str) -> Vec<(&str, Option<char>)> {
    let mut found = Vec::new();
    while let Some(first) = pattern.chars().next() {
        let is_letter = |c: char| c.is_ascii_alphabetic() || c == '%';
        let letter = pattern.strip_prefix('%').and_then(|rest| rest.find(is_letter));
        let token;
        (token, pattern) = pattern.split_at(letter.map_or(first.len_utf8(), |at| at + 2));
        match letter.and(token.chars().last()) {
            Some('F') => found.extend(tokens("%Y-%m-%d")),
            Some('D') => found.extend(tokens("%m/%d/%y")),
            Some('T') => found.extend(tokens("%H:%M:%S")),
            Some('R') => found.extend(tokens("%H:%M")),
            letter => found.push((token, letter)),
        }
    }
    found
}

impl FromStr for TimeFormat {
    type Err = String;

    /// A pattern is good if it reads what it writes.
    fn from_str(pattern: &str) -> Result<Self, String> {
        let time = jiff::Timestamp::constant(1_732_456_800, 0).to_zoned_datetime(TimeZone::UTC);
        let sample = strtime::format(pattern, &time).map_err(|error| error.to_string())?;
        let dated = Self::compile(pattern);
        let text = dated.prepare(&sample).map_or(sample.as_str().into(), |(text, _)| text);
        let fields = strtime::parse(&dated.pattern, &*text).map_err(|error| error.to_string())?;
        let is_clock = fields.hour().is_some() && fields.day().or(fields.month()).is_none();
        match dated.read(&sample) {
            Ok(_) => Ok(dated),
            Err(_) if is_clock => Ok(Self { kind: Kind::Clock, is_universal: false, ..dated }),
            Err(_) => {
                Err("expected a whole date, a time of day, or both, as in \"%d%m%Y %H%M\"".into())
            }
        }
    }
}

impl TimeFormat {
    fn compile(source: &str) -> Self {
        let (tokens, mut pattern, mut checks) = (tokens(source), String::new(), Vec::new());
        let width = |&(_, letter): &(&str, Option<char>)| letter.and_then(digits);
        // A field that is padded with spaces may have one before it.
        let is_spaced = |token: &str| token.contains(['e', 'k', 'l', '_']);
        let (mut seen, mut repeated) = (Vec::<(char, usize)>::new(), Vec::new());
        for run in tokens.chunk_by(|a, b| width(a).and(width(b)).is_some() && !is_spaced(b.0)) {
            let (all, last) = (run.iter().filter_map(width).sum(), width(&run[run.len() - 1]));
            let check = match (run[0].1, run.len()) {
                (Some('Z'), _) => Some(Check::Abbreviation),
                // One field after a year cannot be misread, however short.
                (Some('Y' | 'G'), 2) => {
                    Some(Check::Digits { least: all + 1 - last.unwrap_or(1), after_year: true })
                }
                (Some('Y' | 'G'), _) | (Some('C' | 'y' | 'g'), 2..) => {
                    Some(Check::Digits { least: all, after_year: true })
                }
                (_, 2..) => Some(Check::Digits { least: all, after_year: false }),
                _ => None,
            };
            checks.extend(check.map(|check| (pattern.len(), check)));
            for &(token, letter) in run.iter().filter(|token| token.1 != Some('Z')) {
                pattern += token;
                if let Some((name, field)) = letter.and_then(field) {
                    repeated.extend(
                        seen.iter().filter(|seen| seen.0 == name).map(|seen| (seen.1, field)),
                    );
                    seen.push((name, pattern.len()));
                }
            }
        }
        let ending: String = tokens
            .rsplit(|token| token.1.is_some())
            .take(1)
            .flatten()
            .map(|token| token.0)
            .collect();
        let is_universal = ["Z", "z", "UTC", "GMT", "+0000", "+00:00"].contains(&ending.trim());
        Self { pattern, kind: Kind::Date, checks, repeated, is_universal }
    }

    /// `text` with the zeros that it has lost, and apart from it any abbreviation of a zone.
    fn prepare<'a>(&self, text: &'a str) -> Result<(Cow<'a, str>, Option<Zone>), &'static str> {
        let (mut text, mut zone, mut matched, mut at) = (Cow::from(text), None, 0, 0);
        for &(place, check) in &self.checks {
            let before = &self.pattern[std::mem::replace(&mut matched, place)..place];
            at += BrokenDownTime::parse_prefix(before, &text[at..]).map_err(|_| UNLIKE)?.1;
            let rest = text.get(at..).ok_or(UNLIKE)?.trim_ascii_start();
            at = text.len() - rest.len();
            match check {
                Check::Digits { least, after_year } => {
                    match rest.bytes().take_while(u8::is_ascii_digit).count() {
                        found if found == 0 || found >= least => {}
                        _ if after_year => return Err(SHORT),
                        found => text.to_mut().insert_str(at, &"0".repeat(least - found)),
                    }
                }
                Check::Abbreviation => {
                    let len = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
                    zone = Some(dates::zone(&rest[..len]).ok_or(UNLIKE)?);
                    text.to_mut().drain(at..at + len);
                }
            }
        }
        Ok((text, zone))
    }

    /// A time of day gets some date, and a month its first day.
    pub fn read(&self, text: &str) -> Result<Written, &'static str> {
        let (text, abbreviated) = self.prepare(text)?;
        let parse = |pattern| BrokenDownTime::parse_prefix(pattern, &*text).map(|parsed| parsed.0);
        let mut fields = BrokenDownTime::parse(&self.pattern, &*text).map_err(|_| UNLIKE)?;
        for &(end, field) in &self.repeated {
            if parse(&self.pattern[..end]).is_ok_and(|earlier| field(&earlier) != field(&fields)) {
                return Err(TWICE);
            }
        }
        if let Some(whole) = fields.timestamp() {
            let fraction =
                SignedDuration::from_nanos(fields.subsec_nanosecond().unwrap_or(0).into());
            let is_negative = whole.as_second() < 0 || text.starts_with('-');
            let time = whole.checked_add(if is_negative { -fraction } else { fraction });
            let time = Offset::UTC.to_datetime(time.map_err(|_| UNLIKE)?);
            return Ok(Written::new(time.date(), Some(time.time()), Zone::Offset(0)));
        }
        let zone = match (fields.offset(), fields.iana_time_zone()) {
            (Some(offset), _) => offset.into(),
            (None, Some(name)) => Zone::Named(zones().get(name).map_err(|_| UNLIKE)?),
            (None, None) if self.is_universal => Zone::Offset(0),
            (None, None) => abbreviated.unwrap_or_default(),
        };
        let time = fields.to_time().map_err(|_| UNLIKE)?;
        Ok(Written::new(self.date(&mut fields)?, fields.hour().map(|_| time), zone))
    }

    fn date(&self, fields: &mut BrokenDownTime) -> Result<Date, &'static str> {
        let week = fields.iso_week().or(fields.sunday_based_week()).or(fields.monday_based_week());
        let is_within_year = week.is_some() || fields.day_of_year().is_some();
        if self.kind == Kind::Clock {
            let has_year = fields.year().or(fields.iso_week_year()).is_some();
            let has_part = has_year || is_within_year || fields.weekday().is_some();
            return if has_part { Err(UNDATED) } else { Ok(Date::MAX) };
        }
        if fields.month().is_some() && fields.day().is_none() && !is_within_year {
            fields.set_day(Some(1)).map_err(|_| UNLIKE)?;
        }
        fields.to_date().map_err(|_| UNLIKE)
    }

    /// Whether `cell` is a date in the form that the pattern has before one of its spaces.
    pub fn starts_with(&self, cell: &str) -> bool {
        let mut starts = self.pattern.match_indices(' ').map(|(end, _)| &self.pattern[..end]);
        starts.any(|start| Self::compile(start).read(cell).is_ok())
    }
}

/// What `cell` is written as, with `format` tried first.
pub fn kind_under(format: Option<&TimeFormat>, cell: &str) -> Option<Kind> {
    format
        .filter(|format| format.read(cell).is_ok())
        .map(|format| format.kind)
        .or_else(|| Kind::of(cell))
}
