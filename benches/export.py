#!/usr/bin/env python3
"""Measures what `rangefold export` prints: the plain form against the C++ yardsticks, and the tuned
one against `solve` on AVX2. Prints a Markdown table, with each ratio at its worst shape."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from processes import WORK, Command, build_release, keep_to_one_core, output_and_peak, timed
from solve import SHAPES, compiled, generated


def exported(binary: Path, problem: str, flags: list[str]) -> tuple[Path, int]:
    """The compiled program, and the bytes of its source."""
    program = WORK / f"export-{problem}{''.join(flags)}"
    source = subprocess.check_output([binary, "export", problem, *flags])
    compiler: Command = ["rustc", "-O", "--edition", "2021", "-o", program, "-"]
    subprocess.run(compiler, input=source, check=True)
    return program, len(source)


def ratio(ours: Command, theirs: Command, data: Path, rounds: int) -> float:
    if output_and_peak(ours, data)[0] != output_and_peak(theirs, data)[0]:
        sys.exit(f"the answers to {data} differ")
    return median(timed(ours, data).cpu / timed(theirs, data).cpu for _ in range(rounds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardsticks", type=Path, help="the folder of C++ programs and generate.py")
    parser.add_argument("--rounds", type=int, default=11)
    options = parser.parse_args()
    binary = build_release()
    keep_to_one_core()
    os.environ["RANGEFOLD_SIMD"] = "avx2"

    print(
        "| Problem | Plain, bytes | Times the yardstick's time | Tuned, bytes | Times `solve`'s |"
    )
    print("|---|---|---|---|---|")
    for problem, shapes in SHAPES.items():
        inputs = [generated(options.yardsticks, problem, shape, 1) for shape in shapes]
        rivals: list[tuple[list[str], Command]] = [
            ([], [compiled(options.yardsticks, problem)]),
            (["--tuned"], [binary, "solve", problem]),
        ]
        cells = [problem]
        for flags, rival in rivals:
            program, size = exported(binary, problem, flags)
            worst = max(ratio([program], rival, data, options.rounds) for data in inputs)
            cells += [f"{size:,}", f"{worst:.1f}"]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
