//! `Calendar` beside the usual answer, a `BTreeMap` of change points; and what its other calls cost.

use fastrand::Rng;
use rangefold::calendar::Calendar;
use std::collections::BTreeMap;
use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

const HOUR: u64 = 3600;
const YEAR: u64 = 365 * 24 * HOUR;
const RESERVATIONS: usize = 100_000;

/// The units booked from each change point until the next.
struct ChangePoints {
    booked: BTreeMap<u64, u64>,
    capacity: u64,
}

impl ChangePoints {
    fn reserve(&mut self, span: Range<u64>, units: u64) -> bool {
        let at_start =
            *self.booked.range(..=span.start).next_back().expect("0 is a change point").1;
        let (mut peak, mut at_end) = (at_start, at_start);
        for (_, &booked) in self.booked.range(span.clone()) {
            (peak, at_end) = (peak.max(booked), booked);
        }
        if peak + units > self.capacity {
            return false;
        }
        self.booked.entry(span.start).or_insert(at_start);
        self.booked.entry(span.end).or_insert(at_end);
        self.booked.range_mut(span).for_each(|(_, booked)| *booked += units);
        true
    }
}

/// Nanoseconds a reservation, and which were accepted.
fn time(spans: &[Range<u64>], reserve: impl FnMut(Range<u64>) -> bool) -> (f64, Vec<bool>) {
    let start = Instant::now();
    let accepted = spans.iter().cloned().map(reserve).collect();
    (start.elapsed().as_secs_f64() * 1e9 / spans.len() as f64, accepted)
}

fn main() {
    reservations();
    costs();
}

fn reservations() {
    println!("| Bookings last up to | Accepted | Ours, ns | `BTreeMap`, ns | Times faster |\n|---|---|---|---|---|");
    for (name, longest, capacity, rounds) in
        [("2 hours", 2 * HOUR, 18, 15), ("30 days", 720 * HOUR, 4200, 3)]
    {
        let mut rng = Rng::with_seed(1);
        let span = |_| {
            let start = rng.u64(..YEAR);
            start..YEAR.min(start + rng.u64(1..=longest))
        };
        let spans: Vec<_> = (0..RESERVATIONS).map(span).collect();
        let round = |_| {
            let mut calendar = Calendar::new(0..YEAR, capacity);
            let mut points = ChangePoints { booked: BTreeMap::from([(0, 0)]), capacity };
            let (ours, accepted) = time(&spans, |span| calendar.reserve(span, 1).is_ok());
            let (theirs, also_accepted) = time(&spans, |span| points.reserve(span, 1));
            assert!(accepted == also_accepted, "the answers differ");
            (theirs / ours, ours, theirs, 100 * calendar.bookings().count() / RESERVATIONS)
        };
        let mut results: Vec<_> = (0..rounds).map(round).collect();
        results.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (ratio, ours, theirs, accepted) = results[rounds / 2];
        println!("| {name} | {accepted}% | {ours:.0} | {theirs:.0} | {ratio:.1} |");
    }
}

/// Nanoseconds a call, for each of `times`.
fn each(times: &[u64], call: impl FnMut(u64)) -> f64 {
    let start = Instant::now();
    times.iter().copied().for_each(call);
    start.elapsed().as_secs_f64() * 1e9 / times.len() as f64
}

/// On bookings of nine instants, with a gap of one after each.
fn costs() {
    const END: u64 = 10 * RESERVATIONS as u64;
    let crowded = |capacity: u64| {
        let mut calendar = Calendar::new(0..2 * END, capacity);
        if capacity > 1 {
            calendar.reserve(0..END, capacity - 1).expect("it is the first");
        }
        for start in (0..END).step_by(10) {
            calendar.reserve(start..start + 9, 1).expect("no two meet");
        }
        calendar
    };
    let mut rng = Rng::with_seed(2);
    let times: Vec<u64> = (0..20_000).map(|_| 10 * rng.u64(..END / 10 - 5)).collect();
    let row = |name: &str, mut calendar: Calendar, calls: usize, call: fn(&mut Calendar, u64)| {
        let round = |_| {
            let unit = each(&times, |time| {
                assert_eq!(calendar.available(black_box(time..time + 50)), Ok(0))
            });
            let ours = each(&times[..calls], |time| call(&mut calendar, time));
            (ours / unit, ours, unit)
        };
        let mut results: Vec<_> = (0..15).map(round).collect();
        results.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (ratio, ours, unit) = results[results.len() / 2];
        println!("| {name} | {ours:.0} | {unit:.0} | {ratio:.0} |");
    };

    println!("\n| Call | ns | `available`, ns | Times the cost |\n|---|---|---|---|");
    row("`overlapping` that finds five", crowded(1), times.len(), |calendar, time| {
        assert_eq!(calendar.overlapping(time..time + 50).count(), 5);
    });
    row("The same, one of them very long", crowded(2), times.len(), |calendar, time| {
        assert_eq!(calendar.overlapping(time..time + 40).count(), 5);
    });
    row("A transaction of one reservation, dropped", crowded(1), times.len(), |calendar, time| {
        assert!(calendar.begin().reserve(time + 9..time + 10, 1).is_ok());
    });
    row("`earliest` past all the gaps", crowded(1), 5, |calendar, _| {
        assert_eq!(calendar.earliest(0, 2, 1), Ok(END - 1));
    });
}
