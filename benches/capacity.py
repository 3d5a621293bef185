#!/usr/bin/env python3
"""Measures capacity planning from Python. Needs `pip install ./python pandas simpy`."""

import heapq
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing import get_context
from typing import Any

import numpy as np
import pandas as pd
import rangefold as rf
import simpy
from processes import keep_to_one_core
from studies import HEADER, HOUR, added_bytes, compare, race, timed, trips

# About 38 of 10^6 trips are under way at once, so that a quarter of them wait.
CAPACITY = 44
CAPACITIES = range(1, 101)
OPENING_HOURS = "Mon-Fri 07:00-19:00"
WAITS = ["waited", "mean_wait", "p95_wait", "max_wait"]

Work = Callable[[], Any]


def in_order(frame: pd.DataFrame) -> tuple[list[int], list[int]]:
    """The start and the length of each row, in microseconds."""
    start, end = (frame[name].to_numpy().view(np.int64) for name in ("start", "end"))
    order = np.argsort(start, kind="stable")
    return start[order].tolist(), (end - start)[order].tolist()


def figures_of(waits: list[int]) -> list[float]:
    hours = np.array(waits) / HOUR
    p95 = np.quantile(hours, 0.95, method="inverted_cdf")
    return [float(figure) for figure in (np.count_nonzero(hours), hours.mean(), p95, hours.max())]


def wait_by_rangefold(frame: pd.DataFrame, capacity: int = CAPACITY) -> Any:
    return rf.what_if(frame, capacity, when_full="wait")[WAITS].iloc[0].tolist()


def wait_by_heapq(frame: pd.DataFrame) -> list[float]:
    free_at, waits = [0] * CAPACITY, []
    for start, length in zip(*in_order(frame)):
        begins = free_at[0] if free_at[0] > start else start  # noqa: FURB136, as `max` is slower
        heapq.heapreplace(free_at, begins + length)
        waits.append(begins - start)
    return figures_of(waits)


def wait_by_simpy(frame: pd.DataFrame) -> list[float]:
    world, waits = simpy.Environment(), []
    servers = simpy.Resource(world, CAPACITY)

    def stay(length: int) -> Iterator[Any]:
        arrived = world.now
        with servers.request() as turn:
            yield turn
            waits.append(world.now - arrived)
            yield world.timeout(length)

    def arrive() -> Iterator[Any]:
        for start, length in zip(*in_order(frame)):
            yield world.timeout(start - world.now)
            world.process(stay(length))

    world.process(arrive())
    world.run()
    return figures_of(waits)


def turned_away_by_heapq(frame: pd.DataFrame, capacity: int) -> int:
    free_at, count = [0] * capacity, 0
    for start, length in zip(*in_order(frame)):
        if free_at[0] > start:
            count += 1
        else:
            heapq.heapreplace(free_at, start + length)
    return count


def levels_by_numpy(frame: pd.DataFrame, times: Any) -> Any:
    started, ended = (np.sort(frame[name]).searchsorted(times, "right") for name in frame)
    return started - ended


def p95_by_numpy(frame: pd.DataFrame) -> int:
    """Over the opening hours: the level is one between any two of the rows' times and the hours."""
    hours = pd.date_range(frame.start.min().ceil("h"), frame.end.max(), freq="h", unit="us")
    times = pd.DatetimeIndex(np.sort(np.concatenate([frame.start, frame.end, hours])))
    is_open = ((times.day_of_week < 5) & (times.hour >= 7) & (times.hour < 19))[:-1]
    kept = np.bincount(levels_by_numpy(frame, times[:-1]), np.diff(times.asi8) * is_open).cumsum()
    return int(kept.searchsorted(0.95 * kept[-1]))


def workloads(rows: int) -> dict[str, Work]:
    """Fewer rows have fewer servers, so that as many of them wait."""
    frame = trips(rows)
    load = rf.load(frame)
    return {
        "Waiting": partial(wait_by_rangefold, frame, CAPACITY if rows == 10**6 else 6),
        "100 capacities": partial(rf.what_if, frame, CAPACITIES),
        "Opening hours": partial(load.summary, "p95", during=OPENING_HOURS),
        "Each start": partial(load.at, frame, "start"),
    }


def bytes_of(name: str, rows: int) -> int:
    workloads(100)[name]()
    return added_bytes(workloads(rows)[name])


def check(frame: pd.DataFrame, ours: dict[str, Work]) -> None:
    turned_away = ours["100 capacities"]().set_index("capacity")["turned_away"]
    for capacity in (1, CAPACITY, 70):
        np.testing.assert_equal(turned_away[capacity], turned_away_by_heapq(frame, capacity))
    np.testing.assert_equal(ours["Opening hours"]()["p95"][0], p95_by_numpy(frame))
    np.testing.assert_array_equal(
        ours["Each start"]()["level"], levels_by_numpy(frame, frame.start)
    )


def main() -> None:
    keep_to_one_core()
    frame, large, small = trips(10**6), workloads(10**6), workloads(10**5)
    check(frame, large)
    check(trips(10**5), small)
    print(HEADER)
    waiting = partial(timed, large["Waiting"])
    compare("Waiting, and SimPy", waiting, partial(timed, wait_by_simpy, frame), 3)
    compare("The same, and a loop on `heapq`", waiting, partial(timed, wait_by_heapq, frame))
    race(
        "One capacity, leaving, and 100",
        partial(rf.what_if, frame, CAPACITY),
        large["100 capacities"],
    )
    race(
        "A p95 of all hours, and of opening hours",
        partial(rf.load(frame).summary, "p95"),
        large["Opening hours"],
    )
    race("Building the load, and `at` each start", partial(rf.load, frame), large["Each start"])
    for name in large:
        race(f"{name}: 10^5 rows, and 10^6", small[name], large[name])

    print("\n| Added peak memory | 10^5 rows, MB | 10^6 rows, MB | Ratio |\n|---|---|---|---|")
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name in large:
            few, many = pool.map(partial(bytes_of, name), [10**5, 10**6], chunksize=1)
            print(f"| {name} | {few / 1e6:.1f} | {many / 1e6:.1f} | {many / few:.1f} |")


if __name__ == "__main__":
    main()
