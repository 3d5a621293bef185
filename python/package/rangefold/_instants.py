"""The instants that `Load.at` is given, and the table that it gives back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from ._answers import Answer, check_names
from ._columns import Column, is_nan, of_cells
from ._frames import Frame, is_table
from ._groups import Coded, of_one_type
from ._libraries import Library, Native
from ._reading import time_of
from ._times import in_one_zone


@dataclass(frozen=True)
class Instants:
    times: Column
    by: list[Coded]


def as_table(times: Any, name: str, library: Library) -> tuple[Frame, Column]:
    """With its column `name`. What has no library of its own gets `library`."""
    # One of pandas' indexes.
    times = times.to_series(index=range(len(times))) if hasattr(times, "nlevels") else times
    series = nw.from_native(times, series_only=True, pass_through=True)
    if isinstance(series, nw.Series):
        times = series.alias(name).to_frame().to_native()
    elif isinstance(times, np.ndarray) and times.ndim == 1 and times.dtype.kind in "iufM":
        # Not every library has every unit.
        is_coarse = times.dtype.kind == "M" and np.datetime_data(times.dtype)[0] != "ns"
        array = times.astype("M8[us]") if is_coarse else times
        times = library.table({name: library.of_array(array, None)})
    elif not is_table(times) and not isinstance(times, Mapping):
        cells = cells_of(times)
        column = of_cells(name, cells)
        table = library.table({name: library.of_list(in_one_zone(of_one_type(cells)), None)})
        return Frame(table, "times"), column
    source = Frame(times, "times")
    return source, source.column(name)


def cells_of(times: Any) -> list[Any]:
    def cell(value: Any) -> Any:
        if isinstance(value, str):
            return time_of("times", value)
        if isinstance(value, np.datetime64):
            return value.astype("M8[us]").item()
        return None if is_nan(value) else value

    if hasattr(times, "to_pylist"):
        times = times.to_pylist()
    elif isinstance(times, np.ndarray) and times.ndim == 0:
        times = times[()]
    is_one = isinstance(times, (str, bytes)) or not isinstance(times, Iterable)
    cells = [cell(value) for value in ([times] if is_one else times)]
    if not any(isinstance(own, datetime) for own in cells):
        return cells
    # A column of dates would lose the others' hours.
    return [datetime.combine(own, time()) if type(own) is date else own for own in cells]


def with_levels(source: Frame, answer: Answer, library: Library) -> Native:
    """The table as one of `library`, with the levels, and after any groups that it lacks."""
    lacks_groups = any(name not in source.names for name in answer.by.names)
    groups = answer.by.columns(answer.keys, library, answer.groups) if lacks_groups else ()
    check_names([*(answer.by.names if lacks_groups else ()), *source.names, "level"])
    table = source.frame.to_native()
    if source.library.name != library.name:
        table = library.table(source.columns(source.names, library))
    if lacks_groups:
        table = library.take_rows(table, answer.regions)
    table = library.with_column(table, len(source.names), "level", answer.column("level", library))
    for place, (name, column) in enumerate(groups):
        table = library.with_column(table, place, name, column)
    return table
