//! An input as numbers, and as text.

use super::Statement;
use std::io::{self, Write};

/// An operation. Arguments past those of its kind are 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Op {
    pub kind: i64,
    pub args: [i64; 3],
}

impl Op {
    pub fn new(kind: i64, given: &[i64]) -> Self {
        Self { kind, args: std::array::from_fn(|index| given.get(index).copied().unwrap_or(0)) }
    }

    pub fn with(mut self, arg: usize, value: i64) -> Self {
        self.args[arg] = value;
        self
    }

    /// The first two arguments, as `l..=r`.
    pub fn positions(&self) -> std::ops::RangeInclusive<u64> {
        self.args[0] as u64..=self.args[1] as u64
    }
}

#[derive(Clone, PartialEq)]
pub struct Case {
    pub size: u64,
    pub ops: Vec<Op>,
}

impl Statement {
    pub fn write(
        &self,
        size: u64,
        count: u64,
        ops: impl Iterator<Item = Op>,
        mut sink: impl Write,
    ) -> io::Result<()> {
        if self.header_has_size {
            write!(sink, "{size} ")?;
        }
        writeln!(sink, "{count}")?;
        for Op { kind, args: [a, b, c] } in ops {
            match self.arguments(kind).unwrap_or_default().len() {
                0 => writeln!(sink, "{kind}"),
                1 => writeln!(sink, "{kind} {a}"),
                2 => writeln!(sink, "{kind} {a} {b}"),
                _ => writeln!(sink, "{kind} {a} {b} {c}"),
            }?;
        }
        sink.flush()
    }

    pub fn text(&self, case: &Case) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        self.write(case.size, case.ops.len() as u64, case.ops.iter().copied(), &mut text)?;
        Ok(text)
    }

    /// The case whose input is `numbers`, if they are one.
    pub fn case(&self, mut numbers: &[i64]) -> Option<Case> {
        let size =
            if self.header_has_size { *numbers.split_off_first()? as u64 } else { self.size };
        let ops = (0..*numbers.split_off_first()?).map(|_| {
            let kind = *numbers.split_off_first()?;
            Some(Op::new(kind, numbers.split_off(..self.arguments(kind)?.len())?))
        });
        Some(Case { size, ops: ops.collect::<Option<_>>()? })
    }
}
