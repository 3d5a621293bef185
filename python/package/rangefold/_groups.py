"""The groups of a load: the values of its `by` columns, in order."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._columns import is_number
from ._frames import Frame
from ._libraries import Indexes, Library, Native

# A value for each column, with `None` for a missing one.
Key = tuple[Any, ...]


@dataclass(frozen=True)
class Groups:
    names: tuple[str, ...]
    # With no names there is one, which is empty.
    keys: Sequence[Key]
    # For each name, the type of its column in some library, or `None` once that is unknown.
    dtypes: tuple[object, ...]

    def union(self, other: "Groups") -> "Groups":
        if not (self.names and other.names):
            return self if self.names else other
        if self.names != other.names:
            raise ValueError(f"the loads are by different columns: {self.names} and {other.names}")
        keys = sorted({*self.keys, *other.keys}, key=lambda key: tuple(map(rank, key)))
        union = Groups(self.names, keys, self.dtypes)
        fits = len(keys) == len(self.keys) or self.dtypes == other.dtypes
        return union if fits else union.untyped()

    def untyped(self) -> "Groups":
        return Groups(self.names, self.keys, (None,) * len(self.names))

    def places(self, keys: Iterable[Key]) -> list[int | None]:
        numbers = {key: number for number, key in enumerate(self.keys)}
        return [numbers.get(key) for key in keys]

    def columns(self, library: Library, rows: Indexes) -> Iterator[tuple[str, Native]]:
        for place, (name, dtype) in enumerate(zip(self.names, self.dtypes)):
            values = library.of_list([key[place] for key in self.keys], dtype)
            yield name, library.take(values, rows)

    def lookalikes(self) -> Iterator[str]:
        """A note on each column with two names that may well mean one thing."""
        for place, name in enumerate(self.names):
            seen: dict[str, str] = {}
            for text in (key[place] for key in self.keys if isinstance(key[place], str)):
                first = seen.setdefault(
                    unicodedata.normalize("NFKC", text).strip().casefold(), text
                )
                if first != text:
                    yield f"column {name!r}: {first!r} and {text!r} look alike, but are two groups"
                    break


def rank(value: object) -> tuple[int, Any]:
    """Orders a column that mixes numbers and text, as a spreadsheet's may."""
    if value is None:
        return 3, 0
    return 0 if is_number(value) else 2 if isinstance(value, str) else 1, value


def split(frame: Frame, names: tuple[str, ...]) -> tuple[Groups, Indexes]:
    """The groups that have rows, and the number of each row's. There is at least one name."""
    columns = [ordered(frame.library, frame.native(name)) for name in names]
    numbers, values, _ = columns[0]
    keys: list[Key] = [(value,) for value in values]
    for codes, values, _ in columns[1:]:
        pairs, numbers = np.unique(numbers * len(values) + codes, return_inverse=True)
        places = (divmod(pair, len(values)) for pair in pairs.tolist())
        keys = [(*keys[key], values[code]) for key, code in places]
    return Groups(names, keys, tuple(dtype for _, _, dtype in columns)), numbers


def ordered(library: Library, column: Native) -> tuple[Indexes, list[Any], object]:
    """Each row's place among the values; those, in order; and their type."""
    codes, different = library.factorize(column)
    values, dtype = library.to_list(different)
    values += [None] * bool((codes < 0).any())
    order = sorted(range(len(values)), key=lambda code: rank(values[code]))
    # The code of a missing value, -1, finds the last of these.
    return np.argsort(order)[codes], [values[code] for code in order], dtype
