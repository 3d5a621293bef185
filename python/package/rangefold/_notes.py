"""What a user should know of a result that is right as asked."""

import inspect
import warnings
from collections.abc import Iterable


class Note(UserWarning):
    """A warning that says what was assumed, and which argument settles it."""

    __module__ = "rangefold"


def tell(notes: Iterable[str]) -> None:
    """Warns of each, at the line outside this package that led to it."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    for note in notes:
        warnings.warn(note, Note, stacklevel=level)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
