//! The marks that a plot is made of, placed in pixels.

use crate::streams::printable;
use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{Pos, VPos};
use rangefold::profile::front::shortened;
use std::ops::Range;

pub use plotters::style::text_anchor::HPos as Align;
pub use plotters::style::RGBColor as Colour;

pub type Point = (i32, i32);

pub const INK: Colour = Colour(40, 40, 40);
pub const GRID: Colour = Colour(226, 226, 226);
pub const ALARM: Colour = Colour(200, 40, 30);
/// About the width of a digit of ordinary text.
pub const LETTER: i32 = 8;
const ORDINARY: u32 = 16;

pub struct Canvas<'a>(DrawingArea<SVGBackend<'a>, Shift>);

pub fn svg(size: Point, draw: impl FnOnce(&Canvas) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    let canvas = Canvas(
        SVGBackend::with_string(&mut svg, (size.0 as u32, size.1 as u32)).into_drawing_area(),
    );
    canvas.0.fill(&WHITE)?;
    draw(&canvas)?;
    canvas.0.present()?;
    drop(canvas);
    Ok(svg)
}

/// A user's text as XML can hold it, in about `width` pixels.
pub fn fitted(text: &str, width: i32) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    shortened(&text, (width / LETTER).max(5) as usize)
}

fn style(font: FontDesc<'static>, colour: Colour, align: Align) -> TextStyle<'static> {
    font.color(&colour).pos(Pos::new(align, VPos::Center))
}

fn font(size: u32) -> FontDesc<'static> {
    ("sans-serif", size).into_font()
}

impl Canvas<'_> {
    pub fn text(&self, text: &str, at: Point, align: Align, colour: Colour) -> Result<()> {
        Ok(self.0.draw_text(text, &style(font(ORDINARY), colour, align), at)?)
    }

    pub fn heading(&self, text: &str, at: Point, size: u32) -> Result<()> {
        Ok(self.0.draw_text(
            text,
            &style(font(size).style(FontStyle::Bold), INK, Align::Left),
            at,
        )?)
    }

    pub fn upright_text(&self, text: &str, centre: Point) -> Result<()> {
        let font = font(ORDINARY).transform(FontTransform::Rotate270);
        Ok(self.0.draw_text(text, &style(font, INK, Align::Center), centre)?)
    }

    pub fn line(&self, points: impl Into<Vec<Point>>, colour: Colour, width: u32) -> Result<()> {
        Ok(self.0.draw(&PathElement::new(points, colour.stroke_width(width)))?)
    }

    pub fn dashes(&self, x: Range<i32>, y: i32, colour: Colour) -> Result<()> {
        x.clone()
            .step_by(10)
            .try_for_each(|start| self.line([(start, y), (x.end.min(start + 6), y)], colour, 1))
    }

    pub fn area(&self, points: impl Into<Vec<Point>>, colour: Colour) -> Result<()> {
        Ok(self.0.draw(&Polygon::new(points, colour))?)
    }

    pub fn block(&self, x: Range<i32>, y: Range<i32>, colour: Colour) -> Result<()> {
        Ok(self.0.draw(&Rectangle::new([(x.start, y.start), (x.end, y.end)], colour.filled()))?)
    }

    pub fn dot(&self, at: Point, colour: Colour) -> Result<()> {
        Ok(self.0.draw(&Circle::new(at, 4, colour.filled()))?)
    }
}
