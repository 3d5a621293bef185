import itertools
import pickle
import random
from datetime import date, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

import rangefold as rf

PARIS = ZoneInfo("Europe/Paris")
HOUR = timedelta(hours=1)
LENGTH = 40


class Model:
    """A calendar from 0, an instant at a time."""

    def __init__(self):
        self.capacity, self.bookings = [3] * LENGTH, {}

    def free(self):
        held = self.bookings.values()
        return [
            capacity - sum(units for start, end, units in held if start <= time < end)
            for time, capacity in enumerate(self.capacity)
        ]

    def attempt(self, act, capacity, bookings):
        """Whether `act` succeeds, as it must if that state is not overbooked."""
        old, (self.capacity, self.bookings) = (self.capacity, self.bookings), (capacity, bookings)
        if min(self.free()) >= 0:
            return True, act()
        self.capacity, self.bookings = old
        with pytest.raises(rf.Refused):
            act()
        return False, None


@pytest.mark.parametrize(
    ("time", "unit"),
    [
        (lambda offset: offset - 25, 1),
        (lambda offset: datetime.fromisoformat("2024-01-01") + offset * HOUR, HOUR),
        # The clocks go back in the fourth hour.
        (lambda offset: datetime.fromtimestamp(1729980000 + 3600 * offset, PARIS), HOUR),
    ],
)
def test_against_a_model(time, unit):
    rng, model, calendar = random.Random(5), Model(), rf.Calendar(time(0), time(LENGTH), 3)

    def step():
        start = rng.randrange(LENGTH)
        end, units = min(start + rng.randint(1, 12), LENGTH), rng.randint(1, 2)
        span, held, capacity = (time(start), time(end)), model.bookings, model.capacity
        id = rng.choice([*held, None, None])
        if id is None:
            wanted = held | {None: (start, end, units)}
            done, id = model.attempt(lambda: calendar.reserve(*span, units), capacity, wanted)
            if done:
                wanted[id] = wanted.pop(None)
        elif rng.random() < 0.3:
            calendar.cancel(id)
            del held[id]
        elif rng.random() < 0.5:
            wanted = held | {id: (start, end, units)}
            model.attempt(lambda: calendar.amend(id, *span, units), capacity, wanted)
        else:
            capacity = capacity[:start] + [units + 1] * (end - start) + capacity[end:]
            model.attempt(lambda: calendar.set_capacity(*span, units + 1), capacity, held)

        free = model.free()
        assert calendar.available(*span) == min(free[start:end])
        # As text, since `==` does not tell a repeated hour's two occurrences apart.
        assert sorted(map(repr, calendar.overlapping(*span))) == sorted(
            repr((id, time(first), time(last), count))
            for id, (first, last, count) in model.bookings.items()
            if first < end and start < last
        )
        runs = itertools.groupby(range(start, LENGTH), lambda at: free[at] >= units)
        slots = [list(run) for has_room, run in runs if has_room]
        slots = [(time(run[0]), time(run[-1] + 1)) for run in slots if len(run) >= 3]
        assert repr(calendar.free_slots(span[0], time(LENGTH), 3 * unit, units)) == repr(slots)
        if slots:
            assert repr(calendar.earliest(span[0], 3 * unit, units)) == repr(slots[0][0])
        else:
            with pytest.raises(rf.Refused):
                calendar.earliest(span[0], 3 * unit, units)

    for _ in range(500):
        step()


def test_a_full_calendar_says_where_in_its_own_zone():
    start = datetime(2024, 3, 31, tzinfo=PARIS)
    calendar = rf.Calendar(start, start + 24 * HOUR, 2)
    utc = start.astimezone(timezone.utc)
    calendar.reserve(utc + 5 * HOUR, utc + 6 * HOUR)
    with pytest.raises(rf.Refused, match=r"at 2024-03-31 06:00:00\+02:00: only 1") as caught:
        calendar.reserve_all([(utc, utc + HOUR, 2), (utc + HOUR, utc + 9 * HOUR, 2)])
    for refused in [caught.value, pickle.loads(pickle.dumps(caught.value))]:
        assert (refused.at, refused.at.tzinfo, refused.free) == (utc + 5 * HOUR, PARIS, 1)
    assert repr(calendar).endswith("to 2024-04-01 00:00:00+02:00, 1 booking>")
    assert len(calendar.reserve_all([(utc, utc + HOUR, 1)] * 2)) == 2


NAIVE = datetime.fromisoformat("2024-01-01")
AWARE = NAIVE.replace(tzinfo=PARIS)


@pytest.mark.parametrize(
    ("act", "error", "words"),
    [
        (lambda calendar: calendar.reserve(-6, 0), rf.Refused, "horizon"),
        (lambda calendar: calendar.reserve(0, 10**40), rf.Refused, "horizon"),
        (lambda calendar: calendar.reserve(2, 2), rf.Refused, "end after"),
        (lambda calendar: calendar.reserve(0, 1, -1), rf.Refused, "at least 1"),
        (lambda calendar: calendar.reserve(0, 1.0), TypeError, "float"),
        (lambda calendar: calendar.reserve(0, 1, 1.0), TypeError, "float"),
        (lambda calendar: calendar.reserve_all([(3, 4, 1), (0, 1)]), ValueError, "unpack"),
        (lambda calendar: calendar.earliest(0, HOUR), TypeError, "timedelta"),
        (lambda calendar: calendar.set_capacity(0, 5, 0), rf.Refused, "booked at 1"),
        (lambda calendar: calendar.set_capacity(0, 5, -1), ValueError, "-1"),
        (lambda calendar: calendar.cancel(99), KeyError, "99"),
        (lambda calendar: calendar.amend(-1, 0, 1, 1), KeyError, "-1"),
        (lambda _: rf.Calendar(5, 5, 1), ValueError, "end after"),
        (lambda _: rf.Calendar(0, 5, 2**63), ValueError, "limit"),
        (
            lambda _: rf.Calendar(AWARE, datetime.max.replace(tzinfo=timezone.utc), 1),
            ValueError,
            "9999",
        ),
        (lambda _: rf.Calendar(0.0, 5, 1), TypeError, "integer or a datetime"),
        (lambda _: rf.Calendar(date.min, date.max, 1), TypeError, "integer or a datetime"),
        (lambda _: rf.Calendar(NAIVE, AWARE + HOUR, 1), TypeError, "naive"),
        (lambda _: rf.Calendar(AWARE, AWARE + HOUR, 1).earliest(AWARE, 5), TypeError, "timedelta"),
    ],
)
def test_bad_input_changes_nothing(act, error, words):
    calendar = rf.Calendar(-5, 5, 1)
    id = calendar.reserve(1, 2)
    with pytest.raises(error, match=words):
        act(calendar)
    assert calendar.overlapping(-5, 5) == [(id, 1, 2, 1)]
    assert calendar.free_slots(-5, 5, 1) == [(-5, 1), (2, 5)]
