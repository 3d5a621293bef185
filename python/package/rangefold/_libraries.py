"""What pandas, Polars and PyArrow each do their own way. None is imported until it is met."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, Protocol

import narwhals.stable.v2 as nw
import numpy as np
from numpy.typing import NDArray

from ._times import Zone, tzinfo_of, unambiguous

# A table or a column of one of them.
Native = Any
Indexes = NDArray[np.intp]

# The version of PyArrow.
FIRST_TO_CAST_VIEWS = 18


class Library(Protocol):
    name: str

    def adopt(self, series: nw.Series[Any]) -> Native:
        """The column of any library, as one of this."""

    def zone(self, column: Native) -> object:
        """That of a column of aware times."""

    def factorize(self, column: Native) -> tuple[Indexes, Native]:
        """For each row its place among the different values, or -1 for null or NaN; and those."""

    def to_list(self, column: Native) -> tuple[list[Any], object]:
        """With its type."""

    def declared_order(self, column: Native) -> list[Any]:
        """The categories of an ordered categorical, and otherwise none."""

    def of_list(self, values: Sequence[object], dtype: object) -> Native:
        """A column in which `None` is missing. With no `dtype` it is inferred."""

    def of_array(self, array: NDArray[Any], missing: NDArray[np.bool_] | None) -> Native: ...

    def in_zone(self, times: Native, zone: Zone) -> Native:
        """From naive times in UTC."""

    def take(self, column: Native, rows: Indexes) -> Native: ...

    def table(self, columns: dict[str, Native]) -> Native: ...

    def take_rows(self, table: Native, rows: Indexes) -> Native:
        """Each keeps its index, if it has one."""

    def with_column(self, table: Native, place: int, name: str, column: Native) -> Native:
        """A new table, in which `column` goes by position and not by index."""


class Pandas:
    name = "pandas"

    def __init__(self) -> None:
        self.pd = import_module(self.name)

    def adopt(self, series: nw.Series[Any]) -> Native:
        column = series.to_arrow()
        # NumPy's types would make floats of the integers beside a null.
        if series.dtype.is_nested():
            return column.to_pandas(types_mapper=self.pd.ArrowDtype)
        if series.dtype.is_integer() and column.null_count:
            return column.to_pandas(types_mapper=self.pd.ArrowDtype).astype(str(series.dtype))
        return column.to_pandas()

    def zone(self, column: Native) -> object:
        return column.dt.tz

    def factorize(self, column: Native) -> tuple[Indexes, Native]:
        if column.dtype == object and self.pd.api.types.infer_dtype(column) == "datetime":
            column = self.pd.Series([*map(unambiguous, column)], dtype=object)
        codes, values = self.pd.factorize(column)
        return codes, self.pd.Series(values, dtype=column.dtype)

    def to_list(self, column: Native) -> tuple[list[Any], object]:
        return column.tolist(), column.dtype

    def declared_order(self, column: Native) -> list[Any]:
        if isinstance(column.dtype, self.pd.ArrowDtype):
            arrow = PyArrow()
            return arrow.declared_order(arrow.pa.chunked_array(arrow.pa.array(column)))
        return list(column.dtype.categories) if getattr(column.dtype, "ordered", False) else []

    def of_list(self, values: Sequence[object], dtype: object) -> Native:
        if isinstance(dtype, self.pd.CategoricalDtype) and dtype.categories.dtype.kind == "f":
            # Its categories may be narrower than Python's floats.
            return self.pd.Series(values, dtype=dtype.categories.dtype).astype(dtype)
        if dtype is not None:
            return self.pd.Series(values, dtype=dtype)
        # Beside a missing one, a plain series would make floats of integers.
        kinds = {type(value) for value in values}
        if kinds == {int, type(None)} and needs_unsigned(values):
            return self.pd.Series(values, dtype="UInt64")
        is_nullable = kinds in ({int, type(None)}, {bool, type(None)})
        return self.pd.Series(self.pd.array(values) if is_nullable else values)

    def of_array(self, array: NDArray[Any], missing: NDArray[np.bool_] | None) -> Native:
        column = self.pd.Series(array, copy=False)
        if missing is None:
            return column
        return (column.astype("Int64") if array.dtype.kind == "i" else column).mask(missing)

    def in_zone(self, times: Native, zone: Zone) -> Native:
        # Given a name, older versions would take the rules of pytz.
        return times.dt.tz_localize("UTC").dt.tz_convert(tzinfo_of(zone))

    def take(self, column: Native, rows: Indexes) -> Native:
        return column.take(rows).reset_index(drop=True)

    def table(self, columns: dict[str, Native]) -> Native:
        return self.pd.DataFrame(columns, copy=False)

    def take_rows(self, table: Native, rows: Indexes) -> Native:
        return table.take(rows)

    def with_column(self, table: Native, place: int, name: str, column: Native) -> Native:
        # It copies the cells only where pandas would otherwise let the two tables change each other.
        table = table.assign()
        table.insert(place, name, column.set_axis(table.index))
        return table


class Polars:
    name = "polars"

    def __init__(self) -> None:
        self.pl = import_module(self.name)

    def adopt(self, series: nw.Series[Any]) -> Native:
        return series.to_polars()

    def zone(self, column: Native) -> object:
        return column.dtype.time_zone

    def factorize(self, column: Native) -> tuple[Indexes, Native]:
        if column.dtype.is_decimal():
            # Older versions cannot tell decimals apart.
            codes, texts = self.factorize(column.cast(self.pl.String))
            return codes, texts.cast(column.dtype)
        column = column.fill_nan(None) if column.dtype.is_float() else column
        values = column.drop_nulls().unique()
        if values.is_empty():
            return np.full(len(column), -1), values
        places = self.pl.Series(np.arange(len(values)))
        codes = column.to_physical().replace_strict(values.to_physical(), places, default=-1)
        return codes.to_numpy(), values

    def to_list(self, column: Native) -> tuple[list[Any], object]:
        fine = None
        if getattr(column.dtype, "time_unit", None) == "ns":
            fine = finely(column.to_numpy(), getattr(column.dtype, "time_zone", None))
        return fine or column.to_list(), column.dtype

    def declared_order(self, column: Native) -> list[Any]:
        return list(column.dtype.categories) if column.dtype == self.pl.Enum else []

    def of_list(self, values: Sequence[object], dtype: object) -> Native:
        return self.pl.Series(values, dtype=dtype, strict=False)

    def of_array(self, array: NDArray[Any], missing: NDArray[np.bool_] | None) -> Native:
        column = self.pl.Series(array)
        if missing is None:
            return column
        return self.pl.select(self.pl.when(self.pl.Series(~missing)).then(column)).to_series()

    def in_zone(self, times: Native, zone: Zone) -> Native:
        if isinstance(zone, int):
            # Polars has only named zones, and those for whole hours have the opposite sign.
            hours, rest = divmod(zone, 3600)
            zone = f"Etc/GMT{-hours:+}" if rest == 0 and -12 <= hours <= 14 else "UTC"
        instants = times.dt.replace_time_zone("UTC")
        try:
            return instants.dt.convert_time_zone(zone)
        except self.pl.exceptions.ComputeError:
            # The zone is newer than this version's own list.
            return instants

    def take(self, column: Native, rows: Indexes) -> Native:
        return column.gather(rows)

    def table(self, columns: dict[str, Native]) -> Native:
        return self.pl.DataFrame(columns)

    def take_rows(self, table: Native, rows: Indexes) -> Native:
        return table[rows]

    def with_column(self, table: Native, place: int, name: str, column: Native) -> Native:
        return table.clone().insert_column(place, column.alias(name))


class PyArrow:
    name = "pyarrow"

    def __init__(self) -> None:
        self.pa, self.pc = import_module(self.name), import_module("pyarrow.compute")

    def adopt(self, series: nw.Series[Any]) -> Native:
        return series.to_arrow()

    def zone(self, column: Native) -> object:
        return column.type.tz

    def factorize(self, column: Native) -> tuple[Indexes, Native]:
        if self.pa.types.is_dictionary(column.type):
            # Each chunk may have a dictionary of its own.
            chunks = [self.take(chunk.dictionary, chunk.indices) for chunk in column.chunks]
            column = self.pa.chunked_array(chunks, self._plain_type(column.type.value_type))
        column = self._without_views(column)
        values = column.unique()
        values = values.filter(self.pc.invert(values.is_null(nan_is_null=True)))
        return self.pc.index_in(column, values).fill_null(-1).to_numpy(), values

    def to_list(self, column: Native) -> tuple[list[Any], object]:
        fine, types = None, self.pa.types
        is_timed = types.is_timestamp(column.type) or types.is_duration(column.type)
        if is_timed and column.type.unit == "ns":
            fine = finely(np.asarray(column), getattr(column.type, "tz", None))
        return fine or column.to_pylist(), column.type

    def declared_order(self, column: Native) -> list[Any]:
        chunks = column.chunks if getattr(column.type, "ordered", False) else []
        return list(dict.fromkeys(v for chunk in chunks for v in chunk.dictionary.to_pylist()))

    def of_list(self, values: Sequence[object], dtype: object) -> Native:
        if dtype is None and needs_unsigned(values):
            dtype = self.pa.uint64()
        return self.pa.array(values, type=dtype)

    def of_array(self, array: NDArray[Any], missing: NDArray[np.bool_] | None) -> Native:
        return self.pa.array(array, mask=missing)

    def in_zone(self, times: Native, zone: Zone) -> Native:
        if isinstance(zone, int):
            hours, minutes = divmod(abs(zone) // 60, 60)
            zone = f"{'-' if zone < 0 else '+'}{hours:02}:{minutes:02}"
        return times.cast(self.pa.timestamp(times.type.unit, zone))

    def take(self, column: Native, rows: Indexes) -> Native:
        return self._without_views(column).take(rows)

    def table(self, columns: dict[str, Native]) -> Native:
        return self.pa.table(columns)

    def take_rows(self, table: Native, rows: Indexes) -> Native:
        return self.pa.table([self.take(own, rows) for own in table.columns], table.column_names)

    def with_column(self, table: Native, place: int, name: str, column: Native) -> Native:
        return table.add_column(place, name, column)

    def _without_views(self, column: Native) -> Native:
        """Polars hands over its text as views, which few of PyArrow's functions take."""
        plain = self._plain_type(column.type)
        if plain == column.type or int(self.pa.__version__.split(".")[0]) >= FIRST_TO_CAST_VIEWS:
            return column.cast(plain)
        return self.pa.array(column.to_pylist(), plain)

    def _plain_type(self, dtype: object) -> object:
        plain = {"string_view": self.pa.large_string(), "binary_view": self.pa.large_binary()}
        return plain.get(str(dtype), dtype)


def needs_unsigned(values: Sequence[object]) -> bool:
    integers = [value for value in values if type(value) is int]
    return bool(integers) and min(integers) >= 0 and 2**63 <= max(integers) < 2**64


def as_printed(values: list[Any], different: Native) -> list[Any]:
    """A narrow float is the decimal that it prints as. `different` is a column of their type."""
    first = next((value for value in values if value is not None), None)
    dtype = np.asarray(different).dtype if isinstance(first, (float, np.floating)) else None
    if dtype is None or dtype.kind != "f" or dtype.itemsize >= 8:
        return values
    return [None if value is None else float(str(dtype.type(value))) for value in values]


def finely(times: NDArray[Any], zone: str | None) -> list[Any] | None:
    """If Python's own types would lose their nanoseconds: NumPy's values, each with any zone."""
    if not (times.view("int64") % 1000).any():
        return None
    return [(time, zone) if zone else time for time in times]


LIBRARIES: dict[str, type[Library]] = {"pandas": Pandas, "polars": Polars, "pyarrow": PyArrow}
