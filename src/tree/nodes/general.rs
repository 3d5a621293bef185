//! Nodes for any algebra: a summary and a pending change for each child.
//!
//! A CPU cannot predict whether a lane has a change pending. So where long writes pass, an algebra's
//! identity is left pending in place of nothing, and that test always goes the same way.

use super::arithmetic::{Arithmetic, End, Visit};
use super::spans::{mask, Spans};
use super::storage::{padded, split_entry, Change, Nodes, Subtree};
use super::worker::Plain;
use crate::algebra::{Algebra, Summarize};
use std::array::from_fn;
use std::borrow::Borrow;
use std::hint::select_unpredictable;
use std::ops::Range;

#[derive(Clone)]
pub(crate) struct General<A, const LEAF: usize, const FAN: usize>(pub(crate) A);

type ChangeOf<A> = Change<<A as Algebra>::Update, <A as Summarize>::Value>;
type Borrowed<'a, A> = Change<&'a <A as Algebra>::Update, &'a <A as Summarize>::Value>;
type BranchOf<A, const FAN: usize> = GeneralBranch<<A as Summarize>::Summary, ChangeOf<A>, FAN>;

#[derive(Clone)]
pub(crate) struct GeneralBranch<S, C, const FAN: usize> {
    summaries: [S; FAN],
    /// What each child has yet to see. Its summary here has seen it.
    pending: [Option<C>; FAN],
}

impl<A: Algebra, const LEAF: usize, const FAN: usize> General<A, LEAF, FAN> {
    #[inline(always)]
    fn change_value(&self, change: Borrowed<A>, value: &A::Value) -> A::Value {
        match change {
            Change::Update(update) => self.0.update_value(update, value),
            Change::Fill(value) => value.clone(),
        }
    }

    #[inline(always)]
    fn change_summary(&self, change: Borrowed<A>, summary: &A::Summary, len: u64) -> A::Summary {
        match change {
            Change::Update(update) => self.0.update_summary(update, summary, len),
            Change::Fill(value) => self.0.repeat(value, len),
        }
    }

    #[inline(always)]
    fn compose(&self, earlier: &Option<ChangeOf<A>>, later: Borrowed<A>) -> ChangeOf<A> {
        match (earlier, later) {
            (Some(Change::Update(earlier)), Change::Update(later)) => {
                Change::Update(self.0.compose(earlier, later))
            }
            (Some(Change::Fill(value)), _) => Change::Fill(self.change_value(later, value)),
            (_, Change::Update(later)) => Change::Update(later.clone()),
            (_, Change::Fill(value)) => Change::Fill(value.clone()),
        }
    }

