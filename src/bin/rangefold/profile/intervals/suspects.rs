//! The cells of the few starts and ends that may prove to be far from all others, for `--null`.

use crate::profile::records::{Role, Row};
use rangefold::profile::front::Far;
use rangefold::profile::{Axis, Fixed, Span};

/// Of the starts, and of the ends.
const MOST: usize = 8;

#[derive(Clone)]
pub struct Suspect {
    at: Fixed,
    pub cell: String,
    /// The file and the line where it is first.
    pub place: String,
}

/// The starts, and then the greatest ends.
#[derive(Clone, Default)]
pub struct Suspects([Vec<Suspect>; 2]);

impl Suspects {
    #[inline(always)]
    pub fn see(&mut self, span: Span, row: &Row, axis: &Axis, file: &str) {
        let (start, end) = match span {
            Span::Closed(start, end) => (Some(start), Some(end)),
            Span::NoEnd(start) | Span::NoDuration(start) => (Some(start), None),
            Span::NoStart(end) => (None, Some(end)),
            Span::Throughout => (None, None),
        };
        let [odd_start, odd_end] = Far::suspects(start, end, axis);
        for (side, role, at) in
            [(0, Role::Start, start.filter(|_| odd_start)), (1, Role::End, end.filter(|_| odd_end))]
        {
            if let Some(at) = at {
                self.keep(side, at, row.cell(role), || format!("{file}:{}", row.origin.line));
            }
        }
    }

    #[cold]
    fn keep(&mut self, side: usize, at: Fixed, cell: &str, place: impl FnOnce() -> String) {
        let kept = &mut self.0[side];
        if kept.len() == MOST && kept.iter().all(|known| at <= known.at)
            || kept.iter().any(|known| known.cell == cell)
        {
            return;
        }
        kept.push(Suspect { at, cell: cell.to_owned(), place: place() });
        if let Some(least) =
            (0..kept.len()).min_by_key(|&place| kept[place].at).filter(|_| kept.len() > MOST)
        {
            kept.remove(least);
        }
    }

    /// Takes in those of a later file.
    pub fn add(&mut self, other: &Self) {
        for (side, all) in other.0.iter().enumerate() {
            all.iter().for_each(|own| self.keep(side, own.at, &own.cell, || own.place.clone()));
        }
    }

    /// Those that `far` is about, in the order of their rows; and whether there can be no others.
    pub fn among(&self, far: &Far) -> (Vec<&Suspect>, bool) {
        let found = Vec::from_iter(
            self.0[usize::from(far.are_ends)].iter().filter(|own| far.holds(own.at)),
        );
        let are_all = (1..MOST).contains(&found.len());
        (found, are_all)
    }
}
