"""Runs and measures whole processes, for the benchmarks of the binary."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "bench-data"

Command = Sequence[str | Path]


class Timing(NamedTuple):
    cpu: float
    wall: float


def build_release() -> Path:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    WORK.mkdir(exist_ok=True)
    return ROOT / "target" / "release" / "rangefold"


def timed(command: Command, stdin: Path) -> Timing:
    """Seconds of CPU time, user and system, and of wall time."""
    with stdin.open("rb") as source:
        start = perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=subprocess.DEVNULL)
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
