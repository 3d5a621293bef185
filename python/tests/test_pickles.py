"""Each file in `pickles` was written by a release, and must always open."""

import pickle
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from tables import at, frame, rows

import rangefold as rf

START = datetime(2024, 10, 27, tzinfo=ZoneInfo("Europe/Paris"))
END = START + timedelta(days=1)


def dense():
    return rf.DenseTree([3, -1, 2**63 - 1], "moments")


def sparse():
    tree = rf.SparseTree(2**64 - 1, "clamp")
    tree[5:-5] = -7
    return tree


def calendar():
    calendar = rf.Calendar(START, END, 3)
    calendar.cancel(calendar.reserve(START, END))
    calendar.reserve(START, START + timedelta(hours=5), 2)
    calendar.set_capacity(END - timedelta(hours=1), END, 0)
    return calendar


def load():
    stays = frame(
        (at("2024-10-26"), at("2024-10-28"), "a", 1, 0.1),
        (at("2024-10-27"), None, "a", 1, 0.2),
        (at("2024-10-25"), at("2024-10-26"), None, 2, 5.0),
        columns="start end ward floor w",
    )
    options = {"weight": "w", "tz": "Europe/Paris", "no_end": "open"}
    return rf.load(stays, by=["ward", "floor"], window=(None, "2024-10-30"), **options)


def contents(value):
    if isinstance(value, rf.Load):
        return rows((value + 1).resample("1d", ["arrivals", "departures"]))
    if isinstance(value, rf.Calendar):
        slots = value.free_slots(START, END, timedelta(hours=1), 2)
        return repr(value.overlapping(START, END)), slots, value.reserve(*slots[0])
    return list(value.runs())


MAKERS = pytest.mark.parametrize("make", [dense, sparse, calendar, load])


@MAKERS
def test_a_kept_pickle_and_a_new_one_open_whole(make):
    kept = list((Path(__file__).parent / "pickles").glob(f"{make.__name__}-v*.pickle"))
    assert len(kept) == make().__reduce_ex__(4)[2][0]
    for saved in [*map(Path.read_bytes, kept), pickle.dumps(make())]:
        opened = pickle.loads(saved)
        assert (type(opened), repr(opened)) == (type(make()), repr(make()))
        assert contents(opened) == contents(make())
        assert b"rangefold._" not in saved


@MAKERS
def test_a_later_or_damaged_one_is_refused(make):
    value = make()
    state = value.__reduce_ex__(4)[2]
    with pytest.raises(ValueError, match=f"format version {state[0] + 1}"):
        value.__setstate__((state[0] + 1, "anything"))
    with pytest.raises(ValueError, match="damaged"):
        value.__setstate__(tuple(part[:-1] if isinstance(part, bytes) else part for part in state))
    assert contents(value) == contents(make())


def test_active_rows_need_version_2():
    first, second = (
        pickle.loads((Path(__file__).parent / f"pickles/load-v{version}.pickle").read_bytes())
        for version in (1, 2)
    )
    assert rows(second.summary("active"), "active") == [(2,), (1,)]
    with pytest.raises(ValueError, match="load its rows again"):
        (second + first).summary("active")


@pytest.mark.parametrize("protocol", [2, pickle.HIGHEST_PROTOCOL])
def test_a_calendar_that_starts_in_a_repeated_hour(protocol):
    calendar = rf.Calendar(START.replace(hour=2, fold=1), END, 1)
    assert "02:00:00+01:00" in repr(calendar)
    assert repr(pickle.loads(pickle.dumps(calendar, protocol))) == repr(calendar)
