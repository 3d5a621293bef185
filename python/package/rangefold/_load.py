"""`load`, and the questions that its result answers."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, replace
from datetime import tzinfo
from math import gcd
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _answers, _core, _groups, _instants
from ._columns import Column, is_number, text_of
from ._frames import Frame, check_are_names, is_table
from ._groups import UNGROUPED, Coded, Groups
from ._libraries import LIBRARIES, Native
from ._notes import counted
from ._questions import (
    Number,
    Question,
    Stats,
    Step,
    Thresholds,
    cycle_of,
    hours_of,
    length_of,
    percentiles_of,
    stats_of,
    step_of,
    thresholds_of,
)
from ._reading import LOAD, Absent, Rows, Scale, read

if TYPE_CHECKING:
    from matplotlib.axes import Axes

During = str | Iterable[str] | Native | None

# In version 1 the saved profile had no keys, no level for a group that joins later, and no way to
# count active rows.
PICKLE_VERSION = 2


def load(
    frame: Native,
    start: str = "start",
    end: str = "end",
    *,
    duration: str | None = None,
    inclusive_end: bool = False,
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
        inclusive_end: The end's whole day, or its integer, counts too.
        weight: A column of numbers, in place of 1 a row. Decimals are summed exactly.
        by: One or more columns, for a level of each group of their values.
        distinct: A column whose equal values count once while they overlap, within a group.
        tz: The zone of buckets and answers, and the clock that naive times are on.
        window: `(start, end)`, which clips every answer. Either may be `None`.
        no_start, no_end: A row that lacks one is an "error", is left out ("skip"), or runs on
            without limit ("open"). An end that is infinite, or in the year 9999, is always open.

    Raises:
        ValueError: For a bad row, with its position and column. A later question raises it for a
            time so far from all others that it may stand for a missing one.

    Warns:
        Note: When something was assumed, or looks like a mistake.
    """
    source = Frame(frame, "frame")
    table, scale, groups = read(
        source,
        start,
        end,
        duration=duration,
        inclusive_end=inclusive_end,
        weight=weight,
        by=by,
        distinct=distinct,
        tz=tz,
        window=window,
        no_start=no_start,
        no_end=no_end,
    )
    _answers.check_names([*groups.names, "start", "end"])
    profile = _core.Profile.build(table, scale.zone)
    groups = replace(groups, has_keys=bool(groups.names and profile.group_count()))
    # The core knows a zone in any case, and has its proper name.
    scale = replace(scale, zone=profile.zone_name() or scale.zone)
    return Load(profile, scale, groups, source.library.name)


