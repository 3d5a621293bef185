import io

import numpy as np
import pytest
from matplotlib import colors, pyplot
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


def legend(ax):
    ax.figure.savefig(io.BytesIO())
    return [text.get_text() for text in ax.get_legend().texts]


def test_a_line_for_each_group_and_threshold():
    ax = rf.load(STAYS, by="ward", tz="Asia/Tokyo").plot("1d", above=1.5)
    assert [list(line.get_ydata()) for line in ax.lines] == [[2, 1, 1], [0, 1, 1], [1.5, 1.5]]
    assert ax.lines[0].get_xdata()[0] == np.datetime64("2023-12-31T15:00")
    assert legend(ax) == ["$\\nope$", "_b", "above 1.5"]
    assert "02 Jan" in [label.get_text() for label in ax.get_xticklabels()]


def test_the_level_itself_on_given_axes():
    ax = pyplot.subplots()[1]
    assert rf.load(frame((0, 2), (1, 4))).plot(ax=ax) is ax
    assert ax.lines[0].get_xydata().tolist() == [[0, 1], [1, 2], [2, 1], [4, 1]]
    assert rf.load(frame((1, 1))).plot().lines[0].get_xydata().size == 0


def test_a_lone_load_has_its_peak_and_percentiles_over_its_mean():
    load = rf.load(STAYS.assign(**{"$gpus^$": [1000, 2000, 1]}), weight="$gpus^$")
    ax = load.plot("1d", stats=["p50"])
    assert legend(ax) == ["peak", "p50", "mean"]
    assert [list(line.get_ydata()) for line in ax.lines] == [[3000, 1001, 1001], [1000, 0, 0]]
    assert [text.get_text() for text in ax.texts] == ["peak 3,000 on Mon 1 Jan 2024, 10:00"]
    assert (ax.get_title(), ax.get_ylabel(), ax.get_xlabel()) == ("$gpus^$", "$gpus^$", "time")
    assert set(load.plot(stats="p50").lines[1].get_ydata()) == {1000}
    assert (load + 1).plot(title="Use").get_title() == "Use"
    assert [own.plot().get_ylabel() for own in (load + 1, load + rf.load(STAYS))] == [
        "$gpus^$",
        "Load",
    ]
    assert rf.load(STAYS, tz="UTC").plot().get_xlabel() == "time (UTC)"
    with pytest.raises(ValueError, match="only percentiles"):
        load.plot("1d", stats="total")


def test_the_ten_highest_groups_are_named_and_the_rest_are_grey():
    teams = frame(*[(0, 2, f"t{n:02}", n * 5 % 13) for n in range(13)], columns="start end team w")
    ax = rf.load(teams, by="team", weight="w").plot()
    named = [f"t{n:02}" for n in range(13) if n * 5 % 13 > 2]
    assert legend(ax) == [*named, "3 other groups"]
    assert len({line.get_color() for line in ax.lines}) == 11
    assert len(set(colors.to_rgb(ax.lines[-1].get_color()))) == 1
    np.testing.assert_equal(ax.lines[-1].get_ydata(), [2, 2, np.nan, 1, 1, np.nan, 0, 0, np.nan])


def test_two_loads_share_given_axes():
    ax = rf.load(STAYS).plot(title="Both")
    rf.load(STAYS[:1]).plot(ax=ax)
    rf.load(STAYS, by="ward").plot(ax=ax)
    assert (ax.get_title(), len({line.get_color() for line in ax.lines})) == ("Both", 4)


def test_the_typical_day_and_week():
    ax = rf.load(STAYS, tz="Asia/Tokyo").plot_cycle(every="12h", above=1)
    assert legend(ax) == ["peak", "p95", "mean", "above 1"]
    np.testing.assert_equal(ax.lines[0].get_ydata()[:4], [2, 1, 2, np.nan])
    assert [label.get_text() for label in ax.get_xticklabels()][::6] == ["Mon", "Sun"]
    assert [text.get_text() for text in ax.texts] == ["peak 2 on Mon 1 Jan 2024, 10:00"]
    ax = rf.load(STAYS, by="ward").plot_cycle("day", "6h")
    assert (ax.get_title(), ax.get_ylabel()) == ("Load by ward, through the day", "Load (p95)")
    assert ax.lines[1].get_xydata().tolist() == [[0, 0], [6, 1], [12, 0], [18, 0], [24, 0]]


def test_the_area_under_many_steps_keeps_its_extremes():
    starts = np.arange(30_000) * 2
    spikes = frame(*zip(starts, starts + 1, np.where(starts == 5000, -7, 3)), columns="start end w")
    corners = rf.load(spikes, weight="w").plot().collections[0].get_paths()[0].vertices
    assert (corners[:, 1].min(), corners[:, 1].max()) == (-7, 3)
    assert len(corners) < len(spikes)


def test_the_week_leaves_unseen_slots_blank():
    cells = rf.load(STAYS).plot_week("12h", "max").collections[0].get_array().reshape(7, 2)
    assert cells.tolist() == [[2, 1], [2, None]] + [[None, None]] * 5
    with pytest.raises(ValueError, match="one group"):
        rf.load(STAYS, by="ward").plot_week()
    with pytest.raises(ValueError, match="p95"):
        rf.load(STAYS).plot_week(stat="median")
