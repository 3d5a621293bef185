//! A panel of the typical week: a row for each weekday, and a colour for each slot.

use super::canvas::{Align, Canvas, Colour, Point, ALARM, INK};
use super::frame::{share, Frame};
use super::lines::{curves, Curve};
use super::words::separated;
use crate::profile::options::Options;
use anyhow::Result;
use rangefold::profile::front::time::{DAY, WEEKDAYS};
use rangefold::profile::front::Series;
use rangefold::profile::{Row, Statistics};
use std::collections::BTreeMap;
use std::ops::Range;

/// From pale to dark, so that it reads in grey too.
const SCALE: [[f64; 3]; 4] =
    [[250.0, 250.0, 222.0], [150.0, 212.0, 185.0], [40.0, 145.0, 190.0], [16.0, 36.0, 100.0]];
const SCALE_WIDTH: i32 = 240;

/// What the colours show: the first percentile asked for, or else the mean.
pub fn shown(options: &Options) -> Curve<Statistics> {
    let mut curves = curves(options);
    curves.swap_remove(usize::from(curves.len() > 2))
}

fn colour(share: f64) -> Colour {
    let place = share * (SCALE.len() - 1) as f64;
    let from = (place as usize).min(SCALE.len() - 2);
    let mix = |part: usize| {
        SCALE[from][part] + (SCALE[from + 1][part] - SCALE[from][part]) * (place - from as f64)
    };
    Colour(mix(0) as u8, mix(1) as u8, mix(2) as u8)
}

/// The colour scale, which ends at `end`.
pub fn legend(
    canvas: &Canvas,
    options: &Options,
    ticks: &[(f64, String)],
    levels: &Range<f64>,
    (end, y): Point,
) -> Result<()> {
    let start = end - SCALE_WIDTH;
    let x_of = |level: f64| start + (share(level, levels) * f64::from(SCALE_WIDTH)) as i32;
    for x in (start..end).step_by(4) {
        canvas.block(
            x..end,
            y - 6..y + 6,
            colour(f64::from(x - start) / f64::from(SCALE_WIDTH - 4)),
        )?;
    }
    for (tick, label) in ticks {
        canvas.text(label, (x_of(*tick), y + 17), Align::Center, INK)?;
    }
    for threshold in &options.above {
        let x = x_of(threshold.value.float());
        canvas.line([(x, y - 8), (x, y + 8)], ALARM, 2)?;
        canvas.text(
            &format!("above {}", separated(&threshold.text)),
            (x, y - 16),
            Align::Center,
            ALARM,
        )?;
    }
    canvas.text(&shown(options).name, (start - 10, y), Align::Right, INK)
}

pub fn draw(canvas: &Canvas, frame: &Frame, options: &Options, series: &Series) -> Result<()> {
    let height = (frame.y.end - frame.y.start) / WEEKDAYS.len() as i32;
    let top = |day: i64| frame.y.start + day as i32 * height;
    // Slots that share a column of pixels show their highest.
    let (figure, mut cells) = (shown(options).figure, BTreeMap::new());
    for Row { span: slot, statistics: found, .. } in series.rows() {
        let Some(value) = found.map(|found| figure(&found)) else { continue };
        let (day, start) = (slot.start / DAY, slot.start % DAY);
        let (end, highest) = cells.entry((day, frame.x_of(start))).or_insert((0, value));
        (*end, *highest) = (frame.x_of(slot.end - day * DAY), highest.max(value));
    }
    for ((day, start), (end, value)) in cells {
        canvas.block(
            start..end,
            top(day)..top(day + 1) - 1,
            colour(share(value, &frame.levels)),
        )?;
    }
    for (day, name) in (0..).zip(WEEKDAYS).filter(|_| frame.is_leftmost) {
        canvas.text(name, (frame.x.start - 6, top(day) + height / 2), Align::Right, INK)?;
    }
    Ok(())
}
