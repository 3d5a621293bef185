"""From a table and the arguments of `load` to what the core builds a profile of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from math import gcd
from typing import Any, Literal, get_args

import numpy as np

from ._columns import Column, is_nan, of_array, of_cells, plain
from ._frames import Frame, check_are_names
from ._groups import Coded, Groups, split
from ._libraries import Indexes
from ._notes import tell
from ._times import Zone, zone_of

Absent = Literal["error", "skip", "open"]
Window = tuple[Column | None, Column | None]

# What a plot calls a level that no column names.
LOAD = "Load"


@dataclass(frozen=True)
class Scale:
    """What a load's positions and levels are."""

    # `None` for numbers. Naive times are worked out in UTC.
    zone: Zone | None
    is_aware: bool
    whole_positions: bool
    whole_levels: bool
    # Those of `Column`, if `zone` only stands in for one that nothing names.
    offsets: int = 0
    # What the level counts.
    quantity: str = LOAD

    def __str__(self) -> str:
        if self.zone is None:
            return "numbers"
        if isinstance(self.zone, int):
            return f"times at an offset of {self.zone} s"
        return f"times in {self.zone}" if self.is_aware else "naive times"

    def check_against(self, other: "Scale") -> None:
        """Refuses one that it cannot be added to."""
        if (self.zone, self.is_aware) != (other.zone, other.is_aware):
            raise ValueError(
                f"one load is on {self} and the other on {other}; "
                "expected numbers in both, or the same zone, which tz sets"
            )

    def admit(self, column: Column) -> None:
        """Refuses positions that cannot lie on it."""
        column.expect("numbers" if self.zone is None else "times", f"since the load is on {self}")
        if column.is_aware and not self.is_aware:
            raise ValueError(
                f"column {column.name!r} has aware times, and the load has naive ones; "
                "pass tz to load, to say whose clock those are on"
            )
        if column.kind == "times" and not (column.is_aware or column.has_only_nat):
            self.need_clock(f"column {column.name!r}, which has naive times,")

    def need_clock(self, subject: str) -> None:
        if self.offsets:
            raise ValueError(
                f"the times have several offsets from UTC, so the clock of {subject} is unknown; "
                'pass tz to load, which may be "UTC"'
            )


@dataclass(frozen=True)
class Rows:
    starts: Column
    # Or the durations.
    ends: Column
    by: list[Coded]
    weights: Column | None = None
    tags: Indexes | None = None


@dataclass(frozen=True)
class Table:
    rows: Rows
    are_durations: bool
    inclusive_end: bool
    window: Window
    no_start: str
    no_end: str


def read(
    source: Frame,
    start: str,
    end: str,
    *,
    duration: str | None,
    inclusive_end: bool,
    by: str | Sequence[str] | None,
    tz: str | tzinfo | None,
    no_start: Absent,
    no_end: Absent,
    weight: str | None = None,
    distinct: str | None = None,
    window: tuple[Any, Any] | None = None,
) -> tuple[Table, Scale, Groups]:
    """Checks the arguments of `load`, and takes the columns that they name."""
    names = tuple(by) if isinstance(by, (list, tuple)) else () if by is None else (by,)
    check_are_names(start=start, end=end, duration=duration, weight=weight, distinct=distinct)
    for name in names:
        check_are_names(by=name)
    if duration is not None and inclusive_end:
        raise ValueError("inclusive_end is for ends, so it cannot go with duration")
    if duration is not None and end != "end":
        raise ValueError("pass either end or duration, and not both")
    if distinct is not None and weight is not None:
        raise ValueError("distinct counts each value once, so it cannot go with weight")
    for argument, choice in [("no_start", no_start), ("no_end", no_end)]:
        if choice not in get_args(Absent):
            raise ValueError(f"{argument} is {choice!r}; expected 'error', 'skip' or 'open'")
    starts, ends = source.column(start), source.column(end if duration is None else duration)
    weights = None if weight is None else source.column(weight)
    bounds = window_of(window)
    scale = scale_of(starts, ends, duration is not None, weights, bounds, tz)
    if weight is not None or distinct is not None:
        scale = replace(scale, quantity=str(weight) if distinct is None else f"Distinct {distinct}")
    if inclusive_end:
        scale.need_clock("an inclusive end's day")

    groups, coded = split(source, names)
    tags = None if distinct is None else tags_of(source, distinct)
    rows = Rows(starts, ends, coded, weights, tags)
    table = Table(rows, duration is not None, bool(inclusive_end), bounds, no_start, no_end)
    tell(note for column in coded for note in column.lookalikes())
    return table, scale, groups


