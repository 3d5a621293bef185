"""Numbers, times and durations as the core reads them: without a copy, where the table allows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import MAXYEAR, MINYEAR, date, timedelta
from decimal import Decimal
from math import gcd
from numbers import Integral
from typing import Any, Literal

import narwhals.stable.v2 as nw
import numpy as np
from numpy.typing import NDArray

from ._libraries import Library, as_printed
from ._times import EPOCH, is_aware

Kind = Literal["numbers", "times", "durations"]

NANOSECONDS = {"D": 86_400 * 10**9, "s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}
NAT = -(2**63)
WHOLE = (Integral, np.bool_)


@dataclass(frozen=True)
class Column:
    name: str
    # `None` if every cell is missing and its type tells nothing, so that it suits any other.
    kind: Kind | None
    # Integers, floats or the text of decimals. Times count units of `nanoseconds` from 1970.
    values: NDArray[Any] | list[str]
    missing: NDArray[np.bool_] | None = None
    is_whole: bool = False
    nanoseconds: int | None = None
    # A name or a tzinfo, if the times are aware.
    zone: object = None
    # If they are in several zones: the greatest count of seconds that divides their offsets.
    offsets: int = 0

    @property
    def is_aware(self) -> bool:
        return self.zone is not None

    @property
    def has_only_nat(self) -> bool:
        # The first cell usually settles it.
        cells = self.values[:1], self.values
        return self.kind == "times" and all(np.equal(some, NAT).all() for some in cells)

    def expect(self, kind: Kind, reason: str) -> None:
        if self.kind not in (kind, None):
            raise TypeError(f"column {self.name!r} has {self.kind}; expected {kind}, {reason}")


def is_number(value: object) -> bool:
    # NumPy counts its durations as integers.
    numbers = (Integral, float, np.floating, Decimal)
    return isinstance(value, numbers) and not isinstance(value, np.timedelta64)


def is_nan(value: object) -> bool:
    """Also for NaT, the NaN of any library, and pandas' NA, which compares to itself as itself."""
    differs = value != value  # noqa: PLR0124
    return bool(differs) if isinstance(differs, (bool, np.bool_)) else differs is value


def text_of(number: Any) -> str:
    """A float is the decimal that it prints as."""
    return str(int(number) if isinstance(number, WHOLE) else number)


def of_series(series: nw.Series[Any], library: Library) -> Column:
    name, dtype = str(series.name), series.dtype
    # Times mark their own gaps.
    gaps = 0 if dtype in (nw.Datetime, nw.Date) else series.null_count()
    if gaps and gaps == len(series):
        return all_missing(name, gaps)
    is_integer = dtype.is_integer() and dtype not in (nw.Int128, nw.UInt128)
    if is_integer and gaps:
        # With its gaps it would become floats, and lose digits.
        filled = of_array(name, series.fill_null(0).to_numpy())
        return replace(filled, missing=plain(series.is_null().to_numpy(), "bool"))
    if is_integer or dtype.is_float() or dtype in (nw.Boolean, nw.Datetime, nw.Date, nw.Duration):
        array = series.to_numpy()
        if array.dtype.kind != "O":
            has_zone = isinstance(dtype, nw.Datetime) and dtype.time_zone is not None
            zone = library.zone(series.to_native()) if has_zone else None
            return replace(of_array(name, array), zone=zone)
    cells = series.to_list()
    for row in np.flatnonzero(series.is_null().to_numpy()).tolist():
        cells[row] = None
    if dtype == nw.Categorical:
        cells = as_printed(cells, library.factorize(series.to_native())[1])
    return of_cells(name, cells)


def all_missing(name: str, rows: int) -> Column:
    return Column(name, None, np.zeros(rows, "int64"), np.ones(rows, "bool"), is_whole=True)


def plain(array: NDArray[Any], dtype: str) -> NDArray[Any]:
    """It copies only an array that is strided, unaligned or of another type."""
    return np.require(array, dtype, ["C", "A"])


def of_array(name: str, array: NDArray[Any]) -> Column:
    kind = array.dtype.kind
    if kind in "Mm":
        unit, count = np.datetime_data(array.dtype)
        unit = unit if unit in NANOSECONDS and count == 1 else "us"
        counts = plain(array, f"{kind}8[{unit}]").view("int64")
        return Column(
            name, "times" if kind == "M" else "durations", counts, nanoseconds=NANOSECONDS[unit]
        )
    if kind != "f":
        integers = plain(array, "uint64" if kind == "u" else "int64")
        return Column(name, "numbers" if len(array) else None, integers, is_whole=True)
    # The first cell usually settles it.
    if np.isnan(array[:1]).all() and np.isnan(array).all():
        return all_missing(name, len(array))
    if array.itemsize not in (4, 8):
        # Each width prints its own digits.
        array = array.astype(str).astype("float64")
    return Column(name, "numbers", plain(array, f"f{array.itemsize}"))


def of_cells(name: str, cells: Sequence[Any]) -> Column:
    """From Python's own objects, with `None` for a missing one."""
    present = [cell for cell in cells if cell is not None]
    samples = {type(cell): cell for cell in present}.values()
    if all(is_number(cell) or isinstance(cell, np.bool_) for cell in samples):
        texts = [text_of(cell or 0) for cell in cells]
        missing = np.array([cell is None or is_nan(cell) for cell in cells], "bool")
        is_whole = all(isinstance(cell, WHOLE) for cell in samples)
        return Column(name, "numbers" if present else None, texts, missing, is_whole)
    if all(isinstance(cell, (timedelta, np.timedelta64)) for cell in samples):
        return of_array(name, np.array(cells, "m8[us]"))
    if all(type(cell) is date for cell in samples):
        # NumPy's own conversion takes ten times as long.
        first = EPOCH.toordinal()
        days = [cell.toordinal() - first if cell else NAT for cell in cells]
        return of_array(name, np.array(days, "int64").view("M8[D]"))
    if all(map(is_aware, present)):
        elapsed = np.array([None if cell is None else cell - EPOCH for cell in cells], "m8[us]")
        column = of_array(name, elapsed.view("M8[us]"))
        real = [cell for cell in present if MINYEAR < cell.year < MAXYEAR] or present
        if len({str(cell.tzinfo) for cell in real}) == 1:
            return replace(column, zone=real[0].tzinfo)
        # Offsets that were read from text differ with the season, and make no one zone.
        offsets = {int(cell.utcoffset().total_seconds()) for cell in real}
        return replace(column, zone="UTC", offsets=gcd(*offsets))
    are_times = all(isinstance(cell, (date, np.datetime64)) for cell in samples)
    if are_times and not any(map(is_aware, present)):
        return of_array(name, np.array(cells, "M8[us]"))
    raise unreadable(name, cells)


def unreadable(name: str, cells: Sequence[object]) -> TypeError:
    for row, cell in enumerate(cells):
        if isinstance(cell, (str, bytes)):
            return TypeError(
                f"row {row}, column {name!r}: {cell!r} is text; parse the column first, as with "
                "pandas.to_datetime, to_timedelta or to_numeric, or Polars' str.to_datetime"
            )
    kinds = {
        ("aware " if is_aware(cell) else "") + type(cell).__name__
        for cell in cells
        if cell is not None
    }
    return TypeError(
        f"column {name!r} has {' and '.join(sorted(kinds))}; expected numbers, timedeltas, or dates "
        "and datetimes that are all aware or all naive"
    )
