import io

import numpy as np
import pytest
from matplotlib import pyplot
from tables import at, frame

import rangefold as rf

STAYS = frame(
    (at("2024-01-01 08:00"), at("2024-01-02 12:00"), "$\\nope$"),
    (at("2024-01-01 10:00"), at("2024-01-01 11:00"), "$\\nope$"),
    (at("2024-01-02 06:00"), at("2024-01-02 09:00"), "_b"),
    columns="start end ward",
)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def test_a_line_for_each_group_and_threshold():
    ax = rf.load(STAYS, by="ward", tz="Asia/Tokyo").plot("1d", above=1.5)
    assert [list(line.get_ydata()) for line in ax.lines] == [[2, 1, 1], [0, 1, 1], [1.5, 1.5]]
    assert ax.lines[0].get_xdata()[0] == np.datetime64("2023-12-31T15:00")
    ax.figure.savefig(io.BytesIO())
    assert [text.get_text() for text in ax.get_legend().texts] == ["$\\nope$", "_b", "above 1.5"]
    assert "Jan-02" in [label.get_text() for label in ax.get_xticklabels()]


def test_the_level_itself_on_given_axes():
    ax = pyplot.subplots()[1]
    assert rf.load(frame((0, 2), (1, 4))).plot(ax=ax) is ax
    assert ax.lines[0].get_xydata().tolist() == [[0, 1], [1, 2], [2, 1], [4, 1]]
    assert rf.load(frame((1, 1))).plot().lines[0].get_xydata().size == 0


def test_the_week_leaves_unseen_slots_blank():
    cells = rf.load(STAYS).plot_week("12h", "max").collections[0].get_array().reshape(7, 2)
    assert cells.tolist() == [[2, 1], [2, None]] + [[None, None]] * 5
    with pytest.raises(ValueError, match="one group"):
        rf.load(STAYS, by="ward").plot_week()
    with pytest.raises(ValueError, match="p95"):
        rf.load(STAYS).plot_week(stat="median")
