import narwhals.stable.v2 as nw
import pandas as pd


def rows(table, *names):
    """The rows of any library's table as tuples, with `None` for whatever is missing."""
    frame = nw.from_native(table)
    columns = [frame[name].to_list() for name in names or frame.columns]
    return [tuple(None if pd.isna(cell) else cell for cell in row) for row in zip(*columns)]


def frame(*cells, columns="start end"):
    return pd.DataFrame(list(cells), columns=columns.split())


def at(text, tz=None):
    return pd.Timestamp(text, tz=tz)
