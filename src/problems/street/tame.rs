//! The tree for energies that stay far from the ends of `i64`, where one maximum answers a query.

use super::energy::Cell;
use super::format::{Event, Kind};
use crate::problems::levels::LOOKAHEAD;
use crate::problems::peak::{Peak, SPREAD};
use crate::simd::{dispatch, Cpu};

/// Added to a flagged energy, so that one maximum prefers it to every other.
const FLAG: i64 = SPREAD as i64 / 2;

/// No energy passes the sum of the values' magnitudes. Below this, none can be taken for a flag,
/// and any two stored values differ by less than the tree allows.
pub(super) const TAME: u64 = FLAG as u64 / 2;

pub(super) struct Tame(Peak);

fn cell(stored: i64) -> Cell {
    let flagged = stored > FLAG / 2;
    Cell { energy: stored - FLAG * i64::from(flagged), flagged }
}

impl Tame {
    pub(super) fn new(len: usize) -> Self {
        Self(Peak::zeros(len.max(1)))
    }

    pub(super) fn get(&self, index: usize) -> Cell {
        cell(self.0.get(index))
    }

    /// Applies each event a few after `next` gives it, so that its nodes have time to load.
    pub(super) fn apply(
        &mut self,
        mut next: impl FnMut() -> Option<Event>,
        answers: &mut Vec<i64>,
    ) {
        const IDLE: Event = Event { kind: Kind::Add, range: [0, 1], value: 0 };
        let tree = &mut self.0;
        dispatch!(Cpu::detect(), |isa| {
            let (mut waiting, mut turn, mut idle) = ([IDLE; LOOKAHEAD], 0, 0);
            while idle < LOOKAHEAD {
                let coming = if idle == 0 { next() } else { None }.unwrap_or_else(|| {
                    idle += 1;
                    IDLE
                });
                tree.expect_range(coming.range);
                let Event { kind, range, value } = std::mem::replace(&mut waiting[turn], coming);
                turn = (turn + 1) % LOOKAHEAD;
                match kind {
                    Kind::Query => answers.push(cell(tree.max_of(isa, range)).energy),
                    Kind::Add => tree.add(isa, range, value),
                    Kind::Hit => {
                        let (index, stored) = (range[0] as usize, tree.get(range[0] as usize));
                        tree.add_at(isa, index, value - cell(stored).energy + FLAG - stored);
                    }
                }
            }
        });
    }
}
