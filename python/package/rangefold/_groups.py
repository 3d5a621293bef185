"""The `by` columns of a table, on their way to the core and back. The core matches and orders groups."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ._columns import is_number, plain
from ._frames import Frame
from ._keys import exact, is_zoned, nanoseconds_of
from ._libraries import Indexes, Library, Native, as_printed
from ._times import in_one_zone, unambiguous, zone_of

# For each column, its value in each group, with `None` for a missing one.
Keys = Sequence[list[Any]]


@dataclass(frozen=True)
class Coded:
    name: str
    # The values of an ordered categorical, as they were declared. Others have none.
    order: list[Any]
    values: list[Any]
    # For each row, its place among those, or -1 if it has none.
    codes: Indexes

    def lookalikes(self) -> Iterator[str]:
        """A note, if two of its names may well mean one thing."""
        seen: dict[str, str] = {}
        for text in (value for value in self.values if isinstance(value, str)):
            first = seen.setdefault(unicodedata.normalize("NFKC", text).strip().casefold(), text)
            if first != text:
                yield f"column {self.name!r}: {first!r} and {text!r} look alike, but are two groups"
                return


@dataclass(frozen=True)
class Groups:
    """What it takes to show a load's groups as the user's columns."""

    names: tuple[str, ...]
    # Each one's type in the load's library, or `None` once that is unknown.
    dtypes: tuple[object, ...]
    # Otherwise there are no groups, and the types may be a library's guess.
    has_keys: bool = True

    def joined(self, other: "Groups") -> "Groups":
        """Those of a sum."""
        if not (self.has_keys and other.has_keys):
            return max(self, other, key=lambda groups: (groups.has_keys, bool(groups.names)))
        # NumPy takes `None` for its float64.
        both = zip(self.dtypes, other.dtypes)
        return replace(
            self, dtypes=tuple(a if type(a) is type(b) and a == b else None for a, b in both)
        )

    def untyped(self) -> "Groups":
        return replace(self, dtypes=(None,) * len(self.names))

    def columns(self, keys: Keys, library: Library, rows: Indexes) -> Iterator[tuple[str, Native]]:
        for name, dtype, values in zip(self.names, self.dtypes, keys):
            column = of_fine_times(values, library)
            if column is None:
                values = in_one_zone(of_one_type(values) if dtype is None else values)
                column = library.of_list(values, dtype)
            yield name, library.take(column, rows)


UNGROUPED = Groups((), (), has_keys=False)


def split(frame: Frame, names: tuple[str, ...]) -> tuple[Groups, list[Coded]]:
    library, dtypes, columns = frame.library, [], []
    for name in names:
        column = frame.native(name)
        codes, different = library.factorize(column)
        values, dtype = library.to_list(different)
        values = as_printed(values, different)
        order = as_printed(library.declared_order(column), different)
        dtypes.append(dtype)
        columns.append(Coded(str(name), order, [*map(unambiguous, values)], plain(codes, "intp")))
    return Groups(names, tuple(dtypes), bool(names)), columns


def of_one_type(values: list[Any]) -> list[Any]:
    """Numbers of several types, as the first of integers, floats and decimals that holds them all."""
    present = [value for value in values if value is not None]
    samples = {type(value): value for value in present}.values()
    if len(samples) < 2 or not all(is_number(one) or isinstance(one, np.bool_) for one in samples):
        return values
    numbers = [exact(value) for value in present]
    convert: Any = exact
    if all(abs(number) < 2**63 and number == int(number) for number in numbers):
        convert = int
    elif all(exact(float(number)) == number for number in numbers):
        convert = float
    return [None if value is None else convert(exact(value)) for value in values]


def of_fine_times(values: list[Any], library: Library) -> Native | None:
    """A column of times or durations, if some have nanoseconds that `of_list` would lose."""
    samples = {type(value): value for value in values if value is not None}.values()
    is_fine = any(
        is_zoned(one)
        or isinstance(one, (np.datetime64, np.timedelta64))
        or (library.name != "pandas" and hasattr(one, "asm8") and one.unit == "ns")
        for one in samples
    )
    kinds = {timed and timed[0] for timed in map(nanoseconds_of, samples)}
    if not is_fine or len(kinds) > 1:
        return None
    counts = np.array([timed[1] if timed else 0 for timed in map(nanoseconds_of, values)], "int64")
    missing = np.array([value is None for value in values])
    column = library.of_array(
        counts.view("m8[ns]" if kinds == {"durations"} else "M8[ns]"), missing
    )
    if kinds != {"aware times"}:
        return column
    one = max(samples, key=is_zoned)
    return library.in_zone(column, zone_of(one[1] if is_zoned(one) else one.tzinfo))