class Load:
    """The level of some intervals, for each of their groups. `load` makes one, and it never changes.

    Each question returns a table: the group columns, `start`, `end`, `min`, `max`, `max_at`, and
    the time-weighted `mean` and `stddev`. With `above`, a number or several, it has the share of
    the time over each. `stats` adds any of "p95" and other percentiles, "arrivals", "departures",
    "active", "total" and "length". A step is text such as "15m", "1d" or "1mo", a timedelta or a
    number.

    `during` keeps only some of the time, and each row pools all that it keeps. It is text such as
    "Mon-Fri 07:00-19:00", "Sat,Sun" or "22:00-06:00", on the zone's clock; or a list of those; or a
    table with `start` and `end`, whose groups go as in `over`.

    Loads add and subtract, with each other and with numbers. Groups are matched by value, and an
    absent group counts as 0. An operand with no groups applies to every group, even one that a
    later sum brings.
    """

    __module__ = "rangefold"
    # So that a NumPy number on the left leaves the sum to this class.
    __array_ufunc__ = None

    def __init__(self, profile: _core.Profile, scale: Scale, by: Groups, library: str) -> None:
        self._profile, self._scale, self._by, self._library = profile, scale, by, library

    def summary(self, stats: Stats = (), above: Thresholds = None, during: During = None) -> Native:
        """Returns a row for each group, over the whole window."""
        return self._table(Question("whole", stats_of(stats), thresholds_of(above)), during)

    def resample(
        self, every: Step, stats: Stats = (), above: Thresholds = None, during: During = None
    ) -> Native:
        """Returns a row for each bucket of each group, on the zone's clock and calendar."""
        step = step_of("every", every)
        return self._table(Question("every", stats_of(stats), thresholds_of(above), step), during)

    def cycle(
        self,
        period: Literal["day", "week"],
        every: Step,
        stats: Stats = (),
        above: Thresholds = None,
    ) -> Native:
        """Returns a row for each slot of the typical day or week, such as "Mon 08:00"."""
        return self._table(cycle_of(period, every, stats_of(stats), thresholds_of(above)))

    def over(
        self,
        regions: Native,
        start: str = "start",
        end: str = "end",
        stats: Stats = (),
        above: Thresholds = None,
    ) -> Native:
        """Returns a row for each interval of the table `regions`, with that table's other columns.

        If `regions` has every `by` column, each is asked of its own group, and otherwise of all.
        Between pandas tables, each row keeps its region's index.
        """
        check_are_names(start=start, end=end)
        source = Frame(regions, "regions")
        rows, theirs = self._rows(source, start, end)
        question = Question("regions", stats_of(stats), thresholds_of(above), regions=rows)
        answer = self._ask(question, theirs)
        library = LIBRARIES[self._library]()
        others = [name for name in source.names if name not in {start, end, *theirs.names}]
        table = answer.table(library, source.columns(others, library))
        if self._library == source.library.name == "pandas":
            table.index = regions.index.take(answer.regions)
        return table

    def at(self, times: Any, time: str = "time") -> Native:
        """Returns `times` with the column `level`: with what starts then, and without what ends then.

        `times` is a table, whose column `time` has the instants and whose columns and index are
        kept; or a list, array or Series, which becomes that column. Groups go as in `over`. The
        level is null for a missing time, and outside a window that was given.
        """
        check_are_names(time=time)
        library = LIBRARIES[self._library]()
        source, column = _instants.as_table(times, time, library)
        coded, theirs = self._admit(source, column)
        sheet = self._profile.at(_instants.Instants(column, coded), self._scale)
        return _instants.with_levels(source, self._answer(sheet, theirs), library)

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
            merge=length_of("merge", merge),
            min_length=length_of("min_length", min_length),
        )
        return self._table(question)

    def steps(self) -> Native:
        """Returns the level itself: `start`, `end` and `level`, with equal neighbours merged."""
        return self._table(Question("steps"))

    def plot(
        self,
        every: Step | None = None,
        *,
        above: Thresholds = None,
        stats: Stats = (),
        title: str | None = None,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draws each bucket's peak and percentiles over its mean, and marks the highest peak.

        Without `every` it draws the level itself, and the percentiles of the whole window. With
        groups it draws a line for each: its first percentile if `stats` has any, and otherwise its
        peak. The ten with the highest peaks are named, and the rest are grey.

        Each of `above` is a dashed line. Returns the axes, which are new unless `ax` is given.
        """
        from . import _plots

        percentiles, thresholds = percentiles_of(stats), thresholds_of(above)
        if every is not None:
            answer = self._ask(Question("every", percentiles, every=step_of("every", every)))
        elif percentiles and self._by.names:
            raise ValueError("to draw a percentile of each group, pass every, such as '1d'")
        else:
            answer = self._ask(Question("steps"))
            whole = self._ask(Question("whole", percentiles)).figures if percentiles else {}
            answer.figures.update({stat: whole[stat][answer.groups] for stat in percentiles})
        return _plots.along_window(answer, percentiles, thresholds, title, ax)

    def plot_cycle(
        self,
        period: Literal["day", "week"] = "week",
        every: Step = "1h",
        *,
        stats: Stats = ("p95",),
        above: Thresholds = None,
        title: str | None = None,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draws the typical day or week as `plot` draws buckets, and returns the axes."""
        from . import _plots

        percentiles = percentiles_of(stats)
        answer = self._ask(cycle_of(period, every, percentiles))
        return _plots.through_cycle(answer, period, percentiles, thresholds_of(above), title, ax)

    def plot_week(
        self,
        every: Step = "1h",
        stat: str = "mean",
        ax: "Axes | None" = None,
        *,
        title: str | None = None,
    ) -> "Axes":
        """Draws a heat map of `stat` by weekday and slot, and returns the axes.

        `stat` is "min", "max", "mean", "stddev" or one of `stats`. There may be only one group.
        """
        from . import _plots

        if (count := self._profile.group_count()) != 1:
            raise ValueError(f"a heat map shows one group, and the load has {count}; filter first")
        stats = () if stat in ("min", "max", "mean", "stddev") else stats_of([stat])
        return _plots.heat(self._ask(cycle_of("week", every, stats)), stat, title, ax)

    def _admit(self, source: Frame, *positions: Column) -> tuple[list[Coded], Groups]:
        """Checks another table's positions, and splits it by the load's groups if it has those."""
        for column in positions:
            self._scale.admit(column)
        names = tuple(name for name in self._by.names if name in source.names)
        if names and names != self._by.names:
            raise ValueError(
                f"the table has the columns {list(names)}, and the load is grouped by "
                f"{list(self._by.names)}; give it all of those, or none to ask it of every group"
            )
        theirs, coded = _groups.split(source, names)
        return coded, theirs if source.library.name == self._library else theirs.untyped()

    def _rows(self, source: Frame, start: str, end: str) -> tuple[Rows, Groups]:
        starts, ends = source.column(start), source.column(end)
        coded, theirs = self._admit(source, starts, ends)
        return Rows(starts, ends, coded), theirs

    def _answer(self, sheet: dict[str, Any], theirs: Groups) -> _answers.Answer:
        """`theirs` are the groups of the question's own table, which may have added some."""
        has_strays = theirs.names and len(sheet["keys"][0]) > self._profile.group_count()
        by = self._by.joined(theirs) if has_strays else self._by
        return _answers.of_sheet(sheet, self._scale, by)

    def _ask(self, question: Question, theirs: Groups = UNGROUPED) -> _answers.Answer:
        return self._answer(self._profile.ask(question, self._scale), theirs)

    def _table(self, question: Question, during: During = None) -> Native:
        theirs = UNGROUPED
        if is_table(during):
            rows, theirs = self._rows(Frame(during, "during"), "start", "end")
            question = replace(question, during=rows)
        elif during is not None:
            question = replace(question, during=hours_of(during))
        return self._ask(question, theirs).table(LIBRARIES[self._library](), {})

    def _operand(self, other: object) -> "Load | None":
        if not is_number(other):
            return other if isinstance(other, Load) else None
        scale = replace(self._scale, whole_levels=isinstance(other, (int, np.integer)))
        return Load(self._profile.constant(text_of(other)), scale, UNGROUPED, self._library)

    def _combined(self, other: "Load", subtracts: bool) -> "Load":
        ours, theirs = self._profile, other._profile
        # A table with no rows may have any types, and one with no times any axis.
        timed = [own._scale for own in (self, other) if not own._profile.is_timeless()]
        filled = [own._scale for own in (self, other) if not own._profile.is_empty()]
        quantities = {own.quantity for own in filled}
        if len(timed) == 2:
            self._scale.check_against(other._scale)
        scale = replace(
            other._scale if ours.yields_to(theirs) else self._scale,
            whole_positions=all(
                own.whole_positions for own in timed or (self._scale, other._scale)
            ),
            whole_levels=all(own.whole_levels for own in filled),
            offsets=gcd(*(own.offsets for own in timed)),
            quantity=quantities.pop() if len(quantities) == 1 else LOAD,
        )
        profile = ours.minus(theirs) if subtracts else ours.plus(theirs)
        by = self._by.joined(other._by if other._library == self._library else other._by.untyped())
        return Load(profile, scale, by, self._library)

    def __add__(self, other: "Load | Number") -> "Load":
        if type(other) is int and other == 0:
            return self
        right = self._operand(other)
        return NotImplemented if right is None else self._combined(right, subtracts=False)

    def __sub__(self, other: "Load | Number") -> "Load":
        right = self._operand(other)
        return NotImplemented if right is None else self._combined(right, subtracts=True)

    def __radd__(self, other: Number) -> "Load":
        return self.__add__(other)

    def __rsub__(self, other: Number) -> "Load":
        left = self._operand(other)
        return NotImplemented if left is None else left._combined(self, subtracts=True)

    def __repr__(self) -> str:
        parts = [f"Load on {self._scale}"]
        if extent := self._profile.extent():
            first, last = (end if self._scale.is_aware else end.rstrip("Z") for end in extent)
            parts.append(f"from {first} to {last}")
        if names := ", ".join(map(str, self._by.names)):
            parts.append(f"{counted(self._profile.group_count(), 'group')} by {names}")
        return f"<{', '.join(parts)}>"

    def __getstate__(self) -> tuple[Any, ...]:
        # Only plain values, so that it outlives this package's classes and the libraries' types.
        profile = self._profile
        groups = list(zip(self._by.names, profile.orders())), list(zip(*profile.keys()))
        return PICKLE_VERSION, profile.save(), astuple(self._scale), groups, self._library

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        _core.check_version(state[0], PICKLE_VERSION)
        _, saved, scale, (by, keys), library = state
        columns = [(str(name), order) for name, order in by]
        self._profile = _core.Profile.restore(saved, scale[0], columns, keys)
        self._by = Groups(tuple(name for name, _ in by), (None,) * len(by), bool(by and keys))
        self._scale, self._library = Scale(*scale), library
