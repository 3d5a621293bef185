"""Runs and measures whole processes, for the benchmarks of the binary."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "bench-data"

# The values of RANGEFOLD_SIMD, and their names in tables. The first is the one that most CPUs have.
PATHS = {"avx2": "AVX2", "portable": "Portable"}

Command = Sequence[str | Path]


class Timing(NamedTuple):
    cpu: float
    wall: float


def build_release() -> Path:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    WORK.mkdir(exist_ok=True)
    return ROOT / "target" / "release" / "rangefold"


def keep_to_one_core() -> None:
    """Two programs that take turns would otherwise each keep a core, and one core may be slower."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def held_to(path: str) -> dict[str, str]:
    """The environment that holds a program to one of `PATHS`."""
    return {**os.environ, "RANGEFOLD_SIMD": path}


def timed(command: Command, stdin: Path, path: str | None = None) -> Timing:
    """Seconds of CPU time, user and system, and of wall time."""
    env = held_to(path) if path else None
    with stdin.open("rb") as source:
        start = perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=subprocess.DEVNULL, env=env)
        _, status, usage = os.wait4(process.pid, 0)
        wall = perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Timing(usage.ru_utime + usage.ru_stime, wall)


def output_and_peak(command: Command, stdin: Path) -> tuple[bytes, int]:
    """Standard output, and peak resident bytes. GNU time keeps Python's own memory out of it."""
    with stdin.open("rb") as source:
        done = subprocess.run(
            ["time", "-f", "%M", *command], stdin=source, capture_output=True, check=True
        )
    return done.stdout, 1024 * int(done.stderr.split()[-1])
