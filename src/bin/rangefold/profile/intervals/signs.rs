//! What the cells showed that their positions no longer do. Once all are read, these tell whether the
//! rows could have meant something else.

use crate::profile::notation::Packed;
use crate::profile::notes::Lines;
use jiff::civil::Date;
use rangefold::profile::front::time::SECOND;

/// Those of one row.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// The greatest count of seconds that divides all its offsets from UTC.
    offset: u32,
    /// Whether it has a time with no offset, or a count of calendar days.
    pub is_local: bool,
    /// Whether its duration is a number that nothing gives a unit.
    pub is_bare: bool,
    short_dates: Option<ShortDates>,
}

/// Dates that end in a year of two digits.
#[derive(Clone, Copy)]
struct ShortDates {
    /// The first and the last, as they were read.
    read: [Date; 2],
    /// Likewise were the year first, if all could have it so.
    year_first: Option<[Date; 2]>,
}

impl Marks {
    /// In microseconds, or `None` for a time on a local clock.
    #[inline(always)]
    pub fn see_offset(&mut self, offset: Option<i64>) {
        self.is_local |= offset.is_none();
        self.see_seconds(offset.map_or(0, |offset| (offset / SECOND).unsigned_abs() as u32));
    }

    #[inline(always)]
    fn see_seconds(&mut self, mut other: u32) {
        while other != 0 && other != self.offset {
            (self.offset, other) = (other, self.offset % other);
        }
    }

    pub fn see_short_date(&mut self, read: Date, year_first: Option<Date>) {
        self.see_short_dates(ShortDates {
            read: [read; 2],
            year_first: year_first.map(|day| [day; 2]),
        });
    }

    fn see_short_dates(&mut self, new: ShortDates) {
        let join = |a: [Date; 2], b: [Date; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        let ShortDates { read, year_first } = self.short_dates.unwrap_or(new);
        let year_first = year_first.zip(new.year_first).map(|(a, b)| join(a, b));
        self.short_dates = Some(ShortDates { read: join(read, new.read), year_first });
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.is_local |= other.is_local;
        if self.offset == 0 || !other.offset.is_multiple_of(self.offset) {
            self.see_seconds(other.offset);
        }
        other.short_dates.into_iter().for_each(|dates| self.see_short_dates(dates));
    }

    /// In microseconds, a length that divides every offset; or 0 if they all are.
    pub fn offset(&self) -> i64 {
        i64::from(self.offset) * SECOND
    }

    /// Whether all the short dates could have the year first, and would then span less time.
    pub fn may_have_year_first(&self) -> bool {
        let span = |[first, last]: [Date; 2]| last.duration_since(first);
        self.short_dates.is_some_and(|dates| {
            dates.year_first.is_some_and(|other| span(other) < span(dates.read))
        })
    }
}

/// Those of many rows.
#[derive(Clone)]
pub struct Signs {
    pub marks: Marks,
    pub packed: Packed,
    pub all: Lines,
    pub with_offsets: Lines,
    pub bare: Lines,
    pub short: Lines,
}

impl Signs {
    pub fn of(file: &str) -> Self {
        let [all, with_offsets, bare, short] = [file; 4].map(Lines::of);
        Self { marks: Marks::default(), packed: Packed::ANY, all, with_offsets, bare, short }
    }

    #[inline(always)]
    pub fn see(&mut self, marks: &Marks, line: u64) {
        self.marks.add(marks);
        for (lines, has) in [
            (&mut self.all, true),
            (&mut self.with_offsets, marks.offset != 0),
            (&mut self.bare, marks.is_bare),
            (&mut self.short, marks.short_dates.is_some()),
        ] {
            if has {
                lines.see(line);
            }
        }
    }

    /// Takes in those of a later file.
    pub fn add(&mut self, other: &Self) {
        self.marks.add(&other.marks);
        self.packed = self.packed.and(other.packed);
        self.all.add(&other.all);
        self.with_offsets.add(&other.with_offsets);
        self.bare.add(&other.bare);
        self.short.add(&other.short);
    }
}
