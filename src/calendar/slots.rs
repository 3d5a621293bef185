//! Finds times at which a booking would fit.

use super::refusal::Refusal;
use super::state::{check_not_empty, greatest, least, Calendar};
use crate::Run;
use std::ops::Range;

/// A pair of searches costs about as much as reading this many runs.
const STRIDE: usize = 32;

impl Calendar {
    /// Returns the earliest start, no sooner than `not_before` or the horizon, from which `units`
    /// are free for `duration`. Takes O(log n), and at most that again for each gap too short to use.
    ///
    /// # Errors
    ///
    /// [`Empty`](Refusal::Empty) if `duration` or `units` is 0;
    /// [`OverCapacity`](Refusal::OverCapacity) if instants remain from there on, but none has that
    /// capacity; otherwise [`NoSlot`](Refusal::NoSlot).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut room = Calendar::new(0..24, 1);
    /// room.reserve(2..9, 1)?;
    /// assert_eq!((room.earliest(0, 2, 1), room.earliest(0, 3, 1)), (Ok(0), Ok(9)));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn earliest(&self, not_before: u64, duration: u64, units: u64) -> Result<u64, Refusal> {
        earliest_together(&[(self, units)], not_before, duration, 1)
    }

    /// Iterates over the maximal stretches, of `duration` or more, throughout which `units` are
    /// free. They are cut to `span` and the horizon. Each costs what [`earliest`](Self::earliest) does.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::calendar::{Calendar, Refusal};
    /// let mut room = Calendar::new(0..24, 1);
    /// room.reserve(10..12, 1)?;
    /// room.reserve(15..16, 1)?;
    /// assert!(room.free_slots(9..18, 2, 1).eq([12..15, 16..18]));
    /// # Ok::<(), Refusal>(())
    /// ```
    pub fn free_slots(
        &self,
        span: Range<u64>,
        duration: u64,
        units: u64,
    ) -> impl Iterator<Item = Range<u64>> + '_ {
        let mut rest = self.clipped(span);
        std::iter::from_fn(move || {
            let start = self.first_slot(rest.clone(), duration.max(1), units)?;
            rest.start =
                self.free.search(start..rest.end, |seen| least(seen) < units).unwrap_or(rest.end);
            Some(start..rest.start)
        })
    }

    /// Searches over long stretches, and walks through crowded ones.
    fn first_slot(
        &self,
        Range { start: mut from, end }: Range<u64>,
        duration: u64,
        units: u64,
    ) -> Option<u64> {
        loop {
            let start = self.free.search(from..end, |seen| greatest(seen) >= units);
            let start = start.filter(|start| end - start >= duration)?;
            match self.free.rsearch(start..start + duration, |seen| least(seen) < units) {
                Some(blocked) => from = self.pass_crowd(blocked + 1..end, duration, units),
                None => return Some(start),
            }
        }
    }

    /// Reads runs for as long as that is quicker than searching. No slot starts before the time returned.
    fn pass_crowd(&self, span: Range<u64>, duration: u64, units: u64) -> u64 {
        let (mut runs, mut free_since) = (self.free.runs(span.clone()), span.start);
        loop {
            let (before, mut has_gaps) = (free_since, false);
            for _ in 0..STRIDE {
                let Some(Run { range, value }) = runs.next() else { return free_since };
                let is_free = value as u64 >= units;
                free_since = if is_free { free_since } else { range.end };
                if range.end - free_since >= duration {
                    return free_since;
                }
                has_gaps |= is_free;
            }
            // One search passes all that is full, and the other moves on by up to `duration`.
            if !has_gaps || free_since - before < duration {
                return free_since;
            }
        }
    }
}

/// Returns the first start, of the form `not_before + k * step`, from which every calendar has its
/// units free for `duration`. Each start that is ruled out costs what [`Calendar::earliest`] does.
///
/// A need of 0 units is skipped. Each is met on its own, so name a calendar once, with all its units.
///
/// # Errors
///
/// [`Empty`](Refusal::Empty) if no need is left, or `duration` or `step` is 0;
/// [`OverCapacity`](Refusal::OverCapacity) if [`Calendar::earliest`] says so of any need;
/// otherwise [`NoSlot`](Refusal::NoSlot).
///
/// # Examples
///
/// ```
/// # use rangefold::calendar::{earliest_together, Calendar, Refusal};
/// let (mut room, mut parking) = (Calendar::new(0..240, 1), Calendar::new(0..240, 2));
/// room.reserve(0..26, 1)?;
/// parking.reserve(50..60, 2)?;
/// // Check-in is at 15:00, and a night lasts 20 hours.
/// assert_eq!(earliest_together(&[(&room, 1)], 15, 20, 24), Ok(39));
/// assert_eq!(earliest_together(&[(&room, 1), (&parking, 1)], 15, 20, 24), Ok(63));
/// # Ok::<(), Refusal>(())
/// ```
pub fn earliest_together(
    needs: &[(&Calendar, u64)],
    not_before: u64,
    duration: u64,
    step: u64,
) -> Result<u64, Refusal> {
    let needs = needs.iter().filter(|&&(_, units)| units > 0);
    let count = needs.clone().count();
    check_not_empty(&(0..duration.min(step)), count as u64)?;
    for &(calendar, units) in needs.clone() {
        let rest = calendar.clipped(not_before..u64::MAX);
        if !rest.is_empty() && greatest(&calendar.capacity.fold(rest)) < units {
            return Err(Refusal::OverCapacity);
        }
    }

    let (mut start, mut agreed) = (not_before, 0);
    for &(calendar, units) in needs.cycle() {
        let slot = calendar.first_slot(calendar.clipped(start..u64::MAX), duration, units);
        let wait = slot.ok_or(Refusal::NoSlot)? - start;
        let later = wait.checked_next_multiple_of(step).and_then(|wait| start.checked_add(wait));
        start = later.ok_or(Refusal::NoSlot)?;
        agreed = if wait == 0 { agreed + 1 } else { usize::from(wait % step == 0) };
        if agreed == count {
            break;
        }
    }
    Ok(start)
}
