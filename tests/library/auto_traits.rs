//! A tree has the auto traits of its parts, and borrows no longer than a `Vec` of them would.

use rangefold::calendar::Calendar;
use rangefold::problems::{planting::ChainTree, street::Street, variance::SubsequenceVariance};
use rangefold::{
    int, modular, Algebra, DenseTree, FillOnly, Iter, RankTree, SparseIter, SparseTree, Summarize,
};
use std::cell::Cell;
use std::marker::PhantomData;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// Keeps the first value of a range.
struct First<T>(PhantomData<T>);

impl<T: Clone + PartialEq> Summarize for First<T> {
    type Value = T;
    type Summary = Option<T>;

    fn empty(&self) -> Option<T> {
        None
    }

    fn single(&self, value: &T) -> Option<T> {
        Some(value.clone())
    }

    fn combine(&self, left: &Option<T>, right: &Option<T>) -> Option<T> {
        left.clone().or(right.clone())
    }
}

fn has_all<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>(_: Option<T>) {}

fn has_all_of_a_cell<T: Send + Unpin + UnwindSafe>(_: Option<T>) {}

/// Compiles only if the trees have every auto trait wherever the algebra's types do.
fn trees_have_all<A>(algebra: A)
where
    A: Algebra + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe,
    A::Value: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe,
    A::Summary: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe,
    A::Update: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe,
{
    let dense = DenseTree::from_values(algebra.clone(), []);
    let sparse = SparseTree::from_values(algebra, []);
    has_all::<(Iter<A>, SparseIter<A>, RankTree<A::Value>)>(None);
    has_all(Some((dense.runs(..), sparse.runs(..))));
    has_all(Some((dense, sparse)));
}

#[test]
fn trees_and_what_is_built_on_them_have_every_auto_trait() {
    trees_have_all(int::MinMax);
    trees_have_all(modular::Sum::new(7));
    has_all::<(Calendar, rangefold::load::Load, Street, SubsequenceVariance, ChainTree)>(None);
    #[cfg(feature = "profile")]
    has_all::<rangefold::profile::Profile>(None);
}

#[test]
fn a_tree_of_cells_can_be_sent() {
    type Cells = FillOnly<First<Cell<u8>>>;
    has_all_of_a_cell::<DenseTree<Cells>>(None);
    let tree: SparseTree<Cells> = SparseTree::new(FillOnly(First(PhantomData)), 9, Cell::new(4));
    let tree = std::thread::spawn(move || tree).join().unwrap();
    assert_eq!(tree.fold(..), Some(Cell::new(4)));
    has_all_of_a_cell(Some(tree));
}

#[test]
fn a_tree_may_be_declared_before_what_it_borrows() {
    let mut dense = DenseTree::new(FillOnly(First(PhantomData)), 3, "");
    let mut sparse = SparseTree::new(FillOnly(First(PhantomData)), 3, "");
    let text = String::from("borrowed");
    dense.set(1, &text);
    sparse.set(1, &text);
    assert_eq!([dense.fold(1..), sparse.fold(1..)], [Some("borrowed"); 2]);
}
