//! A sweep line over an algebra of one's own, with no coordinates to compress.
//!
//! Input: `N`, then N rectangles `left bottom right top`. Prints the area that they cover.

mod common;

use common::{Input, Result};
use rangefold::{Algebra, SparseTree, Summarize};

/// Counts the rectangles over each height.
struct Cover;

/// The thinnest cover in a range, and how many heights have it.
#[derive(Clone, Copy)]
struct Thinnest {
    layers: i64,
    heights: u64,
}

impl Summarize for Cover {
    type Value = i64;
    type Summary = Thinnest;

    fn empty(&self) -> Thinnest {
        Thinnest { layers: i64::MAX, heights: 0 }
    }

    fn single(&self, layers: &i64) -> Thinnest {
        self.repeat(layers, 1)
    }

    fn combine(&self, left: &Thinnest, right: &Thinnest) -> Thinnest {
        let layers = left.layers.min(right.layers);
        let heights = |side: &Thinnest| if side.layers == layers { side.heights } else { 0 };
        Thinnest { layers, heights: heights(left) + heights(right) }
    }

    fn repeat(&self, &layers: &i64, heights: u64) -> Thinnest {
        if heights == 0 {
            self.empty()
        } else {
            Thinnest { layers, heights }
        }
    }
}

impl Algebra for Cover {
    type Update = i64;

    fn update_value(&self, more: &i64, layers: &i64) -> i64 {
        layers + more
    }

    fn update_summary(&self, more: &i64, thinnest: &Thinnest, _len: u64) -> Thinnest {
        Thinnest { layers: thinnest.layers + more, ..*thinnest }
    }

    fn compose(&self, earlier: &i64, later: &i64) -> i64 {
        earlier + later
    }

    fn identity_update(&self) -> Option<i64> {
        Some(0)
    }
}

fn main() -> Result<()> {
    let mut input = Input::from_stdin()?;
    let mut edges = Vec::new();
    for _ in 0..input.next::<usize>()? {
        let [left, bottom, right, top]: [u32; 4] =
            [input.next()?, input.next()?, input.next()?, input.next()?];
        edges.extend([(left, bottom, top, 1), (right, bottom, top, -1)]);
    }
    edges.sort_unstable();

    // No rectangle reaches the last height, so the thinnest cover is always none.
    let mut cover = SparseTree::new(Cover, 1 << 32, 0);
    let (mut area, mut swept) = (0, 0);
    for (x, bottom, top, layers) in edges {
        area += u64::from(x - swept) * (cover.len() - cover.fold(..).heights);
        cover.try_update(u64::from(bottom)..u64::from(top), layers)?;
        swept = x;
    }
    println!("{area}");
    Ok(())
}
