"""What goes into `load`, and what comes out, in each library."""

import pickle
import warnings
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from tables import at, frame, rows

import rangefold as rf

NUMBERS = frame((0, 10, 2, "a"), (5, 20, 3, "b"), columns="start end w g")
TIMES = frame((at("2024-03-30 12:00"), at("2024-04-01 06:00")))


def types(table):
    return nw.from_native(table).schema


@pytest.mark.parametrize("unit", ["s", "ms", "us", "ns"])
def test_times_of_any_unit_keep_their_zone(unit, convert):
    start, end = at("1969-06-30 23:59:59", "Asia/Tokyo"), at("2024-01-01", "Asia/Tokyo")
    table = frame((start, end)).astype(f"datetime64[{unit}, Asia/Tokyo]")
    table["length"] = table.end - table.start
    for options in [{}, {"duration": "length"}]:
        steps = rf.load(convert(table), **options).steps()
        assert rows(steps) == [(start, end, 1)]
        assert types(steps)["start"] == nw.Datetime("us", "Asia/Tokyo")


def test_nanoseconds_are_cut(convert):
    table = frame((at("1969-12-31 23:59:59.999999999"), at("1970-01-01 00:00:00.000001999")))
    steps = rf.load(convert(table)).steps()
    assert rows(steps) == [(at("1969-12-31 23:59:59.999999"), at("1970-01-01 00:00:00.000001"), 1)]
    assert types(steps)["end"] == nw.Datetime("us", None)


def test_dates_start_at_the_zone_s_midnight(convert):
    table = frame((date(2024, 3, 31), date(2024, 4, 1)), (date(2024, 3, 31), None))
    load = rf.load(convert(table), tz="europe/paris", no_end="open")
    start, end = at("2024-03-31", "Europe/Paris"), at("2024-04-01", "Europe/Paris")
    assert rows(load.summary(["total"]), "start", "end", "total") == [(start, end, 46.0)]


@pytest.mark.parametrize(
    ("tz", "hours"),
    [
        (ZoneInfo("Europe/Paris"), 1),
        ("-03:00", -3),
        (timezone(timedelta(hours=2)), 2),
        (timezone.utc, 0),
        ("Etc/UTC", 0),
    ],
)
def test_tz_replaces_the_zone_of_aware_times(tz, hours, convert):
    table = TIMES.apply(lambda column: column.dt.tz_localize("Asia/Kolkata"))
    [(start,)] = rows(rf.load(convert(table), tz=tz).steps(), "start")
    assert (start, start.utcoffset()) == (table.start[0], timedelta(hours=hours))


def test_objects_with_the_offsets_of_two_seasons():
    start, end = map(datetime.fromisoformat, ["2024-03-30 12:00+01:00", "2024-03-31 12:00+02:00"])
    table = frame((start, end), (end, end)).astype(object)
    assert rows(rf.load(table).steps()) == [(start, end, 1)]


@pytest.mark.parametrize("dtype", ["float64", "float32", "Float32", "decimal"])
def test_floats_count_as_the_decimals_that_they_print_as(dtype, convert):
    table = frame((0.1, 0.7, 0.1), (0.3, 0.7, 0.2), columns="start end w")
    table = table.astype(str).map(Decimal) if dtype == "decimal" else table.astype(dtype)
    assert rows(rf.load(convert(table), weight="w").steps()) == [(0.1, 0.3, 0.1), (0.3, 0.7, 0.3)]


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_a_float_of_any_length_comes_back_as_it_prints(dtype):
    rng = np.random.default_rng(1)
    texts = [f"{rng.integers(-(10**n), 10**n)}e-{p}" for n in range(1, 18) for p in range(12)]
    weights = np.array(texts, "float64").astype(dtype)
    table = pd.DataFrame({"start": 0, "end": 1, "w": weights, "row": range(len(weights))})
    levels = rf.load(table, weight="w", by="row", window=(-np.inf, np.inf)).steps().level
    assert levels.tolist() == [float(str(weight)) for weight in weights]


