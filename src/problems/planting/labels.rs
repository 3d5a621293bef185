//! What an operation may ask for, as far as the labels given out so far can tell.

use crate::problems::{OperationError, MAX_SIZE};

/// How many have been given out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Labels(pub(super) u64);

impl Labels {
    pub(super) const ROOT: u64 = 1;

    #[inline(always)]
    pub(super) fn check_known(self, node: u64) -> Result<(), OperationError> {
        match (1..=self.0).contains(&node) {
            true => Ok(()),
            false => Err(OperationError::UnknownNode { node }),
        }
    }

    #[inline(always)]
    pub(super) fn check_prunable(self, node: u64) -> Result<(), OperationError> {
        match node {
            Self::ROOT => Err(OperationError::PruningRoot),
            _ => self.check_known(node),
        }
    }

    /// Gives out those of `count` chains of `len` nodes, and returns the first.
    #[inline(always)]
    pub(super) fn give(&mut self, len: u64, count: u64) -> Result<u64, OperationError> {
        match len.checked_mul(count) {
            Some(0) => Err(OperationError::EmptyChains),
            Some(nodes) if nodes <= MAX_SIZE - self.0 => {
                self.0 += nodes;
                Ok(self.0 - nodes + 1)
            }
            _ => Err(OperationError::TooManyLabels),
        }
    }
}
