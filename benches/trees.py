#!/usr/bin/env python3
"""Runs the benchmark of the trees on each path, and prints one Markdown table of them all.

Its arguments are passed on to the benchmark.
"""

import subprocess
import sys

from processes import PATHS, ROOT, held_to


def rows(path: str) -> list[list[str]]:
    command = ["cargo", "bench", "--quiet", "--no-default-features", "--bench", "trees", "--"]
    table = subprocess.check_output(command + sys.argv[1:], cwd=ROOT, env=held_to(path), text=True)
    return [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]


def main() -> None:
    print(f"| Work | {' | '.join(PATHS.values())} | Ours, ns | Peer, ns | Our MB | Peer's MB |")
    print("|---" * (5 + len(PATHS)) + "|")
    for runs in zip(*map(rows, PATHS)):
        name, ours, peer, _, *heaps = runs[0]
        print(f"| {' | '.join([name, *(run[3] for run in runs), ours, peer, *heaps])} |")


if __name__ == "__main__":
    main()
