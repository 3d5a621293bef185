"""The arguments of a question, as the text that the core reads."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any

import numpy as np

from ._columns import is_nan, is_number, text_of
from ._reading import Rows
from ._times import MICROSECOND

Number = float | Decimal | np.integer[Any] | np.floating[Any]
Step = str | Number | timedelta | np.timedelta64
Stats = str | Iterable[str]
Thresholds = Number | Iterable[Number] | None

# pandas' units, old and new, as so many of ours.
PANDAS_UNITS = {
    spelling: step
    for spellings, step in [
        ("us U", (1, "us")),
        ("ms L", (1, "ms")),
        ("s S", (1, "s")),
        ("min Min T", (1, "m")),
        ("h H", (1, "h")),
        ("d D", (1, "d")),
        ("w W W-SUN", (1, "w")),
        ("M MS ME", (1, "mo")),
        ("Q QS QE QS-JAN QS-APR QS-JUL QS-OCT", (3, "mo")),
        ("Q-DEC Q-MAR Q-JUN Q-SEP QE-DEC QE-MAR QE-JUN QE-SEP", (3, "mo")),
        ("Y YS YE A AS YS-JAN AS-JAN Y-DEC YE-DEC A-DEC", (1, "y")),
    ]
    for spelling in spellings.split()
}
# Those that it lets have fractions, or follow one another, as in "1h30min".
SECONDS = {"h": 3600, "H": 3600, "min": 60, "Min": 60, "T": 60, "s": 1, "S": 1}


@dataclass(frozen=True)
class Question:
    # "whole", "every", "day", "week", "regions", "episodes" or "steps".
    periods: str
    stats: tuple[str, ...] = ()
    above: tuple[str, ...] = ()
    every: str | None = None
    merge: str | None = None
    min_length: str | None = None
    regions: Rows | None = None
    # Hours of the week, or intervals.
    during: tuple[str, ...] | Rows | None = None


def cycle_of(
    period: str, every: Step, stats: tuple[str, ...], above: tuple[str, ...] = ()
) -> Question:
    if period not in ("day", "week"):
        raise ValueError(f"period is {period!r}; expected 'day' or 'week'")
    return Question(period, stats, above, step_of("every", every))


def stats_of(stats: Stats | None) -> tuple[str, ...]:
    if stats is None:
        return ()
    names = tuple(map(str.strip, stats.split(",")) if isinstance(stats, str) else stats)
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f"stats is {stats!r}; expected names such as 'p95' or 'arrivals'")
    return names


def percentiles_of(stats: Stats | None) -> tuple[str, ...]:
    names = tuple(map(str.strip, stats_of(stats)))
    if not all(name.startswith("p") for name in names):
        raise ValueError(f"stats is {stats!r}; a plot draws only percentiles, such as 'p95'")
    return names


def thresholds_of(above: Thresholds) -> tuple[str, ...]:
    return () if above is None else numbers_of("above", above)


def numbers_of(argument: str, given: Number | Iterable[Number]) -> tuple[str, ...]:
    numbers = list(given) if isinstance(given, Iterable) else [given]
    if not all(map(is_number, numbers)):
        raise TypeError(f"{argument} is {given!r}; expected a number, or several")
    return tuple(map(text_of, numbers))


def hours_of(during: object) -> tuple[str, ...]:
    texts = [*during] if isinstance(during, Iterable) and not isinstance(during, str) else [during]
    if not all(isinstance(text, str) for text in texts):
        raise TypeError(
            f"during is {during!r}; expected text such as 'Mon-Fri 07:00-19:00', a list of those, "
            "or a table with start and end"
        )
    return tuple(map(str, texts))


def step_of(argument: str, step: Step) -> str:
    # One of pandas' offsets has its spelling.
    step = getattr(step, "freqstr", step)
    if isinstance(step, str):
        return respelled(step)
    if isinstance(step, np.timedelta64) and np.datetime_data(step.dtype)[0] in ("M", "Y"):
        return f"{step // np.timedelta64(1, 'M')}mo"
    if isinstance(step, (timedelta, np.timedelta64)):
        microsecond: Any = MICROSECOND if isinstance(step, timedelta) else np.timedelta64(1, "us")
        if is_nan(step) or step % microsecond:
            raise ValueError(f"{argument} is {step!r}; expected a whole number of microseconds")
        days, rest = divmod(int(step // microsecond), 86_400 * 10**6)
        return f"{step // microsecond}us" if rest else f"{days}d"
    if is_number(step):
        return format(Decimal(text_of(step)), "f")
    raise TypeError(f"{argument} is {step!r}; expected text such as '15m', a timedelta or a number")


def length_of(argument: str, length: Step | None) -> str | None:
    """One of 0 asks for nothing."""
    step = "0" if length is None else step_of(argument, length)
    return None if re.fullmatch(r"0+(\.0*)?(us|ms|s|m|h|d|w)?", step) else step


def respelled(step: str) -> str:
    """From pandas' text to the command's. Any other is left for the core to judge."""
    one = re.fullmatch(r"([0-9]*) ?([A-Za-z-]+)", step)
    if one and one[2] in PANDAS_UNITS:
        count, unit = PANDAS_UNITS[one[2]]
        return f"{int(one[1] or 1) * count}{unit}"
    part = rf"([0-9]+(?:\.[0-9]+)?)({'|'.join(SECONDS)})"
    if not re.fullmatch(f"(?:{part})+", step):
        return step
    seconds = sum(Decimal(count) * SECONDS[unit] for count, unit in re.findall(part, step))
    return f"{(seconds * Decimal(10**6)).normalize():f}us"
