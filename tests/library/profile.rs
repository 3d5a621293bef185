//! What only a Rust program can do with a profile. The command's tests cover the questions.

use jiff::{tz::TimeZone, Timestamp};
use rangefold::load::Load;
use rangefold::profile::front::Total;
use rangefold::profile::{Axis, Error, Fixed, Intervals, Key, Periods, Profile, Question, Span};

/// A span, a weight and a ward.
type Row = (Span, Fixed, Key);

fn random_rows(rng: &mut fastrand::Rng, count: usize) -> Vec<Row> {
    let wards = [Key::from("007"), "7".into(), Key::Missing, "east".into()];
    let wards = &wards[..rng.usize(1..=wards.len())];
    let row = |_| {
        let (places, start) = (rng.i32(0..2), rng.i128(-50..50));
        let [start, end] = [start, start + rng.i128(0..30)].map(|digits| Fixed { digits, places });
        let span = match rng.u8(0..12) {
            0 => Span::NoEnd(start),
            1 => Span::NoStart(end),
            2 => Span::NoDuration(start),
            _ => Span::Closed(start, end),
        };
        let weight = Fixed { digits: rng.i128(-9..30), places: rng.i32(0..3) };
        (span, weight, rng.choice(wards).unwrap().clone())
    };
    (0..count).map(row).collect()
}

fn ungrouped(rows: &[Row]) -> Intervals {
    rows.iter().map(|&(span, weight, _)| (span, weight)).collect()
}

fn profile(rows: &[Row]) -> Profile {
    ungrouped(rows).by("ward", rows.iter().map(|row| row.2.clone())).build(Axis::NUMBERS).unwrap()
}

#[test]
fn the_parts_add_up_to_the_whole() {
    let buckets = |profile: &Profile| {
        let answer =
            profile.ask(Question::new(Periods::Every("2.5".parse().unwrap())).counts()).unwrap();
        let figures = answer.rows().map(|row| {
            let found = row.statistics.unwrap();
            let exact = [answer.axis().number(row.span.start), found.min, found.max, found.total];
            (answer.keys(row.group).to_vec(), exact, found.arrivals, found.departures)
        });
        figures.collect::<Vec<_>>()
    };
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let rows = random_rows(&mut rng, 240);
        let (left, right) = rows.split_at(rng.usize(0..=rows.len()));
        let sum = profile(left).plus(&profile(right)).unwrap();
        assert_eq!(buckets(&sum), buckets(&profile(&rows)), "seed {seed}");

        let mut parts = rows.chunks(rng.usize(1..9)).map(profile);
        let first = Total::from(parts.next().unwrap());
        let mut total = parts.fold(first, |sum, part| sum.plus(part.into(), &mut vec![]).unwrap());
        assert_eq!(buckets(&total.profile(&mut vec![]).unwrap()), buckets(&sum), "seed {seed}");
    }
}

/// A term of a sum: its rows, whether they are grouped, and whether it is subtracted.
type Term = (Vec<Row>, bool, bool);

/// The terms in any bracketing, as a profile and whether that is to be subtracted.
fn bracketed(terms: &[Term], rng: &mut fastrand::Rng) -> (Profile, bool) {
    if let [(rows, is_grouped, is_negated)] = terms {
        let own =
            if *is_grouped { profile(rows) } else { ungrouped(rows).build(Axis::NUMBERS).unwrap() };
        return (own, *is_negated);
    }
    let (left, right) = terms.split_at(rng.usize(1..terms.len()));
    let ((left, is_negated), (right, is_right_negated)) =
        (bracketed(left, rng), bracketed(right, rng));
    let sum = if is_negated == is_right_negated { left.plus(&right) } else { left.minus(&right) }
        .unwrap();
    #[cfg(feature = "serde")]
    if rng.bool() {
        return (postcard::from_bytes(&postcard::to_allocvec(&sum).unwrap()).unwrap(), is_negated);
    }
    (sum, is_negated)
}

