#!/usr/bin/env python3
"""Measures the Python package. Needs `pip install ./python pandas staircase ac-library-python`."""

import subprocess
import warnings
from collections.abc import Sequence
from functools import partial
from multiprocessing import get_context
from operator import add
from typing import Any

import numpy as np
import pandas as pd
import rangefold as rf
import staircase
from atcoder.lazysegtree import LazySegTree
from numpy.typing import NDArray
from processes import ROOT, keep_to_one_core
from studies import HEADER, HOUR, Outcome, added_bytes, compare, race, timed, trips

Integers = NDArray[np.int64]


def by_rangefold(frame: pd.DataFrame) -> pd.DataFrame:
    hours: pd.DataFrame = rf.load(frame).resample("1h")
    return hours[["max", "mean"]]


def by_staircase(frame: pd.DataFrame) -> pd.DataFrame:
    hours = pd.date_range(frame.start.min().floor("h"), frame.end.max().ceil("h"), freq="h")
    slices = staircase.Stairs(frame, "start", "end").slice(hours)
    return pd.DataFrame({"max": slices.max(), "mean": slices.mean()})


def by_numpy(frame: pd.DataFrame) -> pd.DataFrame:
    """Sorts the ends, the starts and the hours' edges as one array, with the kind in the low bits."""
    start, end = (frame[name].to_numpy().view(np.int64) for name in ("start", "end"))
    edges = np.arange(start.min() // HOUR, -(-end.max() // HOUR) + 1) * HOUR
    events = np.concatenate([end * 4, edges * 4 + 1, start * 4 + 2])
    events.sort()
    levels = np.cumsum((events & 3) - 1)
    firsts = np.searchsorted(events, edges[:-1] * 4 + 1)
    peaks = np.maximum.reduceat(levels, firsts)
    areas = np.add.reduceat(levels[:-1] * np.diff(events >> 2), firsts)
    return pd.DataFrame({"max": peaks, "mean": areas / HOUR})


def whole_load(frame: pd.DataFrame) -> Outcome:
    seconds, load = timed(partial(rf.load, frame, by="station"))
    return seconds, load.summary()[["station", "max", "mean"]]


def summed_parts(parts: Sequence[rf.Load]) -> Outcome:
    def merged() -> rf.Load:
        total = sum(parts[1:], parts[0])
        # It counts the groups, and so does the merges that were put off.
        repr(total)
        return total

    seconds, load = timed(merged)
    return seconds, load.summary()[["station", "max", "mean"]]


def race_regions() -> None:
    """A percentile of long regions beside none, and a load over its own rows at two sizes."""
    for exponent in (5, 6):
        frame = trips(10**exponent)
        load, starts = rf.load(frame), trips(200_000).start
        regions = pd.DataFrame({"start": starts, "end": starts + pd.Timedelta(days=3.65)})
        found = load.over(regions, stats="p95")["p95"]
        for row in range(0, len(regions), 9999):
            np.testing.assert_equal(
                found[row], load.over(regions[row:][:1], stats="p95")["p95"][row]
            )
        name = f"2·10^5 regions of 1% of 10^{exponent} rows, and their p95"
        race(name, partial(load.over, regions), partial(load.over, regions, stats="p95"))
    few, many = (partial(rf.load(frame).over, frame) for frame in map(trips, [10**5, 10**6]))
    race("A load over its own 10^5 rows, and 10^6", few, many)


def operations(length: int, count: int) -> tuple[Integers, Integers, Integers]:
    rng = np.random.default_rng(length)
    starts, lasts = np.sort(rng.integers(0, length, (2, count)), axis=0)
    return starts, lasts + 1, rng.integers(-(10**6), 10**6, count)


def calls(update: Any, query: Any, work: Sequence[tuple[int, int, int]]) -> list[int]:
    maxima = []
    for start, stop, amount in work:
        update(start, stop, amount)
        maxima.append(query(start // 2, stop))
    return maxima


def our_calls(work: Sequence[tuple[int, int, int]]) -> Outcome:
    tree = rf.DenseTree(10**5, "minmax")
    return timed(calls, tree.add, tree.max, work)


def peer_calls(work: Sequence[tuple[int, int, int]]) -> Outcome:
    tree = LazySegTree(max, -(10**18), add, add, 0, [0] * 10**5)
    return timed(calls, tree.apply, tree.prod, work)


def our_batches(length: int, starts: Integers, stops: Integers, amounts: Integers) -> Outcome:
    tree = rf.DenseTree(length, "minmax")
    adds, _ = timed(tree.add, starts, stops, amounts)
    maxima, found = timed(tree.max, starts, stops)
    return adds + maxima, found.sum()


def rust_loop(text: str) -> Outcome:
    command = ["cargo", "bench", "--quiet", "--no-default-features", "--bench", "batches"]
    adds, maxima, total = subprocess.check_output(command, cwd=ROOT, input=text, text=True).split()
    return float(adds) + float(maxima), int(total)


def bytes_of_study(rows: int) -> int:
    by_rangefold(trips(100))
    return added_bytes(partial(by_rangefold, trips(rows)))


def main() -> None:
    keep_to_one_core()
    warnings.simplefilter("ignore", rf.Note)
    large, small = trips(10**6), trips(10**5)
    ours = partial(timed, by_rangefold, large)
    print(HEADER)
    compare("Hours of 10^6 rows, and staircase", ours, partial(timed, by_staircase, large), 3)
    compare("The same, and NumPy", ours, partial(timed, by_numpy, large))
    race(
        "Hours of 10^5 rows, and of 10^6",
        partial(by_rangefold, small),
        partial(by_rangefold, large),
    )
    race_regions()

    grouped = large.assign(station=np.random.default_rng(0).integers(0, 10**5, len(large)))
    parts = [rf.load(grouped[first::20], by="station") for first in range(20)]
    name = "Loading 10^6 rows in 10^5 groups, and adding its 20 parts"
    compare(name, partial(whole_load, grouped), partial(summed_parts, parts))

    work = list(zip(*(column.tolist() for column in operations(10**5, 20_000))))
    sides = partial(our_calls, work), partial(peer_calls, work)
    compare("40,000 calls at 10^5, and ac-library-python", *sides)
    for exponent in (5, 7):
        columns = operations(10**exponent, 10**6)
        text = " ".join(map(str, [10**exponent, *np.column_stack(columns).ravel().tolist()]))
        batches = partial(our_batches, 10**exponent, *columns)
        compare(f"A Rust loop at 10^{exponent}, and batches", partial(rust_loop, text), batches)

    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        few, many = pool.map(bytes_of_study, [10**5, 10**6], chunksize=1)
    print(f"\nAdded peak memory: {few / 1e6:.1f} MB for 10^5 rows, {many / 1e6:.1f} for 10^6.")


if __name__ == "__main__":
    main()
