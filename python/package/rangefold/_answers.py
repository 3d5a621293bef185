"""From the core's columns to a table of the user's library."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._groups import Groups, Keys
from ._libraries import Indexes, Library, Native
from ._reading import Scale


@dataclass(frozen=True)
class Answer:
    scale: Scale
    by: Groups
    keys: Keys
    # For each row: its group, and its region or instant if it has one.
    groups: Indexes
    regions: Indexes
    # Times are naive, and in UTC. A cycle's slots are text.
    figures: dict[str, NDArray[Any]]
    # For each figure that some rows lack, which those are.
    missing: dict[str, NDArray[np.bool_]]

    def floats(self, name: str, rows: slice = slice(None)) -> NDArray[np.float64]:
        """With NaN where the figure is missing."""
        floats = self.figures[name][rows].astype("float64")
        if name in self.missing:
            floats[self.missing[name][rows]] = np.nan
        return floats

    def column(self, name: str, library: Library) -> Native:
        array = self.figures[name]
        column = library.of_array(array, self.missing.get(name))
        if array.dtype.kind == "M" and self.scale.is_aware and self.scale.zone is not None:
            return library.in_zone(column, self.scale.zone)
        return column

    def table(self, library: Library, of_regions: dict[str, Native]) -> Native:
        check_names([*self.by.names, *self.figures, *of_regions])
        groups = dict(self.by.columns(self.keys, library, self.groups))
        figures = {name: self.column(name, library) for name in self.figures}
        others = {name: library.take(column, self.regions) for name, column in of_regions.items()}
        return library.table(groups | figures | others)


def of_sheet(sheet: dict[str, Any], scale: Scale, by: Groups) -> Answer:
    check_names(column["name"] for column in sheet["columns"])
    figures, missing = {}, {}
    for column in sheet["columns"]:
        name, cells = column["name"], column["cells"]
        array = np.array(cells, str) if isinstance(cells, list) else cells
        figures[name] = array.view("M8[us]") if column["has_times"] else array
        if len(column["gaps"]):
            missing[name] = np.zeros(sheet["rows"], bool)
            missing[name][column["gaps"]] = True
    return Answer(scale, by, sheet["keys"], sheet["groups"], sheet["regions"], figures, missing)


def check_names(names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(
                f"the answer would have two columns named {name!r}; "
                "if one is your table's, rename it, and otherwise ask for it only once"
            )
