//! The rows of a dense tree of `Clamp`.

use crate::beats::{Beats, Change};
use crate::race::{operations, side, values, Operation, Pattern, Races};
use rangefold::int::{Adjust, Clamp};
use rangefold::DenseTree;

pub fn rows(races: &Races) {
    // A quarter each of upper bounds, lower bounds, additions and sums.
    let random = |op: &Operation, _| match op.b % 4 {
        0 => Some(Change::AtMost(op.a.into())),
        1 => Some(Change::AtLeast(op.a.into())),
        2 => Some(Change::Add(op.amount() / 16)),
        _ => None,
    };
    for (name, len, pattern) in [
        ("2·10^5", 200_000, Pattern::Random),
        ("2·10^6", 2_000_000, Pattern::Random),
        ("2·10^5, short ranges", 200_000, Pattern::Short),
    ] {
        row(races, name, &Vec::from_iter(values(len).map(i64::from)), pattern, random);
    }

    const FAR: i64 = 1_000_000_000_000;
    let closing_in = |op: &Operation, done: i64| match op.b % 3 {
        0 => Some(Change::AtMost(FAR - 1000 * done)),
        1 => Some(Change::AtLeast(1000 * done - FAR)),
        _ => None,
    };
    row(races, "2·10^5, closing in", &[FAR, -FAR].repeat(100_000), Pattern::Random, closing_in);
}

/// `change` gets an operation and its number from 1. Where it gives none, the range is summed.
fn row(
    races: &Races,
    name: &str,
    values: &[i64],
    pattern: Pattern,
    change: impl Fn(&Operation, i64) -> Option<Change>,
) {
    let next = |op: &Operation, done: &mut i64| {
        *done += 1;
        change(op, *done)
    };
    races.run(
        &format!("Dense Clamp, {name}"),
        || operations(values.len() as u64, values.len(), pattern),
        side(
            || (DenseTree::from_values(Clamp, values.iter().copied()), 0),
            |(tree, done), op| {
                let adjust = match next(op, done) {
                    Some(Change::AtMost(bound)) => Adjust::at_most(bound),
                    Some(Change::AtLeast(bound)) => Adjust::at_least(bound),
                    Some(Change::Add(amount)) => Adjust::add(amount),
                    None => return tree.fold(op.dense()).sum() as i64,
                };
                tree.update(op.dense(), adjust);
                0
            },
        ),
        side(
            || (Beats::new(values), 0),
            |(tree, done), op| {
                let Some(change) = next(op, done) else { return tree.sum(op.dense()) };
                tree.change(op.dense(), change);
                0
            },
        ),
    );
}
