//! A panel of lines over an area: along the window, or through the day.

use super::canvas::{Align, Canvas, Colour, Point, ALARM, GRID, INK, LETTER};
use super::frame::Frame;
use super::words::separated;
use crate::profile::options::Options;
use anyhow::Result;
use plotters::style::{Color, HSLColor};
use rangefold::profile::front::{Series, Statistic};
use rangefold::profile::{Row, Statistics};
use std::ops::Range;

pub const LINE: Colour = Colour(0, 94, 158);
const AREA: Colour = Colour(166, 206, 232);

/// The usual percentiles stay apart for colour-blind readers. Any other has a hue of its own.
pub fn percentile_colour(share: f64) -> Colour {
    const USUAL: [(f64, Colour); 5] = [
        (0.5, Colour(0, 158, 115)),
        (0.75, Colour(140, 110, 40)),
        (0.9, Colour(90, 90, 90)),
        (0.95, Colour(230, 140, 0)),
        (0.99, Colour(190, 90, 160)),
    ];
    // The golden ratio puts near shares far apart.
    let (red, green, blue) = HSLColor((share * 1618.034).fract(), 0.65, 0.4).rgb();
    USUAL.iter().find(|usual| usual.0 == share).map_or(Colour(red, green, blue), |usual| usual.1)
}

/// One figure of each bucket, slot or capacity.
pub struct Curve<T> {
    pub name: String,
    pub colour: Colour,
    is_area: bool,
    pub figure: Box<dyn Fn(&T) -> f64>,
}

impl<T> Curve<T> {
    pub fn line(name: &str, colour: Colour, figure: impl Fn(&T) -> f64 + 'static) -> Self {
        Self { name: name.to_owned(), colour, is_area: false, figure: Box::new(figure) }
    }
}

/// In the order drawn. Without buckets there are none, and the level itself is drawn.
pub fn curves(options: &Options) -> Vec<Curve<Statistics>> {
    let mean =
        Curve { is_area: true, ..Curve::line("mean", AREA, |found: &Statistics| found.mean) };
    let peak = Curve::line("peak", LINE, |found: &Statistics| found.max.float());
    let shares = options.stats.iter().filter_map(|stat| match stat.value {
        Statistic::Quantile(share) => Some((&stat.text, share)),
        _ => None,
    });
    let percentiles = shares.enumerate().map(|(index, (name, share))| {
        let figure = move |found: &Statistics| found.quantiles[index].float();
        Curve::line(name, percentile_colour(share), figure)
    });
    [mean]
        .into_iter()
        .chain(percentiles)
        .chain([peak])
        .filter(|_| options.every.is_some())
        .collect()
}

/// A row of swatches and names that ends at `end`.
pub fn legend<T>(canvas: &Canvas, curves: &[Curve<T>], (mut x, y): Point) -> Result<()> {
    for Curve { name, colour, is_area, .. } in curves {
        x -= LETTER * name.len() as i32 + 44;
        let half = if *is_area { 6 } else { 1 };
        canvas.block(x + 16..x + 36, y - half..y + half, *colour)?;
        canvas.text(name, (x + 42, y), Align::Left, INK)?;
    }
    Ok(())
}

/// A line of steps, of which each column of pixels keeps its first, highest, lowest and last.
#[derive(Default)]
struct Outline(Vec<(i32, [i32; 4])>);

impl Outline {
    fn add(&mut self, frame: &Frame, span: &Range<i64>, level: f64) {
        let y = frame.y_of(level);
        for x in [span.start, span.end].map(|end| frame.x_of(end)) {
            match self.0.last_mut() {
                Some((at, [_, top, bottom, last])) if *at == x => {
                    (*top, *bottom, *last) = (y.min(*top), y.max(*bottom), y)
                }
                _ => self.0.push((x, [y; 4])),
            }
        }
    }

