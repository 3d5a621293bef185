//! The tree for energies of any size, which finds the event that overflows.

use super::energy::{Cell, Stretch};
use super::format::{Event, Kind};
use crate::problems::levels::FAN;
use crate::problems::OperationError;
use std::ops::Range;

/// A stretch for each position, then for each eight of those, and so on up to one for all. What a
/// stretch has yet to add to its parts is not stored: it is how far its maximum is from theirs.
pub(super) struct Wild(Vec<Vec<Stretch>>);

type Outcome = Result<(), OperationError>;

fn whole(parts: &[Stretch]) -> Stretch {
    parts.iter().fold(Stretch::EMPTY, Stretch::joined)
}

impl Wild {
    pub(super) fn new(cells: impl Iterator<Item = Cell>) -> Self {
        let mut levels = vec![Vec::from_iter(cells.map(Stretch::of))];
        while let Some(parts) = levels.last().filter(|parts| parts.len() > 1) {
            levels.push(parts.chunks(FAN).map(whole).collect());
        }
        Self(levels)
    }

    /// After an error the tree is of no more use.
    pub(super) fn apply(&mut self, event: Event, answers: &mut Vec<i64>) -> Outcome {
        let (Event { kind, range: [start, end], value }, mut seen) = (event, Stretch::EMPTY);
        visit(&mut self.0, 0, &(start as usize..end as usize), &mut |stretch| {
            match kind {
                Kind::Query => seen = seen.joined(stretch),
                Kind::Hit => *stretch = Stretch::of(stretch.best().hit(value)?),
                Kind::Add if stretch.can_take(value) => *stretch = stretch.raised(value),
                Kind::Add => return Err(OperationError::Overflow),
            }
            Ok(())
        })?;
        answers.extend((kind == Kind::Query).then(|| seen.best().energy));
        Ok(())
    }
}

/// Gives `change` the longest stretches inside `range`, under the one at `index` on the last of `levels`.
fn visit(
    levels: &mut [Vec<Stretch>],
    index: usize,
    range: &Range<usize>,
    change: &mut impl FnMut(&mut Stretch) -> Outcome,
) -> Outcome {
    let [lower @ .., own] = levels else { return Ok(()) };
    let width = FAN.pow(lower.len() as u32);
    if range.start <= index * width && (index + 1) * width <= range.end {
        return change(&mut own[index]);
    }
    let below = lower.len() - 1;
    let parts = index * FAN..lower[below].len().min((index + 1) * FAN);
    let pending = own[index].max.wrapping_sub(whole(&lower[below][parts.clone()]).max);
    lower[below][parts.clone()].iter_mut().for_each(|part| *part = part.raised(pending));
    let met = range.start / (width / FAN)..range.end.div_ceil(width / FAN);
    for part in parts.start.max(met.start)..parts.end.min(met.end) {
        visit(lower, part, range, change)?;
    }
    own[index] = whole(&lower[below][parts]);
    Ok(())
}
