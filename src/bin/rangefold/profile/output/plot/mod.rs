//! The SVG plot: a panel for each group, on shared axes.

mod canvas;
mod capacity;
mod frame;
mod grid;
mod heat;
mod lines;
mod load;
mod ticks;
mod words;

use crate::profile::study::{Findings, Report};
use anyhow::Result;

pub fn draw(report: &Report) -> Result<String> {
    match &report.findings {
        Findings::Load { answer, .. } => load::draw(report, answer),
        Findings::WhatIf { demand, outcomes } => capacity::draw(report, demand, outcomes),
    }
}