    /// Applies `change` to the summary in `lane`, and leaves it pending there.
    #[inline(always)]
    fn defer<S: Spans>(
        &self,
        branch: &mut BranchOf<A, FAN>,
        spans: S,
        lane: usize,
        change: Borrowed<A>,
    ) {
        branch.summaries[lane] =
            self.change_summary(change, &branch.summaries[lane], spans.len(lane));
        match (&mut branch.pending[lane], change) {
            // This spares writing the kind of change again, which only a dense tree gains by.
            (Some(Change::Update(earlier)), Change::Update(later)) if S::EVEN => {
                *earlier = self.0.compose(earlier, later);
            }
            (pending, _) => *pending = Some(self.compose(pending, change)),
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

    /// Whether nodes of these `Spans` combine all eight lanes, with the empty summary in those that are
    /// not wanted. A small summary is likely to combine in less time than a wrong guess takes, and
    /// a loop over some lanes makes one.
    const fn combines_all<S: Spans>() -> bool {
        let is_small = size_of::<A::Summary>() <= 16 && !std::mem::needs_drop::<A::Summary>();
        is_small && S::EVEN && LEAF == 8 && FAN == 8
    }

    /// Combines `summary` over `lanes`, of which there must be one unless it `combines_all`.
    #[inline(always)]
    fn combine_lanes<S: Spans>(
        &self,
        _: S,
        lanes: Range<usize>,
        summary: impl Fn(usize) -> A::Summary,
    ) -> A::Summary {
        if Self::combines_all::<S>() {
            let wanted = mask(&lanes);
            let one = |lane: usize| {
                select_unpredictable(wanted >> lane & 1 == 1, summary(lane), self.0.empty())
            };
            let two = |lane| self.0.combine(&one(lane), &one(lane + 1));
            let four = |lane| self.0.combine(&two(lane), &two(lane + 2));
            return self.0.combine(&four(0), &four(4));
        }
        let mut combined = summary(lanes.start);
        for lane in lanes.start + 1..lanes.end {
            combined = self.0.combine(&combined, &summary(lane));
        }
        combined
    }

    /// Combines `summary` over the visited lanes, and adds that to one end of `fold`.
    #[inline(always)]
    fn fold_lanes<S: Spans>(
        &self,
        at: Visit<Self, S>,
        end: End,
        fold: &mut A::Summary,
        summary: impl Fn(usize) -> A::Summary,
    ) {
        if (at.carry.is_some() || !Self::combines_all::<S>()) && at.lanes.start >= at.lanes.end {
            return;
        }
        let mut piece = self.combine_lanes(at.spans, at.lanes.clone(), summary);
        if let Some(change) = at.carry {
            piece = self.change_summary(change.borrowed(), &piece, at.spans.total(at.lanes));
        }
        *fold = match end {
            End::Front => self.0.combine(&piece, fold),
            End::Back => self.0.combine(fold, &piece),
        };
    }

    /// Calls `apply` with each lane that a push changes, and the change.
    #[inline(always)]
    fn push<S: Spans>(
        &self,
        at: &Visit<Self, S>,
        change: Option<&ChangeOf<A>>,
        mut apply: impl FnMut(usize, Borrowed<A>),
    ) {
        let both = change.map(|change| self.compose(at.carry, change.borrowed()));
        let Some(visited) = both.as_ref().or(at.carry.as_ref()) else { return };
        let (all, chosen) = (0..at.spans.count(), mask(&at.lanes));
        let is_visited = |lane: usize| chosen >> lane & 1 == 1;
        match (visited, at.carry) {
            // The usual case has a loop of its own, in which no lane asks what kind its change is.
            (Change::Update(visited), Some(Change::Update(carry))) if S::EVEN => {
                for lane in all {
                    apply(
                        lane,
                        Change::Update(select_unpredictable(is_visited(lane), visited, carry)),
                    );
                }
            }
            (_, Some(carry)) => {
                for lane in all {
                    apply(lane, select_unpredictable(is_visited(lane), visited, carry).borrowed());
                }
            }
            (_, None) => {
                for lane in at.lanes.clone() {
                    apply(lane, visited.borrowed());
                }
            }
        }
    }
}

impl<A: Algebra, const LEAF: usize, const FAN: usize> Nodes for General<A, LEAF, FAN> {
    const LEAF: usize = LEAF;
    const FAN: usize = FAN;
    const LIFTS: bool = true;

    type Algebra = A;
    type Value = A::Value;
    type Summary = A::Summary;
    type Update = A::Update;
    type Change = ChangeOf<A>;
    type Carry = Option<ChangeOf<A>>;
    type Leaf = [A::Value; LEAF];
    type Branch = BranchOf<A, FAN>;
    type Alignment = ();

    #[inline(always)]
    fn algebra(&self) -> &A {
        &self.0
    }

    #[inline(always)]
    fn change(&self, change: ChangeOf<A>) -> ChangeOf<A> {
        change
    }

    #[inline(always)]
    fn leaf(&self, values: &[impl Borrow<A::Value>]) -> Self::Leaf {
        padded(values, |value| value.borrow().clone())
    }

    fn branch(&self, children: &[impl Borrow<Subtree<Self>>], _spans: impl Spans) -> Self::Branch {
        GeneralBranch {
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
    fn pushed(&self) -> Self::Carry {
        None
    }

    #[inline(always)]
    fn descend(&self, branch: &Self::Branch, carry: &Self::Carry, lane: usize) -> Self::Carry {
        match carry {
            Some(later) => Some(self.compose(&branch.pending[lane], later.borrowed())),
            None => branch.pending[lane].clone(),
        }
    }

    #[inline(always)]
    fn value(&self, leaf: &Self::Leaf, carry: &Self::Carry, lane: usize) -> A::Value {
        match carry {
            Some(change) => self.change_value(change.borrowed(), &leaf[lane]),
            None => leaf[lane].clone(),
        }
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
            Some(change) => self.change_summary(change.borrowed(), &branch.summaries[lane], len),
            None => branch.summaries[lane].clone(),
        }
    }

    #[inline(always)]
    fn lift(&self, branch: &Self::Branch, lane: usize, part: A::Summary, len: u64) -> A::Summary {
        match &branch.pending[lane] {
            Some(change) => self.change_summary(change.borrowed(), &part, len),
            None => part,
        }
    }

    #[inline(always)]
    fn expect_pushes(&self, branch: &mut Self::Branch, lane: usize) {
        branch.pending[lane] = self.0.identity_update().map(Change::Update);
    }

    #[inline(always)]
    fn values(leaf: &mut Self::Leaf) -> &mut [A::Value] {
        leaf
    }

    #[inline(always)]
    fn set_lane(&self, branch: &mut Self::Branch, lane: usize, _len: u64, summary: A::Summary) {
        (branch.summaries[lane], branch.pending[lane]) = (summary, None);
    }

    fn split_lane(
        &self,
        branch: &mut Self::Branch,
        _carry: &Self::Carry,
        lane: usize,
        halves: [A::Summary; 2],
    ) {
        split_entry(&mut branch.summaries, lane, halves);
        split_entry(&mut branch.pending, lane, [None, None]);
    }
}

impl<A: Algebra, const LEAF: usize, const FAN: usize> Arithmetic<General<A, LEAF, FAN>> for Plain {
    type Partial = A::Summary;
    type Rare = Self;

    #[inline(always)]
    fn push_leaf(
        self,
        at: Visit<General<A, LEAF, FAN>, impl Spans>,
        leaf: &mut [A::Value; LEAF],
        change: Option<&ChangeOf<A>>,
    ) {
        let nodes = at.nodes;
        nodes.push(
            &at,
            change,
            #[inline(always)]
            move |lane, change| leaf[lane] = nodes.change_value(change, &leaf[lane]),
        );
    }

    #[inline(always)]
    fn push_branch(
        self,
        at: Visit<General<A, LEAF, FAN>, impl Spans>,
        branch: &mut BranchOf<A, FAN>,
        change: Option<&ChangeOf<A>>,
    ) {
        let (nodes, spans) = (at.nodes, at.spans);
        nodes.push(
            &at,
            change,
            #[inline(always)]
            move |lane, change| nodes.defer(branch, spans, lane, change),
        );
    }

    #[inline(always)]
    fn sink_branch(
        self,
        at: Visit<General<A, LEAF, FAN>, impl Spans>,
        branch: &mut BranchOf<A, FAN>,
        change: &ChangeOf<A>,
    ) -> u32 {
        let Visit { nodes, spans, carry, lanes } = at;
        self.push_branch(Visit::new(nodes, spans, carry, 0..0), branch, None);
        let mut applied = 0;
        for lane in lanes {
            let is_decided = match change {
                Change::Update(update) => {
                    nodes.0.__rangefold_decides(update, &branch.summaries[lane])
                }
                Change::Fill(_) => true,
            };
            if is_decided {
                nodes.defer(branch, spans, lane, change.borrowed());
                applied |= 1 << lane;
            }
        }
        applied
    }

    #[inline]
    fn seal_leaf(
        self,
        nodes: &General<A, LEAF, FAN>,
        leaf: &mut [A::Value; LEAF],
        spans: impl Spans,
    ) -> A::Summary {
        nodes.combine_lanes(spans, 0..spans.count(), |lane| nodes.run(&leaf[lane], spans, lane))
    }

    #[inline]
    fn seal_branch<const K: usize>(
        self,
        nodes: &General<A, LEAF, FAN>,
        branch: &mut BranchOf<A, FAN>,
        spans: impl Spans,
        fresh: [(usize, A::Summary); K],
    ) -> A::Summary {
        for (lane, summary) in &fresh {
            (branch.summaries[*lane], branch.pending[*lane]) = (summary.clone(), None);
        }
        nodes.combine_lanes(spans, 0..spans.count(), |lane| branch.summaries[lane].clone())
    }

    /// Leaves alone the cache lines of what is pending.
    #[inline]
    fn reseal_branch(
        self,
        nodes: &General<A, LEAF, FAN>,
        branch: &mut BranchOf<A, FAN>,
        spans: impl Spans,
        (lane, summary): (usize, A::Summary),
    ) -> A::Summary {
        branch.summaries[lane] = summary;
        self.seal_branch(nodes, branch, spans, [])
    }

    #[inline]
    fn begin_fold(self, nodes: &General<A, LEAF, FAN>) -> A::Summary {
        nodes.0.empty()
    }

    #[inline(always)]
    fn fold_leaf(
        self,
        at: Visit<General<A, LEAF, FAN>, impl Spans>,
        leaf: &[A::Value; LEAF],
        end: End,
        fold: &mut A::Summary,
    ) {
        let (nodes, spans) = (at.nodes, at.spans);
        nodes.fold_lanes(at, end, fold, |lane| nodes.run(&leaf[lane], spans, lane));
    }

    #[inline(always)]
    fn fold_branch(
        self,
        at: Visit<General<A, LEAF, FAN>, impl Spans>,
        branch: &BranchOf<A, FAN>,
        end: End,
        fold: &mut A::Summary,
    ) {
        at.nodes.fold_lanes(at, end, fold, |lane| branch.summaries[lane].clone());
    }

    #[inline]
    fn finish_fold(self, _nodes: &General<A, LEAF, FAN>, fold: A::Summary) -> A::Summary {
        fold
    }
}
