//! Makes valid operations by following up to two chains of each group, and naming only their nodes.

use super::{ATTACH, PRUNE, QUERY};
use crate::kit::{Op, Random, Recipe};
use std::collections::BinaryHeap;

struct Chain {
    first: u64,
    /// How many of its nodes still exist.
    kept: u64,
    /// The chains that hang on it, by the offset at which they do.
    below: BinaryHeap<(u64, u32)>,
    above: u32,
}

pub struct Grower {
    recipe: Recipe,
    random: Random,
    labels: u64,
    /// The root is the first.
    chains: Vec<Chain>,
    /// Every chain that has nodes, among some that were since pruned.
    candidates: Vec<u32>,
    last_pruned: u32,
}

impl Grower {
    pub fn new(recipe: Recipe) -> Self {
        let root = Chain { first: 1, kept: 1, below: BinaryHeap::new(), above: 0 };
        Self {
            recipe,
            random: Random::new(recipe.seed),
            labels: 1,
            chains: vec![root],
            candidates: vec![0],
            last_pruned: 0,
        }
    }

    pub fn next_op(&mut self, ops_after: u64) -> Op {
        let shape = self.recipe.shape;
        let prunes_in_ten = match shape {
            "deep" | "no-prune" => 0,
            "nibble" | "regrow" => 3,
            _ => 2,
        };
        let roll = self.random.below(10);
        if ops_after == 0 || roll >= 7 && !(shape == "deep" && ops_after == 1) {
            return Op::new(QUERY, &[]);
        }
        if shape == "deep" && ops_after == 1 && self.chains.len() > 1 {
            return self.prune(1, 0);
        }
        let favourite = match shape {
            "deep" => self.chains.len() as u32 - 1,
            "nibble" if self.chains.len() > 1 && !self.random.one_in(4) => 1,
            "regrow" if roll < prunes_in_ten && self.last_pruned > 0 && self.random.one_in(2) => {
                self.chains[self.last_pruned as usize].above
            }
            _ => self.any_chain(),
        };
        let chain =
            if self.chains[favourite as usize].kept > 0 { favourite } else { self.any_chain() };
        let kept = self.chains[chain as usize].kept;
        let offset = match self.random.below(4) {
            _ if shape == "nibble" => kept - 1 - self.random.below(kept.min(3)),
            0 => 0,
            1 => kept - 1,
            _ => self.random.below(kept),
        };
        if roll < prunes_in_ten && chain > 0 {
            self.prune(chain, offset)
        } else if self.labels < self.recipe.size {
            self.attach(chain, offset, ops_after)
        } else {
            Op::new(QUERY, &[])
        }
    }

    fn any_chain(&mut self) -> u32 {
        loop {
            let place = self.random.below(self.candidates.len() as u64) as usize;
            if self.chains[self.candidates[place] as usize].kept > 0 {
                return self.candidates[place];
            }
            self.candidates.swap_remove(place);
        }
    }

    fn attach(&mut self, above: u32, offset: u64, ops_after: u64) -> Op {
        let (left, first_group) = (self.recipe.size - self.labels, self.labels == 1);
        let share = (left / ops_after * 2).max(6).min(left);
        let [len, count] = match self.recipe.shape {
            "wide" => [1, self.random.of_any_size(share)],
            "nibble" if first_group => [left.div_ceil(2), 1],
            "huge-labels" if first_group => {
                let (most, len) = (
                    left - (left / 2).min(ops_after * 1000),
                    self.random.of_any_size(left.isqrt()),
                );
                [len, most / len]
            }
            _ => {
                let len = self.random.of_any_size(share);
                [len, self.random.of_any_size(share / len)]
            }
        };
        let number = self.random.below(count);
        for number in [number, (number + 1) % count].into_iter().take(count.min(2) as usize) {
            let chain = self.chains.len() as u32;
            self.chains.push(Chain {
                first: self.labels + 1 + number * len,
                kept: len,
                below: BinaryHeap::new(),
                above,
            });
            self.chains[above as usize].below.push((offset, chain));
            self.candidates.push(chain);
        }
        self.labels += len * count;
        Op::new(
            ATTACH,
            &[self.chains[above as usize].first + offset, len, count].map(|arg| arg as i64),
        )
    }

    fn prune(&mut self, chain: u32, offset: u64) -> Op {
        self.last_pruned = chain;
        let mut cuts = vec![(chain, offset)];
        while let Some((chain, offset)) = cuts.pop() {
            let chain = &mut self.chains[chain as usize];
            chain.kept = offset;
            while chain.below.peek().is_some_and(|&(at, _)| at >= offset) {
                cuts.extend(chain.below.pop().map(|(_, below)| (below, 0)));
            }
        }
        Op::new(PRUNE, &[(self.chains[chain as usize].first + offset) as i64])
    }
}
