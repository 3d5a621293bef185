"""Under the defaults a figure is right or refused, and the user's data is kept."""

import pickle
import struct
import zoneinfo
from datetime import date, datetime, timedelta, timezone

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from tables import at, frame, rows

import rangefold as rf

DAY = 86_400


def of_counts(dtype, *cells):
    """Each cell is a count of the type's unit."""
    plain = pa.int32() if dtype == pa.date32() else pa.int64()
    columns = [pa.array(column, plain).cast(dtype) for column in zip(*cells)]
    return pa.table(columns, ["start", "end"])


@pytest.mark.parametrize(
    ("dtype", "day", "least", "greatest"),
    [
        (pa.timestamp("us"), DAY * 10**6, -(2**63) + 1, 2**63 - 1),
        (pa.timestamp("ns", "Asia/Tokyo"), DAY * 10**9, -(2**63) + 1, 2**63 - 1),
        (pa.timestamp("ms"), DAY * 10**3, -719_162 * DAY * 10**3, 2_932_896 * DAY * 10**3),
        (pa.date32(), 1, -(2**31) + 1, 2**31 - 1),
    ],
)
def test_the_greatest_time_is_open_and_the_least_is_missing(dtype, day, least, greatest):
    first, second, third = (day * n for n in (19_000, 19_001, 19_002))
    table = of_counts(dtype, (first, greatest), (second, third), (least, third))
    for own in [table, pl.from_arrow(table)]:
        load = rf.load(own, no_start="skip", no_end="skip")
        assert rows(load.summary("length"), "max", "length") == [(2, 48.0)]
        with pytest.raises(ValueError, match=r"row 2, column 'start'.*\(1 row\).*no_start="):
            rf.load(own)


def test_markers_among_python_s_own_values():
    start, end = datetime(2024, 1, 1), datetime(2024, 1, 2)
    for first, last in [(datetime.min, datetime.max), (pd.Timestamp.min, pd.Timestamp.max)]:
        table = pd.DataFrame(
            {"start": [start, start, first], "end": [end, last, end]}, dtype=object
        )
        assert rows(rf.load(table, no_start="skip").steps()) == [(start, end, 2)]
    for dtype in [float, object]:
        table = frame((0, np.inf), (3, 5)).astype(dtype)
        assert rows(rf.load(table, no_end="skip").steps()) == [(0, 3, 1), (3, 5, 2)]


def test_one_message_names_all_that_is_missing():
    with pytest.raises(ValueError, match=r"row 1.*no_start=.*row 0.*2 rows.*no_end="):
        rf.load(frame((0, None), (None, 5), (1, None)))


def test_a_far_time_is_refused_when_a_question_is_asked_of_the_whole():
    table = frame((date(2024, 1, 1), date(2024, 2, 1)), (date(2024, 1, 1), date(2999, 12, 31)))
    total = pickle.loads(pickle.dumps(rf.load(table[:1]) + rf.load(table[1:])))
    with pytest.raises(ValueError, match="1 row ends at 2999-12-31.*window"):
        total.summary()
    assert rows(total.over(table[:1]), "max") == [(2,)]
    assert rows(rf.load(table, window=(None, "2025-01-01")).summary(), "max") == [(2,)]

    table = frame((date(1970, 1, 1), date(1985, 1, 1)), (date(1975, 1, 1), date(1976, 1, 1)))
    with pytest.raises(ValueError, match="1 row starts at 1970-01-01.*null.*window"):
        rf.load(table[:1]).summary()
    assert rows((rf.load(table[:1]) + rf.load(table[1:])).summary(), "max") == [(2,)]


def test_times_with_several_offsets_need_a_zone_for_their_days():
    start, end = map(datetime.fromisoformat, ["2024-03-30 12:00+01:00", "2024-03-31 12:00+02:00"])
    table = frame((start, end), (end, end)).astype(object)
    load = pickle.loads(pickle.dumps(rf.load(table) + 1))
    assert len(load.resample("1h")) == 23
    for ask in [lambda: load.resample("1d"), lambda: rf.load(table, window=("2024-03-31", None))]:
        with pytest.raises(ValueError, match="pass tz"):
            ask()
    assert len(rf.load(table, tz="UTC").resample("1d")) == 2
    with pytest.raises(ValueError, match="pass tz"):
        rf.load(frame((pd.Timestamp(start), pd.Timestamp(end)))).resample("1d")


def test_pandas_shows_an_answer_by_the_rules_that_made_it():
    table = frame((at("2040-07-01 10:00"), at("2040-07-01 12:00")))
    assert rf.load(table, tz="Europe/Paris").steps().start[0].hour == 10


