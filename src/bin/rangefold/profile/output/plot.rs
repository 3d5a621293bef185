//! The SVG plot.

use crate::profile::axis::{local, Axis};
use crate::profile::levels::{Buckets, Group, Level, Profile, Statistics};
use crate::profile::notation::{Step, DAY, SECOND};
use crate::profile::notes::shortened;
use crate::streams::printable;
use anyhow::{Context, Result};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

const SIZE: (u32, u32) = (960, 440);
const LEGEND_WIDTH: u32 = 210;
const MAX_TICKS: u64 = 7;
/// How many digits fit along the axis.
const AXIS_DIGITS: u64 = 72;
/// One for each group drawn. They stay apart for colour-blind readers.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(60, 60, 60),
];

struct Series {
    label: String,
    style: ShapeStyle,
    points: Vec<(i128, f64)>,
}

/// The corners of a line of steps, keeping only the first, least, greatest and last in each pixel.
fn corners(
    steps: impl Iterator<Item = (Range<i64>, f64)>,
    window: &Range<i128>,
) -> Vec<(i128, f64)> {
    let pixel = |x: i128| (x - window.start) * i128::from(SIZE.0) / (window.end - window.start);
    let mut columns: Vec<(i128, [f64; 4])> = Vec::new();
    for (x, y) in steps.flat_map(|(span, y)| [(span.start.into(), y), (span.end.into(), y)]) {
        match columns.last_mut() {
            Some((at, [_, low, high, last])) if pixel(*at) == pixel(x) => {
                (*low, *high, *last) = (low.min(y), high.max(y), y)
            }
            _ => columns.push((x, [y; 4])),
        }
    }
    let mut points: Vec<_> = columns.into_iter().flat_map(|(x, ys)| ys.map(|y| (x, y))).collect();
    points.dedup();
    points
}

fn series(
    (group, level): (&Group, &Level),
    name: String,
    colour: RGBColor,
    bucketed: bool,
    window: &Range<i128>,
) -> Vec<Series> {
    let line = |what: &str, style: ShapeStyle, points| Series {
        label: format!("{name}{what}"),
        style,
        points,
    };
    if !bucketed {
        return vec![line(
            "level",
            colour.stroke_width(1),
            corners(level.steps().map(|(span, level)| (span, level.float())), window),
        )];
    }
    let of = |figure: fn(Statistics) -> f64| {
        corners(
            group
                .edges
                .buckets()
                .filter_map(|span| Some((span.clone(), figure(level.statistics(span)?)))),
            window,
        )
    };
    vec![
        line("peak", colour.stroke_width(2), of(|found| found.max.float())),
        line("mean", colour.mix(0.45).stroke_width(1), of(|found| found.mean)),
    ]
}

