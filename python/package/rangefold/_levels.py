"""The level of each group, and the arithmetic of two such."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from . import _core
from ._columns import text_of
from ._groups import UNGROUPED, Groups
from ._notes import tell
from ._reading import Scale


@dataclass(frozen=True)
class Levels:
    """The core's profile, with what its numbers stand for."""

    profile: _core.Profile
    scale: Scale
    groups: Groups

    def constant(self, level: Any) -> "Levels":
        """One that is `level` throughout, and can be added to this."""
        scale = replace(self.scale, whole_levels=isinstance(level, (int, np.integer)))
        return Levels(self.profile.constant(text_of(level)), scale, UNGROUPED)

    def untyped(self) -> "Levels":
        return replace(self, groups=self.groups.untyped())

    def regrouped(self, groups: Groups) -> "Levels":
        """A group that it lacks has no rows."""
        return Levels(self.profile.regrouped(self.groups.places(groups.keys)), self.scale, groups)

    def combined(self, other: "Levels", subtracts: bool = False) -> "Levels":
        right = other._suiting(self)
        left = self._suiting(right)
        scale, groups = left.scale.joined(right.scale), left.groups.union(right.groups)
        left, right = (own.regrouped(groups) if own.groups.names else own for own in (left, right))
        profile, notes = left.profile.combined(right.profile, subtracts)
        tell(notes)
        return Levels(profile, scale, groups)

    def check_against(self, other: "Levels") -> None:
        """Refuses one that cannot be combined with this, without the work of doing so."""
        self.constant(1).combined(other.constant(1))
        self.groups.check_against(other.groups)

    def _suiting(self, other: "Levels") -> "Levels":
        """A table with no rows may have any types, so its levels take those of `other`."""
        if not self.profile.is_empty():
            return self
        zero = other.constant(0)
        return zero.regrouped(self.groups) if self.groups.names and not other.groups.names else zero


class Sum:
    """Merges its terms as a binary counter carries, so that each of n is merged log n times."""

    def __init__(self, *terms: tuple[int, Levels]) -> None:
        # Each with the number of loads in it, which falls. All have the same `by` names.
        self._terms = terms

    @staticmethod
    def of(levels: Levels) -> "Sum":
        return Sum((1, levels))

    def plus(self, other: Levels) -> "Sum":
        terms = list(self._terms)
        last_count, last = terms[-1]
        if last.groups.names != other.groups.names or last.profile.is_empty():
            return Sum.of(self.levels().combined(other))
        if other.profile.is_empty():
            return self
        if last_count > 1:
            # Its merge must wait, but a mistake is told now.
            last.check_against(other)
        count = 1
        while terms and terms[-1][0] <= count:
            own, levels = terms.pop()
            count, other = own + count, levels.combined(other)
        return Sum(*terms, (count, other))

    def levels(self) -> Levels:
        counts, terms = zip(*self._terms)
        merged: Levels = reduce(lambda right, left: left.combined(right), reversed(terms))
        self._terms = ((sum(counts), merged),)
        return merged
