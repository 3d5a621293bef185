//! The plot of a what-if: the share turned away, or the waits, against capacity.

use super::canvas::Canvas;
use super::frame::Frame;
use super::grid::{chosen, Grid, LEGEND};
use super::lines::{self, percentile_colour, Curve, LINE};
use super::{ticks, words};
use crate::profile::study::Report;
use anyhow::{ensure, Result};
use rangefold::profile::front::time::HOUR;
use rangefold::profile::{Axis, Demand, Fixed, Outcome, Waits, WhenFull};
use std::ops::Range;

/// With more capacities than this, their dots would run together.
const MOST_DOTS: usize = 30;

pub fn draw(report: &Report, demand: &Demand, outcomes: &[Outcome]) -> Result<String> {
    let (when_full, has_times) =
        (report.options.when_full(), matches!(demand.axis(), Axis::Time(_)));
    let curves = curves(when_full, if has_times { HOUR as f64 } else { 1.0 });
    let highest =
        |own: &[&Outcome]| own.iter().map(|own| (curves[0].figure)(own)).fold(0.0, f64::max);
    let panels = outcomes.chunk_by(|a, b| a.group == b.group).map(|own| {
        let mut own = Vec::from_iter(own);
        own.sort_by_key(|outcome| outcome.capacity);
        own
    });
    let panels = chosen(panels, |a, b| highest(a).total_cmp(&highest(b)));
    ensure!(!panels.is_empty(), "there is nothing to plot: there are no rows");

    let (places, span) = scale(&panels[0]);
    let figures =
        panels.iter().flatten().flat_map(|own| curves.iter().map(|curve| (curve.figure)(own)));
    let grid = Grid {
        title: words::what_if_title(report),
        panels: panels.len(),
        groups: demand.keys().len(),
        axis: Axis::Numbers { places },
        span,
        axis_name: words::capacity_axis(report),
        level_ticks: ticks::levels(figures, panels.len() == 1),
        level_name: Some(words::outcome_axis(when_full, has_times).to_owned()),
    };
    let keys = Vec::from_iter(demand.keys());
    grid.draw(
        |canvas| lines::legend(canvas, if curves.len() > 1 { &curves } else { &[] }, LEGEND),
        |canvas, frame, index| {
            let own = &panels[index];
            // Where nobody is served there is no wait to draw.
            let has_figures = |own: &&Outcome| when_full == WhenFull::Leave || own.waits.is_some();
            let drawn = Vec::from_iter(own.iter().copied().filter(has_figures));
            lines::rule(canvas, frame, &grid.level_ticks)?;
            curves.iter().try_for_each(|curve| trace(canvas, frame, places, curve, &drawn))?;
            Ok([words::group(keys[own[0].group]), words::arrivals(own[0], when_full)])
        },
    )
}

/// The first says which groups fare worst. Waits are shown in multiples of `unit`.
fn curves(when_full: WhenFull, unit: f64) -> Vec<Curve<Outcome>> {
    let wait = |name: &str, colour, figure: fn(&Waits) -> f64| {
        Curve::line(name, colour, move |own: &Outcome| {
            own.waits.as_ref().map_or(0.0, figure) / unit
        })
    };
    let share = |own: &Outcome| 100.0 * own.turned_away as f64 / own.arrivals.max(1) as f64;
    match when_full {
        WhenFull::Leave => vec![Curve::line("turned away", LINE, share)],
        WhenFull::Wait => vec![
            wait("mean", percentile_colour(0.5), |waits| waits.mean),
            wait("p95", percentile_colour(0.95), |waits| waits.p95.float()),
            wait("longest", LINE, |waits| waits.max.float()),
        ],
    }
}

/// The places, and the span in those, of an axis that holds the capacities of `outcomes`, which are
/// in order. A lone one lies in the middle.
fn scale(outcomes: &[&Outcome]) -> (i32, Range<i64>) {
    let (least, most) = (outcomes[0].capacity, outcomes[outcomes.len() - 1].capacity);
    // Whole capacities get whole ticks, and others fifteen digits.
    let are_whole = outcomes.iter().all(|own| own.capacity.places <= 0);
    let places = if are_whole { 0 } else { (14 - most.float().log10().floor() as i32).max(0) };
    let [start, end] = [least, most].map(|end| position(end, places));
    (places, if start < end { start..end } else { 0..end.saturating_mul(2) })
}

fn position(capacity: Fixed, places: i32) -> i64 {
    capacity.round(places).and_then(|units| units.try_into().ok()).unwrap_or(i64::MAX)
}

fn trace(
    canvas: &Canvas,
    frame: &Frame,
    places: i32,
    curve: &Curve<Outcome>,
    outcomes: &[&Outcome],
) -> Result<()> {
    let point = |own: &&Outcome| {
        (frame.x_of(position(own.capacity, places)), frame.y_of((curve.figure)(own)))
    };
    let points = Vec::from_iter(outcomes.iter().map(point));
    if points.len() <= MOST_DOTS {
        points.iter().try_for_each(|&point| canvas.dot(point, curve.colour))?;
    }
    canvas.line(points, curve.colour, 2)
}
