use super::{solve, ChainTree};
use crate::problems::{InputError, OperationError};
use crate::simd::Cpu;
use fastrand::Rng;

/// The statement: every node, by label, as its parent and depth. A pruned one is `None`.
struct EveryNode(Vec<Option<(usize, u64)>>);

impl EveryNode {
    fn attach(&mut self, parent: usize, len: u64, count: u64) {
        for _ in 0..count {
            (0..len).fold(parent, |above, _| {
                self.0.push(Some((above, self.0[above].unwrap().1 + 1)));
                self.0.len() - 1
            });
        }
    }

    fn prune(&mut self, node: usize) {
        self.0[node] = None;
        for later in node + 1..self.0.len() {
            self.0[later] = self.0[later].filter(|&(parent, _)| self.0[parent].is_some());
        }
    }

    fn width(&self) -> u64 {
        let mut counts = vec![0; self.0.len()];
        self.0.iter().flatten().for_each(|&(_, depth)| counts[depth as usize] += 1);
        counts.into_iter().max().unwrap()
    }
}

#[test]
fn both_solvers_follow_the_statement() {
    Cpu::test_each(|| {
        let mut rng = Rng::with_seed(14);
        for _ in 0..150 {
            let (mut nodes, mut tree) = (EveryNode(vec![None, Some((0, 0))]), ChainTree::new());
            let (mut lines, mut answers) = (Vec::new(), Vec::new());
            let (longest, most, prune_share) = (rng.u64(1..12), rng.u64(1..12), rng.u8(1..5));
            for _ in 0..rng.u32(..200) {
                // Early labels are favoured, so that many groups share a chain.
                let labels = nodes.0.len();
                let node =
                    rng.usize(1..labels).min(if rng.bool() { rng.usize(1..12) } else { labels });
                let (len, count, label) = (rng.u64(1..=longest), rng.u64(1..=most), node as u64);
                if nodes.0[node].is_none() {
                    assert_eq!(
                        tree.attach(label, len, count),
                        Err(OperationError::PrunedNode { node: label })
                    );
                    assert_eq!(tree.prune(label), Err(OperationError::PrunedNode { node: label }));
                } else if node > 1 && rng.u8(..10) < prune_share {
                    lines.push(format!("2 {node}"));
                    nodes.prune(node);
                    tree.prune(label).unwrap();
                } else {
                    lines.push(format!("1 {node} {len} {count}"));
                    nodes.attach(node, len, count);
                    assert_eq!(
                        tree.attach(label, len, count),
                        Ok(labels as u64..=nodes.0.len() as u64 - 1)
                    );
                }
                assert_eq!(tree.width(), nodes.width());
                if rng.bool() {
                    lines.push("3".to_owned());
                    answers.push(nodes.width() as i64);
                }
            }
            for (label, node) in (0..).zip(nodes.0.iter().chain([&None])) {
                assert_eq!(
                    (tree.contains(label), tree.depth(label)),
                    (node.is_some(), node.map(|node| node.1))
                );
            }
            assert_eq!(
                solve(format!("{}\n{}", lines.len(), lines.join("\n")).as_bytes()),
                Ok(answers)
            );
        }
    });
}

#[test]
fn the_solver_blames_what_the_tree_first_refuses() {
    let mut rng = Rng::with_seed(16);
    for _ in 0..4000 {
        let (mut tree, mut labels, mut first_fault) = (ChainTree::new(), 1, None);
        let (count, longest) = (rng.u32(1..30), rng.choice([3, 1 << 40]).unwrap());
        let (mut input, mut answers, mut named) = (count.to_string(), Vec::new(), vec![1]);
        let separators = [" ", "\n", "\r\n\n", if rng.bool() { "\t" } else { "\u{a0}" }];
        for _ in 0..count {
            let near = *rng.choice(&named).unwrap() + rng.u64(..2);
            let node = if rng.u8(..4) == 0 { near } else { rng.u64(1..=labels) };
            let chains = if rng.u8(..30) == 0 { rng.u64(..2) << 62 } else { rng.u64(1..3) };
            let (len, kind) = (rng.u64(1..=longest), if labels == 1 { 0 } else { rng.u8(..5) });
            let (numbers, outcome) = match kind {
                0..3 => {
                    let attached = tree.attach(node, len, chains);
                    (vec![1, node, len, chains], attached.map(|new| labels = *new.end()))
                }
                3 => (vec![2, node], tree.prune(node)),
                _ => (vec![3], Ok(())),
            };
            answers.extend((numbers == [3]).then(|| tree.width() as i64));
            named.push(node);
            for number in numbers {
                input += &format!("{}{number}", rng.choice(separators).unwrap());
            }
            let line = input.lines().count() as u64;
            first_fault = first_fault.or(outcome.err().map(|error| InputError::new(line, error)));
        }
        if first_fault.is_some() {
            input += rng.choice(["", " 3", " x"]).unwrap();
        }
        assert_eq!(solve(input.as_bytes()), first_fault.map_or(Ok(answers), Err), "{input}");
    }
}

#[test]
fn labels_stop_at_the_limit() {
    const LIMIT: u64 = 1_000_000_000_000_000_000;
    for (len, count) in [(LIMIT - 1, 1), (1, LIMIT - 1)] {
        let mut tree = ChainTree::new();
        assert_eq!(tree.attach(1, 1 << 32, 1 << 32), Err(OperationError::TooManyLabels));
        assert_eq!(tree.attach(1, len, count), Ok(2..=LIMIT));
        assert_eq!(tree.attach(1, 1, 1), Err(OperationError::TooManyLabels));
        assert_eq!((tree.width(), tree.depth(LIMIT)), (count, Some(len)));
        assert_eq!(solve(format!("2 1 1 {len} {count} 3").as_bytes()), Ok(vec![count as i64]));
    }
}

#[test]
fn a_million_nested_groups_are_pruned_on_a_small_stack() {
    const GROUPS: u64 = 1_000_000;
    let work = || {
        let mut tree = ChainTree::new();
        let mut input = format!("{}\n", GROUPS + 3);
        for parent in (0..GROUPS).map(|group| (2 * group).max(1)) {
            tree.attach(parent, 1, 2).unwrap();
            input += &format!("1 {parent} 1 2\n");
        }
        assert_eq!(tree.depth(2 * GROUPS), Some(GROUPS));
        tree.prune(2).unwrap();
        assert_eq!((tree.width(), tree.contains(2 * GROUPS)), (1, false));
        assert_eq!(solve((input + "3\n2 2\n3\n").as_bytes()), Ok(vec![2, 1]));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}
