//! Nodes for any algebra: a summary and a pending change for each child.

use super::{padded, Algebraic, Change, End, Lanes, Nodes, Spans, Subtree, Visit};
use crate::algebra::{Algebra, Summarize};
use crate::simd::Isa;
use std::array::from_fn;
use std::borrow::Borrow;

#[derive(Clone)]
pub(crate) struct General<A, const LEAF: usize, const FAN: usize>(pub(crate) A);

type ChangeOf<A> = Change<<A as Algebra>::Update, <A as Summarize>::Value>;

#[derive(Clone)]
pub(crate) struct Branch<S, C, const FAN: usize> {
    summaries: [S; FAN],
    /// What each child has yet to see. Its summary here has seen it.
    pending: [Option<C>; FAN],
}

impl<A: Algebra, const LEAF: usize, const FAN: usize> General<A, LEAF, FAN> {
    #[inline(always)]
    fn change_value(&self, change: &ChangeOf<A>, value: &A::Value) -> A::Value {
        match change {
            Change::Update(update) => self.0.update_value(update, value),
            Change::Fill(value) => value.clone(),
        }
    }

    #[inline(always)]
    fn change_summary(&self, change: &ChangeOf<A>, summary: &A::Summary, len: u64) -> A::Summary {
        match change {
            Change::Update(update) => self.0.update_summary(update, summary, len),
            Change::Fill(value) => self.0.repeat(value, len),
        }
    }

    #[inline(always)]
    fn compose(&self, earlier: &Option<ChangeOf<A>>, later: &ChangeOf<A>) -> ChangeOf<A> {
        match (earlier, later) {
            (Some(Change::Update(earlier)), Change::Update(later)) => {
                Change::Update(self.0.compose(earlier, later))
            }
            (Some(Change::Fill(value)), _) => Change::Fill(self.change_value(later, value)),
            _ => later.clone(),
        }
    }

    #[inline(always)]
    fn run<S: Spans>(&self, value: &A::Value, spans: S, lane: usize) -> A::Summary {
        if S::SINGLE {
            self.0.single(value)
        } else {
            self.0.repeat(value, spans.len(lane))
        }
    }

    /// Combines `summary` over one or more `lanes`.
    #[inline(always)]
    fn combine_lanes(&self, lanes: Lanes, summary: impl Fn(usize) -> A::Summary) -> A::Summary {
        let rest = lanes.start + 1..lanes.end;
        rest.fold(summary(lanes.start), |left, lane| self.0.combine(&left, &summary(lane)))
    }

    /// Combines `summary` over the visited lanes, and adds that to one end of `fold`.
    #[inline(always)]
    fn extend<I, S: Spans>(
        &self,
        at: Visit<I, S, Self>,
        end: End,
        fold: &mut A::Summary,
        summary: impl Fn(usize) -> A::Summary,
    ) {
        if at.lanes.start >= at.lanes.end {
            return;
        }
        let mut piece = self.combine_lanes(at.lanes, summary);
        if let Some(change) = at.carry {
            piece = self.change_summary(change, &piece, at.spans.total(at.lanes));
        }
        *fold = match end {
            End::Front => self.0.combine(&piece, fold),
            End::Back => self.0.combine(fold, &piece),
        };
    }

    /// Calls `apply` with each lane that a push changes, and the change.
    #[inline(always)]
    fn push<I, S: Spans>(
        &self,
        at: &Visit<I, S, Self>,
        change: &ChangeOf<A>,
        mut apply: impl FnMut(usize, &ChangeOf<A>),
    ) {
        let covered = at.lanes.start..at.lanes.end;
        let Some(carry) = at.carry else { return covered.for_each(|lane| apply(lane, change)) };
        let both = self.compose(at.carry, change);
        for lane in 0..at.spans.count() {
            apply(lane, std::hint::select_unpredictable(covered.contains(&lane), &both, carry));
        }
    }
}

impl<A: Algebra, const LEAF: usize, const FAN: usize> Nodes for General<A, LEAF, FAN> {
    const LEAF: usize = LEAF;
    const FAN: usize = FAN;

    type Value = A::Value;
    type Summary = A::Summary;
    type Change = ChangeOf<A>;
    type Carry = Option<ChangeOf<A>>;
    type Leaf = [A::Value; LEAF];
    type Branch = Branch<A::Summary, ChangeOf<A>, FAN>;
    type Partial<I: Isa> = A::Summary;

