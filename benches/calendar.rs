//! `Calendar` beside the usual answer, a `BTreeMap` of change points, as a Markdown table.

use fastrand::Rng;
use rangefold::calendar::Calendar;
use std::collections::BTreeMap;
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
