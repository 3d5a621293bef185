"""Makes rows, and measures calls, for the benchmarks of the Python package."""

import ctypes
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

HOUR = 3600 * 10**6
ROUNDS = 7
HEADER = "| First, and second | First, ms | Second, ms | Ratio |\n|---|---|---|---|"

# The seconds that a side took, and its answer.
Outcome = tuple[float, Any]


def trips(rows: int) -> pd.DataFrame:
    """Unsorted over one year, to the microsecond, and 20 minutes long on average."""
    rng = np.random.default_rng(rows)
    start = 473_352 * HOUR + rng.integers(0, 365 * 24 * HOUR, rows)
    end = start + rng.exponential(HOUR / 3, rows).astype(np.int64) + 1
    return pd.DataFrame({"start": start.view("M8[us]"), "end": end.view("M8[us]")})


def timed(work: Callable[..., Any], *arguments: object) -> Outcome:
    start = perf_counter()
    answer = work(*arguments)
    return perf_counter() - start, answer


def compare(
    name: str, ours: Callable[[], Outcome], other: Callable[[], Outcome], rounds: int = ROUNDS
) -> None:
    times = []
    for _ in range(rounds):
        (our_time, our_answer), (other_time, other_answer) = ours(), other()
        np.testing.assert_allclose(our_answer, other_answer, rtol=1e-9, err_msg=name)
        times.append((our_time, other_time))
    show(name, times)


def race(name: str, first: Callable[[], object], second: Callable[[], object]) -> None:
    """For two sides with different answers."""
    show(name, [(timed(first)[0], timed(second)[0]) for _ in range(ROUNDS)])


def show(name: str, times: Sequence[tuple[float, float]]) -> None:
    milliseconds = " | ".join(f"{1000 * median(column):,.1f}" for column in zip(*times))
    print(f"| {name} | {milliseconds} | {median(b / a for a, b in times):.2f} |", flush=True)


def added_bytes(work: Callable[[], object]) -> int:
    """How far `work` raises the peak resident memory. It needs Linux with glibc."""

    def resident(field: str) -> int:
        return 1024 * int(Path("/proc/self/status").read_text().split(field)[1].split()[0])

    # These give back what was freed, which it could use unseen, and forget the peak so far.
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = resident("VmRSS:")
    work()
    return resident("VmHWM:") - before
