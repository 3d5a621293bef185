//! What the summaries report, against arithmetic that shares nothing with them.

use fastrand::Rng;
use rangefold::{int, modular, DenseTree, SparseTree};

#[test]
fn moments_are_the_nearest_floats() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..2000 {
        let values: Vec<i64> = (0..rng.usize(1..40)).map(|_| rng.i64(-9999..9999)).collect();
        let (count, sum) = (values.len() as i64, values.iter().sum::<i64>());
        let spread = count * values.iter().map(|value| value * value).sum::<i64>() - sum * sum;
        let mut tree = DenseTree::from_values(int::Moments, values.clone());
        // These operands are exact as floats, so one division rounds them correctly.
        assert_eq!(tree.fold(..).mean(), Some(sum as f64 / count as f64));
        let shift = rng.i64(i64::MIN + 9999..i64::MAX - 9999);
        tree.update(.., shift);
        let all = tree.fold(..);
        assert_eq!(all.variance(), Some(spread as f64 / (count * count) as f64));
        assert_eq!(
            (all.count(), all.sum()),
            (count as u64, i128::from(sum) + i128::from(shift) * i128::from(count))
        );
        assert_eq!(all.min(), values.iter().min().map(|min| min + shift));
    }
}

#[test]
fn the_longest_tree_holds_the_widest_values() {
    let mut tree = SparseTree::new(int::Moments, u64::MAX, i64::MIN);
    let all = tree.fold(..);
    assert_eq!(
        (all.sum(), all.mean(), all.variance()),
        (i128::MIN + (1 << 63), Some(i64::MIN as f64), Some(0.0))
    );
    for amount in [i64::MAX, i64::MAX, 1] {
        tree.update(1 << 63.., amount);
    }
    let halves = tree.fold(1..);
    assert_eq!((halves.mean(), halves.variance()), (Some(-0.5), Some(2f64.powi(126))));
    assert_eq!((tree.fold(0..0).mean(), tree.fold(0..0).variance()), (None, None));
}

#[test]
fn modular_moments_reduce_the_length_first() {
    for modulus in [1, 2, 10, 998_244_353, 1 << 31, u32::MAX] {
        let tree = SparseTree::new(modular::Moments::new(modulus), u64::MAX, u32::MAX - 5);
        let exact = |power| {
            (u128::from(u32::MAX - 5).pow(power) * u128::from(u64::MAX - 3) % u128::from(modulus))
                as u32
        };
        assert_eq!((tree.fold(3..).sum(), tree.fold(3..).sum_of_squares()), (exact(1), exact(2)));
    }
}
