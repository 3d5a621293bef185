"""What goes into `during`, `at`, `what_if` and `lanes`, and what comes back. The library's tests
compare their figures with models."""

from datetime import date, timezone
from decimal import Decimal

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from tables import at, frame, rows

import rangefold as rf

JOBS = frame(
    (5, 20, "a", 1.5), (0, 10, "a", 1), (8, 9, "b", 3), (10, 12, "a", 1), columns="start end g w"
)
STAYS = frame(
    (at("2024-10-26 08:00"), at("2024-10-27 12:00")), (at("2024-10-27 02:30"), at("2024-10-28"))
)


def names(table):
    return nw.from_native(table).columns


def test_during_takes_a_table_with_groups_or_without(convert):
    load = rf.load(convert(JOBS), by="g")
    shifts = frame((0, 6, "a"), (4, 7, "a"), (0.5, 1, "c"), columns="start end g")
    with pytest.warns(rf.Note, match="1 name asked for"):
        own = load.summary("length", during=convert(shifts))
    assert rows(own, "g", "max", "length") == [("a", 2, 7), ("b", None, None), ("c", 0, 0.5)]
    shared = load.resample(10, "arrivals", during=convert(shifts[["start", "end"]]))
    assert rows(shared, "arrivals") == [(2,), (None,), (0,), (None,)]


def test_during_takes_text_on_the_zones_clock():
    def hours(during, **arguments):
        return rf.load(STAYS, **arguments).summary("length", during=during)["length"][0]

    assert (hours("Sun 00:00-06:00"), hours("Sun 00:00-06:00", tz="Europe/Paris")) == (6, 7)
    assert hours(["Sat", "22:00-02:00"]) == 20
    with pytest.raises(ValueError, match=r'during "9-5": .* "Mon-Fri 07:00-19:00"'):
        hours("9-5")
    with pytest.raises(TypeError, match="a list of those"):
        hours((at("2024-10-26"), at("2024-10-27")))
    with pytest.raises(ValueError, match="pass a table"):
        rf.load(JOBS).summary(during="Sat")
    with pytest.raises(ValueError, match="pools several"):
        rf.load(STAYS).summary("active", during="Sat")
    seasons = [pd.Timestamp("2024-01-01T00:00+01:00"), pd.Timestamp("2024-07-01T00:00+02:00")]
    with pytest.raises(ValueError, match="pass tz"):
        rf.load(frame(*zip(seasons, seasons[1:] * 2)).astype(object)).summary(during="Sat")


def test_at_keeps_a_tables_columns(convert):
    load = rf.load(convert(JOBS), by="g", weight="w")
    own = load.at(convert(JOBS), time="start")
    assert (type(own), names(own)) == (type(convert(JOBS)), [*JOBS, "level"])
    assert rows(own, "start", "level") == [(5, 2.5), (0, 1), (8, 3), (10, 2.5)]
    of_all = load.at(convert(frame((8.5, "x"), (None, "y"), columns="time note")))
    assert rows(of_all) == [
        ("a", 8.5, "x", 2.5),
        ("a", None, "y", None),
        ("b", 8.5, "x", 3),
        ("b", None, "y", None),
    ]
    assert type(load.at(pl.DataFrame({"time": [1]}))) is type(own)


def test_at_keeps_an_index_and_changes_no_table():
    jobs = JOBS.set_axis([7, 7, 3, 1])
    load = rf.load(jobs, window=(0, 10))
    assert rows(load.at(jobs, "start").reset_index(), "index", "level") == [
        (7, 2),
        (7, 1),
        (3, 3),
        (1, None),
    ]
    assert load.at(jobs.end).index.equals(jobs.index)
    assert list(rf.load(jobs, by="g").at(jobs.end).index) == [7, 7, 3, 1] * 2
    assert list(jobs) == list(JOBS)


NOON, LATER = at("2024-10-26 12:00"), at("2024-10-27 06:00")


@pytest.mark.parametrize(
    "times",
    [
        [NOON, LATER],
        ("2024-10-26 12:00", LATER.to_pydatetime()),
        [NOON.to_datetime64(), np.datetime64("2024-10-27T06")],
        np.array([NOON, LATER], "M8[m]"),
        pd.date_range(NOON, LATER, periods=2),
        pd.Series([NOON, LATER], name="other"),
        pl.Series([NOON, LATER]),
        pa.array([NOON, LATER]),
        pa.chunked_array([[NOON], [LATER]]),
    ],
)
def test_at_makes_a_column_of_any_sequence(times, convert):
    found = rf.load(convert(STAYS)).at(times)
    assert (type(found), names(found)) == (type(convert(STAYS)), ["time", "level"])
    assert rows(found) == [(NOON, 1), (LATER, 2)]


