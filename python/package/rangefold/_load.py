"""`load`, and the questions that its result answers."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from datetime import tzinfo
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np

from . import _answers, _core, _groups, _reading
from ._columns import is_number
from ._frames import Frame
from ._groups import UNGROUPED, By, Groups
from ._levels import Levels, Sum
from ._libraries import LIBRARIES, Native
from ._notes import counted, tell
from ._questions import Number, Question, Stats, Step, Thresholds, stats_of, step_of, thresholds_of
from ._reading import Scale, Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Absent = Literal["error", "skip", "open"]


def load(
    frame: Native,
    start: str = "start",
    end: str = "end",
    *,
    duration: str | None = None,
    weight: str | None = None,
    by: str | Sequence[str] | None = None,
    distinct: str | None = None,
    tz: str | tzinfo | None = None,
    window: tuple[Any, Any] | None = None,
    no_start: Absent = "error",
    no_end: Absent = "error",
) -> "Load":
    """Sums a table of intervals. Each row adds its weight from its start up to its end.

    Args:
        frame: A pandas, Polars or PyArrow table. Answers are tables of the same library.
        start, end: Columns of numbers, or else of dates or datetimes.
        duration: A column of timedeltas, or of numbers beside numeric starts, in place of `end`.
        weight: A column of numbers, in place of 1 a row. Decimals are summed exactly.
        by: One or more columns, for a level of each group of their values.
        distinct: A column whose equal values count once while they overlap, within a group.
        tz: The zone of buckets and answers, and the clock that naive times are on.
        window: `(start, end)`, which clips every answer. Either may be `None`.
        no_start, no_end: A row that lacks one is an "error", is left out ("skip"), or runs on
            without limit ("open").

    Raises:
        ValueError: For a bad row, with its position and column.

    Warns:
        Note: Of whatever was assumed, or looks like a mistake.
    """
    if duration is not None and end != "end":
        raise ValueError("pass either end or duration, and not both")
    if distinct is not None and weight is not None:
        raise ValueError("distinct counts each value once, so it cannot go with weight")
    for argument, choice in [("no_start", no_start), ("no_end", no_end)]:
        if choice not in get_args(Absent):
            raise ValueError(f"{argument} is {choice!r}; expected 'error', 'skip' or 'open'")
    source = Frame(frame, "frame")
    starts, ends = source.column(start), source.column(end if duration is None else duration)
    weights = None if weight is None else source.column(weight)
    bounds = _reading.window_of(window)
    scale = _reading.scale_of(starts, ends, duration is not None, weights, bounds, tz)

    names = tuple(by) if isinstance(by, (list, tuple)) else () if by is None else (by,)
    _answers.check_names([*names, "start", "end"])
    groups, numbers = _groups.split(source, names) if names else (UNGROUPED, None)
    notes: list[str] = []
    table = Table(
        scale.zone,
        starts,
        ends,
        are_durations=duration is not None,
        weights=weights,
        groups=None if numbers is None else numbers.view(np.uintp),
        tags=None if distinct is None else _reading.tags_of(source, distinct, notes),
        window=bounds,
        no_start=no_start,
        no_end=no_end,
    )
    profile, used, of_rows = _core.Profile.build(table)
    groups = replace(groups, keys=[groups.keys[number] for number in used])
    tell([*of_rows, *notes, *groups.lookalikes()])
    # The core knows a zone in any case, and has its proper name.
    scale = replace(scale, zone=profile.zone_name() or scale.zone)
    return Load(Sum.of(Levels(profile, scale, groups)), source.library.name)


class Load:
    """The level of some intervals, for each of their groups. `load` makes one, and it never changes.

    Each question returns a table: the group columns, `start`, `end`, `min`, `max`, `max_at`, and
    the time-weighted `mean` and `stddev`. With `above`, a number or several, it has the share of
    the time over each. `stats` adds any of "p95" and other percentiles, "arrivals", "departures",
    "total" and "length". A step is text such as "15m", "1d" or "1mo", a timedelta or a number.

    Loads add and subtract, with each other and with numbers. Groups are matched by value and an
    absent one counts as 0, while an operand with no groups applies to every group.
    """

    __module__ = "rangefold"
    # So that a NumPy number on the left leaves the sum to this class.
    __array_ufunc__ = None

    def __init__(self, terms: Sum, library: str) -> None:
        self._sum, self._library = terms, library

    def summary(self, stats: Stats = (), above: Thresholds = None) -> Native:
        """Returns a row for each group, over the whole window."""
        return self._table(Question("whole", stats_of(stats), thresholds_of(above)))

    def resample(self, every: Step, stats: Stats = (), above: Thresholds = None) -> Native:
        """Returns a row for each bucket of each group, on the zone's clock and calendar."""
        step = step_of("every", every)
        return self._table(Question("every", stats_of(stats), thresholds_of(above), step))

    def cycle(
        self,
        period: Literal["day", "week"],
        every: Step,
        stats: Stats = (),
        above: Thresholds = None,
    ) -> Native:
        """Returns a row for each slot of the typical day or week, such as "Mon 08:00"."""
        if period not in ("day", "week"):
            raise ValueError(f"period is {period!r}; expected 'day' or 'week'")
        step = step_of("every", every)
        return self._table(Question(period, stats_of(stats), thresholds_of(above), step))

    def over(
        self,
        regions: Native,
        start: str = "start",
        end: str = "end",
        stats: Stats = (),
        above: Thresholds = None,
    ) -> Native:
        """Returns a row for each interval of the table `regions`, with that table's other columns.

        If it has every `by` column, a region is asked of its own group, and otherwise of all.
        """
        source, levels = Frame(regions, "regions"), self._sum.levels()
        spans = source.column(start), source.column(end)
        for column in spans:
            levels.scale.admit(column)
        question = Question("regions", stats_of(stats), thresholds_of(above), regions=spans)
        names, used = levels.groups.names, {start, end}
        if names and all(name in source.names for name in names):
            levels, own = self._with_groups_of(source)
            question, used = replace(question, region_groups=own), {start, end, *names}
        library = LIBRARIES[self._library]()
        others = source.columns([name for name in source.names if name not in used], library)
        return _answers.table(levels, question, library, others)

    def episodes(
        self,
        above: Number,
        *,
        merge: Step | None = None,
        min_length: Step | None = None,
        stats: Stats = (),
    ) -> Native:
        """Returns a row for each maximal stretch with the level over `above`.

        Those with a gap of at most `merge` are joined, and then those of at least `min_length`
        are kept. For both, a day is 24 hours.
        """
        question = Question(
            "episodes",
            stats_of(stats),
            thresholds_of(above),
            merge=None if merge is None else step_of("merge", merge),
            min_length=None if min_length is None else step_of("min_length", min_length),
        )
        return self._table(question)

    def steps(self) -> Native:
        """Returns the level itself: `start`, `end` and `level`, with equal neighbours merged."""
        return self._table(Question("steps"))

    def plot(
        self, every: Step | None = None, *, above: Thresholds = None, ax: "Axes | None" = None
    ) -> "Axes":
        """Draws a line for each group: its level, or with `every` its peak in each bucket.

        Each of `above` is a dashed line. Returns the axes, which are new unless `ax` is given.
        """
        from . import _plots

        question = Question("steps")
        if every is not None:
            question = Question("every", every=step_of("every", every))
        return _plots.lines(_answers.ask(self._sum.levels(), question), thresholds_of(above), ax)

    def plot_week(self, every: Step = "1h", stat: str = "mean", ax: "Axes | None" = None) -> "Axes":
        """Draws a heat map of `stat` by weekday and slot, and returns the axes.

        `stat` is "min", "max", "mean", "stddev" or one of `stats`. There may be only one group.
        """
        from . import _plots

        levels = self._sum.levels()
        if (count := len(levels.groups.keys)) != 1:
            raise ValueError(f"a heat map shows one group, and the load has {count}; filter first")
        stats = () if stat in ("min", "max", "mean", "stddev") else stats_of([stat])
        question = Question("week", stats, every=step_of("every", every))
        return _plots.heat(_answers.ask(levels, question), stat, ax)

    def _table(self, question: Question) -> Native:
        return _answers.table(self._sum.levels(), question, LIBRARIES[self._library](), {})

    def _with_groups_of(self, regions: Frame) -> tuple[Levels, list[int]]:
        """Its levels with a group for every region; and the number of each one's."""
        levels = self._sum.levels()
        wanted, numbers = _groups.split(regions, levels.groups.names)
        is_own = regions.library.name == self._library
        groups = levels.groups.union(wanted if is_own else wanted.untyped())
        unknown = np.array([place is None for place in levels.groups.places(wanted.keys)], bool)
        if unknown.any():
            count, first = unknown[numbers].sum(), wanted.keys[int(unknown.argmax())]
            tell([f"{counted(count, 'region')} of no group in the load, such as {first}: level 0"])
        own = np.array(groups.places(wanted.keys), np.intp)[numbers]
        return levels.regrouped(groups), own.tolist()

    def _operand(self, other: object) -> Levels | None:
        if not isinstance(other, Load):
            return self._sum.levels().constant(other) if is_number(other) else None
        levels = other._sum.levels()
        return levels if other._library == self._library else levels.untyped()

    def __add__(self, other: "Load | Number") -> "Load":
        if type(other) is int and other == 0:
            return self
        if (right := self._operand(other)) is None:
            return NotImplemented
        return Load(self._sum.plus(right), self._library)

    def __sub__(self, other: "Load | Number") -> "Load":
        if (right := self._operand(other)) is None:
            return NotImplemented
        return Load(Sum.of(self._sum.levels().combined(right, subtracts=True)), self._library)

    def __radd__(self, other: Number) -> "Load":
        return self.__add__(other)

    def __rsub__(self, other: Number) -> "Load":
        if (left := self._operand(other)) is None:
            return NotImplemented
        return Load(Sum.of(left.combined(self._sum.levels(), subtracts=True)), self._library)

    def __repr__(self) -> str:
        levels = self._sum.levels()
        parts, groups = [f"Load on {levels.scale}"], levels.groups
        if extent := levels.profile.extent():
            first, last = (end if levels.scale.is_aware else end.rstrip("Z") for end in extent)
            parts.append(f"from {first} to {last}")
        if groups.names:
            names = ", ".join(map(str, groups.names))
            parts.append(f"{counted(len(groups.keys), 'group')} by {names}")
        return f"<{', '.join(parts)}>"

    def __getstate__(self) -> tuple[Any, ...]:
        # Only plain values, so that it outlives this package's classes and the libraries' types.
        levels = self._sum.levels()
        by = [(column.name, list(column.order)) for column in levels.groups.by]
        saved, groups = levels.profile.save(), (by, list(levels.groups.keys))
        return _core.PICKLE_VERSION, saved, astuple(levels.scale), groups, self._library

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        _core.check_version(state[0])
        _, saved, scale, (by, keys), library = state
        groups = Groups(tuple(By(name, order) for name, order in by), keys)
        levels = Levels(_core.Profile.restore(saved), Scale(*scale), groups)
        self._sum, self._library = Sum.of(levels), library
