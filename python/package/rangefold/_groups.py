"""The groups of a load: the values of its `by` columns, in order."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

import numpy as np

from ._columns import is_number
from ._frames import Frame
from ._libraries import Indexes, Library, Native
from ._times import in_one_zone, is_aware, unambiguous

# A value for each column, with `None` for a missing one.
Key = tuple[Any, ...]


@dataclass(frozen=True)
class By:
    """A column to group by."""

    name: str
    # The values of an ordered categorical, as they were declared. Others have none.
    order: Sequence[Any]
    # Its type in some library, or `None` once that is unknown.
    dtype: object = None

    def sort_key(self) -> Callable[[Any], tuple[Any, ...]]:
        """A spreadsheet's column may mix numbers and text, so each kind sorts apart."""
        places = {value: place for place, value in enumerate(self.order)}
        return lambda value: (value is None, places.get(value, len(places)), kind_of(value), value)


@dataclass(frozen=True)
class Groups:
    by: tuple[By, ...]
    # With no columns there is one, which is empty.
    keys: Sequence[Key]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.by)

    def check_against(self, other: "Groups") -> None:
        """Refuses groups of which none could match."""
        if self.names != other.names:
            raise ValueError(f"the loads are by different columns: {self.names} and {other.names}")
        for place, name in enumerate(self.names):
            ours, theirs = self._kinds(place), other._kinds(place)
            if ours and theirs and ours.isdisjoint(theirs):
                raise ValueError(
                    f"column {name!r} has {min(ours)} in one table and {min(theirs)} in the other; "
                    "convert one, so that their groups can match"
                )

    def _kinds(self, place: int) -> set[str]:
        samples = {type(key[place]): key[place] for key in self.keys}.values()
        return {kind_of(value) for value in samples if value is not None}

    def union(self, other: "Groups") -> "Groups":
        if not (self.by and other.by):
            return self if self.by else other
        self.check_against(other)
        keys = {*self.keys, *other.keys}
        if len(keys) == len(self.keys):
            return self
        by = tuple(
            By(a.name, a.order or b.order, a.dtype if a.dtype == b.dtype else None)
            for a, b in zip(self.by, other.by)
        )
        ranks = [column.sort_key() for column in by]
        return Groups(by, sorted(keys, key=lambda key: [rank(v) for rank, v in zip(ranks, key)]))

    def untyped(self) -> "Groups":
        return Groups(tuple(replace(column, dtype=None) for column in self.by), self.keys)

    def places(self, keys: Iterable[Key]) -> list[int | None]:
        numbers = {key: number for number, key in enumerate(self.keys)}
        return [numbers.get(key) for key in keys]

    def columns(self, library: Library, rows: Indexes) -> Iterator[tuple[str, Native]]:
        for place, column in enumerate(self.by):
            values = library.of_list(in_one_zone([key[place] for key in self.keys]), column.dtype)
            yield column.name, library.take(values, rows)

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


UNGROUPED = Groups((), [()])


def kind_of(value: object) -> str:
    """Values of one kind can be compared."""
    if isinstance(value, str):
        return "text"
    if is_number(value) or isinstance(value, np.bool_):
        return "numbers"
    if isinstance(value, datetime):
        return "aware times" if is_aware(value) else "naive times"
    return "dates" if isinstance(value, date) else type(value).__name__


def split(frame: Frame, names: tuple[str, ...]) -> tuple[Groups, Indexes]:
    """The groups that have rows, and the number of each row's. There is at least one name."""
    columns = [ordered(frame, name) for name in names]
    _, numbers, values = columns[0]
    keys: list[Key] = [(value,) for value in values]
    for _, codes, values in columns[1:]:
        pairs, numbers = np.unique(numbers * len(values) + codes, return_inverse=True)
        places = (divmod(pair, len(values)) for pair in pairs.tolist())
        keys = [(*keys[key], values[code]) for key, code in places]
    return Groups(tuple(by for by, _, _ in columns), keys), numbers


def ordered(frame: Frame, name: str) -> tuple[By, Indexes, list[Any]]:
    """The column; each row's place among its values; and those, in order."""
    library, column = frame.library, frame.native(name)
    codes, different = library.factorize(column)
    listed, dtype = library.to_list(different)
    by = By(name, library.declared_order(column), dtype)
    # The code of a missing value, -1, finds the last of these.
    coded = [*map(unambiguous, listed), *[None] * bool((codes < 0).any())]
    # What a library tells apart may be equal here, such as 0.0 and -0.0.
    values = sorted(dict.fromkeys(coded), key=by.sort_key())
    places = {value: place for place, value in enumerate(values)}
    return by, np.array([places[value] for value in coded], np.intp)[codes], values
