//! Some of the time, single instants and active rows, against a model that visits every tick.

use jiff::{tz::TimeZone, Timestamp};
use rangefold::profile::{
    Axis, Cycle, During, Error, Fixed, Hours, Intervals, Key, Periods, Profile, Question, Span,
    Statistics,
};
use std::ops::Range;

/// Half an hour, of which a day has 48.
const TICK: i64 = 1_800_000_000;
const DAY: i64 = 48;
/// Further from the rows than any window.
const OPEN: i64 = 1 << 30;

/// In ticks.
#[derive(Clone)]
struct Row {
    span: Range<i64>,
    has_duration: bool,
    tenths: i64,
    ward: u8,
}

fn random_rows(rng: &mut fastrand::Rng, starts: Range<i64>, longest: i64) -> Vec<Row> {
    let count = rng.choice([4, 30, 200]).unwrap();
    let row = |_| {
        let (start, kind) = (rng.i64(starts.clone()), rng.u8(0..20));
        let span = match kind {
            0 => -OPEN..start,
            1 => start..OPEN,
            2..=4 => start..start,
            _ => start..start + rng.i64(1..=longest),
        };
        Row { span, has_duration: kind != 2, tenths: rng.i64(-5..30), ward: rng.u8(0..2) }
    };
    (0..count).map(row).collect()
}

fn tenths(digits: i64) -> Fixed {
    Fixed { digits: digits.into(), places: 1 }
}

fn intervals(rows: &[Row]) -> Intervals {
    let span = |Row { span, has_duration, .. }: &Row| match (span.start, span.end) {
        (start, _) if !has_duration => Span::NoDuration((start * TICK).into()),
        (start, end) if start == -OPEN => (..end * TICK).into(),
        (start, OPEN) => (start * TICK..).into(),
        (start, end) => (start * TICK..end * TICK).into(),
    };
    let all: Intervals = rows.iter().map(|row| (span(row), tenths(row.tenths))).collect();
    all.by("ward", rows.iter().map(|row| row.ward))
}

fn of_ward<'a>(rows: &'a [Row], keys: &'a [Key]) -> impl Iterator<Item = &'a Row> + Clone {
    rows.iter().filter(|row| keys[0] == row.ward.into())
}

fn level<'a>(rows: impl Iterator<Item = &'a Row>, tick: i64) -> i64 {
    rows.filter(|row| row.span.contains(&tick)).map(|row| row.tenths).sum()
}

/// A zone, and the ticks of ten days round one of its clock changes.
fn clock_change(seed: u64) -> (TimeZone, Range<i64>) {
    let (zone, day) = [
        ("Europe/Paris", "2024-03-31"),
        ("Europe/Paris", "2024-10-27"),
        ("Australia/Lord_Howe", "2024-04-07"),
        ("America/Sao_Paulo", "2018-11-04"),
    ][seed as usize % 4];
    let tick = format!("{day}T00:00Z").parse::<Timestamp>().unwrap().as_microsecond() / TICK;
    (TimeZone::get(zone).unwrap(), tick - 5 * DAY..tick + 5 * DAY)
}

/// Their text, and whether they hold a tick.
fn random_hours(rng: &mut fastrand::Rng, zone: TimeZone) -> (String, impl Fn(i64) -> bool) {
    let (first, days, start, len) =
        (rng.i64(0..7), rng.i64(1..8), rng.i64(0..DAY), rng.i64(1..DAY));
    let day = |day: i64| ["Mon", "tue", "Wednesday", "THU", "Fri", "Sat", "Sun"][day as usize % 7];
    let clock = |tick: i64| format!("{}:{:02}", tick % DAY / 2, tick % 2 * 30);
    let text =
        format!("{}-{} {}-{}", day(first), day(first + days - 1), clock(start), clock(start + len));
    let holds = move |tick: i64| {
        let time = zone.to_datetime(Timestamp::from_microsecond(tick * TICK).unwrap());
        let (weekday, half_hour) =
            (time.weekday().to_monday_zero_offset(), time.hour() * 2 + time.minute() / 30);
        let since = (i64::from(weekday) - first) * DAY + i64::from(half_hour) - start;
        since.rem_euclid(7 * DAY) / DAY < days && since.rem_euclid(DAY) < len
    };
    (text, holds)
}

