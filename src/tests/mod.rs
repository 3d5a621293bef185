//! Every method of both trees against the model, on each instruction set that the CPU has.

mod clamp;
mod model;
mod narrow;
mod ranks;
mod steps;
mod subjects;

use crate::simd::Cpu;
use crate::{int, modular, FillOnly, Run, SparseTree};
use fastrand::Rng;
use model::Model;
use std::iter::repeat_n;
use std::sync::Arc;
use steps::{check_stored_runs, dense, edit, sparse};
use subjects::{Outline, Subject, Untuned};

/// Each side of the sizes at which either tree gains a node or a level.
const LENGTHS: [u64; 28] = [
    0, 1, 2, 7, 8, 9, 14, 15, 16, 17, 28, 29, 63, 64, 65, 127, 128, 129, 224, 225, 255, 256, 257,
    512, 513, 1025, 4096, 4097,
];
const MODULI: [u32; 8] = [1, 2, 6, 998_244_353, 1 << 30, (1 << 30) + 1, u32::MAX - 1, u32::MAX];

fn matches_model<A: Subject>(algebra: A, steps: usize) {
    let check = || {
        let rng = &mut Rng::with_seed(7);
        let model = |lens: &mut dyn Iterator<Item = u64>, rng: &mut Rng| {
            let mut model = Model { algebra: algebra.clone(), cells: Vec::new() };
            model.append(lens.map(|len| (len, algebra.value(rng))).collect());
            model
        };
        let mut found = 0;
        for len in LENGTHS {
            let mut model = model(&mut repeat_n(1, len as usize), rng);
            let mut tree = dense::build(&mut model);
            for _ in 0..steps {
                tree.prefetch(rng.usize(..=tree.len() + 1)..rng.usize(..=tree.len() + 1));
                dense::write(&mut tree, &mut model, rng);
                found += usize::from(dense::read(&tree, &model, rng));
            }
            assert_eq!(tree.clone(), dense::build(&mut model));
        }
        assert!(found > steps, "too few searches were put to the test");

        let lens = LENGTHS.map(|len| (1, len as usize, steps));
        for (len, count, steps) in lens.into_iter().chain([(u64::MAX, 1, 20 * steps)]) {
            let mut model = model(&mut repeat_n(len, count), rng);
            let mut tree = sparse::build(&mut model);
            for _ in 0..steps {
                sparse::write(&mut tree, &mut model, rng);
                sparse::read(&tree, &model, rng);
                check_stored_runs(&mut tree);
            }
            assert_eq!(tree.clone(), sparse::build(&mut model));
        }

        for count in [0, 30, 300, 5000] {
            let mut model = model(&mut repeat_n(3, count), rng);
            let mut versions = vec![(sparse::build(&mut model), model)];
            for _ in 0..2 * steps {
                edit(&mut versions, rng);
                for (tree, model) in &mut versions {
                    sparse::read(tree, model, rng);
                    check_stored_runs(tree);
                }
            }
        }
    };
    if A::__RANGEFOLD_DENSE_KERNEL.is_some() && !cfg!(rangefold_plain) {
        Cpu::test_each(check);
    } else {
        check();
    }
}

#[test]
fn min_max_matches_model() {
    matches_model(int::MinMax, 200);
}

#[test]
fn int_sum_matches_model() {
    matches_model(int::Sum, 100);
}

#[test]
fn int_moments_matches_model() {
    matches_model(int::Moments, 60);
}

#[test]
fn modular_sum_matches_model() {
    MODULI.into_iter().for_each(|modulus| matches_model(modular::Sum::new(modulus), 20));
}

#[test]
fn modular_moments_matches_model() {
    MODULI.into_iter().for_each(|modulus| matches_model(modular::Moments::new(modulus), 20));
}

#[test]
fn the_core_alone_matches_the_same_model() {
    matches_model(Untuned(int::MinMax), 30);
    matches_model(Untuned(int::Sum), 30);
    matches_model(Untuned(int::Moments), 30);
    matches_model(Untuned(int::Clamp), 30);
    matches_model(Untuned(modular::Sum::new(998_244_353)), 30);
    matches_model(Untuned(modular::Moments::new(6)), 30);
}

#[test]
fn int_clamp_matches_model() {
    matches_model(int::Clamp, 100);
}

#[test]
fn fill_only_matches_model_and_drops_each_value_once() {
    let letters = ['a', 'b', 'c', 'd'].map(Arc::new);
    matches_model(FillOnly(Outline(letters.clone())), 20);
    assert_eq!(letters.each_ref().map(Arc::strong_count), [1; 4]);
}

#[test]
fn updates_that_do_not_commute_match_the_model_with_an_identity_and_without() {
    let letters = ['a', 'b', 'c', 'd'].map(Arc::new);
    matches_model(Outline(letters.clone()), 30);
    matches_model(Untuned(Outline(letters.clone())), 10);
    assert_eq!(letters.each_ref().map(Arc::strong_count), [1; 4]);
}

/// Random fills keep a tree small, so this one only grows, and is then undone in another order.
#[test]
fn a_deep_sparse_tree_grows_and_shrinks_back() {
    fn grow_and_undo<A: Subject<Value = i64, Update = i64>>(algebra: A) {
        let mut rng = Rng::with_seed(3);
        let mut tree = SparseTree::new(algebra, u64::MAX, 0);
        let mut updates: Vec<_> =
            (0..6000).map(|_| (rng.u64(..), rng.u64(..), rng.i64(1..1000))).collect();
        for sign in [1, -1] {
            rng.shuffle(&mut updates);
            for (step, &(a, b, amount)) in updates.iter().enumerate() {
                tree.update(a.min(b)..a.max(b), sign * amount);
                let live = if sign > 0 { step + 1 } else { updates.len() - step - 1 };
                assert_eq!(tree.stored_runs(), 2 * live + 1);
                if step % 50 == 0 {
                    tree.check_invariants();
                }
            }
        }
        assert!(tree.runs(..).eq([Run { range: 0..u64::MAX, value: 0 }]));
    }
    Cpu::test_each(|| {
        grow_and_undo(int::MinMax);
        grow_and_undo(int::Sum);
    });
}
