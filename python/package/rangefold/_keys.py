"""How the core matches and orders the values that it has no type for."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

import numpy as np

from ._columns import is_nan, is_number, text_of
from ._times import EPOCH, MICROSECOND, NAIVE_EPOCH, is_aware

# A kind of value, a number that orders those, and more values that order those with one number.
Rank = tuple[str, str, list[Any]]

# The core's numbers keep so many digits, and reach so far.
DIGITS = 36
BEYOND = "1e32000"


def rank_of(value: Any) -> Rank:
    if is_number(value) or isinstance(value, np.bool_):
        return rank_of_number(exact(value))
    if timed := nanoseconds_of(value):
        return timed[0], str(timed[1]), []
    if isinstance(value, date):
        return "dates", str(value.toordinal()), []
    return "text" if isinstance(value, str) else type(value).__name__, "0", parts_of(value)


def nanoseconds_of(value: Any) -> tuple[str, int] | None:
    """The kind of a time, and how long after 1970 began it is; or the length of a duration."""
    if isinstance(value, datetime):
        kind, epoch = ("aware", EPOCH) if is_aware(value) else ("naive", NAIVE_EPOCH)
        since = datetime.__sub__(value, epoch) // MICROSECOND
        return f"{kind} times", 1000 * since + getattr(value, "nanosecond", 0)
    if isinstance(value, timedelta):
        return "durations", 1000 * int(value // MICROSECOND) + getattr(value, "nanoseconds", 0)
    if is_zoned(value):
        return "aware times", int(value[0].astype("int64"))
    if isinstance(value, (np.datetime64, np.timedelta64)):
        kind = "naive times" if value.dtype.kind == "M" else "durations"
        return kind, int(value.astype(f"{value.dtype.kind}8[ns]").astype("int64"))
    return None


def is_zoned(value: object) -> bool:
    """Whether it is one of NumPy's times with its zone, as `finely` gives those."""
    return type(value) is tuple and [*map(type, value)] == [np.datetime64, str]


def exact(number: Any) -> Decimal:
    """A whole float is the integer that Python takes it for, and any other is as it prints."""
    is_whole = isinstance(number, (float, np.floating)) and number.is_integer()
    return Decimal(text_of(int(number) if is_whole else number))


def rank_of_number(number: Decimal) -> Rank:
    if is_nan(number):
        return "numbers", BEYOND, ["NaN"]
    if number.is_infinite():
        return "numbers", f"-{BEYOND}" if number < 0 else BEYOND, []
    digits = "".join(map(str, number.as_tuple().digits)).rstrip("0")
    return "numbers", str(number), [digits] if len(digits) > DIGITS else []


def parts_of(value: Any) -> list[Any]:
    if isinstance(value, str):
        # It is no Unicode, as the name of a file may not be.
        return [value.encode(errors="surrogatepass")]
    if isinstance(value, bytes):
        return [value.decode("latin-1")]
    if isinstance(value, (tuple, list)):
        return list(value)
    if isinstance(value, dict):
        return list(value.items())
    # pandas' periods and intervals.
    for fields in [("ordinal", "freqstr"), ("left", "right", "closed")]:
        if all(hasattr(value, field) for field in fields):
            return [getattr(value, field) for field in fields]
    return [str(value), repr(value)]
