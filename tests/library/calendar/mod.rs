mod model;
mod random;

use rangefold::calendar::{earliest_together, Booking, Calendar, Refusal};
use std::ops::Range;

fn booked(capacity: u64, taken: &[(Range<u64>, u64)]) -> Calendar {
    let mut calendar = Calendar::new(0..100, capacity);
    for (span, units) in taken {
        calendar.reserve(span.clone(), *units).unwrap();
    }
    calendar
}

#[test]
fn the_peak_counts_not_the_overlaps() {
    assert!(booked(2, &[(0..2, 1), (2..4, 1)]).reserve(0..4, 1).is_ok());
}

#[test]
fn bookings_may_touch_but_not_cover() {
    let mut calendar = booked(1, &[(10..20, 1)]);
    assert_eq!(calendar.reserve(5..25, 1), Err(Refusal::Full { at: 10, free: 0 }));
    assert!(calendar.reserve(20..30, 1).is_ok() && calendar.reserve(0..10, 1).is_ok());
}

#[test]
fn earliest_skips_gaps_that_are_too_short() {
    let calendar = booked(1, &[(0..3, 1), (5..9, 1), (12..20, 1)]);
    assert_eq!((calendar.earliest(0, 3, 1), calendar.earliest(0, 4, 1)), (Ok(9), Ok(20)));
}

#[test]
fn a_span_past_the_horizon_is_not_cut_short() {
    assert_eq!(booked(1, &[]).reserve(90..110, 1), Err(Refusal::OutsideHorizon));
}

#[test]
fn new_capacity_keeps_the_bookings() {
    let mut calendar = booked(4, &[(0..10, 3)]);
    calendar.set_capacity(0..10, 6).unwrap();
    assert_eq!(calendar.available(0..10), Ok(3));
}

#[test]
#[should_panic(expected = "capacity 9223372036854775808 is past the limit")]
fn too_large_a_capacity_panics() {
    Calendar::new(0..1, 1 << 63);
}

#[test]
#[should_panic(expected = "horizon 2..1 ends before it starts")]
fn a_reversed_horizon_panics() {
    Calendar::new(Range { start: 2, end: 1 }, 1);
}

#[test]
fn a_guest_can_check_out_now() {
    let mut calendar = booked(1, &[(5..20, 1)]);
    calendar.forget_before(10);
    assert_eq!(calendar.amend(1.into(), 5..10, 1), Ok(()));
    assert_eq!((calendar.get(1.into()), calendar.available(10..20)), (None, Ok(1)));
}

#[test]
fn a_booking_under_way_can_be_inserted() {
    let mut calendar = Calendar::new(10..100, 1);
    assert_eq!(calendar.insert(7.into(), 5..20, 1), Ok(()));
    assert!(calendar.free_slots(0..200, 1, 1).eq(std::iter::once(20..100)));
}

#[test]
fn the_booking_in_the_way_is_found() {
    let mut calendar = booked(1, &[(0..5, 1), (7..9, 1)]);
    assert_eq!(calendar.amend(1.into(), 0..8, 1), Err(Refusal::Full { at: 7, free: 0 }));
    assert!(calendar.overlapping(7..8).eq([(2.into(), &Booking { span: 7..9, units: 1 })]));
}

#[test]
fn an_outage_cancels_what_no_longer_fits() {
    let mut calendar = booked(8, &[(10..20, 6)]);
    let cancelled = calendar.force_capacity(0..50, 4);
    assert_eq!(cancelled, Ok(vec![(1.into(), Booking { span: 10..20, units: 6 })]));
    assert_eq!(calendar.reserve(30..40, 8), Err(Refusal::OverCapacity));
}

#[test]
fn a_transaction_is_undone_by_a_drop_or_a_panic() {
    let mut calendar = booked(1, &[(14..15, 1)]);
    let before = calendar.clone();
    let mut series = calendar.begin();
    let accepted = [0..1, 7..8, 14..15].map(|span| series.reserve(span, 1).is_ok());
    drop(series);
    assert_eq!((accepted, &calendar), ([true, true, false], &before));

    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let mut change = calendar.begin();
        change.cancel(1.into());
        panic!("the payment failed");
    }));
    assert!(outcome.is_err() && calendar == before);
}

#[test]
fn only_starts_on_the_step_are_offered() {
    assert_eq!(earliest_together(&[(&booked(1, &[(0..26, 1)]), 1)], 15, 20, 24), Ok(39));
}

/// The random tests have too few runs to reach the walk's later strides.
#[test]
fn slots_are_found_among_crowded_and_long_stretches() {
    let mut rng = fastrand::Rng::with_seed(4);
    let (mut calendar, mut free) = (Calendar::new(0..6000, 3), Vec::new());
    for time in 0..6000 {
        let taken = if time / 500 % 3 == 1 { rng.u64(2..=3) } else { rng.u64(0..=3) };
        assert_eq!(calendar.reserve(time..time + 1, taken).is_ok(), taken > 0);
        free.push(3 - taken);
    }
    for (duration, units) in
        (1..40).chain([300]).flat_map(|duration| [(duration, 1), (duration, 2)])
    {
        let times: Vec<u64> = (0..6000).collect();
        let fits = |time: &u64| free[*time as usize] >= units;
        let stretches =
            times.split(|time| !fits(time)).filter(|times| times.len() as u64 >= duration);
        let expected = stretches.map(|times| times[0]..times[times.len() - 1] + 1);
        assert!(calendar.free_slots(0..6000, duration, units).eq(expected), "{duration} {units}");
    }
}
