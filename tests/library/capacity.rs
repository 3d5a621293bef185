//! `Demand` against a plain model, and against Erlang's formulas.

use jiff::tz::TimeZone;
use rangefold::profile::{
    Axis, Capacity, Error, Fixed, Intervals, Outcome, Periods, Question, Span, WhenFull,
};
use std::ops::Range;

#[derive(Clone, Copy)]
struct Row {
    start: Option<i64>,
    end: Option<i64>,
    tenths: i64,
    ward: u8,
}

fn tenths(digits: i64) -> Fixed {
    Fixed { digits: digits.into(), places: 1 }
}

/// With many ties, and some that are open or have no length.
fn random_rows(rng: &mut fastrand::Rng, is_weighted: bool) -> Vec<Row> {
    let (count, wards) = (rng.usize(2..70), rng.u8(1..4));
    let row = |number| {
        let start = rng.i64(0..40);
        let end = start + rng.i64(0..14);
        Row {
            start: (number == 0 || rng.u8(0..15) > 0).then_some(start),
            end: (rng.u8(0..25) > 0).then_some(end),
            tenths: if is_weighted { rng.i64(0..25) } else { 10 },
            ward: rng.u8(0..wards),
        }
    };
    (0..count).map(row).collect()
}

fn intervals(rows: &[Row]) -> Intervals {
    let span = |row: &Row| match (row.start, row.end) {
        (Some(start), Some(end)) => Span::from(start..end),
        (Some(start), None) => (start..).into(),
        (None, Some(end)) => (..end).into(),
        (None, None) => Span::Throughout,
    };
    let weight = |row: &Row| if row.tenths == 10 { 1.into() } else { tenths(row.tenths) };
    let all: Intervals = rows.iter().map(|row| (span(row), weight(row))).collect();
    all.by("ward", rows.iter().map(|row| row.ward))
}

/// The wait of each row that is counted, or `None` if it is turned away; and the room that was used.
fn replay(
    rows: &[Row],
    capacity: i64,
    when_full: WhenFull,
    window: &Range<i64>,
    is_given: bool,
) -> (Vec<Option<i64>>, i64) {
    const NEVER: i64 = 1 << 40;
    let mut rows = rows.to_vec();
    rows.retain(|row| row.start.is_some() || row.end.is_none_or(|end| end > window.start));
    rows.sort_by_key(|row| row.start);
    let (mut served, mut fates, mut turn) = (Vec::<(Range<i64>, i64)>::new(), Vec::new(), -NEVER);
    for row in rows {
        let (start, end) = (row.start.unwrap_or(-NEVER), row.end.unwrap_or(NEVER));
        let arrives = row.start.unwrap_or(window.start);
        let fits = |at: &i64| {
            let held = served.iter().filter(|(span, _)| span.end > *at).map(|own| own.1);
            held.sum::<i64>() + row.tenths <= capacity
        };
        let later = served.iter().map(|(span, _)| span.end).filter(|&end| end < NEVER);
        let chances = later.filter(|_| when_full == WhenFull::Wait).chain([start]);
        let first = chances.map(|at| at.max(start).max(turn)).filter(fits).min();
        let fate = match first {
            _ if start == end || row.tenths == 0 => Some(0),
            Some(at) => {
                let wait = (at - arrives).max(0);
                served.push((arrives + wait..end + wait, row.tenths));
                turn = at;
                Some(wait)
            }
            None => None,
        };
        let is_inside = row.start.is_none_or(|start| window.contains(&start));
        fates.extend((is_inside || !is_given).then_some(fate));
    }
    let level = |at| served.iter().filter(|own| own.0.contains(&at)).map(|own| own.1).sum::<i64>();
    (fates, window.clone().map(level).sum())
}

#[track_caller]
fn assert_is(outcome: &Outcome, fates: &[Option<i64>], utilisation: f64) {
    let mut waits = Vec::from_iter(fates.iter().flatten().copied());
    waits.sort_unstable();
    let waited = waits.iter().filter(|&&wait| wait > 0).count();
    assert_eq!(
        [outcome.arrivals, outcome.turned_away, outcome.waited].map(|count| count as usize),
        [fates.len(), fates.len() - waits.len(), waited]
    );
    assert!((outcome.utilisation.unwrap() - utilisation).abs() < 1e-12);
    let is_p95 =
        |&&wait: &&i64| 100 * waits.partition_point(|&own| own <= wait) >= 95 * waits.len();
    let expected = waits.last().map(|&max| {
        let mean = waits.iter().sum::<i64>() as f64 / waits.len() as f64;
        (mean, Fixed::from(*waits.iter().find(is_p95).unwrap()), Fixed::from(max))
    });
    assert_eq!(outcome.waits.as_ref().map(|own| (own.mean, own.p95, own.max)), expected);
}

