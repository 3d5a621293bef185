"""What pandas, Polars and PyArrow each do their own way. None is imported until it is met."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, Protocol

import narwhals.stable.v2 as nw
import numpy as np
from numpy.typing import NDArray

from ._times import Zone, tzinfo_of

# A table or a column of one of them.
Native = Any
Indexes = NDArray[np.intp]


class Library(Protocol):
    name: str

    def adopt(self, frame: nw.DataFrame[Any]) -> Native:
        """The table of any library, as one of this."""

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


class Pandas:
    name = "pandas"

    def __init__(self) -> None:
        self.pd = import_module(self.name)

    def adopt(self, frame: nw.DataFrame[Any]) -> Native:
        return frame.to_pandas()

    def zone(self, column: Native) -> object:
        return column.dt.tz

    def factorize(self, column: Native) -> tuple[Indexes, Native]:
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
        if dtype is not None:
            return self.pd.Series(values, dtype=dtype)
        # Beside a missing one, a plain series would make floats of integers.
        kinds = {type(value) for value in values}
        is_nullable = kinds in ({int, type(None)}, {bool, type(None)})
        return self.pd.Series(self.pd.array(values) if is_nullable else values)

    def of_array(self, array: NDArray[Any], missing: NDArray[np.bool_] | None) -> Native:
        column = self.pd.Series(array, copy=False)
        if missing is None:
            return column
        return (column.astype("Int64") if array.dtype.kind == "i" else column).mask(missing)

    def in_zone(self, times: Native, zone: Zone) -> Native:
        named = zone if isinstance(zone, str) else tzinfo_of(zone)
        return times.dt.tz_localize("UTC").dt.tz_convert(named)

    def take(self, column: Native, rows: Indexes) -> Native:
        return column.take(rows).reset_index(drop=True)

    def table(self, columns: dict[str, Native]) -> Native:
        return self.pd.DataFrame(columns, copy=False)


class Polars:
    name = "polars"

    def __init__(self) -> None:
        self.pl = import_module(self.name)

    def adopt(self, frame: nw.DataFrame[Any]) -> Native:
        return frame.to_polars()

    def zone(self, column: Native) -> object:
        return column.dtype.time_zone

    def factorize(self, column: Native) -> tuple[Indexes, Native]:
        column = column.fill_nan(None) if column.dtype.is_float() else column
        values = column.drop_nulls().unique()
        if values.is_empty():
            return np.full(len(column), -1), values
        places = self.pl.Series(np.arange(len(values)))
        codes = column.to_physical().replace_strict(values.to_physical(), places, default=-1)
        return codes.to_numpy(), values

    def to_list(self, column: Native) -> tuple[list[Any], object]:
        return column.to_list(), column.dtype

    def declared_order(self, column: Native) -> list[Any]:
        return list(column.dtype.categories) if column.dtype == self.pl.Enum else []

    def of_list(self, values: Sequence[object], dtype: object) -> Native:
        return self.pl.Series(values, dtype=dtype, strict=False)

    def of_array(self, array: NDArray[Any], missing: NDArray[np.bool_] | None) -> Native:
        column = self.pl.Series(array)
        return column if missing is None else column.set(self.pl.Series(missing), None)

    def in_zone(self, times: Native, zone: Zone) -> Native:
        if isinstance(zone, int):
            # Polars has only named zones, and those for whole hours have the opposite sign.
            hours, rest = divmod(zone, 3600)
            zone = f"Etc/GMT{-hours:+}" if rest == 0 and -12 <= hours <= 14 else "UTC"
        return times.dt.replace_time_zone("UTC").dt.convert_time_zone(zone)

    def take(self, column: Native, rows: Indexes) -> Native:
        return column.gather(rows)

    def table(self, columns: dict[str, Native]) -> Native:
        return self.pl.DataFrame(columns)


class PyArrow:
    name = "pyarrow"

    def __init__(self) -> None:
        self.pa, self.pc = import_module(self.name), import_module("pyarrow.compute")

    def adopt(self, frame: nw.DataFrame[Any]) -> Native:
        return frame.to_arrow()

    def zone(self, column: Native) -> object:
        return column.type.tz

    def factorize(self, column: Native) -> tuple[Indexes, Native]:
        if self.pa.types.is_dictionary(column.type):
            # Each chunk may have a dictionary of its own.
            chunks = [self.take(chunk.dictionary, chunk.indices) for chunk in column.chunks]
            column = self.pa.chunked_array(chunks, self._without_views(column.type.value_type))
        column = column.cast(self._without_views(column.type))
        values = column.unique()
        values = values.filter(self.pc.invert(values.is_null(nan_is_null=True)))
        return self.pc.index_in(column, values).fill_null(-1).to_numpy(), values

    def to_list(self, column: Native) -> tuple[list[Any], object]:
        return column.to_pylist(), column.type

    def declared_order(self, column: Native) -> list[Any]:
        chunks = column.chunks if getattr(column.type, "ordered", False) else []
        return list(dict.fromkeys(v for chunk in chunks for v in chunk.dictionary.to_pylist()))

    def of_list(self, values: Sequence[object], dtype: object) -> Native:
        if dtype is None and any(type(value) is int and value >= 2**63 for value in values):
            dtype = self.pa.uint64()
        return self.pa.array(values, type=dtype)

    def of_array(self, array: NDArray[Any], missing: NDArray[np.bool_] | None) -> Native:
        return self.pa.array(array, mask=missing)

    def in_zone(self, times: Native, zone: Zone) -> Native:
        if isinstance(zone, int):
            hours, minutes = divmod(abs(zone) // 60, 60)
            zone = f"{'-' if zone < 0 else '+'}{hours:02}:{minutes:02}"
        return times.cast(self.pa.timestamp("us", zone))

    def take(self, column: Native, rows: Indexes) -> Native:
        return column.cast(self._without_views(column.type)).take(rows)

    def table(self, columns: dict[str, Native]) -> Native:
        return self.pa.table(columns)

    def _without_views(self, dtype: object) -> object:
        """Polars hands over its text as views, which few of PyArrow's functions take."""
        plain = {"string_view": self.pa.large_string(), "binary_view": self.pa.large_binary()}
        return plain.get(str(dtype), dtype)


LIBRARIES: dict[str, type[Library]] = {"pandas": Pandas, "polars": Polars, "pyarrow": PyArrow}