fn legend_name(name: &str) -> String {
    shortened(&printable(name).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"), 21)
}

/// Round positions in `window`, and the `strftime` format that tells them apart on a time axis.
fn ticks(axis: &Axis, window: Range<i64>) -> Result<(Vec<i128>, &'static str)> {
    let round =
        |digits: u32| (0..digits).flat_map(|power| [1, 2, 5].map(|first| first * 10i64.pow(power)));
    let seconds = [1, 5, 15, 30, 60, 300, 900, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600]
        .map(|seconds| seconds * SECOND);
    let ladder: Vec<Step> = match axis {
        Axis::Numbers { .. } => round(19).map(|len| Step::Number(len.into())).collect(),
        Axis::Time(_) | Axis::Clock => {
            let (clock, days) =
                (round(6).chain(seconds).map(Step::Clock), [1, 2, 7, 14].map(Step::Days));
            clock
                .chain(days)
                .chain(
                    [1, 2, 3, 6]
                        .into_iter()
                        .chain(round(4).map(|years| 12 * years))
                        .map(Step::Months),
                )
                .collect()
        }
    };
    let len = window.end.abs_diff(window.start);
    let label_len = match axis {
        Axis::Numbers { .. } => axis.show(window.start).len().max(axis.show(window.end).len()),
        Axis::Time(_) | Axis::Clock => 0,
    };
    let most = (AXIS_DIGITS / (label_len as u64 + 2)).min(MAX_TICKS);
    let step = ladder
        .into_iter()
        .find(|step| len / step.usual_len() as u64 <= most)
        .context("no tick is wide enough")?;
    let format = match step {
        Step::Clock(len) if len < SECOND => "%H:%M:%S%.f",
        Step::Clock(len) if len < 60 * SECOND => "%H:%M:%S",
        _ if step.usual_len() < DAY => "%-d %b %H:%M",
        Step::Days(_) => "%-d %b %Y",
        _ => "%b %Y",
    };
    let buckets = Buckets::new(step, axis, &window)?;
    let edges = buckets
        .edges(buckets.widen(window.clone()))
        .filter(|edge| (window.start..=window.end).contains(edge));
    Ok((edges.map(i128::from).collect(), format))
}

pub fn draw(profile: &Profile, bucketed: bool) -> Result<String> {
    let peaks = profile
        .groups
        .iter()
        .filter_map(|group| Some((group, profile.level(group).statistics(group.edges.window())?)));
    let mut shown: Vec<_> = peaks.collect();
    shown.sort_by(|(_, a), (_, b)| b.max.float().total_cmp(&a.max.float()));
    shown.truncate(COLOURS.len());
    let windows = shown.iter().map(|(group, _)| group.edges.window());
    let window = windows
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        .context("there is nothing to plot: the window is empty")?;
    let wide = i128::from(window.start)..i128::from(window.end);
    let (peak, low) =
        (&shown[0].1, shown.iter().map(|(_, found)| found.min.float()).fold(0.0, f64::min));
    let high = peak.max.float().max(0.0);
    let high = high + if high > low { (high - low) * 0.12 } else { 1.0 };

    let mut title = if bucketed { "Peak and mean load" } else { "Load" }.to_owned();
    if shown.len() < profile.groups.len() {
        title += &format!(": the {} highest of {} groups", shown.len(), profile.groups.len());
    }
    let (ticks, format) = ticks(&profile.axis, window.clone())?;
    let x_title = match &profile.axis {
        Axis::Numbers { .. } => "position".to_owned(),
        Axis::Clock => "time of day".to_owned(),
        Axis::Time(zone) => format!("time ({})", zone.iana_name().unwrap_or("local")),
    };
    let x_label = |&x: &i128| match &profile.axis {
        Axis::Numbers { .. } | Axis::Clock => profile.axis.show(x as i64),
        Axis::Time(zone) => local(x as i64, zone).strftime(format).to_string(),
    };

    let mut svg = String::new();
    let root = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
    root.fill(&WHITE)?;
    let (area, legend) = root.split_horizontally(SIZE.0 - LEGEND_WIDTH);
    let font = || TextStyle::from(("sans-serif", 15));
    let mut chart = ChartBuilder::on(&area)
        .caption(title, ("sans-serif", 22))
        .margin(12)
        .margin_right(36)
        .x_label_area_size(46)
        .y_label_area_size(76)
        .build_cartesian_2d(wide.clone().with_key_points(ticks), low..high)?;
    let y_label = |&y: &f64| match format!("{y:.6}").trim_end_matches('0').trim_end_matches('.') {
        plain if y == 0.0 || (1e-4..1e7).contains(&y.abs()) => plain.to_owned(),
        _ => format!("{y:.2e}"),
    };
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(font())
        .x_desc(x_title)
        .y_desc("level")
        .x_label_formatter(&x_label)
        .y_label_formatter(&y_label)
        .draw()?;

    let lines = shown.iter().zip(COLOURS).flat_map(|((group, _), colour)| {
        let name = legend_name(&group.name);
        series(
            (group, &profile.level(group)),
            if profile.grouped { name + " " } else { name },
            colour,
            bucketed,
            &wide,
        )
    });
    for (Series { label, style, points }, y) in lines.zip((56..).step_by(22)) {
        chart.draw_series(LineSeries::new(points, style))?;
        legend.draw(&PathElement::new([(0, y), (20, y)], style))?;
        legend.draw_text(&label, &font().pos(Pos::new(HPos::Left, VPos::Center)), (26, y))?;
    }

    let on_left = peak.max_at.abs_diff(window.start) < window.end.abs_diff(peak.max_at);
    let anchor = Pos::new(if on_left { HPos::Left } else { HPos::Right }, VPos::Bottom);
    let caption = Text::new(
        format!("peak {} at {}", peak.max, profile.axis.show(peak.max_at)),
        (0, -8),
        font().pos(anchor),
    );
    chart.draw_series([EmptyElement::at((peak.max_at.into(), peak.max.float()))
        + Circle::new((0, 0), 4, RED.filled())
        + caption])?;
    root.present()?;
    drop((chart, area, legend, root));
    Ok(svg)
}