def scale_of(
    starts: Column,
    ends: Column,
    are_durations: bool,
    weights: Column | None,
    window: Window,
    tz: object,
) -> Scale:
    """Refuses columns that do not go together."""
    # The type of a column with no time in it is often a library's guess, so the other's counts.
    if ends.has_only_nat and starts.kind and not starts.has_only_nat:
        ends = replace(ends, kind=None, zone=None, is_whole=True)
    elif starts.has_only_nat and ends.kind and not (are_durations or ends.has_only_nat):
        starts = replace(starts, kind=None, zone=None, is_whole=True)
    positions = [starts, *([] if are_durations else [ends]), *filter(None, window)]
    first = next((column for column in positions if column.kind), None)
    zone, is_aware = zone_for(first, tz)
    offsets = first.offsets if first and tz is None else 0
    if tz is None and isinstance(zone, int) and ends.is_aware and zone_of(ends.zone) != zone:
        # The starts have one offset, and the ends another.
        other = zone_of(ends.zone)
        offsets = gcd(zone, other if isinstance(other, int) else ends.offsets)
    if tz is None and starts.kind == ends.kind == "times" and starts.is_aware != ends.is_aware:
        raise ValueError(
            f"of the columns {starts.name!r} and {ends.name!r}, only one has aware times; "
            "pass tz, to say whose clock the other is on"
        )
    whole_levels = weights is None or weights.is_whole
    scale = Scale(zone, is_aware, starts.is_whole and ends.is_whole, whole_levels, offsets)
    for column in positions:
        scale.admit(column)
    if are_durations:
        ends.expect("numbers" if zone is None else "durations", f"since the load is on {scale}")
    if weights:
        weights.expect("numbers", "as weights")
    return scale


def zone_for(first: Column | None, tz: object) -> tuple[Zone | None, bool]:
    """That of the `first` column of positions, unless `tz` replaces it; and whether it is aware."""
    if first and first.kind == "durations":
        raise TypeError(
            f"column {first.name!r} has durations; expected numbers, dates or datetimes"
        )
    if first and first.kind == "numbers" and tz is not None:
        raise ValueError(
            f"tz needs times, and column {first.name!r} has numbers; "
            "if they are Unix times, convert them first"
        )
    if tz is not None:
        return zone_of(tz), True
    if not first or first.kind == "numbers":
        return None, False
    return (zone_of(first.zone), True) if first.is_aware else ("UTC", False)


def window_of(window: Any) -> Window:
    if window is None:
        return None, None
    if not isinstance(window, (tuple, list)) or len(window) != 2:
        raise TypeError(f"window is {window!r}; expected (start, end), of which either may be None")
    return bound(window[0]), bound(window[1])


def bound(end: object) -> Column | None:
    end = time_of("window", end) if isinstance(end, str) else end
    if isinstance(end, float):
        # It may be infinite.
        return of_array("window", np.array([end]))
    return None if end is None or is_nan(end) else of_cells("window", [end])


def time_of(argument: str, text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.replace("Z", "+00:00"))
    except ValueError:
        raise ValueError(f"{argument}: {text!r} is no time such as '2024-03-01 08:00'") from None


def tags_of(frame: Frame, name: str) -> Indexes:
    return plain(frame.library.factorize(frame.native(name))[0], "intp")