def test_at_gives_back_a_mixed_list_whole(convert):
    found = rf.load(convert(STAYS)).at([date(2024, 10, 27), LATER])
    assert rows(found) == [(at("2024-10-27"), 1), (LATER, 2)]
    load = rf.load(convert(JOBS))
    assert rows(load.at([1, 5.5, Decimal("8.5"), pd.NA])) == [
        (1, 1),
        (5.5, 2),
        (8.5, 3),
        (None,) * 2,
    ]
    assert rows(load.at(pd.array([1, None]))) == [(1, 1), (None, None)]
    assert rows(load.at(np.array(8))) == [(8, 3)]
    with pytest.raises(TypeError, match="times is a dict"):
        load.at({"time": [1]})


def test_at_reads_times_as_the_load_does():
    load = rf.load(STAYS, tz="Europe/Paris")
    assert rows(load.at(date(2024, 10, 27)), "level") == [(1,)]
    assert rows(load.at([at("2024-10-27 00:30", timezone.utc), pd.NaT]), "level") == [(2,), (None,)]
    assert rows(load.at([])) == []
    with pytest.warns(rf.Note, match="times: 1 local time that a clock change repeats"):
        load.at(["2024-10-27 02:15"])
    with pytest.raises(TypeError, match="has numbers; expected times"):
        load.at([5])
    with pytest.raises(ValueError, match="two columns named 'level'"):
        load.at(load.steps(), "start")
    with pytest.raises(ValueError, match="all of those, or none"):
        rf.load(JOBS, by=["g", "w"]).at(JOBS[["start", "g"]], "start")


def test_a_what_if_keeps_integers_and_has_nulls_where_nobody_is_served(convert):
    found = rf.what_if(convert(JOBS), range(1, 3), when_full="wait", weight="w", by="g")
    assert rows(found, "g", "capacity", "turned_away", "utilisation", "max_wait") == [
        ("a", 1, 1, 0.6, 0),
        ("a", 2, 0, 0.625, 15),
        ("b", 1, 1, 0, None),
        ("b", 2, 1, 0, None),
    ]
    schema = nw.from_native(found).schema
    assert [name for name in schema if schema[name].is_float()] == ["utilisation", "mean_wait"]
    assert rows(rf.what_if(convert(JOBS), 2.5)) == [(2.5, 4, 1, 0.54)]
    assert rows(rf.what_if(convert(JOBS[:0]), 1, by="g")) == []


def test_a_what_if_names_what_is_wrong():
    for capacity in (0, [3, -1], float("nan"), float("inf"), []):
        with pytest.raises(ValueError, match="capacity .* such as 90"):
            rf.what_if(JOBS, capacity)
    with pytest.raises(TypeError, match="capacity is 'w'; expected a number"):
        rf.what_if(JOBS, "w")
    with pytest.raises(ValueError, match="expected 'leave' or 'wait'"):
        rf.what_if(JOBS, 1, when_full="queue")
    with pytest.raises(ValueError, match="row 2, column 'w': .* negative weight"):
        rf.what_if(JOBS.assign(w=[1, 0, -1, 1]), 1, weight="w")
    with pytest.raises(ValueError, match="ends past the axis"):
        rf.what_if(frame((0, 2**63 - 2), (1, 5)), 1, when_full="wait")


def test_lanes_come_beside_the_rows(convert):
    jobs = pd.concat([frame((3, None), (4, 4)), JOBS], ignore_index=True).fillna({"g": "a"})
    table = convert(jobs)
    found = rf.lanes(table, by="g", no_end="skip")
    assert (type(found), names(found), names(table)) == (type(table), [*jobs, "lane"], [*jobs])
    assert rows(found, "lane") == [(None,), (None,), (1,), (0,), (0,), (0,)]
    assert nw.from_native(found).schema["lane"].is_integer()
    with pytest.raises(ValueError, match="two columns named 'lane'"):
        rf.lanes(found)


def test_the_lanes_are_the_peak_and_say_who_is_turned_away():
    rng = np.random.default_rng(3)
    starts = rng.integers(0, 300, 5000)
    jobs = pd.DataFrame({"start": starts, "end": starts + rng.integers(1, 9, 5000), "two": 2})
    jobs.index = jobs.index[::-1]
    lanes = rf.lanes(jobs)["lane"]
    assert lanes.index.equals(jobs.index)
    assert lanes.max() + 1 == rf.load(jobs).summary()["max"][0]
    # Weights of 2 take another way through the library.
    turned_away = rf.what_if(jobs, range(2, 200, 14), weight="two")["turned_away"]
    assert turned_away.tolist() == [(lanes >= capacity).sum() for capacity in range(1, 100, 7)]
