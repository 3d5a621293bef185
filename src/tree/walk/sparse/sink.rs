//! Applies an update that may have to go on to the parts of a range.

use super::ends::WIDTH;
use super::node::{in_use, Branch, Leaf, Link};
use super::tree::Sparse;
use crate::algebra::Algebra;
use crate::tree::nodes::{Arithmetic, Change, General, Nodes, Plain, Subtree, Visit};
use crate::tree::walk::shape::Walk;
use crate::tree::walk::strategy::Strategy;
use std::ops::Range;

type Wide<A> = General<A, WIDTH, WIDTH>;

impl<A: Algebra> Strategy<Sparse<Wide<A>>> for Plain {
    fn update(self, tree: &mut Sparse<Wide<A>>, range: Range<u64>, update: A::Update) {
        let change = Change::Update(update);
        if A::SINKS {
            apply_sinking(tree, range, &change);
        } else {
            tree.apply(self, range, &change);
        }
    }
}

fn apply_sinking<A: Algebra>(
    tree: &mut Sparse<Wide<A>>,
    range: Range<u64>,
    change: &Change<A::Update, A::Value>,
) {
    // The runs at the ends may be cut or merged, so they are written as usual.
    let whole = tree.run_at(range.start).0.end..tree.run_at(range.end - 1).0.start;
    if whole.start >= whole.end {
        return tree.apply(Plain, range, change);
    }
    let Sparse { nodes, root: Some(root) } = tree else { return };
    let summary = sink(nodes, &mut root.link, &root.top.carry, whole.clone(), change);
    root.top = Subtree::sealed(nodes, summary);
    tree.apply(Plain, range.start..whole.start, change);
    tree.apply(Plain, whole.end..range.end, change);
}

/// `range` starts and ends where runs do.
fn sink<A: Algebra>(
    nodes: &Wide<A>,
    link: &mut Link<Wide<A>>,
    carry: &<Wide<A> as Nodes>::Carry,
    range: Range<u64>,
    change: &Change<A::Update, A::Value>,
) -> A::Summary {
    let lanes =
        link.ends().lane_at(Plain, range.start)..link.ends().lane_at(Plain, range.end - 1) + 1;
    if link.is_leaf() {
        let Leaf { ends, lanes: values } = link.leaf_mut();
        Plain.push_leaf(Visit::new(nodes, ends.spans(), carry, lanes), values, change);
        return Plain.seal_leaf(nodes, values, ends.spans());
    }
    let Branch { ends, lanes: summaries, children, .. } = link.branch_mut();
    let at = Visit::new(nodes, ends.spans(), carry, lanes);
    nodes.sink(at, summaries, range, change, |lane, carry, part| {
        sink(nodes, in_use(&mut children[lane]), carry, part, change)
    })
}