    fn points(&self) -> Vec<Point> {
        let mut points: Vec<_> = self.0.iter().flat_map(|&(x, ys)| ys.map(|y| (x, y))).collect();
        points.dedup();
        points
    }

    /// Between it and `zero`, as far as it reaches in each column.
    fn area(&self, zero: i32) -> Vec<Point> {
        let ends = self.0.last().into_iter().chain(self.0.first());
        let column = |&(x, [first, top, bottom, last]): &(i32, [i32; 4])| {
            [first, if zero - top >= bottom - zero { top } else { bottom }, last].map(|y| (x, y))
        };
        let mut points: Vec<_> =
            self.0.iter().flat_map(column).chain(ends.map(|&(x, _)| (x, zero))).collect();
        points.dedup();
        points
    }
}

/// A line across the panel at each of `ticks`.
pub fn rule(canvas: &Canvas, frame: &Frame, ticks: &[(f64, String)]) -> Result<()> {
    for (tick, label) in ticks {
        let y = frame.y_of(*tick);
        canvas.line([(frame.x.start, y), (frame.x.end, y)], GRID, 1)?;
        if frame.is_leftmost {
            canvas.text(label, (frame.x.start - 6, y), Align::Right, INK)?;
        }
    }
    Ok(())
}

/// An outline for each figure of `rows`, in parts: time with no figures breaks them, if it shows.
fn parts<Figures: IntoIterator<Item = f64>>(
    frame: &Frame,
    count: usize,
    rows: impl Iterator<Item = (Range<i64>, Figures)>,
) -> Vec<Vec<Outline>> {
    let (mut parts, mut reached) = (Vec::new(), None);
    for (span, figures) in rows {
        if reached.replace(span.end).is_none_or(|end| frame.x_of(end) < frame.x_of(span.start)) {
            parts.push(Vec::from_iter((0..count).map(|_| Outline::default())));
        }
        let outlines = parts.last_mut().into_iter().flatten();
        outlines.zip(figures).for_each(|(outline, figure)| outline.add(frame, &span, figure));
    }
    parts
}

pub fn draw(
    canvas: &Canvas,
    frame: &Frame,
    ticks: &[(f64, String)],
    options: &Options,
    series: &Series,
) -> Result<()> {
    rule(canvas, frame, ticks)?;
    let (curves, zero) = (curves(options), frame.y_of(0.0));
    if curves.is_empty() {
        let steps = series.steps().map(|(span, level)| (span, [level.float()]));
        for outline in parts(frame, 1, steps).iter().flatten() {
            canvas.area(outline.area(zero), AREA)?;
            canvas.line(outline.points(), LINE, 1)?;
        }
    } else {
        let rows = series.rows().filter_map(|Row { span, statistics, .. }| {
            let found = statistics?;
            Some((span, curves.iter().map(move |curve| (curve.figure)(&found))))
        });
        let parts = parts(frame, curves.len(), rows);
        let columns: usize = parts.iter().map(|part| part[0].0.len()).sum();
        let width = if columns as i32 > frame.width() / 4 { 1 } else { 2 };
        for (outline, curve) in parts.iter().flat_map(|part| part.iter().zip(&curves)) {
            match curve.is_area {
                true => canvas.area(outline.area(zero), curve.colour)?,
                false => canvas.line(outline.points(), curve.colour, width)?,
            }
        }
    }

    // Each label has its own place along the line, since thresholds may be close.
    let mut x = frame.x.start + 4;
    for threshold in &options.above {
        let y = frame.y_of(threshold.value.float());
        canvas.dashes(frame.x.clone(), y, ALARM)?;
        let label = format!("above {}", separated(&threshold.text));
        canvas.text(
            &label,
            (x, if y - 16 < frame.y.start { y + 10 } else { y - 9 }),
            Align::Left,
            ALARM,
        )?;
        x += LETTER * (label.len() as i32 + 1);
    }
    Ok(())
}
