//! Bookings in order of start: a B+ tree whose branches know the earliest and latest end under each child.
//!
//! Every reservation adds an entry, so adding is what must be quick. Leaves are long and in no order:
//! the branches then stay in the cache, and an entry is written without waiting for its leaf.

/// A start, and an id.
pub(super) type Key = (u64, u64);

/// The most entries of a leaf, and children of a branch. Tests use few, to make deep trees.
const LEAF_WIDTH: usize = if cfg!(test) { 5 } else { 127 };
const BRANCH_WIDTH: usize = if cfg!(test) { 4 } else { 15 };

/// The earliest and the latest end of some bookings.
#[derive(Clone, Copy)]
pub(super) struct EndRange {
    pub(super) min: u64,
    pub(super) max: u64,
}

impl EndRange {
    fn of(end: u64) -> Self {
        Self { min: end, max: end }
    }

    fn join(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

#[derive(Clone, Default)]
pub(super) struct Timeline(Node);

#[derive(Clone)]
enum Node {
    Leaf(Vec<(Key, u64)>),
    Branch(Vec<Child>),
}

/// Its node is never empty.
#[derive(Clone)]
struct Child {
    /// The least key under it.
    first: Key,
    ends: EndRange,
    node: Node,
}

impl Default for Node {
    fn default() -> Self {
        Self::Leaf(Vec::new())
    }
}

impl Child {
    fn new(node: Node) -> Self {
        let join = |a: (Key, EndRange), b: (Key, EndRange)| (a.0.min(b.0), a.1.join(b.1));
        let all = match &node {
            Node::Leaf(entries) => {
                entries.iter().map(|&(key, end)| (key, EndRange::of(end))).reduce(join)
            }
            Node::Branch(children) => {
                children.iter().map(|child| (child.first, child.ends)).reduce(join)
            }
        };
        let (first, ends) = all.expect("a child is not empty");
        Self { first, ends, node }
    }
}

impl Timeline {
    pub(super) fn insert(&mut self, key: Key, end: u64) {
        self.0.insert(key, end);
        if self.0.is_too_wide() {
            self.0 = Node::Branch(std::mem::take(&mut self.0).into_children().collect());
        }
    }

    /// `key` must be there.
    pub(super) fn remove(&mut self, key: Key) {
        self.0.remove(key);
        if let Node::Branch(children) = &mut self.0 {
            if children.len() == 1 {
                self.0 = children.remove(0).node;
            }
        }
    }

    /// The least key, from `from` on, whose end is `wanted`. That must hold of several ends if it does of one.
    pub(super) fn first(&self, from: Key, wanted: &impl Fn(EndRange) -> bool) -> Option<Key> {
        self.0.first(from, wanted)
    }
}

/// The child that has `key`, or would.
fn child_for(children: &[Child], key: Key) -> usize {
    children[1..].iter().take_while(|child| child.first <= key).count()
}

impl Node {
    fn len(&self) -> usize {
        match self {
            Self::Leaf(entries) => entries.len(),
            Self::Branch(children) => children.len(),
        }
    }

    fn width(&self) -> usize {
        match self {
            Self::Leaf(_) => LEAF_WIDTH,
            Self::Branch(_) => BRANCH_WIDTH,
        }
    }

    fn is_too_wide(&self) -> bool {
        self.len() > self.width()
    }

    /// Itself, or its halves if it is too wide.
    fn into_children(mut self) -> impl Iterator<Item = Child> {
        let half = self.is_too_wide().then_some(self.len() / 2);
        let second = half.map(|half| match &mut self {
            Self::Leaf(entries) => {
                entries.select_nth_unstable(half);
                Self::Leaf(entries.split_off(half))
            }
            Self::Branch(children) => Self::Branch(children.split_off(half)),
        });
        [self].into_iter().chain(second).map(Child::new)
    }

    fn insert(&mut self, key: Key, end: u64) {
        match self {
            Self::Leaf(entries) => entries.push((key, end)),
            Self::Branch(children) => {
                let index = child_for(children, key);
                let child = &mut children[index];
                (child.first, child.ends) =
                    (child.first.min(key), child.ends.join(EndRange::of(end)));
                child.node.insert(key, end);
                if child.node.is_too_wide() {
                    let halves = std::mem::take(&mut child.node).into_children();
                    children.splice(index..=index, halves);
                }
            }
        }
    }

    fn remove(&mut self, key: Key) {
        match self {
            Self::Leaf(entries) => entries.retain(|entry| entry.0 != key),
            Self::Branch(children) => {
                let index = child_for(children, key);
                children[index].node.remove(key);
                // A thin node joins a neighbour, and the two part again if they are too wide.
                let is_thin =
                    children[index].node.len() < (children[index].node.width() / 4).max(2);
                let first = if is_thin { index.saturating_sub(1) } else { index };
                let changed = first..=first + usize::from(is_thin);
                let nodes = children[changed.clone()]
                    .iter_mut()
                    .map(|child| std::mem::take(&mut child.node));
                let joined = nodes.reduce(Self::join).expect("the range has a child");
                children.splice(changed, joined.into_children());
            }
        }
    }

    fn join(mut self, next: Self) -> Self {
        match (&mut self, next) {
            (Self::Leaf(entries), Self::Leaf(more)) => entries.extend(more),
            (Self::Branch(children), Self::Branch(more)) => children.extend(more),
            _ => unreachable!("neighbours have one height"),
        }
        self
    }

    fn first(&self, from: Key, wanted: &impl Fn(EndRange) -> bool) -> Option<Key> {
        match self {
            Self::Leaf(entries) => {
                let found =
                    entries.iter().filter(|&&(key, end)| key >= from && wanted(EndRange::of(end)));
                found.map(|&(key, _)| key).min()
            }
            Self::Branch(children) => {
                let later = children[child_for(children, from)..].iter();
                later
                    .filter(|child| wanted(child.ends))
                    .find_map(|child| child.node.first(from, wanted))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Timeline;
    use std::collections::BTreeMap;

    #[test]
    fn matches_a_sorted_map_as_it_grows_and_empties() {
        let mut rng = fastrand::Rng::with_seed(5);
        let (mut timeline, mut model) = (Timeline::default(), BTreeMap::new());
        for id in 0..8000 {
            if model.is_empty() || rng.u8(..10) < if id % 4000 < 1500 { 8 } else { 2 } {
                let (key, end) = ((rng.u64(..300), id), rng.u64(..1000));
                timeline.insert(key, end);
                model.insert(key, end);
            } else {
                let key = *rng.choice(model.keys()).unwrap();
                timeline.remove(key);
                model.remove(&key);
            }
            let (from, time) = ((rng.u64(..300), rng.u64(..=id)), rng.u64(..1000));
            let first = |wanted: &dyn Fn(u64) -> bool| {
                model.range(from..).find(|(_, &end)| wanted(end)).map(|(&key, _)| key)
            };
            assert_eq!(timeline.first(from, &|ends| ends.max > time), first(&|end| end > time));
            assert_eq!(timeline.first(from, &|ends| ends.min <= time), first(&|end| end <= time));
        }
    }
}
