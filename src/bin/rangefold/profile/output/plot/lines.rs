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

const LINE: Colour = Colour(0, 94, 158);
const AREA: Colour = Colour(166, 206, 232);
/// The usual percentiles stay apart for colour-blind readers. Any other has a hue of its own.
fn percentile_colour(share: f64) -> Colour {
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

/// One figure of each bucket or slot.
pub struct Curve {
    pub name: String,
    colour: Colour,
    is_area: bool,
    pub figure: Box<dyn Fn(&Statistics) -> f64>,
}

/// In the order drawn. Without buckets there are none, and the level itself is drawn.
pub fn curves(options: &Options) -> Vec<Curve> {
    let mean = Curve {
        name: "mean".into(),
        colour: AREA,
        is_area: true,
        figure: Box::new(|found| found.mean),
    };
    let peak = Curve {
        name: "peak".into(),
        colour: LINE,
        is_area: false,
        figure: Box::new(|found| found.max.float()),
    };
    let shares = options.stats.iter().filter_map(|stat| match stat.value {
        Statistic::Quantile(share) => Some((&stat.text, share)),
        _ => None,
    });
    let percentiles = shares.enumerate().map(|(index, (name, share))| Curve {
        name: name.clone(),
        colour: percentile_colour(share),
        is_area: false,
        figure: Box::new(move |found| found.quantiles[index].float()),
    });
    [mean]
        .into_iter()
        .chain(percentiles)
        .chain([peak])
        .filter(|_| options.every.is_some())
        .collect()
}

/// A row of swatches and names that ends at `end`.
pub fn legend(canvas: &Canvas, curves: &[Curve], (mut x, y): Point) -> Result<()> {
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

pub fn draw(
    canvas: &Canvas,
    frame: &Frame,
    ticks: &[(f64, String)],
    options: &Options,
    series: &Series,
) -> Result<()> {
    for (tick, label) in ticks {
        let y = frame.y_of(*tick);
        canvas.line([(frame.x.start, y), (frame.x.end, y)], GRID, 1)?;
        if frame.is_leftmost {
            canvas.text(label, (frame.x.start - 6, y), Align::Right, INK)?;
        }
    }

    let (curves, zero) = (curves(options), frame.y_of(0.0));
    if curves.is_empty() {
        let mut outline = Outline::default();
        series.steps().for_each(|(span, level)| outline.add(frame, &span, level.float()));
        canvas.area(outline.area(zero), AREA)?;
        canvas.line(outline.points(), LINE, 1)?;
    } else {
        // Slots that the window never reaches break a line into parts.
        let (mut parts, mut reached) = (Vec::<Vec<Outline>>::new(), None);
        for Row { span, statistics: found, .. } in series.rows() {
            let Some(found) = found else { continue };
            if reached.replace(span.end) != Some(span.start) {
                parts.push(curves.iter().map(|_| Outline::default()).collect());
            }
            for (outline, curve) in parts.last_mut().into_iter().flatten().zip(&curves) {
                outline.add(frame, &span, (curve.figure)(&found));
            }
        }
        for (outline, curve) in parts.iter().flat_map(|part| part.iter().zip(&curves)) {
            let is_crowded = outline.0.len() as i32 > frame.width() / 4;
            match curve.is_area {
                true => canvas.area(outline.area(zero), curve.colour)?,
                false => {
                    canvas.line(outline.points(), curve.colour, if is_crowded { 1 } else { 2 })?
                }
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
