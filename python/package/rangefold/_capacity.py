"""`what_if` and `lanes`, which replay a table's rows in the order in which they arrive."""

from collections.abc import Iterable, Sequence
from datetime import tzinfo
from typing import Any, Literal

from . import _answers, _core
from ._frames import Frame
from ._libraries import Native
from ._questions import Number, numbers_of
from ._reading import Absent, read


def what_if(
    frame: Native,
    capacity: Number | Iterable[Number],
    start: str = "start",
    end: str = "end",
    *,
    when_full: Literal["leave", "wait"] = "leave",
    duration: str | None = None,
    inclusive_end: bool = False,
    weight: str | None = None,
    by: str | Sequence[str] | None = None,
    tz: str | tzinfo | None = None,
    window: tuple[Any, Any] | None = None,
    no_start: Absent = "error",
    no_end: Absent = "error",
) -> Native:
    """Replays the rows against a capacity, and says who would be turned away, or would wait.

    It assumes that the rows are the whole demand, and that nobody who is turned away comes back.
    Rows arrive in order of start, and ties in the table's order. What ends at an instant makes
    room for what starts then. The arguments that are not listed here are those of `load`.

    Args:
        capacity: A positive number, or several. Every group has each of them to itself.
        when_full: With "leave", a row that does not fit is turned away. With "wait" it waits its
            turn, with no overtaking, and then stays as long as it would have. A row that could
            never start is turned away even then.
        window: Only rows that arrive inside it are counted, though earlier ones take room.

    Returns:
        A row for each group and capacity: `capacity`, `arrivals`, `turned_away`, and the mean
        `utilisation`. With "wait" it also has how many `waited`; and `mean_wait`, `p95_wait` and
        `max_wait`, over all served rows and in hours if the rows have times.
    """
    if when_full not in ("leave", "wait"):
        raise ValueError(f"when_full is {when_full!r}; expected 'leave' or 'wait'")
    capacities = numbers_of("capacity", capacity)
    if not capacities:
        raise ValueError("capacity is empty; expected such as 90, or [80, 90, 100]")
    source = Frame(frame, "frame")
    table, scale, groups = read(
        source,
        start,
        end,
        duration=duration,
        inclusive_end=inclusive_end,
        weight=weight,
        by=by,
        tz=tz,
        window=window,
        no_start=no_start,
        no_end=no_end,
    )
    sheet = _core.what_if(table, scale.zone, scale, capacities, when_full == "wait")
    return _answers.of_sheet(sheet, scale, groups).table(source.library, {})


def lanes(
    frame: Native,
    start: str = "start",
    end: str = "end",
    *,
    duration: str | None = None,
    inclusive_end: bool = False,
    by: str | Sequence[str] | None = None,
    tz: str | tzinfo | None = None,
    no_start: Absent = "error",
    no_end: Absent = "error",
) -> Native:
    """Returns the table with one more column, `lane`: the lowest that is free when the row arrives.

    Each group has its own lanes, from 0, and they are as few as its peak. A capacity of N turns a
    row away exactly when its lane is N or more. A row that is skipped, or has no length, gets a
    null. The arguments are those of `load`.
    """
    source = Frame(frame, "frame")
    _answers.check_names([*source.names, "lane"])
    table, scale, _ = read(
        source,
        start,
        end,
        duration=duration,
        inclusive_end=inclusive_end,
        by=by,
        tz=tz,
        no_start=no_start,
        no_end=no_end,
    )
    found = _core.lanes(table, scale.zone)
    missing = found < 0
    column = source.library.of_array(found, missing if missing.any() else None)
    return source.library.with_column(frame, len(source.names), "lane", column)