fn level_at(terms: &[Term], ward: &Key, at: Fixed) -> i128 {
    let holds = |span| match span {
        Span::Closed(start, end) => start <= at && at < end,
        Span::NoEnd(start) => start <= at,
        Span::NoStart(end) => at < end,
        Span::NoDuration(_) => false,
        Span::Throughout => true,
    };
    let of_term = |(rows, is_grouped, is_negated): &Term| {
        let own = rows.iter().filter(|row| holds(row.0) && (!is_grouped || row.2 == *ward));
        own.map(|row| row.1.floor(2).unwrap()).sum::<i128>() * if *is_negated { -1 } else { 1 }
    };
    terms.iter().map(of_term).sum()
}

#[test]
fn any_order_and_bracketing_gives_one_level_even_for_a_group_that_comes_later() {
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut terms = vec![(random_rows(&mut rng, 5), true, false)];
        for _ in 0..rng.usize(1..6) {
            let count = rng.choice([0, 1, 9, 150]).unwrap();
            terms.push((random_rows(&mut rng, count), rng.u8(0..3) > 0, rng.bool()));
        }
        terms.push((vec![(Span::Throughout, 10.into(), Key::Missing)], false, rng.bool()));
        rng.shuffle(&mut terms);
        let (sum, is_negated) = bracketed(&terms, &mut rng);

        let wards = [Key::from("007"), "7".into(), "east".into(), "west".into(), Key::Missing];
        let tenths = |digits| Fixed { digits, places: 1 };
        let asked: Vec<_> =
            (0..40).map(|_| (rng.i128(-600..900), rng.choice(&wards).unwrap())).collect();
        let regions: Intervals = asked.iter().map(|&(at, _)| tenths(at)..tenths(at + 1)).collect();
        let regions = regions.by("ward", asked.iter().map(|asked| asked.1.clone()));
        let answer = sum.ask(Question::new(Periods::Regions(regions))).unwrap();
        let sign = if is_negated { -1 } else { 1 };
        let found = answer.rows().map(|row| sign * row.statistics.unwrap().max.floor(2).unwrap());
        let expected = asked.iter().map(|&(at, ward)| level_at(&terms, ward, tenths(at)));
        assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "seed {seed}");
    }
}

#[test]
fn regions_that_overlap_get_the_quantiles_that_each_gets_alone() {
    let (mut rng, shares) = (fastrand::Rng::with_seed(29), [0.0, 0.3, 0.95, 1.0]);
    // Some steps are long, so that one which a region cuts may well hold its quantile.
    let mut time = || rng.i64(0..40) * 1000 + rng.i64(0..100);
    let mut span = || {
        let (a, b) = (time(), time());
        a.min(b)..a.max(b)
    };
    let rows = Vec::from_iter((0..500).map(|row| (span(), row % 7 - 3)));
    let regions = Vec::from_iter((0..40_000).map(|row| {
        let own = span();
        own.start - row % 900..own.end + row % 700
    }));
    let load = Load::new(-1000..50_000, rows.clone()).unwrap();
    let profile = Intervals::from_iter(rows).build(Axis::NUMBERS).unwrap();
    let question = Question::new(Periods::Regions(Intervals::from_iter(regions.clone())));
    let answer = profile.ask(question.quantiles(shares)).unwrap();
    assert!(answer.rows().map(|row| row.span).eq(regions));
    for row in answer.rows().step_by(13) {
        let expected = shares.iter().filter_map(|&share| load.quantile(row.span.clone(), share));
        let found = row.statistics.map_or(Vec::new(), |own| own.quantiles);
        assert_eq!(found, Vec::from_iter(expected.map(Fixed::from)), "{:?}", row.span);
    }
}

