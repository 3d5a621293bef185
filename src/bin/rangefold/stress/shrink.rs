//! Makes a failing case smaller, one kind of change at a time, until none keeps it failing.

use crate::kit::{Argument, Case, Op, Problem};
use anyhow::Result;
use std::time::Instant;

/// Changing two things at once takes quadratic time, so only a case this short is tried that way.
const SHORT: usize = 16;

pub fn shrink(
    problem: &dyn Problem,
    case: Case,
    deadline: Instant,
    fails: impl FnMut(&Case) -> Result<bool>,
) -> Result<Case> {
    let mut shrinker = Shrinker { problem, case, deadline, fails };
    loop {
        let before = shrinker.case.clone();
        shrinker.drop_operations()?;
        shrinker.close_up_positions()?;
        shrinker.lower_numbers()?;
        if shrinker.case == before && !shrinker.escape()? {
            return Ok(before);
        }
    }
}

struct Shrinker<'a, F> {
    problem: &'a dyn Problem,
    case: Case,
    deadline: Instant,
    fails: F,
}

/// Numbers nearer to 0 than `value`, the boldest first.
fn smaller(value: i64) -> impl Iterator<Item = i64> {
    let halvings =
        std::iter::successors(Some(value / 2), |step| Some(step / 2)).take_while(|&step| step != 0);
    let small = [0, 1, 2, 3]
        .into_iter()
        .filter(move |&small| small < value.abs())
        .map(move |small| small * value.signum());
    small.chain(halvings.map(move |step| value - step).filter(|candidate| candidate.abs() > 3))
}

impl<F: FnMut(&Case) -> Result<bool>> Shrinker<'_, F> {
    /// Keeps `candidate` if it still fails.
    fn offer(&mut self, candidate: Case) -> Result<bool> {
        let kept =
            candidate != self.case && Instant::now() < self.deadline && (self.fails)(&candidate)?;
        if kept {
            self.case = candidate;
        }
        Ok(kept)
    }

    /// Offers the case that `edit` makes of each operation and its index.
    fn attempt(&mut self, size: u64, edit: impl Fn(usize, Op) -> Option<Op>) -> Result<bool> {
        if Instant::now() > self.deadline {
            return Ok(false);
        }
        let edited = self.case.ops.iter().enumerate().map(|(index, &op)| edit(index, op)).collect();
        self.offer(Case { size, ops: self.problem.mend(&self.case.ops, edited) })
    }

    /// Where no single change helps, loses an operation by joining two, or by changing another.
    fn escape(&mut self) -> Result<bool> {
        let Case { size, ops } = self.case.clone();
        if ops.len() > SHORT {
            return Ok(false);
        }
        for ops in self.problem.joins(&ops) {
            if self.offer(Case { size, ops })? {
                return Ok(true);
            }
        }
        for (target, arg) in (0..ops.len()).flat_map(|target| (0..3).map(move |arg| (target, arg)))
        {
            let old = ops[target].args[arg];
            for value in [old - 1, old + 1, old.saturating_mul(2).saturating_add(6)]
                .into_iter()
                .filter(|_| old != 0)
            {
                let new = ops[target].with(arg, value);
                for dropped in (0..ops.len()).filter(|&dropped| dropped != target) {
                    if self.attempt(size, |index, op| {
                        (index != dropped).then_some(if index == target { new } else { op })
                    })? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// Drops stretches of operations, of every length down to one, from the end backwards.
    fn drop_operations(&mut self) -> Result<()> {
        let mut stretch = self.case.ops.len();
        while stretch > 1 {
            stretch = stretch.min(self.case.ops.len()).div_ceil(2);
            for start in (0..self.case.ops.len()).step_by(stretch).rev() {
                self.attempt(self.case.size, |index, op| {
                    (!(start..start + stretch).contains(&index)).then_some(op)
                })?;
            }
        }
        Ok(())
    }

    /// Replaces the positions by their ranks: with no gaps, or else with one where there was any.
    fn close_up_positions(&mut self) -> Result<()> {
        let statement = self.problem.statement();
        if !statement.header_has_size {
            return Ok(());
        }
        let count = |op: &Op| {
            statement
                .arguments(op.kind)
                .unwrap_or_default()
                .iter()
                .filter(|arg| matches!(arg, Argument::Position))
                .count()
        };
        let moved = |mut op: Op, place: &dyn Fn(i64) -> i64| {
            let count = count(&op);
            op.args[..count].iter_mut().for_each(|position| *position = place(*position));
            Some(op)
        };
        let mut used: Vec<i64> =
            self.case.ops.iter().flat_map(|op| op.args[..count(op)].to_vec()).chain([0]).collect();
        used.sort_unstable();
        used.dedup();
        for widest in [1, 2] {
            let mut ranks = vec![0];
            for pair in used.windows(2) {
                ranks.push(ranks[ranks.len() - 1] + (pair[1] - pair[0]).min(widest));
            }
            let rank = |position| ranks[used.partition_point(|&other| other < position)];
            if self.attempt(ranks[ranks.len() - 1].max(1) as u64, |_, op| moved(op, &rank))? {
                break;
            }
        }
        for size in smaller(self.case.size as i64).filter(|&size| size > 0) {
            if self.attempt(size as u64, |_, op| moved(op, &|position| position.min(size)))? {
                break;
            }
        }
        Ok(())
    }

    fn lower_numbers(&mut self) -> Result<()> {
        for (target, arg) in
            (0..self.case.ops.len()).flat_map(|target| (0..3).map(move |arg| (target, arg)))
        {
            while let Some(&old) = self.case.ops.get(target) {
                let mut lowered = false;
                for value in smaller(old.args[arg]) {
                    let new = old.with(arg, value);
                    lowered = lowered
                        || self.attempt(self.case.size, |index, op| {
                            Some(if index == target { new } else { op })
                        })?;
                }
                if !lowered {
                    break;
                }
            }
        }
        Ok(())
    }
}
