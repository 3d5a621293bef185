//! Keeps a case valid while its groups are dropped, resized or joined, which moves every label.

use super::{apply, ATTACH, QUERY};
use crate::kit::Op;
use rangefold::problems::planting::ChainTree;

/// Where a group's nodes were, and where they are now. A node keeps its place, as far as it can.
#[derive(Clone, Copy)]
struct Move {
    old_first: i64,
    old_len: i64,
    first: i64,
    len: i64,
    count: i64,
}

/// The dropped attachment `later` lives on as the last chains, or the tip, of `earlier`.
#[derive(Clone, Copy)]
struct Join {
    earlier: usize,
    later: usize,
    at_tip: bool,
}

/// What hung on a dropped group hangs where that did. An operation whose node is gone is dropped.
pub fn mend(old: &[Op], edited: Vec<Option<Op>>) -> Vec<Op> {
    replay(old, edited, None)
}

/// The cases in which two attachments have become one, side by side or end to end.
pub fn joins(old: &[Op]) -> Vec<Vec<Op>> {
    let attachments: Vec<usize> =
        (0..old.len()).filter(|&index| old[index].kind == ATTACH).collect();
    let pairs = attachments.iter().flat_map(|&earlier| {
        attachments
            .iter()
            .filter(move |&&later| later > earlier)
            .map(move |&later| (earlier, later))
    });
    let joined = |join @ Join { earlier, later, at_tip }| {
        let ([parent, len, count], [_, more_len, more_count]) =
            (old[earlier].args, old[later].args);
        let args = if at_tip {
            [parent, len + more_len, count]
        } else {
            [parent, len.max(more_len), count + more_count]
        };
        let mut edited: Vec<_> = old.iter().copied().map(Some).collect();
        (edited[earlier], edited[later]) = (Some(Op::new(ATTACH, &args)), None);
        replay(old, edited, Some(join))
    };
    pairs
        .flat_map(|(earlier, later)| [false, true].map(|at_tip| Join { earlier, later, at_tip }))
        .map(joined)
        .collect()
}

fn replay(old: &[Op], edited: Vec<Option<Op>>, join: Option<Join>) -> Vec<Op> {
    let mut moves = vec![Move { old_first: 1, old_len: 1, first: 1, len: 1, count: 1 }];
    let (mut tree, mut labels, mut old_labels) = (ChainTree::new(), 1, 1);
    let (mut mended, mut host) = (Vec::new(), None::<Move>);
    for (index, (&Op { kind, args: [parent, old_len, old_count] }, edited)) in
        old.iter().zip(edited).enumerate()
    {
        let relabel = |node: i64| {
            let group = moves[moves.partition_point(|group| group.old_first <= node).max(1) - 1];
            let (chain, offset) = (
                (node - group.old_first) / group.old_len,
                (node - group.old_first) % group.old_len,
            );
            group.first + chain.min(group.count - 1) * group.len + offset.min(group.len - 1)
        };
        let relabelled = |op: Op| {
            if kind == QUERY {
                op
            } else {
                Op::new(kind, &[relabel(op.args[0]), op.args[1], op.args[2]])
            }
        };
        let kept = edited.map(relabelled).filter(|op| apply(&mut tree, op).is_ok());
        mended.extend(kept);
        if kind != ATTACH {
            continue;
        }
        let (first, len, count) = match (kept, join.filter(|join| join.later == index).zip(host)) {
            (Some(Op { args: [_, len, count], .. }), _) => (labels + 1, len, count),
            (None, Some((Join { at_tip: false, .. }, host))) => {
                (host.first + (host.count - old_count) * host.len, host.len, old_count)
            }
            (None, Some((_, host))) => {
                let chain = ((relabel(parent) - host.first) / host.len).clamp(0, host.count - 1);
                (host.first + (chain + 1) * host.len - old_len, old_len, 1)
            }
            (None, None) => (relabel(parent), 1, 1),
        };
        moves.push(Move { old_first: old_labels + 1, old_len, first, len, count });
        old_labels += old_len * old_count;
        if kept.is_some() {
            labels += len * count;
            host = host.or(moves
                .last()
                .copied()
                .filter(|_| join.is_some_and(|join| join.earlier == index)));
        }
    }
    mended
}