#[track_caller]
fn assert_pools<'a>(
    found: Option<Statistics>,
    rows: impl Iterator<Item = &'a Row> + Clone,
    ticks: &[i64],
) {
    assert_eq!(found.is_none(), ticks.is_empty());
    let Some(found) = found else { return };
    let mut levels = Vec::from_iter(ticks.iter().map(|&tick| level(rows.clone(), tick)));
    let max = *levels.iter().max().unwrap();
    assert_eq!(found.max_at, TICK * ticks[levels.iter().position(|&own| own == max).unwrap()]);
    levels.sort_unstable();
    let (len, total) = (levels.len(), TICK * levels.iter().sum::<i64>());
    assert_eq!(
        [found.min, found.max, found.quantiles[0], found.total, found.length],
        [levels[0], max, levels[(3 * len).div_ceil(4) - 1], total, 10 * TICK * len as i64]
            .map(tenths)
    );
    assert_eq!(found.above, [levels.iter().filter(|&&own| own > 20).count() as f64 / len as f64]);
    let arrivals = rows.clone().filter(|row| ticks.contains(&row.span.start));
    let departures = rows.filter(|row| row.has_duration && ticks.contains(&row.span.end));
    let counts = [arrivals.count(), departures.count()].map(|count| Some(count as u64));
    assert_eq!([found.arrivals, found.departures], counts);
}

#[test]
fn a_row_pools_the_time_that_it_keeps() {
    for seed in 0..120 {
        let (mut rng, (zone, days)) = (fastrand::Rng::with_seed(seed), clock_change(seed));
        let rows = random_rows(&mut rng, days.clone(), 90);
        let window = [days.start + 7, days.end].map(|end| Some((end * TICK).into()));
        let profile = intervals(&rows).within(window[0], window[1]);
        let profile = profile.build(Axis::Time(zone.clone())).unwrap();

        let hours =
            Vec::from_iter((0..rng.usize(1..3)).map(|_| random_hours(&mut rng, zone.clone())));
        let mut shifts = random_rows(&mut rng, days, 20);
        shifts.retain(|shift| shift.has_duration && shift.span.end - shift.span.start <= 20);
        let during = match seed % 3 {
            0 => During::Intervals(intervals(&shifts)),
            _ => During::Hours(hours.iter().map(|own| own.0.parse().unwrap()).collect()),
        };
        let periods =
            if rng.bool() { Periods::Whole } else { Periods::Every("1d".parse().unwrap()) };
        let question = Question::new(periods).above([2.into()]).quantiles([0.75]).counts();
        let answer = profile.ask(question.during(during)).unwrap();
        for row in answer.rows() {
            let keys = answer.keys(row.group);
            let is_kept = |&tick: &i64| match seed % 3 {
                0 => of_ward(&shifts, keys).any(|shift| shift.span.contains(&tick)),
                _ => hours.iter().any(|own| own.1(tick)),
            };
            let ticks =
                Vec::from_iter((row.span.start / TICK..row.span.end / TICK).filter(is_kept));
            println!("seed {seed}: {:?}", row.span);
            assert_pools(row.statistics, of_ward(&rows, keys), &ticks);
        }
    }
}

#[test]
fn hours_are_read_as_people_write_them() {
    let hours = |text: &str| text.parse::<Hours>();
    assert_eq!(hours(" sat , Sunday "), hours("Sat-Sun 00:00-24:00"));
    assert_eq!(hours("Fri–Mon 7:00 – 19:00:00"), hours("Fri,Sat,Sun,Mon 07:00-19:00"));
    assert_eq!(hours("22:00-00:00"), hours("22:00-24:00"));
    assert!(hours("Mon-Fri 08:00-12:00, 13:00-17:00").is_ok());
    for bad in [
        "",
        "T",
        "Mon-",
        "Mon,",
        "weekdays",
        "7-19",
        "07:00",
        "07:00-07:00",
        "07:00-24:01",
        "24:00-03:00",
        "07:60-09:00",
        "7:0-9:0",
        "07:00-19:00 Mon",
        "07:00-+9:00",
        "Mon Tue",
    ] {
        assert_eq!(hours(bad), Err(Error::BadHours), "{bad}");
    }
}

#[test]
fn an_instant_has_what_starts_then_and_not_what_ends_then() {
    for seed in 0..60 {
        let (mut rng, (zone, days)) = (fastrand::Rng::with_seed(seed), clock_change(seed));
        let rows = random_rows(&mut rng, days.clone(), 90);
        let window = (seed % 3 == 0).then_some(days.start + 100..days.end - 100);
        let end = |end: fn(Range<i64>) -> i64| window.clone().map(|own| (end(own) * TICK).into());
        let all = intervals(&rows).within(end(|own| own.start), end(|own| own.end));
        let profile = all.build(Axis::Time(zone)).unwrap();

        let mut asked = random_rows(&mut rng, days.start - DAY..days.end + 3 * DAY, 1);
        asked.extend(rows.iter().map(|row| Row { ward: 2 * row.ward, ..row.clone() }));
        let instants = intervals(&asked);
        let readings = profile.at_starts(&instants).unwrap();
        assert!(readings.rows().map(|row| row.interval).eq(0..asked.len()));
        for (reading, Row { span, ward, .. }) in readings.rows().zip(&asked) {
            let keys = readings.keys(reading.group);
            let is_seen =
                span.start > -OPEN && window.as_ref().is_none_or(|own| own.contains(&span.start));
            let expected = is_seen.then(|| tenths(level(of_ward(&rows, keys), span.start)));
            assert_eq!((&keys[0], reading.level), (&Key::from(*ward), expected), "seed {seed}");
        }
    }
}

