"""Instants and zones, as the core takes them."""

import re
import zoneinfo
from datetime import datetime, timedelta, timezone, tzinfo
from importlib import resources
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

MICROSECOND = timedelta(microseconds=1)
NAIVE_EPOCH = datetime(1970, 1, 1)
EPOCH = NAIVE_EPOCH.replace(tzinfo=timezone.utc)

# An IANA name, or a fixed offset in seconds.
Zone = str | int


def is_aware(time: object) -> bool:
    return isinstance(time, datetime) and time.utcoffset() is not None


def unambiguous(value: Any) -> Any:
    """Puts a time that a clock change repeats in UTC, since Python takes the two for equal."""
    if (
        type(value) is datetime
        and value.utcoffset() != value.replace(fold=not value.fold).utcoffset()
    ):
        return value.astimezone(timezone.utc)
    return value


def in_one_zone(values: list[Any]) -> list[Any]:
    """A column has only one, so aware times of several go to UTC."""
    if len({str(value.tzinfo) for value in values if is_aware(value)}) <= 1:
        return values
    return [value.astimezone(timezone.utc) if is_aware(value) else value for value in values]


def zone_of(zone: object) -> Zone:
    if isinstance(zone, str):
        offset = re.fullmatch(r"([+-])(\d\d):?([0-5]\d)", zone)
        if not offset:
            return "UTC" if zone == "Etc/UTC" else zone
        sign, hours, minutes = offset.groups()
        seconds = int(hours) * 3600 + int(minutes) * 60
        return (-seconds if sign == "-" else seconds) or "UTC"
    if not isinstance(zone, tzinfo):
        raise TypeError(f"tz is {zone!r}; expected a name such as 'Europe/Paris', or a tzinfo")
    # The first is zoneinfo's word for it, and the second pytz's.
    name = getattr(zone, "key", None) or getattr(zone, "zone", None)
    if isinstance(name, str):
        return zone_of(name)
    fixed = zone.utcoffset(None)
    if fixed is None:
        raise ValueError(f"the zone {zone!r} has no name; pass one, such as tz='Europe/Paris'")
    return int(fixed.total_seconds()) or "UTC"


def tzinfo_of(zone: Zone) -> tzinfo:
    if zone == "UTC":
        return timezone.utc
    return ZoneInfo(zone) if isinstance(zone, str) else timezone(timedelta(seconds=zone))


def rules_of(name: str) -> bytes | None:
    """The file that zoneinfo reads for a zone, if it knows the name."""
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None
    for folder in zoneinfo.TZPATH:
        if (path := Path(folder, name)).is_file():
            return path.read_bytes()
    return resources.files("tzdata").joinpath(f"zoneinfo/{name}").read_bytes()