#[test]
fn a_what_if_agrees_with_a_plain_replay() {
    for seed in 0..400 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (rows, is_given) = (random_rows(&mut rng, seed % 2 == 0), seed % 3 == 0);
        let [from, to] = [rng.i64(-3..20), rng.i64(20..60)].map(|end| is_given.then(|| end.into()));
        let all = intervals(&rows).within(from, to);
        let profile = all.clone().build(Axis::NUMBERS).unwrap();
        let whole = profile.ask(Question::new(Periods::Whole)).unwrap();
        let window = whole.rows().next().unwrap().span;

        let demand = all.demand(Axis::NUMBERS).unwrap();
        let amounts = [5, 10, 25, rng.i64(1..90), 2000];
        let capacities = amounts.map(|amount| Capacity::new(tenths(amount)).unwrap());
        for when_full in [WhenFull::Leave, WhenFull::Wait] {
            let outcomes = demand.what_if(&capacities, when_full).unwrap();
            assert_eq!(outcomes.len(), whole.group_count() * amounts.len());
            for (outcome, &amount) in outcomes.iter().zip(amounts.iter().cycle()) {
                let ward = &whole.keys(outcome.group)[0];
                let own =
                    Vec::from_iter(rows.iter().copied().filter(|row| *ward == row.ward.into()));
                let (fates, used) = replay(&own, amount, when_full, &window, is_given);
                println!("seed {seed}: {when_full:?} at {amount} tenths");
                assert_eq!(outcome.capacity, tenths(amount));
                assert_is(
                    outcome,
                    &fates,
                    used as f64 / (amount * (window.end - window.start)) as f64,
                );
            }
        }
    }
}

#[test]
fn a_lane_is_the_lowest_that_is_free() {
    for seed in 0..300 {
        let rows = random_rows(&mut fastrand::Rng::with_seed(seed), false);
        let (mut order, mut expected) = (Vec::from_iter(0..rows.len()), vec![None; rows.len()]);
        order.sort_by_key(|&number| rows[number].start);
        for number in order {
            let Row { start, end, ward, .. } = rows[number];
            let is_there =
                |other: &Row| other.ward == ward && other.end.is_none_or(|end| Some(end) > start);
            let is_free = |&lane: &usize| {
                rows.iter()
                    .zip(&expected)
                    .all(|(other, own)| *own != Some(lane) || !is_there(other))
            };
            expected[number] = (0..).find(is_free).filter(|_| start.is_none() || start != end);
        }
        assert_eq!(
            intervals(&rows).demand(Axis::NUMBERS).unwrap().lanes(),
            expected,
            "seed {seed}"
        );
    }
}

#[test]
fn ties_keep_their_order_among_many_rows() {
    let mut rng = fastrand::Rng::with_seed(1);
    let starts = Vec::from_iter((0..20_000).map(|_| rng.usize(0..50)));
    let all: Intervals = starts.iter().map(|&start| start..start + 1).collect();
    let mut taken = [0; 50];
    let expected = starts.iter().map(|&start| {
        taken[start] += 1;
        Some(taken[start] - 1)
    });
    assert!(all.demand(Axis::NUMBERS).unwrap().lanes().into_iter().eq(expected));
}

#[test]
fn poisson_arrivals_follow_erlang_b_and_c() {
    const STAY: f64 = 1e6;
    let (mut rng, mut now, offered, servers) = (fastrand::Rng::with_seed(28), 0.0, 8.0, 10);
    let mut exponential = |mean: f64| -mean * (1.0 - rng.f64()).ln();
    let arrivals = (0..400_000).map(|_| {
        now += exponential(STAY / offered);
        now as i64..(now + exponential(STAY)) as i64
    });
    let demand = Intervals::from_iter(arrivals).demand(Axis::NUMBERS).unwrap();
    let outcome =
        |when_full| demand.what_if(&[Capacity::new(servers).unwrap()], when_full).unwrap();
    let assert_near = |found: f64, expected: f64, error: f64| {
        assert!((found / expected - 1.0).abs() < error, "{found} is not {expected}");
    };

    let b = (1..=servers).fold(1.0, |b, n| offered * b / (f64::from(n) + offered * b));
    let (busy, spare) = (offered / f64::from(servers), f64::from(servers) - offered);
    let leaving = &outcome(WhenFull::Leave)[0];
    assert_near(leaving.turned_away as f64 / 400_000.0, b, 0.03);
    assert_near(leaving.utilisation.unwrap(), busy * (1.0 - b), 0.01);

    let (c, waiting) = (b / (1.0 - busy * (1.0 - b)), &outcome(WhenFull::Wait)[0]);
    let waits = waiting.waits.as_ref().unwrap();
    assert_near(waiting.waited as f64 / 400_000.0, c, 0.03);
    assert_near(waits.mean, c * STAY / spare, 0.06);
    assert_near(waits.p95.float(), (c / 0.05).ln() * STAY / spare, 0.06);
    assert_near(waiting.utilisation.unwrap(), busy, 0.01);
}