#[test]
fn an_instant_may_be_finer_than_the_rows_or_be_rounded_as_they_were() {
    let levels = |spans: &[[&str; 2]], instants: &[&str]| {
        let number = |text: &str| text.parse::<Fixed>().unwrap();
        let all: Intervals = spans.iter().map(|[start, end]| number(start)..number(end)).collect();
        let instants = instants.iter().map(|at| number(at)..number(at)).collect();
        let profile = all.build(Axis::NUMBERS).unwrap();
        let found = profile.at_starts(&instants).unwrap();
        Vec::from_iter(found.rows().map(|row| row.level.unwrap().to_string())).join(" ")
    };
    assert_eq!(levels(&[["0", "3"]], &["-0.1", "0", "2.9999999999999996", "3"]), "0 1 1 0");
    assert_eq!(
        levels(&[["0.123456789012345678", "1e6"]], &["0.123456789012345678", "1e18"]),
        "1 0"
    );
}

/// The whole of `rows`, the sum of two parts, and that sum as it is saved.
fn three_ways(rows: &[Row], axis: &Axis) -> Vec<Profile> {
    let build = |rows| intervals(rows).build(axis.clone()).unwrap();
    let (left, right) = rows.split_at(rows.len() / 4);
    let sum = build(left).plus(&build(right)).unwrap();
    vec![
        build(rows),
        #[cfg(feature = "serde")]
        postcard::from_bytes(&postcard::to_allocvec(&sum).unwrap()).unwrap(),
        sum.plus(&sum.constant(3.into())).unwrap(),
    ]
}

#[test]
fn a_row_is_active_once_in_each_span_that_it_meets() {
    for seed in 0..120 {
        let (mut rng, (zone, days)) = (fastrand::Rng::with_seed(seed), clock_change(seed));
        let (axis, starts) =
            if seed % 3 == 0 { (Axis::Clock, 0..DAY) } else { (Axis::Time(zone), days) };
        let rows = random_rows(&mut rng, starts, DAY);
        let step = rng.choice(["30m", "3h", "12h", "1d"]).unwrap().parse().unwrap();
        for profile in three_ways(&rows, &axis) {
            let answer = profile.ask(Question::new(Periods::Every(step)).active()).unwrap();
            for row in answer.rows() {
                let is_active = |Row { span, .. }: &&Row| {
                    let wraps = axis == Axis::Clock && span.end < OPEN;
                    let mut ticks = row.span.start / TICK..row.span.end / TICK;
                    ticks.any(|tick| span.contains(&tick) || wraps && span.contains(&(tick + DAY)))
                };
                let expected = of_ward(&rows, answer.keys(row.group)).filter(is_active).count();
                assert_eq!(row.statistics.unwrap().active, Some(expected as u64), "seed {seed}");
            }
        }
    }
}

#[test]
fn what_has_no_meaning_is_refused() {
    let build = |axis| Intervals::from_iter([(0..TICK, 1)]).build(axis).unwrap();
    let [timed, clock, numbers] =
        [Axis::Time(TimeZone::UTC), Axis::Clock, Axis::NUMBERS].map(build);
    let refusal = |profile: &Profile, question| profile.ask(question).unwrap_err();
    let (whole, weekend) =
        (|| Question::new(Periods::Whole), || "Sat,Sun".parse::<Hours>().unwrap());
    let cycle = || Question::new(Periods::Cycle(Cycle::Day, "1h".parse().unwrap()));
    assert_eq!(refusal(&timed, cycle().active()), Error::ActiveOfPooled);
    assert_eq!(refusal(&timed, whole().during(weekend()).active()), Error::ActiveOfPooled);
    assert_eq!(refusal(&timed.minus(&timed).unwrap(), whole().active()), Error::CountsOfDifference);
    assert_eq!(refusal(&timed, cycle().during(weekend())), Error::DuringOfOthers);
    assert_eq!(refusal(&clock, whole().during(weekend())), Error::WeekWithoutDates);
    assert_eq!(refusal(&numbers, whole().during(weekend())), Error::HoursOfNumbers);
}
