//! What is left of a tree after a panic.

use rangefold::int::{Adjust, Clamp};
use rangefold::{Algebra, DenseTree, SparseTree, Summarize};
use std::cell::Cell;
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};

/// Adds and sums, until its fuse has burnt down.
#[derive(Clone)]
struct Fused<'a>(&'a Cell<u32>);

impl Fused<'_> {
    fn burn(&self, result: i64) -> i64 {
        self.0.set(self.0.get().checked_sub(1).unwrap_or_else(|| resume_unwind(Box::new(()))));
        result
    }
}

impl Summarize for Fused<'_> {
    type Value = i64;
    type Summary = i64;

    fn empty(&self) -> i64 {
        0
    }

    fn single(&self, value: &i64) -> i64 {
        self.burn(*value)
    }

    fn combine(&self, left: &i64, right: &i64) -> i64 {
        self.burn(left + right)
    }
}

impl Algebra for Fused<'_> {
    type Update = i64;

    fn update_value(&self, amount: &i64, value: &i64) -> i64 {
        self.burn(amount + value)
    }

    fn update_summary(&self, amount: &i64, sum: &i64, len: u64) -> i64 {
        self.burn(sum + amount * len as i64)
    }

    fn compose(&self, earlier: &i64, later: &i64) -> i64 {
        self.burn(earlier + later)
    }

    fn identity_update(&self) -> Option<i64> {
        Some(0)
    }

    fn fits(&self, amount: &i64, _: &i64) -> bool {
        *amount >= 0
    }
}

/// The message of the panic, if `work` panics.
pub fn panic_of<T>(work: impl FnOnce() -> T) -> Option<String> {
    let payload = catch_unwind(AssertUnwindSafe(work)).err()?;
    let text = payload.downcast_ref::<&str>().map(|text| text.to_string());
    Some(text.or(payload.downcast_ref().cloned()).unwrap_or_default())
}

macro_rules! panic_tests {
    ($module:ident, $Tree:ident) => {
        mod $module {
            use super::*;

            fn tree(fuse: &Cell<u32>) -> $Tree<Fused<'_>> {
                fuse.set(u32::MAX);
                let mut tree = $Tree::from_values(Fused(fuse), 0..129);
                tree.update(.., 100);
                tree
            }

            #[test]
            fn a_panic_anywhere_in_a_write_poisons_the_tree() {
                let writes: [fn(&mut $Tree<Fused>); 6] = [
                    |tree| tree.update(3..120, 1),
                    |tree| tree.update(14..15, 1000),
                    |tree| tree.set(14, 0),
                    |tree| tree.fill(3..20, 0),
                    |tree| tree.push(0),
                    |tree| tree.truncate(20),
                ];
                let fuse = Cell::new(0);
                for write in writes {
                    let poisoned = (0..).take_while(|&calls| {
                        let mut tree = tree(&fuse);
                        fuse.set(calls);
                        if panic_of(|| write(&mut tree)).is_none() {
                            return false;
                        }
                        fuse.set(u32::MAX);
                        for message in [
                            panic_of(|| tree.len()),
                            panic_of(|| tree.get(15)),
                            panic_of(|| tree.fold(0..0)),
                            panic_of(|| tree.search(.., |_| true)),
                            panic_of(|| tree.clone()),
                            panic_of(|| format!("{tree:?}")),
                            panic_of(|| tree.try_update(.., 1)),
                            panic_of(|| tree.fill(.., 0)),
                        ] {
                            assert!(message.unwrap().contains("poisoned"));
                        }
                        true
                    });
                    assert!(poisoned.count() > 5);
                }
            }

            #[test]
            fn refusals_and_panics_in_reads_leave_it_usable() {
                let fuse = Cell::new(0);
                let mut tree = tree(&fuse);
                assert!(panic_of(|| tree.update(5..130, 1)).unwrap().contains("out of bounds"));
                assert!(panic_of(|| tree.set(129, 1)).unwrap().contains("out of bounds"));
                assert!(panic_of(|| tree.update(.., -1)).unwrap().contains("overflow"));
                assert!(panic_of(|| tree.search(.., |_| panic!())).is_some());
                fuse.set(1);
                assert!(panic_of(|| tree.fold(3..25)).is_some());
                fuse.set(u32::MAX);
                tree.update(14..15, 1000);
                assert_eq!((tree.get(15), tree.fold(..)), (Some(115), 8256 + 12_900 + 1000));
            }
        }
    };
}
panic_tests!(dense, DenseTree);
panic_tests!(sparse, SparseTree);

#[test]
fn a_tree_of_clamp_is_poisoned_by_a_write_alone_whatever_the_size_of_its_values() {
    for (least, calls) in
        [0, 1 << 62].into_iter().flat_map(|least| (0..40).map(move |calls| (least, calls)))
    {
        let (mut tree, fuse) =
            (DenseTree::from_values(Clamp, least..least + 300), Cell::new(calls % 3));
        tree.update(5..290, Adjust::at_most(least + 200));
        assert!(panic_of(|| tree.search(.., |_| Fused(&fuse).burn(0) > 0)).is_some());
        assert_eq!(tree.fold(..290).max(), Some(least + 200));
        fuse.set(calls);
        // Among the small values, the first change makes one too large for the kernel.
        assert!(
            panic_of(|| tree.map_where(.., |_| true, |_| Fused(&fuse).burn(i64::MAX))).is_some()
        );
        assert!(panic_of(|| tree.fold(..)).unwrap().contains("poisoned"));
    }
}
