"""From the core's columns to a table of the user's library."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._groups import Groups, Keys
from ._libraries import Indexes, Library, Native
from ._questions import Question
from ._reading import Scale


@dataclass(frozen=True)
class Answer:
    scale: Scale
    by: Groups
    keys: Keys
    # For each row: its group, and its region if it has one.
    groups: Indexes
    regions: Indexes
    # Times are naive, and in UTC. A cycle's slots are text.
    figures: dict[str, NDArray[Any]]
    # The rows that cover no time, and so have only a start and an end, if there are any.
    missing: NDArray[np.bool_] | None

    def table(self, library: Library, of_regions: dict[str, Native]) -> Native:
        check_names([*self.by.names, *self.figures, *of_regions])
        columns = dict(self.by.columns(self.keys, library, self.groups))
        for name, array in self.figures.items():
            column = library.of_array(array, None if name in ("start", "end") else self.missing)
            if array.dtype.kind == "M" and self.scale.is_aware and self.scale.zone is not None:
                column = library.in_zone(column, self.scale.zone)
            columns[name] = column
        others = {name: library.take(column, self.regions) for name, column in of_regions.items()}
        return library.table(columns | others)


def ask(profile: _core.Profile, scale: Scale, by: Groups, question: Question) -> Answer:
    found = profile.ask(question, scale, scale.offsets)
    check_names(name for name, _, _ in found["columns"])
    figures = {}
    for name, has_times, cells in found["columns"]:
        array = np.array(cells, str) if isinstance(cells, list) else cells
        figures[name] = array.view("M8[us]") if has_times else array
    missing = None
    if found["empty"]:
        missing = np.zeros(len(found["groups"]), bool)
        missing[found["empty"]] = True
    return Answer(scale, by, found["keys"], found["groups"], found["regions"], figures, missing)


def check_names(names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(
                f"the answer would have two columns named {name!r}; "
                "if one is your table's, rename it, and otherwise ask for it only once"
            )
