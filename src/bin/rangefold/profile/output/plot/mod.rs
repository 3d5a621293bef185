//! The SVG plot: a panel for each group, on shared axes.

mod canvas;
mod frame;
mod heat;
mod lines;
mod ticks;
mod words;

use super::Report;
use crate::profile::study::Study;
use anyhow::{Context, Result};
use canvas::{fitted, Align, Canvas, ALARM, INK, LETTER};
use frame::Frame;
use rangefold::profile::front::time::DAY;
use rangefold::profile::front::Series;
use rangefold::profile::{Answer, Axis, Cycle, Row, Statistics};
use std::cmp::Reverse;
use std::ops::Range;

const MOST_PANELS: usize = 12;
const WIDTH: i32 = 960;
const RIGHT: i32 = WIDTH - 44;
const LEGEND: i32 = 54;
/// The room over the panels, under them, over each for its heading, and between two columns.
const TOP: i32 = 68;
const BOTTOM: i32 = 54;
const HEADING: i32 = 34;
const GUTTER: i32 = 48;

struct Panel<'a> {
    group: usize,
    series: Series<'a>,
    window: Range<i64>,
    whole: Statistics,
}

struct Plot<'a> {
    study: &'a Study<'a>,
    answer: &'a Answer<'a>,
    /// In order of name.
    panels: Vec<Panel<'a>>,
    window: Range<i64>,
    is_heat_map: bool,
    columns: usize,
    panel_height: i32,
    level_ticks: Vec<(f64, String)>,
}

pub fn draw(report: &Report) -> Result<String> {
    let plot = Plot::new(report)?;
    let rows = plot.panels.len().div_ceil(plot.columns) as i32;
    let height = TOP + rows * (HEADING + plot.panel_height) + BOTTOM;
    canvas::svg((WIDTH, height), |canvas| {
        plot.surround(canvas, height)?;
        (0..plot.panels.len()).try_for_each(|index| plot.panel(canvas, index))
    })
}

/// Those of the groups with the highest peaks.
fn panels<'a>(answer: &'a Answer) -> Vec<Panel<'a>> {
    let mut panels = Vec::new();
    for series in answer.series() {
        let Row { group, span: window, statistics, .. } = series.whole();
        panels.extend(statistics.map(|whole| Panel { group, series, window, whole }));
        panels.sort_by_key(|panel| Reverse(panel.whole.max));
        panels.truncate(MOST_PANELS);
    }
    panels.sort_by_key(|panel| panel.group);
    panels
}

impl<'a> Plot<'a> {
    fn new(Report { study, answer }: &'a Report) -> Result<Self> {
        let options = study.options;
        let (panels, is_heat_map) = (panels(answer), options.cycle == Some(Cycle::Week));
        let windows = panels.iter().map(|panel| panel.window.clone());
        let window = windows
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
            .context("there is nothing to plot: the window is empty")?;

        let (mut low, mut high) = (0f64, 0f64);
        let mut reach = |level: f64| (low, high) = (low.min(level), high.max(level));
        options.above.iter().for_each(|threshold| reach(threshold.value.float()));
        let drawn = if is_heat_map { vec![heat::shown(options)] } else { lines::curves(options) };
        for Panel { series, whole, .. } in &panels {
            if drawn.is_empty() {
                [whole.min, whole.max].into_iter().for_each(|level| reach(level.float()));
                continue;
            }
            for found in series.rows().filter_map(|row| row.statistics) {
                drawn.iter().for_each(|curve| reach((curve.figure)(&found)));
            }
        }
        let is_alone = panels.len() == 1;
        Ok(Self {
            study,
            answer,
            columns: if panels.len() > 3 { 2 } else { 1 },
            panel_height: if is_alone { 294 } else { 133 },
            level_ticks: ticks::levels(low, high, if is_alone && !is_heat_map { 7 } else { 4 }),
            panels,
            window,
            is_heat_map,
        })
    }

    fn frame(&self, index: usize) -> Frame {
        let (ticks, columns) = (&self.level_ticks, self.columns as i32);
        let letters = ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0) as i32;
        let left = if self.is_heat_map { 56 } else { 44 + LETTER * letters };
        let width = (RIGHT - left - GUTTER * (columns - 1)) / columns;
        let x = left + index as i32 % columns * (width + GUTTER);
        let y = TOP + HEADING + index as i32 / columns * (HEADING + self.panel_height);
        Frame {
            x: x..x + width,
            y: y..y + self.panel_height,
            span: if self.study.options.cycle.is_some() { 0..DAY } else { self.window.clone() },
            levels: ticks[0].0..ticks[ticks.len() - 1].0,
            is_leftmost: index.is_multiple_of(self.columns),
            is_lowest: index + self.columns >= self.panels.len(),
        }
    }

    /// The title, the legend and the names of the axes.
    fn surround(&self, canvas: &Canvas, height: i32) -> Result<()> {
        let (study, first) = (self.study, self.frame(0));
        canvas.heading(
            &fitted(&words::title(study), (RIGHT - first.x.start) * 3 / 4),
            (first.x.start, 20),
            22,
        )?;
        if self.panels.len() < self.answer.group_count() {
            let note = format!(
                "the {} highest of {} groups",
                self.panels.len(),
                self.answer.group_count()
            );
            canvas.text(&note, (first.x.start, LEGEND), Align::Left, INK)?;
        }
        canvas.text(
            &words::position_axis(self.answer.axis(), study.options),
            ((first.x.start + RIGHT) / 2, height - 14),
            Align::Center,
            INK,
        )?;
        if self.is_heat_map {
            return heat::legend(
                canvas,
                study.options,
                &self.level_ticks,
                &first.levels,
                (RIGHT, LEGEND),
            );
        }
        canvas.upright_text(
            &fitted(&study.quantity, height - TOP - BOTTOM),
            (16, (first.y.start + height - BOTTOM) / 2),
        )?;
        lines::legend(canvas, &lines::curves(study.options), (RIGHT, LEGEND))
    }

    fn panel(&self, canvas: &Canvas, index: usize) -> Result<()> {
        let (options, frame, Panel { group, series, whole, .. }) =
            (self.study.options, self.frame(index), &self.panels[index]);
        if self.is_heat_map {
            heat::draw(canvas, &frame, options, series)?;
        } else {
            lines::draw(canvas, &frame, &self.level_ticks, options, series)?;
        }
        if options.cycle.is_none() {
            canvas.dot((frame.x_of(whole.max_at), frame.y_of(whole.max.float())), ALARM)?;
        }

        let (peak, y) = (words::peak(self.answer.axis(), whole, &self.window), frame.y.start - 13);
        let name = words::group(self.answer.keys(*group));
        canvas.heading(
            &fitted(&name, frame.width() - LETTER * peak.len() as i32),
            (frame.x.start, y),
            17,
        )?;
        canvas.text(&peak, (frame.x.end, y), Align::Right, INK)?;

        let axis = if options.cycle.is_some() { &Axis::Clock } else { self.answer.axis() };
        for (position, label) in ticks::positions(axis, &frame.span, frame.width())? {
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