def test_large_integers_keep_their_digits_beside_nulls(convert):
    big = 2**62 + 1
    ends = pd.array([big + 2, None], "Int64")
    table = pd.DataFrame({"start": np.array([big, big + 1], "uint64"), "end": ends, "w": [big, 1]})
    steps = rf.load(convert(table), weight="w", no_end="open").steps()
    assert rows(steps) == [(big, big + 1, big), (big + 1, big + 2, big + 1)]


def test_levels_are_integers_only_for_integer_weights(convert):
    for weights, dtype in [([2, 3], nw.Int64), ([True, False], nw.Int64), ([2.0, 3.0], nw.Float64)]:
        load = rf.load(convert(NUMBERS.assign(w=weights)), weight="w")
        found = types(load.summary(["p50", "arrivals"]))
        assert [found[name] for name in ["min", "max", "p50"]] == [dtype] * 3
        assert (found["mean"], found["arrivals"], found["end"]) == (nw.Float64, nw.Int64, nw.Int64)
    assert types(load.resample(2.5))["end"] == nw.Float64


def test_strided_and_read_only_arrays_and_any_index():
    cells = np.arange(24).reshape(6, 4)
    cells.flags.writeable = False
    table = pd.DataFrame(cells, index=[9, 9, 1, 2, 3, 4], copy=False)[::-5]
    assert rows(rf.load(table, 0, 3).steps()) == [(0, 3, 1), (3, 20, 0), (20, 23, 1)]


@pytest.mark.parametrize(
    "values",
    [
        pd.Series(["b", None, "a", "b"]),
        pd.Series(["b", None, "a", "b"], dtype=pd.CategoricalDtype(["a", "b", "unused"])),
        pd.Series([10, None, 9, 10], dtype="Int32"),
        pd.Series([1.5, np.nan, -1.0, 1.5]),
        pd.Series([True, None, False, True], dtype="boolean"),
        pd.Series([date(2024, 1, 2), None, date(2023, 1, 1), date(2024, 1, 2)]),
        pd.Series([at("2024", "UTC"), None, at("2023", "UTC"), at("2024", "UTC")]),
    ],
    ids=lambda values: str(values.dtype),
)
def test_groups_keep_their_values_with_the_missing_one_last(values, convert):
    table = convert(pd.DataFrame({"start": 0, "end": 1, "kind": values}))
    summary = rf.load(table, by="kind").summary()
    assert rows(summary, "kind", "max") == [(values[2], 1), (values[0], 2), (None, 1)]
    is_dictionary = isinstance(table, pa.Table) and values.dtype == "category"
    assert types(summary)["kind"] == (nw.String if is_dictionary else types(table)["kind"])


def test_an_ordered_categorical_keeps_its_order_through_sums_and_pickles(convert):
    days = pd.Categorical(["Sun", "Mon", "Fri"], ["Mon", "Fri", "Sun"], ordered=True)
    table = convert(pd.DataFrame({"start": 0, "end": 1, "day": days}))
    if isinstance(table, pl.DataFrame):
        table = table.cast({"day": pl.Enum(["Mon", "Fri", "Sun"])})
    first, rest = (
        pickle.loads(pickle.dumps(rf.load(part, by="day"))) for part in (table[:1], table[1:])
    )
    for load in [rf.load(table, by="day"), first + rest]:
        assert rows(load.summary(), "day") == [("Mon",), ("Fri",), ("Sun",)]


def test_the_two_hours_that_a_clock_repeats_are_two_groups(convert):
    hours = pd.date_range("2024-10-26 23:00", periods=3, freq="h", tz="UTC")
    table = pd.DataFrame(
        {"start": 0, "end": 1, "w": [1, 2, 3], "hour": hours.tz_convert("Europe/Paris")}
    )
    load = rf.load(convert(table), weight="w", by="hour")
    summary = nw.from_native((load + load).summary())
    assert summary["hour"].dt.timestamp("ms").to_list() == [
        hour.timestamp() * 1000 for hour in hours
    ]
    assert summary["max"].to_list() == [2, 4, 6]