#[test]
fn a_wait_may_pass_the_last_time_but_not_the_axis() {
    let longest = |all: Intervals, axis| {
        let outcomes = all.demand(axis)?.what_if(&[Capacity::new(1)?], WhenFull::Wait)?;
        Ok(outcomes[0].waits.as_ref().unwrap().max)
    };
    let near = |last: i64| Intervals::from_iter([0..last, 1..5]);
    assert_eq!(longest(near(i64::MAX - 4), Axis::NUMBERS), Ok((i64::MAX - 5).into()));
    assert_eq!(longest(near(i64::MAX - 3), Axis::NUMBERS), Err(Error::WaitOffAxis));
    assert_eq!(longest(near(i64::MAX), Axis::NUMBERS), Err(Error::WaitOffAxis));

    // Its places leave the positions no room, which says nothing of the numbers.
    let fine: Fixed = "9.000000000000000001".parse().unwrap();
    let waited = longest(Intervals::from_iter(vec![0.into()..fine; 3]), Axis::NUMBERS);
    assert_eq!(waited, Ok(fine.plus(fine).unwrap()));

    const CENTURY: i64 = 36_524 * 86_400_000_000;
    let centuries = |rows| {
        longest(Intervals::from_iter(vec![CENTURY..2 * CENTURY; rows]), Axis::Time(TimeZone::UTC))
    };
    assert_eq!(
        (centuries(79), centuries(80)),
        (Ok((78 * CENTURY).into()), Err(Error::WaitOffAxis))
    );
}

#[test]
fn the_room_used_is_exact_past_128_bits() {
    let mut heavy = Intervals::from_iter(vec![(i64::MIN..i64::MAX, 9); 9]);
    heavy.push((0..1).into(), "1e-18".parse().unwrap());
    let demand = heavy.demand(Axis::NUMBERS).unwrap();
    let outcomes = demand.what_if(&[Capacity::new(162).unwrap()], WhenFull::Leave).unwrap();
    assert!((outcomes[0].utilisation.unwrap() - 0.5).abs() < 1e-15);
}

#[test]
fn a_heavy_row_rounds_no_other() {
    let two_thirds = Fixed::try_from(2.0 / 3.0).unwrap();
    let rows = [two_thirds, two_thirds, two_thirds, 1_000_000.into()].map(|weight| (0..1, weight));
    let demand = Intervals::from_iter(rows).demand(Axis::NUMBERS).unwrap();
    let capacities = [2.into(), two_thirds].map(|amount| Capacity::new(amount).unwrap());
    let outcomes = demand.what_if(&capacities, WhenFull::Leave).unwrap();
    assert_eq!([outcomes[0].turned_away, outcomes[1].turned_away], [1, 3]);
    assert_eq!(demand.notes(), []);
}

#[test]
fn what_is_no_demand_is_refused() {
    let weighed = |weights: [i64; 3]| Intervals::from_iter(weights.map(|weight| (0..5, weight)));
    let refusal = |all: Intervals, axis| all.demand(axis).unwrap_err();
    let negative = weighed([1, -1, -2]).by("ward", ["b", "b", "a"]);
    assert_eq!(refusal(negative, Axis::NUMBERS), Error::NegativeWeight(1));
    assert_eq!(refusal(weighed([1; 3]), Axis::Clock), Error::DemandWithoutDates);
    assert_eq!(refusal(weighed([1; 3]).distinct(vec![0; 3]), Axis::NUMBERS), Error::DistinctDemand);
    for text in ["0", "-1", "", "ten", "1e19", "1e-400"] {
        assert_eq!(text.parse::<Capacity>(), Err(Error::BadCapacity), "{text}");
    }
}
