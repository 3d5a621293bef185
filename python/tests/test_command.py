"""Every question gives the command's table, on the same data."""

import csv
import functools
import json
import re
import subprocess
from datetime import datetime
from pathlib import Path

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
import pytest
from tables import rows

import rangefold as rf

ROOT = Path(__file__).parents[2]
ZONE = "Europe/Paris"
STATS = ["p50", "p99.9", "arrivals", "departures", "total", "length"]
MORE = f"--stats {','.join(STATS)} --above 2 --above 4.5"


@functools.cache
def binary():
    """The one that cargo's own tests drive."""
    build = ["cargo", "test", "--all-features", "--test=cli", "--no-run", "--message-format=json"]
    messages = map(json.loads, subprocess.check_output(build, cwd=ROOT).splitlines())
    return next(m["executable"] for m in messages if m.get("target", {}).get("kind") == ["bin"])


def stays(kind):
    """Four days round a night on which the clocks go back, or forward."""
    rng, count = np.random.default_rng(7), 300
    starts, lengths = rng.integers(0, 5000, count), rng.integers(0, 400, count)
    if kind == "numbers":
        start, duration = pd.Series(starts / 4), pd.Series(lengths / 8)
    else:
        first = pd.Timestamp("2024-03-29 05:00" if kind == "spring" else "2024-10-25 05:00")
        start = pd.Series(first + pd.to_timedelta(starts, "min"))
        start = start.dt.tz_localize("UTC").dt.tz_convert(ZONE) if kind == "aware" else start
        duration = pd.Series(pd.to_timedelta(lengths, "min"))
    table = pd.DataFrame({"start": start, "end": start + duration, "duration": duration})
    # A skipped time moves forward, perhaps past its end.
    table = table[(lengths > 60) | (kind != "spring")].reset_index(drop=True)
    count = len(table)
    table["ward"], table["floor"] = rng.choice(["b", "a", "c"], count), rng.integers(1, 3, count)
    table["patient"], table["beds"] = rng.integers(0, 9, count), rng.integers(-1, 5, count)
    table["power"] = rng.integers(1, 500, count) / 100
    table["left"], table["came"] = table.end.drop([3, 50]), table.start.drop([8, 50, 70])
    return table


LOADS = {
    "": {},
    "--by ward --by floor --weight power": {"by": ["ward", "floor"], "weight": "power"},
    "--duration duration --weight beds": {"duration": "duration", "weight": "beds"},
    "--by ward --distinct patient": {"by": "ward", "distinct": "patient"},
    "--start came --end left --no-start open --no-end open": {
        "start": "came",
        "end": "left",
        "no_start": "open",
        "no_end": "open",
    },
    "--end left --no-end skip": {"end": "left", "no_end": "skip"},
}


def questions(is_timed, regions):
    hour, day = ("1h", "1d") if is_timed else ("7.5", "400")
    yield MORE, lambda load: load.summary(STATS, [2, 4.5])
    yield f"--every {hour} {MORE}", lambda load: load.resample(hour, STATS, [2, 4.5])
    yield f"--every {day} --above 3", lambda load: load.resample(day, above=3)
    yield f"--every {hour} --stats active", lambda load: load.resample(hour, "active")
    yield "--steps", lambda load: load.steps()
    yield (
        f"--regions regions.csv {MORE}",
        lambda load: load.over(regions, stats=STATS, above=[2, 4.5]),
    )
    yield "--episodes --above 3", lambda load: load.episodes(3)
    yield (
        f"--episodes --above 2.5 --merge {hour} --min-length {hour} --stats total",
        lambda load: load.episodes(2.5, merge=hour, min_length=hour, stats=["total"]),
    )
    if is_timed:
        yield (
            f"--every 6h --during Sat,Mon --during 22:00-02:30 {MORE}",
            lambda load: load.resample("6h", STATS, [2, 4.5], ["Sat,Mon", "22:00-02:30"]),
        )
        yield (
            f"--every 30m --cycle day {MORE}",
            lambda load: load.cycle("day", "30m", STATS, [2, 4.5]),
        )
        yield "--every 2h --cycle week --stats p95", lambda load: load.cycle("week", "2h", ["p95"])


def like(cell, text):
    """`text`, read as a value of the type of `cell`."""
    if isinstance(cell, datetime):
        time = datetime.fromisoformat(text)
        return time.timestamp(), time.utcoffset()
    return (text or None) if cell is None else type(cell)(text)


def assert_same(table, arguments, folder):
    command = [binary(), "profile", "stays.csv", *arguments.split()]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    header, *lines = csv.reader(done.stdout.splitlines())
    names = [{"group": "ward", "group_2": "floor"}.get(name, name) for name in header]
    assert (nw.from_native(table).columns, len(table)) == (names, len(lines)), arguments
    for row, line in zip(rows(table), lines):
        ours = [(c.timestamp(), c.utcoffset()) if isinstance(c, datetime) else c for c in row]
        assert ours == list(map(like, row, line)), arguments


@pytest.mark.parametrize("options", LOADS)
@pytest.mark.parametrize("kind", ["numbers", "aware", "autumn", "spring"])
def test_every_question(kind, options, convert, tmp_path):
    table = stays(kind)
    regions = table[["start", "end"]].head(25).copy()
    regions.loc[4, "end"] = regions.start[4]
    table.to_csv(tmp_path / "stays.csv", index=False)
    regions.to_csv(tmp_path / "regions.csv", index=False)
    tz = ZONE if kind in ("autumn", "spring") else None
    load = rf.load(convert(table), tz=tz, **LOADS[options])
    options += "" if kind == "numbers" else f" --tz {ZONE}"
    for arguments, ask in questions(kind != "numbers", convert(regions)):
        answer = ask(load)
        assert type(answer) is type(convert(table))
        assert_same(answer, f"{options} {arguments}", tmp_path)


@pytest.mark.parametrize(
    "options", [text for text in LOADS if not re.search("distinct|beds", text)]
)
@pytest.mark.parametrize("kind", ["numbers", "autumn"])
def test_a_what_if(kind, options, convert, tmp_path):
    table, tz = stays(kind), ZONE if kind == "autumn" else None
    table.to_csv(tmp_path / "stays.csv", index=False)
    for when_full in ("leave", "wait"):
        found = rf.what_if(
            convert(table), [9, 0.5, 3], when_full=when_full, tz=tz, **LOADS[options]
        )
        arguments = f"{options} --capacity 9,0.5,3 --when-full {when_full}"
        assert_same(found, f"{arguments} --tz {tz}" if tz else arguments, tmp_path)


@pytest.mark.parametrize(
    ("arguments", "window"),
    [
        ("--from 2024-10-26T07:10", ("2024-10-26 07:10", None)),
        ("--to 2024-11-02T00:00Z", (None, pd.Timestamp("2024-11-02", tz="UTC"))),
        ("--from 2024-10-20 --to 2024-10-28", (np.datetime64("2024-10-20"), "2024-10-28")),
    ],
)
def test_a_window(arguments, window, tmp_path):
    table = stays("aware")
    table.to_csv(tmp_path / "stays.csv", index=False)
    load = rf.load(table, end="left", no_end="open", window=window)
    assert_same(
        load.resample("1d"),
        f"--end left --no-end open --tz {ZONE} --every 1d {arguments}",
        tmp_path,
    )
