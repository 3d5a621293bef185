import io
import pickle
import random
from datetime import date, timedelta
from decimal import Decimal
from itertools import accumulate

import numpy as np
import pandas as pd
import polars as pl
import pytest
from tables import at, frame, rows

import rangefold as rf

STATS = ["p90", "arrivals", "departures", "total"]


@pytest.mark.parametrize("seed", range(4))
def test_the_loads_of_partitions_add_up_to_the_whole(seed, convert):
    rng = np.random.default_rng(seed)
    start = pd.Series(
        at("2024-10-25", "Europe/Paris") + pd.to_timedelta(rng.integers(0, 99, 90), "h")
    )
    end = (start + pd.to_timedelta(rng.integers(0, 30, 90), "h")).mask(rng.random(90) < 0.1)
    ward, weight = rng.choice(["a", "b", "c", None], 90), rng.integers(1, 99, 90) / 10
    table = convert(pd.DataFrame({"start": start, "end": end, "ward": ward, "w": weight}))
    options = {"by": "ward", "weight": "w", "no_end": "open"}
    total = sum(
        rf.load(table[a:b], **options) for a, b in [(0, 0), (0, 1), (1, 3), (3, 3), (3, 90)]
    )
    whole = rf.load(table, **options)
    assert rows(total.resample("6h", STATS)) == rows(whole.resample("6h", STATS))
    assert rows(total.steps()) == rows(whole.steps())


def test_a_difference_finds_overflows_of_a_capacity_that_varies():
    stays = frame((0, 10, "a"), (2, 8, "a"), (0, 4, "b"), columns="start end ward")
    beds = pl.DataFrame({"start": [0, 5], "end": [5, 12], "beds": [2, 1]})
    patients, beds = rf.load(stays, by="ward"), rf.load(beds, weight="beds")
    overflows = (patients - beds).episodes(0)
    assert isinstance(overflows, pd.DataFrame)
    assert rows(overflows, "ward", "start", "end", "max") == [("a", 5, 8, 1)]
    spare = (beds - patients).summary()
    assert isinstance(spare, pl.DataFrame)
    assert rows(spare, "ward", "end", "min") == [("a", 12, -1), ("b", 12, 1)]
    with pytest.raises(ValueError, match="no arrivals"):
        (patients - beds + patients).summary(["arrivals"])


def test_numbers_apply_throughout():
    load = rf.load(frame((0, 2), (1, 3)))
    for found, levels in [
        (load + 1, [2, 3, 2]),
        (np.int8(1) + load, [2, 3, 2]),
        (load - 0.1, [0.9, 1.9, 0.9]),
        (np.float32(2.1) - load, [1.1, 0.1, 1.1]),
    ]:
        assert found.steps().level.tolist() == levels
        assert found.steps().level.dtype == type(levels[0])
    assert rows((load + 1).over(frame((5, 9))), "max") == [(1,)]


def test_an_open_row_stays_open_over_the_other_s_window():
    early = rf.load(frame((0, None)), no_end="open")
    assert rows((early + rf.load(frame((7, 9)))).steps()) == [(0, 7, 1), (7, 9, 2)]
    late = rf.load(frame((9, None)), no_end="open")
    assert rows((late + rf.load(frame((7, 9)))).steps()) == [(7, 10, 1)]


def test_a_load_with_no_rows_adds_to_any():
    nothing = rf.load(pl.DataFrame({"start": [], "end": []}))
    load = rf.load(frame((at("2024"), at("2025"), "a"), columns="start end g"), by="g", tz="UTC")
    assert rows((load + nothing).steps()) == rows((nothing + load).steps()) == rows(load.steps())
    assert rows((nothing - load).steps(), "g", "level") == [("a", -1)]
    assert isinstance((nothing + load).steps(), pl.DataFrame)
    with pytest.raises(ValueError, match="pass window"):
        (nothing + nothing).summary()


def test_operands_must_agree():
    times = frame((at("2024"), at("2025"), 1, 2), columns="start end a b")
    for left, right, words in [
        ({"by": "a"}, {"by": "b"}, "different columns"),
        ({}, {"tz": "UTC"}, "naive times and the other on times in UTC"),
        ({"tz": "Asia/Tokyo"}, {"tz": "UTC"}, "Asia/Tokyo"),
        ({}, {"start": "a", "end": "b"}, "numbers"),
        ({}, {"window": ("2024-02-01", None)}, "windows differ"),
    ]:
        with pytest.raises(ValueError, match=words):
            rf.load(times, **left) + rf.load(times, **right)
    load = rf.load(times)
    for other, error in [("1", TypeError), (float("nan"), ValueError), (2**63 - 1, OverflowError)]:
        with pytest.raises(error):
            load + other


