//! Lays out a panel for each group on shared axes, and draws all that is round them.

use super::canvas::{self, fitted, Align, Canvas, Point, INK, LETTER};
use super::frame::Frame;
use super::ticks;
use anyhow::Result;
use rangefold::profile::Axis;
use std::cmp::Ordering;
use std::ops::Range;

const MOST_PANELS: usize = 12;
const WIDTH: i32 = 960;
const RIGHT: i32 = WIDTH - 44;
/// Where the legend ends.
pub const LEGEND: Point = (RIGHT, 54);
/// The room over the panels, under them, over each for its heading, and between two columns.
const TOP: i32 = 68;
const BOTTOM: i32 = 54;
const HEADING: i32 = 34;
const GUTTER: i32 = 48;

pub struct Grid {
    pub title: String,
    pub panels: usize,
    /// How many there are, with a panel or without.
    pub groups: usize,
    pub axis: Axis,
    pub span: Range<i64>,
    pub axis_name: String,
    pub level_ticks: Vec<(f64, String)>,
    /// A heat map has none: its rows are weekdays.
    pub level_name: Option<String>,
}

/// The `highest` of `panels` that there is room for, in the order in which they came.
pub fn chosen<T>(panels: impl Iterator<Item = T>, highest: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    let mut kept = Vec::new();
    for panel in panels.enumerate() {
        kept.push(panel);
        kept.sort_by(|a, b| highest(&b.1, &a.1));
        kept.truncate(MOST_PANELS);
    }
    kept.sort_by_key(|&(place, _)| place);
    kept.into_iter().map(|(_, panel)| panel).collect()
}

impl Grid {
    /// `panel` draws the inside of each, and returns its name and what is most to be said of it.
    pub fn draw(
        &self,
        legend: impl FnOnce(&Canvas) -> Result<()>,
        panel: impl Fn(&Canvas, &Frame, usize) -> Result<[String; 2]>,
    ) -> Result<String> {
        let rows = self.panels.div_ceil(self.columns()) as i32;
        let height = TOP + rows * (HEADING + self.panel_height()) + BOTTOM;
        canvas::svg((WIDTH, height), |canvas| {
            self.surround(canvas, height)?;
            legend(canvas)?;
            (0..self.panels).try_for_each(|index| {
                let frame = self.frame(index);
                self.label(canvas, &frame, panel(canvas, &frame, index)?)
            })
        })
    }

    pub fn levels(&self) -> Range<f64> {
        self.level_ticks[0].0..self.level_ticks[self.level_ticks.len() - 1].0
    }

    fn columns(&self) -> usize {
        if self.panels > 3 {
            2
        } else {
            1
        }
    }

    fn panel_height(&self) -> i32 {
        if self.panels == 1 {
            294
        } else {
            133
        }
    }

    fn frame(&self, index: usize) -> Frame {
        let (columns, height) = (self.columns() as i32, self.panel_height());
        let letters = self.level_ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
        let left = if self.level_name.is_some() { 44 + LETTER * letters as i32 } else { 56 };
        let width = (RIGHT - left - GUTTER * (columns - 1)) / columns;
        let x = left + index as i32 % columns * (width + GUTTER);
        let y = TOP + HEADING + index as i32 / columns * (HEADING + height);
        Frame {
            x: x..x + width,
            y: y..y + height,
            span: self.span.clone(),
            levels: self.levels(),
            is_leftmost: index.is_multiple_of(self.columns()),
            is_lowest: index + self.columns() >= self.panels,
        }
    }

    /// The title, and the names of the axes.
    fn surround(&self, canvas: &Canvas, height: i32) -> Result<()> {
        let Frame { x: Range { start: left, .. }, y: Range { start: top, .. }, .. } = self.frame(0);
        canvas.heading(&fitted(&self.title, (RIGHT - left) * 3 / 4), (left, 20), 22)?;
        if self.panels < self.groups {
            let note = format!("the {} highest of {} groups", self.panels, self.groups);
            canvas.text(&note, (left, LEGEND.1), Align::Left, INK)?;
        }
        let name = fitted(&self.axis_name, RIGHT - left);
        canvas.text(&name, ((left + RIGHT) / 2, height - 14), Align::Center, INK)?;
        self.level_name.iter().try_for_each(|name| {
            let centre = (16, (top + height - BOTTOM) / 2);
            canvas.upright_text(&fitted(name, height - TOP - BOTTOM), centre)
        })
    }

    /// A panel's heading, and the ticks under it.
    fn label(&self, canvas: &Canvas, frame: &Frame, [name, remark]: [String; 2]) -> Result<()> {
        let (y, room) = (frame.y.start - 13, frame.width() - LETTER * remark.len() as i32);
        canvas.heading(&fitted(&name, room), (frame.x.start, y), 17)?;
        canvas.text(&remark, (frame.x.end, y), Align::Right, INK)?;
        for (position, label) in ticks::positions(&self.axis, &frame.span, frame.width())? {
            let (x, y) = (frame.x_of(position), frame.y.end);
            canvas.line([(x, y), (x, y + 4)], INK, 1)?;
            if frame.is_lowest {
                let half = LETTER * label.len() as i32 / 2;
                let x =
                    x.min(frame.x.end + GUTTER - 8 - half).max(frame.x.start - GUTTER + 8 + half);
                canvas.text(&label, (x, y + 16), Align::Center, INK)?;
            }
        }
        Ok(())
    }
}