def test_values_that_are_equal_are_one_group(convert):
    load = rf.load(convert(NUMBERS.assign(g=[0.0, -0.0])), by="g")
    assert rows((load + load).summary(), "g", "max") == [(0.0, 4)]


@pytest.mark.parametrize(
    ("values", "dtype"),
    [
        (["b", "a"], pa.string_view()),
        ([b"b", b"a"], pa.binary_view()),
        ([date.max, date.min], None),
    ],
)
def test_arrow_s_views_and_dictionaries_of_any_type(values, dtype):
    plain = pa.array(values, dtype)
    for column in [plain, pa.DictionaryArray.from_arrays(pa.array([0, 1]), plain)]:
        table = pa.table({"start": [0, 0], "end": [1, 2], "g": column, "label": column})
        load = rf.load(table, by="g", distinct="label")
        assert rows(load.summary(), "g") == [(values[1],), (values[0],)]
        found = load.over(table)
        assert found["g"].to_pylist() == found["label"].to_pylist() == values


def test_a_column_with_no_time_in_it_suits_the_other(convert):
    start = at("2024", "Asia/Tokyo")
    table = convert(pd.DataFrame({"a": [start], "none": pd.Series([pd.NaT], dtype="M8[us]")}))
    window = (at("2023", "UTC"), at("2025", "UTC"))
    options = {"no_start": "open", "no_end": "open", "window": window}
    for columns, levels in [(("a", "none"), [0, 1]), (("none", "a"), [1, 0])]:
        steps = rf.load(table, *columns, **options).steps()
        assert rows(steps, "end", "level") == [(start, levels[0]), (window[1], levels[1])]
    assert rows(rf.load(table, "a", duration="none", **options).steps(), "level") == [(0,)]
    throughout = rf.load(table, "none", "none", no_start="open", no_end="open")
    assert rows((throughout + rf.load(TIMES)).steps(), "level") == [(2,)]


def test_nan_and_null_are_one_group_and_chunks_may_have_their_own_dictionaries():
    columns = {"start": [0] * 3, "end": [1] * 3, "g": [float("nan"), None, 1.0]}
    for table in [pl.DataFrame(columns), pa.table(columns)]:
        assert rows(rf.load(table, by="g").summary(), "g", "max") == [(1.0, 1), (None, 2)]
    chunks = [pa.array(names).dictionary_encode() for names in (["b"], ["a", "b"])]
    table = pa.table(columns | {"g": pa.chunked_array(chunks)})
    assert rows(rf.load(table, by="g").summary(), "g", "max") == [("a", 1), ("b", 2)]


def test_a_group_column_may_mix_numbers_and_text():
    table = pd.DataFrame({"start": 0, "end": 1, "room": ["2b", 10, 9]})
    assert rows(rf.load(table, by="room").summary(), "room") == [(9,), (10,), ("2b",)]


def test_over_keeps_the_other_columns(convert):
    load = rf.load(NUMBERS, by="g", weight="w")
    regions = frame((4, 6, "b", "x"), (0, 3, "z", "y"), (3, 3, "a", "z"), columns="a b g label")
    with pytest.warns(rf.Note, match="1 name asked for"):
        own = load.over(convert(regions), "a", "b")
    assert list(own) == ["g", "start", "end", "min", "max", "max_at", "mean", "stddev", "label"]
    assert rows(own, "g", "max", "label") == [("b", 3, "x"), ("z", 0, "y"), ("a", None, "z")]

    load = rf.load(convert(NUMBERS), by="g", weight="w")
    of_all = load.over(regions.drop(columns="g")[:2].set_axis([7, 3]), "a", "b")
    assert rows(of_all, "g", "max", "label") == [
        ("a", 2, "x"),
        ("a", 2, "y"),
        ("b", 3, "x"),
        ("b", 0, "y"),
    ]
    assert len(load.over(regions[:0], "a", "b")) == len(load.episodes(9)) == 0


