//! What only a Rust program can do with a profile. The command's tests cover the questions.

use rangefold::profile::{
    Axis, Error, Figure, Fixed, Intervals, Periods, Profile, Question, Span, Statistic,
};

const NUMBERS: Axis = Axis::Numbers { places: 0 };

type Row = (Span, Fixed, usize);

fn random_rows(rng: &mut fastrand::Rng) -> Vec<Row> {
    let row = |_| {
        let places = rng.u64(0..2);
        let start = rng.i64(-50..50);
        let [start, end] = [start, start + rng.i64(0..30)].map(|digits| Fixed { digits, places });
        let span = match rng.u8(0..12) {
            0 => Span::NoEnd(start),
            1 => Span::NoStart(end),
            2 => Span::NoDuration(start),
            _ => Span::Closed(start, end),
        };
        (span, Fixed { digits: rng.i64(-9..30), places: rng.u64(0..3) }, rng.usize(0..3))
    };
    (0..120).map(row).collect()
}

fn profile(rows: &[Row]) -> Profile {
    let mut intervals = Intervals::default();
    rows.iter().for_each(|&(span, weight, _)| intervals.push(span, weight));
    intervals.grouped(3, rows.iter().map(|row| row.2).collect()).build(NUMBERS).unwrap()
}

fn buckets(profile: &Profile, stats: &[Statistic]) -> Vec<Vec<f64>> {
    let question = Question::new(Periods::Every("2.5".parse().unwrap())).stats(stats.to_vec());
    let answer = profile.ask(question).unwrap();
    let figures = answer.rows().map(|row| {
        let found = row.statistics.unwrap();
        let exact = [answer.axis().number(row.span.start), found.min, found.max].map(Figure::Exact);
        exact.into_iter().chain(found.more).map(Figure::float).collect()
    });
    figures.collect()
}

#[test]
fn the_parts_add_up_to_the_whole() {
    let stats = [Statistic::Arrivals, Statistic::Departures, Statistic::Total];
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let rows = random_rows(&mut rng);
        let (left, right) = rows.split_at(rng.usize(0..=rows.len()));
        let sum = profile(left).plus(&profile(right)).unwrap();
        assert_eq!(buckets(&sum, &stats), buckets(&profile(&rows), &stats), "seed {seed}");
    }
}

#[test]
fn a_difference_is_a_sum_with_opposite_weights() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (left, right) = (random_rows(&mut rng), random_rows(&mut rng));
        let opposite = right.iter().map(|&(span, weight, group)| {
            (span, Fixed { digits: -weight.digits, ..weight }, group)
        });
        let both: Vec<_> = left.iter().copied().chain(opposite).collect();
        let difference = profile(&left).minus(&profile(&right)).unwrap();
        assert_eq!(buckets(&difference, &[]), buckets(&profile(&both), &[]), "seed {seed}");
        let arrivals = Question::new(Periods::Whole).stats([Statistic::Arrivals]);
        assert!(matches!(difference.ask(arrivals), Err(Error::Invalid(_))));
    }
}

#[test]
fn what_does_not_fit_is_an_error() {
    let one = |start: i64, end: i64, weight: i64| {
        let mut intervals = Intervals::default();
        intervals.push(Span::Closed(start.into(), end.into()), weight.into());
        intervals
    };
    let is_invalid = |outcome| matches!(outcome, Err(Error::Invalid(_)));
    assert_eq!(one(5, 4, 1).build(NUMBERS).unwrap_err(), Error::BadInterval(0));
    assert!(is_invalid(one(0, 4, 1).grouped(1, vec![1]).build(NUMBERS)));
    assert!(is_invalid(one(0, 4, 2).distinct(vec![0]).build(NUMBERS)));

    let full = one(3, 4, i64::MAX).build(NUMBERS).unwrap();
    assert_eq!(full.plus(&full).unwrap_err(), Error::Overflow { group: 0, at: "3".into() });
    let clipped = one(0, 4, 1).within(Some(1.into()), None).build(NUMBERS).unwrap();
    let timed = one(0, 4, 1).build(Axis::Time(jiff::tz::TimeZone::UTC)).unwrap();
    assert!(is_invalid(full.plus(&clipped)) && is_invalid(full.minus(&timed)));
}
