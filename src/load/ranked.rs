//! The quantiles of many spans of one level, which may overlap.

use super::level::Load;
use super::quantile::{instants, quantile};
use crate::RankTree;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::OnceLock;

/// So few steps are visited in less time than a tree would take.
const FEW_STEPS: usize = 128;
/// Ranking the steps costs about as much as visiting each so many times.
const VISITS: usize = 4;

/// It visits each span's steps, until that has cost as much as ranking them all. So spans that do not
/// overlap never pay for a tree, and the others take an amortised O(log n) each.
#[derive(Default)]
pub(crate) struct Quantiles {
    visited: AtomicUsize,
    ranked: OnceLock<RankTree<i64>>,
}

impl Quantiles {
    /// The level at each of `shares` of `span`, if that has any length. It serves one `load`, in whose
    /// window the span lies.
    pub(crate) fn find(&self, Load(steps): &Load, span: &Range<i64>, shares: &[f64]) -> Vec<i64> {
        if span.is_empty() || shares.is_empty() {
            return Vec::new();
        }
        let under = steps.under(span);
        if !self.is_worth_ranking(under.len(), steps.len()) {
            let mut lasting = Vec::from_iter(steps.lasting(under, span));
            return shares.iter().map(|&share| quantile(&mut lasting, share)).collect();
        }
        let ranked = self.ranked.get_or_init(|| {
            let all = RankTree::from_weighted(steps.lasting(0..steps.len(), &steps.window()));
            all.expect("their lengths sum to the window's")
        });
        let inner = under.start + 1..under.end - 1;
        let outer = [under.start..inner.start, inner.end..under.end];
        let cut = Vec::from_iter(outer.into_iter().flat_map(|step| steps.lasting(step, span)));
        let len = span.end.abs_diff(span.start);
        shares.iter().map(|&share| kth(ranked, &inner, &cut, instants(len, share) - 1)).collect()
    }

    fn is_worth_ranking(&self, under: usize, all: usize) -> bool {
        let is_due = || self.visited.fetch_add(under, Relaxed) > all.saturating_mul(VISITS);
        under > FEW_STEPS && (self.ranked.get().is_some() || is_due())
    }
}

/// The level of the `k`-th instant in order of level: of the `inner` steps, and of some that the span
/// has `cut` short. Such a step lies below that instant, or holds it, or lies above it.
fn kth(ranked: &RankTree<i64>, inner: &Range<usize>, cut: &[(i64, u64)], k: u64) -> i64 {
    let [(level, len), others @ ..] = cut else {
        return ranked.kth_by_weight(inner.clone(), k).copied().unwrap_or(i64::MAX);
    };
    match k.checked_sub(*len).map(|k| kth(ranked, inner, others, k)) {
        Some(above) if *level <= above => above,
        _ => kth(ranked, inner, others, k).min(*level),
    }
}
