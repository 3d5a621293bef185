#!/usr/bin/env python3
"""Measures `rangefold solve` against the C++ yardsticks, and prints a Markdown table."""

import argparse
import subprocess
import sys
from operator import truediv
from pathlib import Path
from statistics import median

from processes import PATHS, WORK, Command, build_release, keep_to_one_core, output_and_peak, timed

SHAPES = {
    "street": ["random", "few-flags", "negative", "short"],
    "variance": ["random", "adds-first", "short", "full"],
    "planting": ["random", "deep", "wide", "nibble", "no-prune"],
}
SIZES = {"street": 10**5, "variance": 5 * 10**6, "planting": 10**18}


def compiled(yardsticks: Path, name: str) -> Path:
    program = WORK / name
    if not program.exists():
        flags = ["-O2", "-march=native", "-static"]
        subprocess.run(["g++", *flags, "-o", program, yardsticks / f"{name}.cpp"], check=True)
    return program


def generated(yardsticks: Path, problem: str, shape: str, scale: int) -> Path:
    path = WORK / f"{problem}-{shape}-{scale}.in"
    if not path.exists():
        size = min(SIZES[problem] * scale, 10**18)
        arguments = [problem, shape, str(size), str(10**5 * scale), "1"]
        generator: Command = [sys.executable, yardsticks / "generate.py", *arguments]
        path.write_bytes(subprocess.check_output(generator))
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardsticks", type=Path, help="the folder of C++ programs and generate.py")
    parser.add_argument(
        "--rounds", type=int, default=40, help="an eighth as many at the large size"
    )
    parser.add_argument("--only", default="", help="the rows whose names contain this")
    options = parser.parse_args()
    binary = build_release()
    keep_to_one_core()

    columns = [
        *PATHS.values(),
        "Ours, ms",
        "Yardstick, ms",
        "Times `floor`",
        "Peak MB",
    ]
    print(f"| Input | Operations | {' | '.join(columns)} |")
    print("|---" * (2 + len(columns)) + "|")
    rows = [(problem, "random", scale) for scale in (1, 10) for problem in SHAPES]
    rows += [(problem, shape, 1) for problem in SHAPES for shape in SHAPES[problem][1:]]
    for problem, shape, scale in rows:
        if options.only not in f"{problem} {shape}":
            continue
        data = generated(options.yardsticks, problem, shape, scale)
        solve: Command = [binary, "solve", problem]
        yardstick, floor = ([compiled(options.yardsticks, name)] for name in (problem, "floor"))
        answers, peak = output_and_peak(solve, data)
        if answers != output_and_peak(yardstick, data)[0]:
            sys.exit(f"the answers to {data} differ")
        runs = [(yardstick, None), (floor, None), *((solve, path) for path in PATHS)]
        rounds = options.rounds if scale == 1 else max(1, options.rounds // 8)
        times = [[timed(run, data, path).cpu for run, path in runs] for _ in range(rounds)]
        theirs, floors, *ours = zip(*times)
        figures = [median(map(truediv, theirs, own)) for own in ours]
        figures += [1000 * median(ours[0]), 1000 * median(theirs)]
        figures += [median(map(truediv, ours[0], floors))]
        cells = " | ".join(f"{figure:.1f}" for figure in figures)
        print(f"| {problem} {shape} | {10**5 * scale:,} | {cells} | {peak / 1e6:.0f} |", flush=True)


if __name__ == "__main__":
    main()
