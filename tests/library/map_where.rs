//! What `map_where` promises of its closures. The model tests check its results.

use crate::panics::panic_of;
use rangefold::{int::Sum, monoid, DenseTree, SparseTree};

macro_rules! map_where_tests {
    ($module:ident, $Tree:ident) => {
        mod $module {
            use super::*;

            #[test]
            fn it_changes_each_element_once_from_left_to_right() {
                let (mut tree, mut seen) = ($Tree::from_values(Sum, 0..1000), Vec::new());
                tree.map_where(
                    5..990,
                    |part| part.max() >= Some(100),
                    |&value| {
                        seen.push(value);
                        value + 1
                    },
                );
                assert!(seen.into_iter().eq(100..990));
                assert!(tree.iter().eq((0..100).chain(101..991).chain(990..1000)));
            }

            #[test]
            fn it_passes_over_what_is_not_wanted() {
                let values = (0..100_000).map(|at| if at % 25_000 == 7 { 9 } else { at % 5 });
                let mut tree = $Tree::from_values(monoid(0, |a: &u32, b| *a.max(b)), values);
                let mut asked = 0;
                let wanted = |&max: &u32| {
                    asked += 1;
                    max > 5
                };
                tree.map_where(10.., wanted, |_| 0);
                assert_eq!((tree.fold(..10), tree.fold(10..)), (9, 4));
                assert!(asked < 300, "{asked}");
            }

            #[test]
            fn a_panic_in_either_closure_poisons_the_tree() {
                let writes: [fn(&mut $Tree<Sum>); 2] = [
                    |tree| tree.map_where(.., |_| panic!(), |&value| value),
                    |tree| tree.map_where(.., |_| true, |_| panic!()),
                ];
                for write in writes {
                    let mut tree = $Tree::from_values(Sum, 0..50);
                    assert!(panic_of(|| tree.map_where(..51, |_| true, |_| 0)).is_some());
                    assert_eq!(tree.fold(..).sum(), 1225);
                    assert!(panic_of(|| write(&mut tree)).is_some());
                    assert!(panic_of(|| tree.get(0)).unwrap().contains("poisoned"));
                }
            }
        }
    };
}
map_where_tests!(dense, DenseTree);
map_where_tests!(sparse, SparseTree);

#[test]
fn a_run_is_changed_at_once_and_merges_with_its_equals() {
    let (mut tree, mut calls) = (SparseTree::new(Sum, u64::MAX, 9), 0);
    tree.fill(..1 << 40, 3);
    tree.map_where(
        ..,
        |part| part.max() > Some(3),
        |value| {
            calls += 1;
            value.isqrt()
        },
    );
    assert_eq!((calls, tree.stored_runs(), tree.get(u64::MAX - 1)), (1, 1, Some(3)));
}