def test_groups_that_could_never_match_are_refused():
    numbers, text = (frame((0, 1, room), columns="start end room") for room in (7, "7"))
    load = rf.load(numbers, by="room")
    for act in [lambda: load + load + rf.load(text, by="room"), lambda: load.over(text)]:
        with pytest.raises(ValueError, match="'room' has numbers in one table and text"):
            act()


def test_no_groups_less_a_capacity_has_the_columns_and_no_rows(convert):
    stays = convert(frame((0, 1, "a"), columns="start end ward"))
    spare = rf.load(stays[:0], by="ward") - rf.load(frame((0, 5)))
    for answer in [spare.summary(), spare.episodes(0), spare.resample(1)]:
        assert rows(answer, "ward", "max") == []


def test_a_long_sum_leaves_each_partial_one_as_it_was():
    loads = [rf.load(frame((0, end))) for end in range(1, 12)]
    totals = list(accumulate(loads))
    for count, total in reversed(list(enumerate(totals, 1))):
        assert rows(total.steps()) == [(t, t + 1, count - t) for t in range(count)]
    with pytest.raises(ValueError, match="windows differ"):
        loads[0] + loads[1] + rf.load(frame((0, 1)), window=(0, 9))


def test_too_many_copies_of_a_load_with_no_groups_are_refused():
    table = pd.DataFrame({"start": range(0, 20_000, 2), "end": range(1, 20_000, 2)})
    with pytest.raises(ValueError, match="copied for each group"):
        rf.load(table.assign(g=table.start), by="g") - rf.load(table)


def ward(name, end=5):
    return rf.load(frame((0, end, name), columns="start end ward"), by="ward")


def test_a_number_applies_to_a_group_that_joins_later():
    east, west = ward("east"), ward("west")
    for spare in [10 - east - west, 10 - (east + west)]:
        assert rows(spare.summary(), "ward", "max") == [("east", 9), ("west", 9)]
    region = frame((1, 2, "west"), columns="start end ward")
    assert rows((10 - east).over(region), "ward", "max") == [("west", 10)]


def test_names_stay_text_beside_a_part_that_has_none():
    named = pickle.loads(pickle.dumps(ward("007") + ward("7")))
    assert rows((ward(np.nan) + named).summary(), "ward") == [("007",), ("7",), (None,)]

    text = "start,end,ward\n0,1,\n0,2,\n0,3,east\n0,4,\n"
    total = sum(rf.load(part, by="ward") for part in pd.read_csv(io.StringIO(text), chunksize=1))
    whole = rf.load(pd.read_csv(io.StringIO(text)), by="ward")
    pd.testing.assert_frame_equal(total.steps(), whole.steps())


NAMES = {
    "text": ["007", "7", "1e3", None],
    "integers": [2**60, 2**60 + 1, -1, None],
    "unsigned": [2**64 - 1, 2**64 - 2, 3, None],
    "numbers": [2**60 + 1, 0.5, 7, None],
    "floats": [0.1, 0.1 + 2**-56, 1e300, float("inf")],
    "decimals": [Decimal("1" * 37 + ".1"), Decimal("1" * 37 + ".2"), None],
    "dates": [date(2024, 1, 2), date.min, None],
    "durations": [timedelta(1), timedelta(-1, 1), None],
    "bytes": [b"\xff", b"a", None],
}


@pytest.mark.parametrize("names", NAMES.values(), ids=NAMES)
def test_any_order_and_bracketing_gives_one_answer(names, convert):
    """A term is a sign, a load or a number, and its level by group and time."""

    def term(is_grouped):
        name, end = rng.choice(names), rng.randint(1, 4)
        if is_grouped:
            load = rf.load(convert(frame((0, end, name), columns="start end g")), by="g")
            used.add(name)
            return load, lambda group, time: group == name and time < end
        if rng.random() < 0.5:
            return rf.load(convert(frame((0, end)))), lambda group, time: time < end
        return end, lambda group, time: end

    def bracketed(terms):
        if len(terms) == 1:
            return terms[0][:2]
        middle = rng.randrange(1, len(terms))
        (sign, left), (other, right) = bracketed(terms[:middle]), bracketed(terms[middle:])
        total = left + right if sign == other else left - right
        return sign, pickle.loads(pickle.dumps(total)) if rng.random() < 0.3 else total

    for seed in range(8):
        rng, used = random.Random(seed), set()
        terms = [(rng.choice([1, -1]), *term(n < 2 or rng.random() < 0.6)) for n in range(6)]
        groups = sorted(used - {None}) + [None] * (None in used)
        expected = [
            (group, sum(sign * level(group, time) for sign, _, level in terms))
            for group in groups
            for time in range(5)
        ]
        for _ in range(3):
            rng.shuffle(terms)
            sign, total = bracketed(terms)
            found = total.over(frame(*((time, time + 1) for time in range(5))))
            assert [(g, sign * level) for g, level in rows(found, "g", "max")] == expected, seed
