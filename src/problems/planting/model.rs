use super::groups::Groups;
use crate::problems::OperationError;
use std::ops::RangeInclusive;

/// The tree, one operation at a time. Each takes O(log m) after m of them, amortised, however many
/// nodes it adds or removes.
///
/// # Examples
///
/// ```
/// # use rangefold::problems::{planting::ChainTree, OperationError};
/// let mut tree = ChainTree::new();
/// assert_eq!(tree.attach(1, 3, 2)?, 2..=7); // 2-3-4 and 5-6-7 hang on the root
/// assert_eq!((tree.width(), tree.fullest_depth(), tree.depth(6)), (2, 1, Some(2)));
/// tree.prune(5)?;
/// assert_eq!((tree.width(), tree.contains(6)), (1, false));
/// # Ok::<(), OperationError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ChainTree(Groups);

impl ChainTree {
    /// Returns the tree that is node 1, its root, alone.
    pub fn new() -> Self {
        Self(Groups::new())
    }

    /// Hangs `count` chains of `len` nodes each under `parent`, and returns their labels, which go
    /// a chain at a time from top to bottom.
    ///
    /// # Errors
    ///
    /// If `parent` does not exist, `len` or `count` is 0, or a label would pass 10^18.
    pub fn attach(
        &mut self,
        parent: u64,
        len: u64,
        count: u64,
    ) -> Result<RangeInclusive<u64>, OperationError> {
        self.0.attach(parent, len, count)
    }

    /// Removes `node` and everything below it. Labels are never reused.
    ///
    /// # Errors
    ///
    /// If `node` is the root or does not exist.
    pub fn prune(&mut self, node: u64) -> Result<(), OperationError> {
        self.0.prune(node)
    }

    /// Returns the largest number of nodes that share one depth.
    pub fn width(&self) -> u64 {
        self.0.census.fold(..).max as u64
    }

    /// Returns the least [depth](Self::depth) that holds [`width`](Self::width) nodes.
    pub fn fullest_depth(&self) -> u64 {
        let width = self.width() as i64;
        self.0.census.search(.., |seen| seen.max == width).expect("some depth holds the most")
    }

    /// Tells whether `node` has been attached and not pruned.
    pub fn contains(&self, node: u64) -> bool {
        self.depth(node).is_some()
    }

    /// Returns the number of edges from the root to `node`, or `None` if it does not exist.
    pub fn depth(&self, node: u64) -> Option<u64> {
        self.0.depth(node).ok()
    }
}

impl Default for ChainTree {
    fn default() -> Self {
        Self::new()
    }
}
