//! Rows in which some lanes are all ones and the rest zero, as windows on a table.

use std::ops::Range;

/// Sixteen zeros, sixteen ones, sixteen zeros.
const STEPS: &[i64; 48] = &{
    let (mut table, mut lane) = ([0; 48], 16);
    while lane < 32 {
        table[lane] = -1;
        lane += 1;
    }
    table
};

const SPIKE: &[i64; 31] = &{
    let mut table = [0; 31];
    table[15] = -1;
    table
};

#[inline(always)]
fn window<const N: usize>(table: &[i64], start: usize) -> &[i64; N] {
    table[start..].first_chunk().expect("a row has at most 16 lanes")
}

#[inline(always)]
pub(crate) fn lanes_from<const N: usize>(lane: usize) -> &'static [i64; N] {
    window(STEPS, 16 - lane)
}

#[inline(always)]
pub(crate) fn lanes_before<const N: usize>(lane: usize) -> &'static [i64; N] {
    window(STEPS, 32 - lane)
}

#[inline(always)]
pub(crate) fn only_lane<const N: usize>(lane: usize) -> &'static [i64; N] {
    window(SPIKE, 15 - lane)
}

#[inline(always)]
pub(crate) fn lanes_outside<const N: usize>(lanes: &Range<usize>) -> [i64; N] {
    let (mut row, after) = (*lanes_before::<N>(lanes.start), lanes_from::<N>(lanes.end));
    for lane in 0..N {
        row[lane] |= after[lane];
    }
    row
}
