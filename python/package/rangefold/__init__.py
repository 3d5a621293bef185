"""Load profiles of a DataFrame, capacity calendars and range trees, exact and fast.

`load` reads a table of intervals, and says how many were under way at once. `what_if` and `lanes`
say who a capacity would turn away. `Calendar` books limited capacity. `DenseTree` and `SparseTree`
change and summarise ranges of integers. Every range is half-open.
"""

from ._calendar import Calendar, Refused
from ._capacity import lanes, what_if
from ._core import DenseTree, SparseTree
from ._load import Load, load
from ._notes import Note

__all__ = [
    "Calendar",
    "DenseTree",
    "Load",
    "Note",
    "Refused",
    "SparseTree",
    "lanes",
    "load",
    "what_if",
]
