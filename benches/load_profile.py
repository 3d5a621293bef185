#!/usr/bin/env python3
"""Measures `rangefold profile` against DuckDB, and how it scales. Needs `pip install duckdb`."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from processes import ROOT, WORK, Command, build_release, output_and_peak, timed

ROWS = 5_000_000
NOTHING = Path(os.devnull)
DAY = ["1h", "--cycle", "day"]

# Each day's peak, with all that happens at one instant netted, and the level carried past midnight.
DUCKDB = """
import sys, duckdb
duckdb.sql("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
for (peak,) in duckdb.execute('''
    WITH trips AS MATERIALIZED (
        SELECT epoch_us("start") AS s, epoch_us("end") AS e FROM read_csv(?)),
    changes AS (
        SELECT s AS t, 1 AS d FROM trips UNION ALL SELECT e, -1 FROM trips UNION ALL
        SELECT 86400000000 * unnest(range(min(s) // 86400000000, (max(e) - 1) // 86400000000 + 1)), 0
        FROM trips),
    levels AS (
        SELECT t, sum(sum(d)) OVER (ORDER BY t ROWS UNBOUNDED PRECEDING) AS level
        FROM changes GROUP BY t)
    SELECT max(level) FROM levels GROUP BY t // 86400000000 ORDER BY t // 86400000000
''', [sys.argv[1]]).fetchall():
    print(peak)
"""


def trips(rows: int, stations: int) -> Path:
    path = WORK / f"trips-{rows}-{stations}.csv"
    if not path.exists():
        example = ["cargo", "run", "--release", "--quiet", "--example", "sample_trips"]
        with path.open("wb") as file:
            arguments = [str(rows), "365", str(stations)]
            subprocess.run([*example, *arguments], cwd=ROOT, stdout=file, check=True)
    return path


def compare(name: str, first: Command, second: Command) -> None:
    times = [[timed(command, NOTHING).wall for command in (first, second)] for _ in range(5)]
    seconds = " | ".join(f"{median(column):.2f}" for column in zip(*times))
    print(f"| {name} | {seconds} | {median(b / a for a, b in times):.1f} |", flush=True)


def main() -> None:
    binary = build_release()

    def profile(rows: int, stations: int) -> Command:
        return [binary, "profile", trips(rows, stations), "--tz", "UTC"]

    def daily(rows: int, stations: int, *more: str) -> Command:
        return [*profile(rows, stations), "--every", "1d", *more]

    def weekly(rows: int) -> Command:
        week = ["--every", "1h", "--cycle", "week", "--stats", "p95"]
        return [*profile(rows, 100), *week]

    duckdb: Command = [sys.executable, "-c", DUCKDB, trips(ROWS, 100)]
    output, peak = output_and_peak(daily(ROWS, 100), NOTHING)
    peaks = [row.split(b",")[3] for row in output.split()[1:]]
    if peaks != output_and_peak(duckdb, NOTHING)[0].split():
        sys.exit("the daily peaks differ")

    print("| First, and second | First, s | Second, s | Ratio |\n|---|---|---|---|")
    compare("Ours, and DuckDB", daily(ROWS, 100), duckdb)
    compare("500,000 rows, and 5 million", daily(ROWS // 10, 100), daily(ROWS, 100))
    by_station = ["--by", "station"]
    few, many = daily(ROWS // 100, 100, *by_station), daily(ROWS // 10, 1000, *by_station)
    compare("100 groups of 500 rows, and 1000", few, many)
    compare("Days, and the typical week", daily(ROWS, 100), weekly(ROWS))
    compare("The typical week of 500,000 rows, and of 5 million", weekly(ROWS // 10), weekly(ROWS))
    named = [daily(ROWS, 100, "--where", test) for test in ("station!=1", "station!~(?i)a|b|^1$")]
    compare("A test of a text, and of a pattern", *named)
    small: Command = [*profile(100_000, 20_000), *by_station, "--every"]
    compare("Months of 20,000 small groups, and their typical day", [*small, "1mo"], [*small, *DAY])
    by_week = output_and_peak(weekly(ROWS), NOTHING)[1]
    print(f"\nPeak bytes a row: {peak / ROWS:.0f} for days, {by_week / ROWS:.0f} for the week.")


if __name__ == "__main__":
    main()