def test_zones_follow_zoneinfo(tmp_path):
    """Here Paris is always five hours ahead, and there is a zone that nothing else knows."""
    rules = b"TZif" + bytes(16) + struct.pack(">6lL", 0, 0, 0, 0, 1, 2, 5 * 3600) + b"\0\0A\0"
    (tmp_path / "Europe").mkdir()
    table = frame((at("2024-01-01"), at("2024-01-02")))
    zoneinfo.reset_tzpath([tmp_path])
    try:
        for name in ["Europe/Paris", "Europe/Own"]:
            (tmp_path / name).write_bytes(rules)
            load = rf.load(table, tz=name)
            assert "from 2024-01-01T00:00:00+05:00" in repr(pickle.loads(pickle.dumps(load)) + load)
    finally:
        zoneinfo.reset_tzpath()
        zoneinfo.ZoneInfo.clear_cache(only_keys=["Europe/Paris"])
    assert "2024-01-01T00:00:00-05:00" in repr(rf.load(table, tz="US/Eastern"))


def test_an_inclusive_end_and_a_merge_of_nothing(convert):
    days = convert(frame((date(2024, 1, 1), date(2024, 1, 1))))
    assert rows(rf.load(days, inclusive_end=True).summary("length"), "length") == [(24.0,)]
    load = rf.load(convert(frame((0, 1), (3, 3))), inclusive_end=True)
    assert rows(load.episodes(0, merge=0, min_length=0), "start", "end") == [(0, 2), (3, 4)]
    assert len(rf.load(days, inclusive_end=True).episodes(0, merge=timedelta(0))) == 1


def test_over_keeps_a_pandas_index():
    table = frame((0, 9, "a"), (5, 6, "a"), (20, 30, "b"), (1, 2, "a"), columns="start end g")
    some = table.iloc[[2, 3, 1]]
    for load in [rf.load(table), rf.load(table, by="g")]:
        assert some.assign(peak=load.over(some)["max"]).peak.tolist() == [1, 2, 2]
    assert load.over(some[["start", "end"]]).index.tolist() == [2, 3, 1] * 2


def test_regions_from_another_library_keep_their_values(convert):
    ids = pd.array([0, 2**60 + 1, None, 5], "Int64")
    regions = pd.DataFrame({"start": 0, "end": [1, 1, 0, 1], "id": ids}).iloc[[1, 2, 0]]
    load = rf.load(convert(frame((0, 5))))
    for own in [regions, pa.Table.from_pandas(regions), pl.from_pandas(regions)]:
        assert rows(load.over(own), "id", "max") == [(2**60 + 1, 1), (None, None), (0, 1)]


def test_a_time_of_the_peak_may_be_null(convert):
    start, end = at("2024-01-01", "Asia/Tokyo"), at("2024-01-02", "Asia/Tokyo")
    table = convert(frame((start, end), (end, end)))
    assert rows(rf.load(table).over(table), "max_at") == [(start,), (None,)]


@pytest.mark.parametrize("make", [lambda table: table, pa.Table.from_pandas])
def test_a_narrow_float_stays_as_it_prints_inside_a_categorical(make):
    narrow = pd.Series([0.3, 0.3], dtype="float32").astype("category")
    table = make(pd.DataFrame({"start": 0, "end": 1, "w": narrow}))
    assert rows(rf.load(table, weight="w").steps(), "level") == [(0.6,)]
    load, wide = rf.load(table, by="w"), rf.load(frame((0, 1, 0.3), columns="start end w"), by="w")
    assert rows(load.steps(), "w", "level") == [(float(np.float32(0.3)), 2)]
    assert rows((load + wide).steps(), "w", "level") == [(0.3, 3)]


def test_instants_are_one_group_only_if_they_are_the_same():
    first = datetime(2024, 10, 27, 2, 30, tzinfo=zoneinfo.ZoneInfo("Europe/Paris"))
    times = pd.Series([first, first.replace(fold=1), first.astimezone(timezone.utc)], dtype=object)
    load = rf.load(pd.DataFrame({"start": 0, "end": 1, "t": times}), by="t")
    assert rows(load.summary(), "max") == [(2,), (1,)]


@pytest.mark.parametrize("dtype", ["M8[ns]", "datetime64[ns, Europe/Paris]", "m8[ns]"])
def test_groups_may_be_a_nanosecond_apart(dtype, convert):
    counts = [1_729_990_800 * 10**9 + n for n in (0, 1, 1)]
    table = convert(pd.DataFrame({"start": 0, "end": 1, "t": pd.Series(counts).astype(dtype)}))
    total = rf.load(table[:1], by="t") + pickle.loads(pickle.dumps(rf.load(table[1:], by="t")))
    for load in [rf.load(table, by="t"), total]:
        found = nw.from_native(load.summary())
        assert found["max"].to_list() == [1, 2]
        assert found["t"].to_arrow().cast(pa.int64()).to_pylist() == counts[:2]
        assert found["t"].dtype == nw.from_native(table)["t"].dtype
