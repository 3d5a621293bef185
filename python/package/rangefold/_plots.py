"""Draws answers with matplotlib, which is imported only here."""

from collections.abc import Sequence
from datetime import timezone
from typing import Any

import numpy as np

try:
    from matplotlib import dates, pyplot, ticker
    from matplotlib.axes import Axes
except ImportError as error:
    raise ImportError("a plot needs matplotlib: pip install matplotlib") from error

from ._answers import Answer
from ._times import tzinfo_of

# Past so many, the colours repeat and a legend would mislead.
MOST_NAMED = 10
WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]


def lines(answer: Answer, above: Sequence[str], ax: Axes | None) -> Axes:
    """The level of each group, or its peak in each bucket; and a lone group's mean."""
    ax = ax or new_axes()
    groups, scale = answer.by, answer.scale
    keys = list(zip(*answer.keys)) if groups.names else [()]
    starts, ends = answer.figures["start"], answer.figures["end"]
    has_buckets = "max" in answer.figures
    levels = answer.figures["max" if has_buckets else "level"]
    bounds = np.searchsorted(answer.groups, np.arange(len(keys) + 1))
    named: list[Any] = []
    for key, first, last in zip(keys, bounds, bounds[1:]):
        edges = np.append(starts[first:last], ends[first:last][-1:])
        # A step needs a last point to end at.
        rows = np.minimum(np.arange(len(edges)) + first, last - 1)
        label = ", ".join("(missing)" if value is None else str(value) for value in key)
        label = label if key else "peak" if has_buckets else "level"
        (line,) = ax.plot(edges, levels[rows], drawstyle="steps-post", linewidth=1, label=label)
        named.append(line)
        if has_buckets and len(keys) == 1:
            means, colour = answer.figures["mean"][rows], line.get_color()
            style: dict[str, Any] = {"step": "post", "alpha": 0.3, "linewidth": 0}
            named.append(ax.fill_between(edges, means, color=colour, label="mean", **style))
    named = named if len(keys) <= MOST_NAMED else []
    for text in above:
        named.append(ax.axhline(float(text), color="crimson", ls="--", lw=1, label=f"above {text}"))

    if len(named) > 1 or (named and groups.names):
        # Older versions drop a label that starts with an underscore, so the text is set after.
        blank = [" "] * len(named)
        legend = ax.legend(named, blank, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        legend.set_title(", ".join(map(str, groups.names)))
        legend.get_title().set_parse_math(False)
        for entry, artist in zip(legend.get_texts(), named):
            entry.set(text=artist.get_label(), parse_math=False)
    ax.set_ylabel("peak" if has_buckets and len(keys) > 1 else "level")
    ax.yaxis.set_major_locator(
        ticker.MaxNLocator("auto", integer=scale.whole_levels, steps=[1, 2, 5, 10])
    )
    ax.margins(x=0)
    ax.grid(axis="y", alpha=0.3)
    if scale.zone is not None:
        zone = tzinfo_of(scale.zone) if scale.is_aware else timezone.utc
        locator = dates.AutoDateLocator(tz=zone)  # type: ignore[no-untyped-call]
        ax.xaxis.set_major_locator(locator)
        ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator, tz=zone))  # type: ignore[no-untyped-call]
        ax.set_xlabel(str(zone) if scale.is_aware else "")
    return ax


def heat(answer: Answer, stat: str, ax: Axes | None) -> Axes:
    """A row for each weekday. A slot that the window never reaches is left blank."""
    ax = ax or new_axes()
    missing = False if answer.missing is None else answer.missing
    cells = np.where(missing, np.nan, answer.figures[stat]).reshape(len(WEEKDAYS), -1)
    hours = np.linspace(0, 24, cells.shape[1] + 1)
    mesh = ax.pcolormesh(hours, np.arange(len(WEEKDAYS) + 1), cells, cmap="YlGnBu")
    ax.figure.colorbar(mesh, ax=ax, label=stat)
    ax.set_yticks(np.arange(len(WEEKDAYS)) + 0.5, WEEKDAYS)
    ax.set_ylim(len(WEEKDAYS), 0)
    ax.xaxis.set_major_locator(ticker.MultipleLocator(3))
    ax.xaxis.set_major_formatter("{x:02.0f}:00")
    return ax


def new_axes() -> Axes:
    return pyplot.subplots(figsize=(10, 4), layout="constrained")[1]