@pytest.mark.parametrize(
    ("ours", "others"),
    [
        ("15m", ["15min", "15T", timedelta(minutes=15), np.timedelta64(900, "s")]),
        ("90m", ["1.5h", "1h30min", "90Min", pd.offsets.Minute(90)]),
        ("1d", ["D", "1D", timedelta(days=1), pd.Timedelta("24h")]),
        ("1w", ["W", "7D", timedelta(weeks=1)]),
        ("1mo", ["1M", "MS", "ME", np.timedelta64(1, "M")]),
        ("3mo", ["Q", "3MS", "QE-DEC", pd.offsets.QuarterBegin(startingMonth=1)]),
        ("1y", ["YE-DEC", pd.offsets.YearBegin(), pd.offsets.YearEnd()]),
    ],
)
def test_spellings_of_a_step(ours, others):
    load = rf.load(TIMES, tz="Europe/Paris")
    for other in others:
        assert rows(load.resample(other)) == rows(load.resample(ours)), other


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (frame((0, 5), (1, None)), {"no_end": "open"}, "1 row with no end: still open"),
        (frame((0, 5), (None, 1)), {"no_start": "skip"}, "1 row with no start: skipped"),
        (frame((0, 5), (None, None)), {}, "1 row with neither"),
        (frame((0, 5), (1, None), columns="start d"), {"duration": "d"}, "no duration"),
        (frame((0, 5), (3, 3)), {}, "1 row of no length"),
        (NUMBERS.assign(g=["ICU", "icu "]), {"by": "g"}, "look alike"),
        (NUMBERS.assign(g=[None, "a"]), {"distinct": "g"}, "1 row with no value for distinct"),
        (TIMES.assign(start=at("2024-03-31 02:30")), {"tz": "Europe/Paris"}, "clock change skips"),
    ],
)
def test_a_note_points_at_the_caller(table, options, words):
    with pytest.warns(rf.Note, match=words) as caught:
        rf.load(table, **options)
    assert [note.filename for note in caught] == [__file__]


def test_clean_rows_get_no_note(convert):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert len(rf.load(convert(NUMBERS), by="g").resample(5)) == 8


AWARE = TIMES.apply(lambda column: column.dt.tz_localize("UTC"))


