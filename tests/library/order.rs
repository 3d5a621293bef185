//! An algebra that panics if summaries are not neighbours, or updates come out of order.

use fastrand::Rng;
use rangefold::{Algebra, DenseTree, SparseTree, Summarize};
use std::ops::Range;

#[derive(Clone)]
struct Strict {
    names_identity: bool,
}

const IDENTITY: (u32, u32) = (u32::MAX, 0);

impl Summarize for Strict {
    /// A position, and the time of its last update.
    type Value = (u64, u32);
    /// The positions, and the time of the latest update among them.
    type Summary = Option<(Range<u64>, u32)>;

    fn empty(&self) -> Self::Summary {
        None
    }

    fn single(&self, &(position, time): &(u64, u32)) -> Self::Summary {
        Some((position..position + 1, time))
    }

    fn combine(&self, left: &Self::Summary, right: &Self::Summary) -> Self::Summary {
        let (Some(left), Some(right)) = (left, right) else {
            return left.clone().or(right.clone());
        };
        assert_eq!(left.0.end, right.0.start);
        Some((left.0.start..right.0.end, left.1.max(right.1)))
    }
}

impl Algebra for Strict {
    /// The times of the first and last of the updates composed.
    type Update = (u32, u32);

    fn update_value(
        &self,
        &(first, last): &(u32, u32),
        &(position, time): &(u64, u32),
    ) -> (u64, u32) {
        assert!(time < first);
        (position, last.max(time))
    }

    fn update_summary(
        &self,
        &(first, last): &(u32, u32),
        summary: &Self::Summary,
        len: u64,
    ) -> Self::Summary {
        let (positions, time) = summary.clone().unwrap();
        assert!(time < first && positions.end - positions.start == len);
        Some((positions, last.max(time)))
    }

    fn compose(&self, earlier: &(u32, u32), later: &(u32, u32)) -> (u32, u32) {
        assert!(earlier.1 < later.0);
        (earlier.0.min(later.0), earlier.1.max(later.1))
    }

    fn identity_update(&self) -> Option<(u32, u32)> {
        self.names_identity.then_some(IDENTITY)
    }

    fn fits(&self, &(first, last): &(u32, u32), _: &Self::Summary) -> bool {
        assert_eq!(first, last, "asked about a composed update");
        true
    }
}

#[test]
fn summaries_meet_their_neighbours_and_updates_keep_their_order() {
    let mut rng = Rng::with_seed(9);
    let lens = (1..=70).map(|len| (len, false));
    for (len, names_identity) in
        lens.chain([67, 70, 500, 513, 5000].map(|len| (len, true))).chain([(5000, false)])
    {
        let values = (0..len as u64).map(|position| (position, 0));
        let (mut dense, mut sparse) = (
            DenseTree::from_values(Strict { names_identity }, values.clone()),
            SparseTree::from_values(Strict { names_identity }, values),
        );
        let mut times = vec![0; len];
        for time in 1..500 {
            let (a, b) = (rng.usize(..len), rng.usize(..len));
            let (range, wide) = (a.min(b)..a.max(b) + 1, a.min(b) as u64..a.max(b) as u64 + 1);
            if time % 50 == 0 {
                // Both are taken apart and put together again, with updates pending.
                let tail: Vec<_> = dense.iter().skip(a).collect();
                dense.truncate(a);
                sparse.truncate(a as u64);
                for value in tail {
                    dense.push(value);
                    sparse.push(value);
                }
                let tail = sparse.split_off(b as u64);
                sparse.append(tail);
            }
            if rng.bool() {
                dense.update(range.clone(), (time, time));
                sparse.update(wide, (time, time));
                times[range].fill(time);
                continue;
            }
            let latest = *times[range.clone()].iter().max().unwrap();
            let expected = Some((wide.clone(), latest));
            assert_eq!(
                [dense.fold(range.clone()), sparse.fold(wide.clone())],
                [expected.clone(), expected]
            );
            let reached = |seen: &Option<(Range<u64>, u32)>| seen.as_ref().unwrap().1 == latest;
            assert_eq!(
                dense.search(range.clone(), reached),
                range.clone().find(|&at| times[at] == latest)
            );
            assert_eq!(
                sparse.rsearch(wide.clone(), reached),
                wide.rev().find(|&at| times[at as usize] == latest)
            );
        }
    }
}
