//! CPU detection and operations on lanes. Only kernels, solvers and `rank` use them; `load` takes a memory hint.
//!
//! An algorithm is written once over [`Isa`] and entered through [`dispatch!`]. Whatever it calls
//! with a vector must be `#[inline(always)]`, or it is compiled without the CPU's features.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod cpu;
mod isa;
mod large_vec;
mod masks;
pub(crate) mod memory;
mod pages;
mod portable;
mod row;

pub(crate) use crate::tree::nodes::mask;
pub(crate) use cpu::{dispatch, with_isa, Cpu};
pub(crate) use isa::{lanes_of, I64s, Isa, Mask, U32s, BIAS};
pub(crate) use large_vec::LargeVec;
pub(crate) use masks::{lanes_before, lanes_from, lanes_outside, only_lane};
pub(crate) use pages::Reuse;
pub(crate) use portable::Portable;
pub(crate) use row::{Best, Row, GREATEST, LEAST};

#[cfg(test)]
mod tests;