    #[inline(always)]
    fn leaf(&self, values: &[impl Borrow<A::Value>]) -> Self::Leaf {
        padded(values, |value| value.borrow().clone())
    }

    fn branch(&self, children: &[impl Borrow<Subtree<Self>>]) -> Self::Branch {
        Branch {
            summaries: from_fn(|lane| {
                children
                    .get(lane)
                    .map_or_else(|| self.0.empty(), |child| child.borrow().summary.clone())
            }),
            pending: from_fn(|lane| {
                children.get(lane).and_then(|child| child.borrow().carry.clone())
            }),
        }
    }

    #[inline(always)]
    fn settled(&self, _summary: &A::Summary) -> Self::Carry {
        None
    }

    #[inline(always)]
    fn descend(&self, branch: &Self::Branch, carry: &Self::Carry, lane: usize) -> Self::Carry {
        match carry {
            Some(later) => Some(self.compose(&branch.pending[lane], later)),
            None => branch.pending[lane].clone(),
        }
    }

    #[inline(always)]
    fn value(&self, leaf: &Self::Leaf, carry: &Self::Carry, lane: usize) -> A::Value {
        match carry {
            Some(change) => self.change_value(change, &leaf[lane]),
            None => leaf[lane].clone(),
        }
    }

    #[inline(always)]
    fn push_leaf<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        leaf: &mut Self::Leaf,
        change: &Self::Change,
    ) {
        self.push(&at, change, |lane, change| leaf[lane] = self.change_value(change, &leaf[lane]));
    }

    #[inline(always)]
    fn push_branch<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        branch: &mut Self::Branch,
        change: &Self::Change,
    ) {
        let Branch { summaries, pending } = branch;
        self.push(&at, change, |lane, change| {
            summaries[lane] = self.change_summary(change, &summaries[lane], at.spans.len(lane));
            pending[lane] = Some(self.compose(&pending[lane], change));
        });
    }

    #[inline(always)]
    fn seal_leaf<I: Isa>(&self, _isa: I, leaf: &mut Self::Leaf, spans: impl Spans) -> A::Summary {
        self.combine_lanes((0..spans.count()).into(), |lane| self.run(&leaf[lane], spans, lane))
    }

    #[inline(always)]
    fn seal_branch<I: Isa, const K: usize>(
        &self,
        _isa: I,
        branch: &mut Self::Branch,
        spans: impl Spans,
        fresh: [(usize, A::Summary); K],
    ) -> A::Summary {
        for (lane, summary) in fresh {
            (branch.summaries[lane], branch.pending[lane]) = (summary, None);
        }
        self.combine_lanes((0..spans.count()).into(), |lane| branch.summaries[lane].clone())
    }

    #[inline(always)]
    fn begin_fold<I: Isa>(&self, _isa: I) -> A::Summary {
        self.0.empty()
    }

    #[inline(always)]
    fn fold_leaf<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        leaf: &Self::Leaf,
        end: End,
        fold: &mut A::Summary,
    ) {
        let spans = at.spans;
        self.extend(at, end, fold, |lane| self.run(&leaf[lane], spans, lane));
    }

    #[inline(always)]
    fn fold_branch<I: Isa>(
        &self,
        at: Visit<I, impl Spans, Self>,
        branch: &Self::Branch,
        end: End,
        fold: &mut A::Summary,
    ) {
        self.extend(at, end, fold, |lane| branch.summaries[lane].clone());
    }

    #[inline(always)]
    fn finish_fold<I: Isa>(&self, _isa: I, fold: A::Summary) -> A::Summary {
        fold
    }
}

impl<A: Algebra, const LEAF: usize, const FAN: usize> Algebraic for General<A, LEAF, FAN> {
    type Update = A::Update;
    type Algebra = A;

    #[inline(always)]
    fn algebra(&self) -> &A {
        &self.0
    }

    #[inline(always)]
    fn change(&self, change: ChangeOf<A>) -> ChangeOf<A> {
        change
    }

    #[inline(always)]
    fn summary(
        &self,
        branch: &Self::Branch,
        carry: &Self::Carry,
        lane: usize,
        len: u64,
    ) -> A::Summary {
        match carry {
            Some(change) => self.change_summary(change, &branch.summaries[lane], len),
            None => branch.summaries[lane].clone(),
        }
    }

    #[inline(always)]
    fn stored(leaf: &mut Self::Leaf) -> &mut [A::Value] {
        leaf
    }
}
