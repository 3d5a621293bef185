//! Storage for nodes, by 32-bit index.

use std::ops::{Index, IndexMut};

/// Growing a chunk at a time copies nothing, and keeps spare capacity small.
const CHUNK: usize = 256;

#[derive(Clone)]
pub(super) struct Arena<T> {
    chunks: Vec<Vec<T>>,
    free: Vec<u32>,
}

impl<T> Arena<T> {
    pub(super) fn new() -> Self {
        Self { chunks: Vec::new(), free: Vec::new() }
    }

    /// Stores `item` in the slot that was freed last, or else in a new one.
    pub(super) fn insert(&mut self, item: T) -> u32 {
        if let Some(id) = self.free.pop() {
            self[id] = item;
            return id;
        }
        if self.chunks.last().is_none_or(|chunk| chunk.len() == CHUNK) {
            self.chunks.push(Vec::new());
        }
        let last = self.chunks.len() - 1;
        let chunk = &mut self.chunks[last];
        let id = last * CHUNK + chunk.len();
        if chunk.len() == chunk.capacity() {
            // A small arena grows by a quarter, so that it does not pay for a whole chunk.
            chunk.reserve_exact((id / 4 + 1).min(CHUNK - chunk.len()));
        }
        chunk.push(item);
        id.try_into().expect("a sparse tree holds at most 2^32 leaves")
    }

    pub(super) fn free(&mut self, id: u32) {
        self.free.push(id);
    }

    /// Whether so much was freed that it has paid for moving the rest.
    pub(super) fn is_mostly_free(&self) -> bool {
        let slots =
            self.chunks.last().map_or(0, |last| (self.chunks.len() - 1) * CHUNK + last.len());
        self.free.len() > 4 + slots / 4 * 3
    }

    #[cfg(test)]
    pub(super) fn in_use(&self) -> usize {
        self.chunks.iter().map(Vec::len).sum::<usize>() - self.free.len()
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: u32) -> &T {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: u32) -> &mut T {
        &mut self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }
}
