//! The events as they come, and those that are read and not yet applied.

use super::format::{self, Event, Kind};
use super::tame::{Tame, TAME};
use super::wild::Wild;
use crate::problems::input::{room_for, Reader};
use crate::problems::InputError;
use crate::simd::LargeVec;

/// They stop at the first fault.
pub(super) struct Events<'r, 'a> {
    reader: &'r mut Reader<'a>,
    size: u64,
    /// The sum of the magnitudes of all values so far.
    magnitude: u64,
    pub(super) fault: Option<InputError>,
}

impl<'r, 'a> Events<'r, 'a> {
    pub(super) fn new(reader: &'r mut Reader<'a>, size: u64) -> Self {
        Self { reader, size, magnitude: 0, fault: None }
    }

    /// Whether all so far suit the quick tree. If so, none can overflow.
    #[inline(always)]
    pub(super) fn are_tame(&self) -> bool {
        self.magnitude < TAME
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Event> {
        if self.fault.is_some() {
            return None;
        }
        self.read().unwrap_or_else(|fault| {
            self.fault = Some(fault);
            None
        })
    }

    #[inline(always)]
    fn read(&mut self) -> Result<Option<Event>, InputError> {
        if !self.reader.next_operation()? {
            return Ok(None);
        }
        let event = format::read(self.reader, self.size)?;
        self.magnitude = self.magnitude.saturating_add(event.value.unsigned_abs());
        Ok(Some(event))
    }
}

pub(super) struct Backlog {
    kinds: LargeVec<u8>,
    pub(super) ranges: LargeVec<[u64; 2]>,
    values: LargeVec<i64>,
    /// The lines of the last events: those that are not tame.
    wild_lines: Vec<u64>,
}

impl Backlog {
    pub(super) fn new(most: usize) -> Self {
        Self {
            kinds: LargeVec::with_capacity(room_for(most)),
            ranges: LargeVec::with_capacity(room_for(most)),
            values: LargeVec::with_capacity(room_for(most)),
            wild_lines: Vec::new(),
        }
    }

    /// Takes the latest of `events`.
    #[inline(always)]
    pub(super) fn push(&mut self, event: Event, events: &Events) {
        self.kinds.push(event.kind as u8);
        self.ranges.push(event.range);
        self.values.push(event.value);
        if !events.are_tame() {
            self.wild_lines.push(events.reader.line());
        }
    }

    /// Takes `events` until it has `most`.
    pub(super) fn extend(&mut self, events: &mut Events, most: usize) {
        while self.kinds.len() < most {
            let Some(event) = events.next() else { return };
            self.push(event, events);
        }
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Option<Event> {
        let kind = Kind::numbered((*self.kinds.get(index)?).into())?;
        Some(Event { kind, range: self.ranges[index], value: self.values[index] })
    }

    pub(super) fn apply_tame(&self, tree: &mut Tame, answers: &mut Vec<i64>) {
        let mut indexes = 0..;
        tree.apply(
            #[inline(always)]
            || self.get(indexes.next()?),
            answers,
        );
    }

    pub(super) fn apply_wild(
        &self,
        mut tree: Wild,
        answers: &mut Vec<i64>,
    ) -> Result<(), InputError> {
        let tame = self.kinds.len() - self.wild_lines.len();
        for (index, event) in (0..).map_while(|index| Some((index, self.get(index)?))) {
            let blame = |error| InputError::new(self.wild_lines[index - tame], error);
            tree.apply(event, answers).map_err(blame)?;
        }
        Ok(())
    }
}
