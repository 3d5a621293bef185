"""The calendar on a user's own times. The core's counts from 0."""

import operator
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta, tzinfo
from typing import Any, Generic, TypeVar

from . import _core
from ._notes import counted
from ._times import EPOCH, MICROSECOND, NAIVE_EPOCH, is_aware, unambiguous

Time = TypeVar("Time", int, datetime)
Result = TypeVar("Result")


class Refused(ValueError):
    """A calendar's refusal, after which nothing has changed.

    If the calendar was full, `at` is the first time that lacks room, and `free` is how many units
    are free then. If a new capacity was under what is booked, `at` says when. Otherwise both are
    `None`.
    """

    __module__ = "rangefold"

    at: int | datetime | None = None
    free: int | None = None


class _Integers:
    def __init__(self, origin: int) -> None:
        self.origin = operator.index(origin)

    def offset(self, time: Any) -> int:
        return operator.index(time) - self.origin

    def length(self, duration: Any) -> int:
        return operator.index(duration)

    def time(self, offset: int) -> Any:
        return self.origin + offset


class _Datetimes:
    """Counts elapsed microseconds. Within one zone, Python would subtract what the clocks show."""

    def __init__(self, origin: datetime) -> None:
        self.zone: tzinfo | None = origin.tzinfo if is_aware(origin) else None
        self.epoch = EPOCH if self.zone else NAIVE_EPOCH
        self.since_epoch = self.length(origin - self.epoch)

    def offset(self, time: Any) -> int:
        if not isinstance(time, datetime) or is_aware(time) != bool(self.zone):
            kind = "an aware" if self.zone else "a naive"
            raise TypeError(
                f"expected {kind} datetime, like the calendar's start, and not {time!r}"
            )
        return self.length(time - self.epoch) - self.since_epoch

    def length(self, duration: Any) -> int:
        if not isinstance(duration, timedelta):
            raise TypeError(f"the calendar has datetimes; expected a timedelta, not {duration!r}")
        return duration // MICROSECOND

    def time(self, offset: int) -> Any:
        time = self.epoch + (self.since_epoch + offset) * MICROSECOND
        return time.astimezone(self.zone) if self.zone else time


def _clock(origin: int | datetime) -> _Integers | _Datetimes:
    if isinstance(origin, datetime):
        return _Datetimes(origin)
    if not hasattr(origin, "__index__"):
        raise TypeError(f"a calendar starts at an integer or a datetime, and not at {origin!r}")
    return _Integers(origin)


class Calendar(Generic[Time]):
    """`capacity` units from `start` up to `end`, which can never be overbooked.

    Times are integers, with integers for durations; or else datetimes, all aware or all naive, with
    timedeltas of elapsed time. What it cannot do raises `Refused`, and an unknown id `KeyError`.
    """

    __module__ = "rangefold"

    def __init__(self, start: Time, end: Time, capacity: int) -> None:
        self._clock: _Integers | _Datetimes = _clock(start)
        length = self._clock.offset(end)
        try:
            # Any time between them may have to be returned.
            self._clock.time(0), self._clock.time(length)
        except OverflowError:
            raise ValueError(
                "a calendar must lie within the years 1 to 9999, in UTC and in the zone of its start"
            ) from None
        self._core: _core.Calendar = self._call(_core.Calendar, length, capacity)

    def reserve(self, start: Time, end: Time, units: int = 1) -> int:
        """Holds `units` from `start` up to `end`, and returns the booking's id."""
        return self._call(self._core.reserve, *self._span(start, end), units)

    def reserve_all(self, bookings: Iterable[tuple[Time, Time, int]]) -> list[int]:
        """Makes each `(start, end, units)` and returns their ids, or else makes none."""
        offset = self._clock.offset
        wanted = [(offset(start), offset(end), units) for start, end, units in bookings]
        return self._call(self._core.reserve_all, wanted)

    def amend(self, id: int, start: Time, end: Time, units: int) -> None:
        """Moves or resizes a booking. If that is refused, it stays as it was."""
        self._call(self._core.amend, id, *self._span(start, end), units)

    def cancel(self, id: int) -> None:
        """Frees a booking's units. Its id is never used again."""
        self._core.cancel(id)

    def set_capacity(self, start: Time, end: Time, capacity: int) -> None:
        """Changes the capacity from `start` up to `end`, unless more is booked at some time."""
        self._call(self._core.set_capacity, *self._span(start, end), capacity)

    def available(self, start: Time, end: Time) -> int:
        """Returns the most units that could be reserved from `start` up to `end`."""
        return self._call(self._core.available, *self._span(start, end))

    def earliest(self, not_before: Time, duration: int | timedelta, units: int = 1) -> Time:
        """Returns the first start at which `units` are free for `duration`, or raises `Refused`."""
        offset, length = self._clock.offset(not_before), self._clock.length(duration)
        return self._time(self._call(self._core.earliest, offset, length, units))

    def overlapping(self, start: Time, end: Time) -> list[tuple[int, Time, Time, int]]:
        """Returns each booking that overlaps the span, as `(id, start, end, units)`."""
        found = self._core.overlapping(*self._span(start, end))
        return [
            (id, self._time(first), self._time(last), units) for id, first, last, units in found
        ]

    def free_slots(
        self, start: Time, end: Time, duration: int | timedelta, units: int = 1
    ) -> list[tuple[Time, Time]]:
        """Returns the maximal stretches of the span with `units` free, that last for `duration`."""
        found = self._core.free_slots(*self._span(start, end), self._clock.length(duration), units)
        return [(self._time(first), self._time(last)) for first, last in found]

    def _span(self, start: Time, end: Time) -> tuple[int, int]:
        return self._clock.offset(start), self._clock.offset(end)

    def _time(self, offset: int) -> Time:
        time: Time = self._clock.time(offset)
        return time

    def _call(self, method: Callable[..., Result], *arguments: object) -> Result:
        try:
            return method(*arguments)
        except _core.Refusal as refusal:
            raise self._refused(refusal) from None

    def _refused(self, refusal: _core.Refusal) -> Refused:
        cause, offset, free = refusal.args
        if offset is None:
            return Refused(cause)
        at = self._time(offset)
        refused = Refused(f"{cause} at {at}" + ("" if free is None else f": only {free}"))
        refused.at, refused.free = at, free
        return refused

    def __repr__(self) -> str:
        start, end = self._time(0), self._time(self._core.length())
        return f"<Calendar from {start} to {end}, {counted(self._core.count(), 'booking')}>"

    def __getstate__(self) -> tuple[int, Time, tzinfo | None, bytes]:
        # Older protocols forget which of two repeated times is meant, so the zone goes apart.
        origin = self._time(0)
        zone = origin.tzinfo if isinstance(origin, datetime) else None
        return _core.PICKLE_VERSION, unambiguous(origin), zone, self._core.save()

    def __setstate__(self, state: tuple[int, Any, tzinfo | None, bytes]) -> None:
        _core.check_version(state[0], _core.PICKLE_VERSION)
        _, origin, zone, saved = state
        core = _core.Calendar.restore(saved)
        self._clock, self._core = _clock(origin.astimezone(zone) if zone else origin), core