@pytest.mark.parametrize(
    ("table", "options", "error", "words"),
    [
        (NUMBERS.astype(str), {}, TypeError, "'start': '0' is text.*to_datetime"),
        (NUMBERS, {"end": "stop"}, KeyError, "'stop'.*'end'"),
        (NUMBERS.assign(end=[10, 4]), {}, ValueError, "row 1, column 'end'.*before"),
        (NUMBERS.assign(end=[10, None]), {}, ValueError, "row 1, column 'end'.*no_end="),
        (TIMES.assign(end=None), {}, ValueError, "row 0, column 'end'.*no_end="),
        (NUMBERS.assign(start=[None, 1]), {}, ValueError, "row 0, column 'start'.*no_start="),
        (NUMBERS.assign(end=[1e30, 9]), {}, ValueError, "row 0, column 'end'.*past the end"),
        (NUMBERS.assign(w=[1, None]), {"weight": "w"}, ValueError, "row 1, column 'w'.*missing"),
        (NUMBERS.assign(w=[1, np.inf]), {"weight": "w"}, ValueError, "row 1, column 'w'"),
        (NUMBERS.assign(w=2**62), {"weight": "w"}, OverflowError, "at 5"),
        (NUMBERS, {"weight": "w", "distinct": "g"}, ValueError, "distinct"),
        (NUMBERS, {"end": "w", "duration": "w"}, ValueError, "not both"),
        (NUMBERS, {"duration": "w", "inclusive_end": True}, ValueError, "inclusive_end"),
        (NUMBERS, {"end": NUMBERS.end, "duration": "w"}, TypeError, "end is of type Series.*name"),
        (NUMBERS, {"by": NUMBERS.columns[3:]}, TypeError, "by is of type Index.*name"),
        (NUMBERS, {"by": [NUMBERS.g]}, TypeError, "by is of type Series.*name"),
        (NUMBERS, {"no_end": "drop"}, ValueError, "no_end"),
        (NUMBERS, {"no_end": None}, ValueError, "no_end is None"),
        (NUMBERS.assign(start=[None, 1]), {"duration": "w"}, ValueError, "a duration needs one"),
        (
            frame((at("2024-03-31 02:40"), at("2024-03-31 03:10"))),
            {"tz": "Europe/Paris"},
            ValueError,
            "skips its start, which moved to 2024-03-31T03:40",
        ),
        (NUMBERS, {"by": "start"}, ValueError, "two columns named 'start'"),
        (NUMBERS, {"tz": "UTC"}, ValueError, "tz needs times"),
        (NUMBERS, {"window": (5, 5)}, ValueError, "window is empty"),
        (NUMBERS, {"window": 5}, TypeError, "window"),
        (NUMBERS, {"window": ("2024-01-01", None)}, TypeError, "expected numbers"),
        (TIMES, {"window": (at("2024", "UTC"), None)}, ValueError, "pass tz"),
        (TIMES, {"window": ("soon", None)}, ValueError, "'soon'"),
        (TIMES, {"tz": "Mars/Olympus"}, ValueError, "Mars/Olympus"),
        (TIMES, {"weight": "end"}, TypeError, "'end' has times"),
        (TIMES.assign(end=5), {}, TypeError, "'end' has numbers"),
        (TIMES.assign(d=5), {"duration": "d"}, TypeError, "expected durations"),
        (TIMES.assign(start=AWARE.start), {}, ValueError, "pass tz"),
    ],
)
def test_bad_tables(table, options, error, words, convert):
    with pytest.raises(error, match=words):
        rf.load(convert(table), **options)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("stays.csv", "read_csv"),
        (Path("stays.csv"), "read_csv"),
        (pl.LazyFrame({"start": [1]}), "Collect"),
        ({"start": [1]}, "dict"),
    ],
)
def test_what_is_no_table(table, words):
    with pytest.raises(TypeError, match=words):
        rf.load(table)


@pytest.mark.parametrize(
    ("ask", "error", "words"),
    [
        (lambda load: load.resample(5), ValueError, "needs a unit"),
        (lambda load: load.resample("0h"), ValueError, "positive"),
        (lambda load: load.resample(-timedelta(days=1)), ValueError, "positive"),
        (lambda load: load.resample(pd.Timedelta(1500, "ns")), ValueError, "microseconds"),
        (lambda load: load.resample("1B"), ValueError, "'?1B"),
        (lambda load: load.resample(None), TypeError, "every"),
        (lambda load: load.resample("1ms"), ValueError, r"10\^7 rows"),
        (lambda load: load.cycle("month", "1h"), ValueError, "'week'"),
        (lambda load: load.cycle("day", "7h"), ValueError, "divides a day"),
        (lambda load: load.summary(["median"]), ValueError, "p95"),
        (lambda load: load.summary(["p5", "p5"]), ValueError, "two columns named 'p5'"),
        (lambda load: load.summary(above="3"), TypeError, "number"),
        (lambda load: load.summary(above=float("nan")), ValueError, "number"),
        (lambda load: load.episodes([1, 2]), ValueError, "one threshold"),
        (lambda load: load.episodes(1, merge="1M"), ValueError, "months"),
        (lambda load: load.over(TIMES.assign(max=1)), ValueError, "two columns named 'max'"),
        (lambda load: load.over(TIMES, "end", "start"), ValueError, "row 0, column 'start'"),
        (lambda load: load.over(AWARE), ValueError, "pass tz"),
        (lambda load: load.over(NUMBERS), TypeError, "expected times"),
    ],
)
def test_bad_questions(ask, error, words):
    with pytest.raises(error, match=words):
        ask(rf.load(TIMES))
