"""A user's table, of any of the libraries."""

import os
from typing import Any

import narwhals.stable.v2 as nw

from ._columns import Column, of_series
from ._libraries import LIBRARIES, Library, Native


class Frame:
    def __init__(self, table: Native, argument: str) -> None:
        if isinstance(table, (str, bytes, os.PathLike)):
            raise TypeError(
                f"{argument} must be a table, and not a path or text; read it first, as with "
                "pandas.read_csv(path, parse_dates=['start', 'end'])"
            )
        frame = nw.from_native(table, eager_only=True, pass_through=True)
        if not isinstance(frame, nw.DataFrame) or frame.implementation.value not in LIBRARIES:
            package = type(table).__module__.partition(".")[0]
            raise TypeError(
                f"{argument} is a {type(table).__name__} of {package}; expected a pandas or Polars "
                "DataFrame, or a PyArrow Table. Collect a lazy one first."
            )
        self.frame: nw.DataFrame[Any] = frame
        self.names: list[str] = frame.columns
        self.library: Library = LIBRARIES[frame.implementation.value]()

    def series(self, name: str) -> nw.Series[Any]:
        if name not in self.names:
            raise KeyError(f"there is no column {name!r}; the table has {self.names}")
        return self.frame.get_column(name)

    def native(self, name: str) -> Native:
        return self.series(name).to_native()

    def column(self, name: str) -> Column:
        return of_series(self.series(name), self.library)

    def columns(self, names: list[str], library: Library) -> dict[str, Native]:
        """As columns of `library`."""
        if library.name == self.library.name:
            return {name: self.native(name) for name in names}
        return {name: library.adopt(self.series(name)) for name in names}


def is_table(value: object) -> bool:
    """Of any library, and lazy or not."""
    return isinstance(nw.from_native(value, pass_through=True), (nw.DataFrame, nw.LazyFrame))


def check_are_names(**arguments: object) -> None:
    for argument, value in arguments.items():
        if hasattr(value, "__len__") and not isinstance(value, (str, bytes, tuple)):
            raise TypeError(
                f"{argument} is of type {type(value).__name__}; expected a column's name, such as "
                '"ward", and not the column itself. Several names, for by, go in a list.'
            )
