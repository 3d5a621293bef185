"""From the core's columns to a table of the user's library."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._levels import Levels
from ._libraries import Indexes, Library, Native
from ._notes import tell
from ._questions import Question


@dataclass(frozen=True)
class Answer:
    levels: Levels
    # For each row: its group, and its region if it has one.
    groups: Indexes
    regions: Indexes
    # Times are naive, and in UTC. A cycle's slots are text.
    starts: Any
    ends: Any
    figures: dict[str, NDArray[Any]]
    # The rows that cover no time, and so have no figures, if there are any.
    missing: NDArray[np.bool_] | None

    def columns(self, library: Library) -> Iterator[tuple[str, Native]]:
        yield from self.levels.groups.columns(library, self.groups)
        for name, places in [("start", self.starts), ("end", self.ends)]:
            yield name, self._column(library, np.asarray(places), None)
        for name, figures in self.figures.items():
            yield name, self._column(library, figures, self.missing)

    def _column(
        self, library: Library, array: NDArray[Any], missing: NDArray[np.bool_] | None
    ) -> Native:
        column, scale = library.of_array(array, missing), self.levels.scale
        if array.dtype.kind == "M" and scale.is_aware and scale.zone is not None:
            return library.in_zone(column, scale.zone)
        return column


def table(
    levels: Levels, question: Question, library: Library, of_regions: dict[str, Native]
) -> Native:
    check_names([*levels.groups.names, "start", "end", *question.figures(), *of_regions])
    answer = ask(levels, question)
    others = {name: library.take(column, answer.regions) for name, column in of_regions.items()}
    return library.table(dict(answer.columns(library)) | others)


def ask(levels: Levels, question: Question) -> Answer:
    found, notes = levels.profile.ask(question, levels.scale, bool(levels.groups.keys))
    tell(notes)

    def positions(array: Any) -> Any:
        if isinstance(array, list):
            return np.array(array, str)
        return array if levels.scale.zone is None else array.view("M8[us]")

    figures = dict(zip(question.figures(), found["figures"]))
    if "max_at" in figures:
        figures["max_at"] = positions(figures["max_at"])
    missing = None
    if found["empty"]:
        missing = np.zeros(len(found["groups"]), bool)
        missing[found["empty"]] = True
    starts, ends = map(positions, found["places"])
    return Answer(levels, found["groups"], found["regions"], starts, ends, figures, missing)


def check_names(names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(
                f"the answer would have two columns named {name!r}; "
                "if one is your table's, rename it, and otherwise ask for it only once"
            )
