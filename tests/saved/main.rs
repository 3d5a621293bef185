//! Saved forms. The files here were written by the first release, and must always load.

use rangefold::{int, modular, DenseTree, SparseTree};
use serde::{de::DeserializeOwned, Serialize};
use std::fmt::Debug;

const DENSE: &str = include_str!("dense-v1.json");
const SPARSE: &str = include_str!("sparse-v1.json");

/// Checks `value` against its saved JSON both ways, and through a format that has no field names.
fn is_saved_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T, json: &str) -> T {
    assert_eq!(serde_json::to_string(value).unwrap(), json.trim_end());
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
    let loaded = serde_json::from_str(json).unwrap();
    assert_eq!(&loaded, value);
    loaded
}

fn refusal<T: DeserializeOwned + Debug>(json: &str, old: &str, new: &str) -> String {
    serde_json::from_str::<T>(&json.replacen(old, new, 1)).unwrap_err().to_string()
}

#[test]
fn a_dense_tree_keeps_its_values_and_modulus() {
    let mut tree = DenseTree::from_values(modular::Sum::new(7), [1, 0, 0, 13]);
    tree.update(1..3, modular::Affine { mul: 1, add: 2 });
    assert_eq!(is_saved_as(&tree, DENSE).fold(..).sum(), 4);
}

#[test]
fn a_sparse_tree_keeps_its_runs() {
    let mut tree = SparseTree::new(int::MinMax, u64::MAX, 5);
    tree.fill(..10, i64::MIN);
    is_saved_as(&tree, SPARSE);
}

#[test]
fn loading_validates() {
    type Dense = DenseTree<modular::Sum>;
    type Sparse = SparseTree<int::MinMax>;
    assert!(refusal::<Dense>(DENSE, "1,", "2,").contains("unknown format version 2"));
    assert!(refusal::<Sparse>(SPARSE, "1,", "9,\"runs\":0,").contains("unknown format version 9"));
    assert!(refusal::<Dense>(DENSE, "\"version\":1,", "").contains("version"));
    assert!(refusal::<Dense>(DENSE, "7", "0").contains("the modulus is 0"));
    assert!(refusal::<Sparse>(SPARSE, "\"end\":10", "\"end\":9").contains("should start at 9"));
}