#[test]
fn it_takes_the_values_that_rust_has() {
    let peak = |intervals: Intervals, axis| {
        let profile = intervals.build(axis).unwrap();
        let answer = profile.ask(Question::new(Periods::Whole)).unwrap();
        let row = answer.rows().next().unwrap();
        row.statistics.unwrap().max
    };
    let [arrived, left, later] = [0, 60, 90].map(|second| Timestamp::from_second(second).unwrap());
    let stays = [(arrived..left, 1u32), (arrived..later, 2)].into_iter().collect();
    assert_eq!(peak(stays, Axis::Time(TimeZone::UTC)), 3.into());
    let weights = ["0.1".parse().unwrap(), Fixed::try_from(0.2).unwrap()];
    let loads = [0..5u64, 4..9].into_iter().zip(weights).collect();
    assert_eq!(peak(loads, Axis::NUMBERS).to_string(), "0.3");
    assert_eq!(Fixed::try_from(f64::NAN), Err(Error::NotANumber));
}

#[test]
fn what_does_not_fit_is_an_error() {
    let one = |start: i64, end: i64, weight: i64| Intervals::from_iter([(start..end, weight)]);
    let refusal = |intervals: Intervals| intervals.build(Axis::NUMBERS).unwrap_err();
    assert_eq!(refusal(one(5, 4, 1)), Error::BadInterval(0));
    assert_eq!(refusal(one(0, 4, 1).by("ward", [1, 2])), Error::UnevenColumns);
    assert_eq!(refusal(one(0, 4, 2).distinct(vec![0])), Error::WeightedDistinct);

    let full = one(3, 4, i64::MAX).build(Axis::NUMBERS).unwrap();
    assert_eq!(full.plus(&full).unwrap_err(), Error::Overflow { group: None, at: "3".into() });
    let clipped = one(0, 4, 1).within(Some(1.into()), None).build(Axis::NUMBERS).unwrap();
    assert_eq!(full.plus(&clipped).unwrap_err(), Error::DifferentWindows);
    let timed = one(0, 4, 1).build(Axis::Time(TimeZone::UTC)).unwrap();
    assert_eq!(full.minus(&timed).unwrap_err(), Error::DifferentAxes);
    let nothing = full.minus(&full).unwrap();
    assert_eq!(
        nothing.ask(Question::new(Periods::Whole).counts()).unwrap_err(),
        Error::CountsOfDifference
    );

    let [numbered, named] = [Key::from(7), "7".into()]
        .map(|key| one(0, 4, 1).by("ward", [key]).build(Axis::NUMBERS).unwrap());
    assert!(matches!(numbered.plus(&named), Err(Error::DifferentKinds { .. })));
}

#[test]
fn far_times_are_judged_on_the_whole_of_a_sum() {
    let years = |spans: &[(i16, i16)]| {
        let at = |year: i16| format!("{year}-01-01T00:00Z").parse::<Timestamp>().unwrap();
        let intervals: Intervals = spans.iter().map(|&(start, end)| at(start)..at(end)).collect();
        intervals.build(Axis::Time(TimeZone::UTC)).unwrap()
    };
    let is_far = |profile: &Profile| {
        matches!(profile.ask(Question::new(Periods::Whole)), Err(Error::FarTimes(_)))
    };
    let (near, lone) = (years(&[(2020, 2021)]), years(&[(2020, 2999)]));
    let (sum, difference) = (near.plus(&lone).unwrap(), near.minus(&lone).unwrap());
    assert!(!is_far(&near) && !is_far(&lone) && is_far(&sum) && is_far(&difference));
    assert!(!is_far(&sum.plus(&years(&[(2990, 2995)])).unwrap()));
    #[cfg(feature = "serde")]
    assert!(is_far(&postcard::from_bytes(&postcard::to_allocvec(&difference).unwrap()).unwrap()));

    let early = years(&[(1970, 2021)]);
    assert!(is_far(&early) && !is_far(&early.plus(&years(&[(1975, 1976)])).unwrap()));
}
