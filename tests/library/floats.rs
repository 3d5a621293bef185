//! Searches through sums that round.

use fastrand::Rng;
use rangefold::{monoid, DenseTree, SparseTree};

macro_rules! float_tests {
    ($module:ident, $Tree:ident) => {
        mod $module {
            use super::*;

            /// What `search` and `rsearch` pass over to reach each of `targets`, and where they end.
            fn searches(weights: &[f32], targets: &[f32]) -> Vec<(f32, f64, f32)> {
                let tree = $Tree::from_values(monoid(0.0, |a: &f32, b| a + b), weights.to_vec());
                let mut sums = vec![0.0];
                weights.iter().for_each(|&weight| sums.push(sums[sums.len() - 1] + weight as f64));
                let both = |&target: &f32| {
                    let reached = |sum: &f32| *sum >= target;
                    let first = tree.search(.., reached).expect("the total is more") as usize;
                    let last = tree.rsearch(.., reached).expect("the total is more") as usize;
                    let from_last = sums[weights.len()] - sums[last];
                    [(target, sums[first + 1], weights[first]), (target, from_last, weights[last])]
                };
                targets.iter().flat_map(both).collect()
            }

            #[test]
            fn every_multiple_of_a_tenth_is_found() {
                let tree = $Tree::from_values(monoid(0.0, |a: &f64, b| a + b), [0.1; 100]);
                for count in 1..100 {
                    let reached = |sum: &f64| *sum >= count as f64 / 10.0;
                    let first = tree.search(.., reached).unwrap();
                    let last = tree.rsearch(.., reached).unwrap();
                    assert!((count - 1..=count).contains(&first), "{count}: {first}");
                    assert!((count - 1..=count).contains(&(99 - last)), "{count}: {last}");
                }
            }

            #[test]
            fn a_draw_ends_near_its_target_and_never_on_a_zero() {
                let mut rng = Rng::with_seed(1);
                let weights: Vec<_> = (0..200_000).map(|_| (rng.f32() - 0.3).max(0.0)).collect();
                let targets: Vec<_> = (0..20_000).map(|_| 1.0 + rng.f32() * 48_000.0).collect();
                for (target, passed, weight) in searches(&weights, &targets) {
                    assert!(weight > 0.0 && (passed - target as f64).abs() < 1.0, "{target}");
                }
            }

            #[test]
            fn weights_too_small_for_the_sum_before_them_still_count() {
                let large = (1 << 26) as f32;
                let mut weights: Vec<_> = (0..50_000).map(|at| (1 + at % 2) as f32).collect();
                (weights[0], weights[49_999]) = (large, large);
                let targets: Vec<_> = (1..70).map(|step| large + 1000.0 * step as f32).collect();
                for (target, passed, _) in searches(&weights, &targets) {
                    assert!((passed - target as f64).abs() < 200.0, "{target}: {passed}");
                }
            }
        }
    };
}
float_tests!(dense, DenseTree);
float_tests!(sparse, SparseTree);
