import matplotlib
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

matplotlib.use("Agg")


def chunked(frame):
    table = pa.Table.from_pandas(frame, preserve_index=False)
    return pa.concat_tables([table[:1], table[1:]])


CONVERTERS = {
    "pandas": lambda frame: frame,
    "pandas on arrow": lambda frame: chunked(frame).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.from_pandas,
    "pyarrow": chunked,
}


@pytest.fixture(params=CONVERTERS)
def convert(request):
    """Turns a pandas frame into a table of each library. PyArrow's has two chunks."""
    return CONVERTERS[request.param]
