//! The plot of a load: along its window, or through the day or the week.

use super::canvas::ALARM;
use super::grid::{chosen, Grid, LEGEND};
use super::{heat, lines, ticks, words};
use crate::profile::study::Report;
use anyhow::{Context, Result};
use rangefold::profile::front::time::DAY;
use rangefold::profile::front::Series;
use rangefold::profile::{Answer, Axis, Cycle, Row, Statistics};
use std::ops::Range;

struct Panel<'a> {
    group: usize,
    series: Series<'a>,
    window: Range<i64>,
    whole: Statistics,
}

pub fn draw(report: &Report, answer: &Answer) -> Result<String> {
    let options = report.options;
    let panels = answer.series().filter_map(|series| {
        let Row { group, span: window, statistics, .. } = series.whole();
        Some(Panel { group, series, window, whole: statistics? })
    });
    let panels = chosen(panels, |a, b| a.whole.max.cmp(&b.whole.max));
    let windows = panels.iter().map(|panel| panel.window.clone());
    let window = windows.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).context(
        match options.during.is_empty() {
            true => "there is nothing to plot: the window is empty",
            false => "there is nothing to plot: --during keeps none of the window",
        },
    )?;

    let is_heat_map = options.cycle == Some(Cycle::Week);
    let curves = if is_heat_map { vec![heat::shown(options)] } else { lines::curves(options) };
    let thresholds = options.above.iter().map(|threshold| threshold.value.float());
    let levels = panels.iter().flat_map(|panel| panel.levels(&curves)).chain(thresholds);
    let (axis, span) = match options.cycle {
        Some(_) => (Axis::Clock, 0..DAY),
        None => (answer.axis().clone(), window.clone()),
    };
    let grid = Grid {
        title: words::load_title(report),
        panels: panels.len(),
        groups: answer.group_count(),
        axis,
        span,
        axis_name: words::position_axis(answer.axis(), report),
        level_ticks: ticks::levels(levels, panels.len() == 1 && !is_heat_map),
        level_name: (!is_heat_map).then(|| report.naming.quantity.clone()),
    };
    grid.draw(
        |canvas| match is_heat_map {
            true => heat::legend(canvas, options, &grid.level_ticks, &grid.levels(), LEGEND),
            false => lines::legend(canvas, &curves, LEGEND),
        },
        |canvas, frame, index| {
            let Panel { group, series, whole, .. } = &panels[index];
            match is_heat_map {
                true => heat::draw(canvas, frame, options, series)?,
                false => lines::draw(canvas, frame, &grid.level_ticks, options, series)?,
            }
            if options.cycle.is_none() {
                canvas.dot((frame.x_of(whole.max_at), frame.y_of(whole.max.float())), ALARM)?;
            }
            Ok([words::group(answer.keys(*group)), words::peak(answer.axis(), whole, &window)])
        },
    )
}

impl Panel<'_> {
    /// The least and the greatest that `curves` reach, or with none that the level itself does.
    fn levels(&self, curves: &[lines::Curve<Statistics>]) -> [f64; 2] {
        if curves.is_empty() {
            return [self.whole.min.float(), self.whole.max.float()];
        }
        let rows = self.series.rows().filter_map(|row| row.statistics);
        rows.fold([0.0; 2], |reach, found| {
            let figures = curves.iter().map(|curve| (curve.figure)(&found));
            figures.fold(reach, |[low, high], figure| [figure.min(low), figure.max(high)])
        })
    }
}
