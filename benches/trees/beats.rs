//! "Segment tree beats" as textbooks have it: a recursive binary tree that pushes on the way down,
//! with `i64` sums and no care for overflow.

use std::ops::Range;

const NONE: i64 = i64::MAX;

#[derive(Clone, Copy, Default)]
struct Node {
    sum: i64,
    pending_add: i64,
    max: i64,
    second_max: i64,
    max_count: i64,
    min: i64,
    second_min: i64,
    min_count: i64,
}

impl Node {
    fn add(&mut self, amount: i64, len: usize) {
        self.sum += amount * len as i64;
        self.pending_add += amount;
        self.max += amount;
        self.min += amount;
        if self.second_max != -NONE {
            self.second_max += amount;
            self.second_min += amount;
        }
    }

    /// `bound` is above the second greatest value.
    fn lower(&mut self, bound: i64) {
        if bound < self.max {
            self.sum -= (self.max - bound) * self.max_count;
            if self.min == self.max {
                self.min = bound;
            } else if self.second_min == self.max {
                self.second_min = bound;
            }
            self.max = bound;
        }
    }

    fn raise(&mut self, bound: i64) {
        if bound > self.min {
            self.sum += (bound - self.min) * self.min_count;
            if self.max == self.min {
                self.max = bound;
            } else if self.second_max == self.min {
                self.second_max = bound;
            }
            self.min = bound;
        }
    }
}

#[derive(Clone, Copy)]
pub enum Change {
    AtMost(i64),
    AtLeast(i64),
    Add(i64),
}

pub struct Beats {
    nodes: Vec<Node>,
    len: usize,
}

impl Beats {
    pub fn new(values: &[i64]) -> Self {
        let nodes = vec![Node::default(); 2 * values.len().next_power_of_two()];
        let mut tree = Self { nodes, len: values.len() };
        tree.build(1, values);
        tree
    }

    fn build(&mut self, at: usize, values: &[i64]) {
        if let &[value] = values {
            let (second_max, second_min) = (-NONE, NONE);
            self.nodes[at] =
                Node { second_max, second_min, max_count: 1, min_count: 1, ..Node::default() };
            return self.nodes[at].add(value, 1);
        }
        let (left, right) = values.split_at(values.len() / 2);
        self.build(2 * at, left);
        self.build(2 * at + 1, right);
        self.pull(at);
    }

    fn pull(&mut self, at: usize) {
        let (left, right) = (self.nodes[2 * at], self.nodes[2 * at + 1]);
        let node = &mut self.nodes[at];
        (node.sum, node.max, node.min) =
            (left.sum + right.sum, left.max.max(right.max), left.min.min(right.min));
        (node.second_max, node.max_count, node.second_min, node.min_count) = (-NONE, 0, NONE, 0);
        for child in [left, right] {
            if child.max == node.max {
                node.max_count += child.max_count;
                node.second_max = node.second_max.max(child.second_max);
            } else {
                node.second_max = node.second_max.max(child.max);
            }
            if child.min == node.min {
                node.min_count += child.min_count;
                node.second_min = node.second_min.min(child.second_min);
            } else {
                node.second_min = node.second_min.min(child.min);
            }
        }
    }

    /// Brings both children up to date, and returns their spans.
    fn push(&mut self, at: usize, span: Range<usize>) -> [Range<usize>; 2] {
        let middle = span.start + span.len() / 2;
        let halves = [span.start..middle, middle..span.end];
        let Node { pending_add, max, min, .. } = self.nodes[at];
        self.nodes[at].pending_add = 0;
        for (child, half) in self.nodes[2 * at..].iter_mut().zip(&halves) {
            if pending_add != 0 {
                child.add(pending_add, half.len());
            }
            child.lower(max);
            child.raise(min);
        }
        halves
    }

    pub fn change(&mut self, range: Range<usize>, change: Change) {
        self.change_under(1, 0..self.len, &range, change);
    }

    fn change_under(
        &mut self,
        at: usize,
        span: Range<usize>,
        range: &Range<usize>,
        change: Change,
    ) {
        if span.end <= range.start || range.end <= span.start {
            return;
        }
        let (node, whole) =
            (&mut self.nodes[at], range.start <= span.start && span.end <= range.end);
        match change {
            Change::AtMost(bound) if node.max <= bound => {}
            Change::AtLeast(bound) if node.min >= bound => {}
            Change::AtMost(bound) if whole && node.second_max < bound => node.lower(bound),
            Change::AtLeast(bound) if whole && node.second_min > bound => node.raise(bound),
            Change::Add(amount) if whole => node.add(amount, span.len()),
            _ => {
                let [left, right] = self.push(at, span);
                self.change_under(2 * at, left, range, change);
                self.change_under(2 * at + 1, right, range, change);
                self.pull(at);
            }
        }
    }

    pub fn sum(&mut self, range: Range<usize>) -> i64 {
        self.sum_under(1, 0..self.len, &range)
    }

    fn sum_under(&mut self, at: usize, span: Range<usize>, range: &Range<usize>) -> i64 {
        if span.end <= range.start || range.end <= span.start {
            0
        } else if range.start <= span.start && span.end <= range.end {
            self.nodes[at].sum
        } else {
            let [left, right] = self.push(at, span);
            self.sum_under(2 * at, left, range) + self.sum_under(2 * at + 1, right, range)
        }
    }
}
