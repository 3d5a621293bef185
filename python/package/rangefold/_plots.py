"""Draws answers with matplotlib, which is imported only here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timezone, tzinfo
from itertools import cycle, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    from matplotlib import dates, pyplot, ticker
    from matplotlib.axes import Axes
except ImportError as error:
    raise ImportError("a plot needs matplotlib: pip install matplotlib") from error

from ._answers import Answer
from ._notes import counted
from ._reading import Scale
from ._times import tzinfo_of

# The command's colours.
LINE, ALARM = "#005e9e", "#c8281e"
PERCENTILES = {"p50": "#009e73", "p75": "#8c6e28", "p90": "#5a5a5a", "p95": "#e68c00"}
PERCENTILES |= {"p99": "#be5aa0"}
# The groups that have a name in the legend. Grey is for the rest.
GROUPS = ["tab:blue", "tab:orange", "tab:green", "tab:red", "tab:purple", "tab:brown", "tab:pink"]
GROUPS += ["tab:olive", "tab:cyan", "midnightblue"]
GREY = "#c4c4c4"

WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
# For ticks of years, months, days, hours, minutes and seconds: their labels, those of the ticks
# that start something longer, and what stands at the end of the axis.
DATES = {
    "formats": ["%Y", "%b", "%d %b", "%H:%M", "%H:%M", "%S.%f"],
    "zero_formats": ["", "%b %Y", "%d %b", "%d %b", "%H:%M", "%H:%M"],
    "offset_formats": ["", "%Y", "%Y", "%d %b %Y", "%d %b %Y", "%d %b %Y, %H:%M"],
}
# With more steps than this, a line is thin; and past the second, an area is drawn from fewer.
CROWDED, MOST_FILLED = 100, 10_000


@dataclass(frozen=True)
class Chart:
    """The rows of an answer as steps along an axis."""

    answer: Answer
    starts: NDArray[Any]
    ends: NDArray[Any]
    percentiles: Sequence[str]
    ax: Axes

    @property
    def has_buckets(self) -> bool:
        return "max" in self.answer.figures

    @property
    def peak(self) -> str:
        return "max" if self.has_buckets else "level"

    def steps(self, figure: str, rows: slice) -> tuple[NDArray[Any], NDArray[np.float64]]:
        """A step needs a last point to end at."""
        levels = self.answer.floats(figure, rows)
        return np.append(self.starts[rows], self.ends[rows][-1:]), np.append(levels, levels[-1:])

    def line(self, points: tuple[NDArray[Any], NDArray[Any]], label: str, **style: Any) -> Any:
        style.setdefault("linewidth", 1 if len(points[0]) > CROWDED else 1.6)
        return self.ax.plot(*points, drawstyle="steps-post", label=label, **style)[0]

    def colours(self) -> Iterator[str]:
        """They go on from any lines that the axes have, so that two loads can share those."""
        return islice(cycle(GROUPS), len(self.ax.lines) % len(GROUPS), None)

    def draw(self, above: Sequence[str], title: str | None, subject: str = "") -> None:
        answer, ax = self.answer, self.ax
        quantity, columns = answer.scale.quantity, ", ".join(map(str, answer.by.names))
        if columns:
            figure = (*self.percentiles, self.peak)[0]
            named, shown = self.groups(figure), {"level": "", "max": "peak"}.get(figure, figure)
            ylabel = f"{quantity} ({shown})" if shown else quantity
        else:
            named, ylabel = self.alone(), quantity
        for text in above:
            named.append(ax.axhline(float(text), color=ALARM, ls="--", lw=1, label=f"above {text}"))
        legend(ax, named, columns)
        usual = f"{quantity} by {columns}{subject}" if columns else quantity + subject
        set_title(ax, title, usual)
        ax.set_ylabel(ylabel, parse_math=False)
        style_levels(ax, answer.scale)

    def alone(self) -> list[Any]:
        """The peak and each percentile over the mean, or else the level itself."""
        rows = slice(None)
        name = "peak" if self.has_buckets else "level"
        own = next(self.colours()) if self.ax.lines else LINE
        named = [self.line(self.steps(self.peak, rows), name, color=own, zorder=2.1)]
        others = cycle(GROUPS[3:])
        for stat in self.percentiles:
            colour = PERCENTILES.get(stat) or next(others)
            named.append(self.line(self.steps(stat, rows), stat, color=colour))
        edges, levels = thinned(*self.steps("mean" if self.has_buckets else "level", rows))
        area = self.ax.fill_between(
            edges, levels, step="post", color=own, alpha=0.3, lw=0, label="mean"
        )
        self.mark_peak()
        return [*named, area] if self.has_buckets else named

    def mark_peak(self) -> None:
        peaks, figures = self.answer.floats(self.peak), self.answer.figures
        if np.isnan(peaks).all():
            return
        times = figures["max_at" if self.has_buckets else "start"]
        highest = np.flatnonzero(peaks == np.nanmax(peaks))
        row = highest[times[highest].argmin()]
        is_slot = figures["start"].dtype.kind == "U"
        x = (self.starts[row] + self.ends[row]) / 2 if is_slot else times[row]
        self.ax.scatter([x], [peaks[row]], s=24, color=ALARM, zorder=3, clip_on=False)
        is_late = x - self.starts[0] > self.ends[-1] - x
        self.ax.annotate(
            f"peak {written(figures[self.peak][row])} {when(times[row], self.answer.scale)}",
            (x, peaks[row]),
            xytext=(-6 if is_late else 6, 5),
            textcoords="offset points",
            horizontalalignment="right" if is_late else "left",
        )
        self.ax.margins(y=0.1)

    def groups(self, figure: str) -> list[Any]:
        """A line of `figure` for each. Those with the highest peaks have a colour and a name."""
        keys, groups = list(zip(*self.answer.keys)), self.answer.groups
        bounds = np.searchsorted(groups, np.arange(len(keys) + 1))
        peaks = np.full(len(keys), -np.inf)
        np.fmax.at(peaks, groups, self.answer.floats(self.peak))
        order = np.argsort(-peaks, kind="stable")

        def steps(group: int) -> tuple[NDArray[Any], NDArray[np.float64]]:
            return self.steps(figure, slice(bounds[group], bounds[group + 1]))

        named = []
        for group, colour in zip(sorted(order[: len(GROUPS)]), self.colours()):
            label = ", ".join("(missing)" if key is None else str(key) for key in keys[group])
            named.append(self.line(steps(group), label, color=colour))
        if rest := [steps(group) for group in order[len(GROUPS) :]]:
            # They are one line, which a level that is no number breaks.
            edges = np.concatenate([np.append(own, own[-1:]) for own, _ in rest])
            levels = np.concatenate([np.append(own, own[-1:] * np.nan) for _, own in rest])
            label = counted(len(rest), "other group")
            named.append(self.line((edges, levels), label, color=GREY, linewidth=0.8, zorder=1.9))
        return named


def along_window(
    answer: Answer, stats: Sequence[str], above: Sequence[str], title: str | None, ax: Axes | None
) -> Axes:
    ax, scale = ax or new_axes(), answer.scale
    Chart(answer, answer.figures["start"], answer.figures["end"], stats, ax).draw(above, title)
    ax.set_xlabel("position" if scale.zone is None else in_zone("time", scale))
    if scale.zone is not None:
        zone = shown_zone(scale)
        locator = dates.AutoDateLocator(tz=zone)  # type: ignore[no-untyped-call]
        ax.xaxis.set_major_locator(locator)
        ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator, zone, **DATES))  # type: ignore[no-untyped-call]
    return ax


def through_cycle(
    answer: Answer,
    period: str,
    stats: Sequence[str],
    above: Sequence[str],
    title: str | None,
    ax: Axes | None,
) -> Axes:
    """Its positions are hours from the start of the day or the week."""
    ax, hours = ax or new_axes(), 24 if period == "day" else 24 * len(WEEKDAYS)
    slots = int(np.count_nonzero(answer.groups == 0)) or 1
    places = np.arange(len(answer.groups)) % slots
    chart = Chart(answer, places * hours / slots, (places + 1) * hours / slots, stats, ax)
    chart.draw(above, title, f", through the {period}")
    ax.set_xlim(0, hours)
    if period == "day":
        show_clock(ax, answer.scale)
        return ax
    ax.set_xticks(range(12, hours, 24), WEEKDAYS)
    ax.set_xticks(range(0, hours + 1, 24), minor=True)
    ax.tick_params(axis="x", which="major", length=0, pad=6)
    ax.grid(axis="x", which="minor", alpha=0.3)
    ax.set_xlabel(in_zone("time of week", answer.scale))
    return ax


def heat(answer: Answer, stat: str, title: str | None, ax: Axes | None) -> Axes:
    """A row for each weekday. A slot that the window never reaches is left blank."""
    ax, quantity = ax or new_axes(), answer.scale.quantity
    cells = answer.floats(stat).reshape(len(WEEKDAYS), -1)
    hours = np.linspace(0, 24, cells.shape[1] + 1)
    mesh = ax.pcolormesh(hours, np.arange(len(WEEKDAYS) + 1), cells, cmap="YlGnBu")
    ax.figure.colorbar(mesh, ax=ax, label=stat)
    ax.set_yticks(np.arange(len(WEEKDAYS)) + 0.5, WEEKDAYS)
    ax.set_ylim(len(WEEKDAYS), 0)
    show_clock(ax, answer.scale)
    set_title(ax, title, f"{quantity}, through the week")
    return ax


def new_axes() -> Axes:
    return pyplot.subplots(figsize=(10, 4.5), layout="constrained")[1]


def set_title(ax: Axes, title: str | None, usual: str) -> None:
    """Only a `title` that was given replaces one that the axes have."""
    if title is not None or not ax.get_title():
        ax.set_title(usual if title is None else title, fontweight="bold", parse_math=False)


def legend(ax: Axes, named: list[Any], title: str) -> None:
    if len(named) > 1 or (named and title):
        # Older versions drop a label that starts with an underscore, so the text is set after.
        blank = [" "] * len(named)
        box = ax.legend(named, blank, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        box.set_title(title)
        box.get_title().set_parse_math(False)
        for entry, artist in zip(box.get_texts(), named):
            entry.set(text=artist.get_label(), parse_math=False)


def style_levels(ax: Axes, scale: Scale) -> None:
    locator = ticker.MaxNLocator("auto", integer=scale.whole_levels, steps=[1, 2, 5, 10])
    ax.yaxis.set_major_locator(locator)
    ax.yaxis.set_major_formatter("{x:,.12g}")
    ax.margins(x=0)
    if ax.dataLim.ymin >= 0:
        ax.set_ylim(bottom=0, auto=None)
    ax.grid(axis="y", alpha=0.3)
    ax.spines[["top", "right"]].set_visible(False)


def show_clock(ax: Axes, scale: Scale) -> None:
    ax.xaxis.set_major_locator(ticker.MultipleLocator(3))
    ax.xaxis.set_major_formatter("{x:02.0f}:00")
    ax.set_xlabel(in_zone("time of day", scale))


def thinned(
    edges: NDArray[Any], levels: NDArray[np.float64]
) -> tuple[NDArray[Any], NDArray[np.float64]]:
    """Of many steps that share a sliver of the axis, it keeps the furthest from 0, and the last."""
    if len(edges) <= MOST_FILLED:
        return edges, levels
    slivers = np.floor((edges - edges[0]) / (edges[-1] - edges[0]) * (MOST_FILLED // 4))
    firsts = np.flatnonzero(np.diff(slivers, prepend=-1))
    lasts = np.append(firsts[1:], len(edges)) - 1
    high, low = np.fmax.reduceat(levels, firsts), np.fmin.reduceat(levels, firsts)
    furthest = np.where(high >= -low, high, low)
    return (
        np.column_stack([edges[firsts], edges[lasts]]).ravel(),
        np.column_stack([furthest, levels[lasts]]).ravel(),
    )


def shown_zone(scale: Scale) -> tzinfo:
    return tzinfo_of(scale.zone) if scale.is_aware and scale.zone else timezone.utc


def in_zone(name: str, scale: Scale) -> str:
    return f"{name} ({shown_zone(scale)})" if scale.is_aware else name


def written(number: Any) -> str:
    return f"{number:,}" if isinstance(number, np.integer) else f"{number:,.12g}"


def when(position: Any, scale: Scale) -> str:
    """As a person writes it: "on Sat 22 Mar 2014, 16:31"."""
    if scale.zone is None:
        return f"at {written(position)}"
    time = position.item().replace(tzinfo=timezone.utc).astimezone(shown_zone(scale))
    return f"on {time:%a} {time.day} {time:%b %Y, %H:%M}"
