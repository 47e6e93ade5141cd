"""A figure with empty axes is noticed, so that no test of a figure can pass on one."""

import numpy as np
import pytest

from fewwords.panels import empty_panels
from fewwords.plotting import new_figure, save
from support import assert_figures_show_data

DRAWINGS = {
    "plot": lambda axes, values: axes.plot(values, values),
    "scatter": lambda axes, values: axes.scatter(values, values),
    "bar": lambda axes, values: axes.bar(values, values),
    "vlines": lambda axes, values: axes.vlines(values, 0, values),
}


@pytest.mark.parametrize("draw", DRAWINGS.values(), ids=DRAWINGS)
def test_labels_and_reference_lines_do_not_fill_a_panel(draw):
    figure = new_figure(2)
    full, empty, unused = figure.subplots(1, 3)
    draw(full, np.arange(3.0))
    draw(empty, np.arange(0.0))
    empty.plot([np.nan], [1])
    empty.axhline(1)
    empty.axhspan(0, 1)
    empty.set(title="Empty", xlabel="x")
    unused.set_axis_off()
    assert empty_panels(figure) == ["Empty"]


def test_saving_an_empty_figure_is_reported_and_fails_the_tests_of_figures(tmp_path, caplog):
    save(new_figure(1), tmp_path / "blank.png", dpi=20)
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs/draw.log").write_text("\n".join(caplog.messages), "utf-8")
    with pytest.raises(AssertionError, match="blank"):
        assert_figures_show_data(tmp_path, "blank")


@pytest.mark.real_data
def test_every_panel_of_the_default_run_shows_data(real_run):
    results = real_run("all")
    assert len(list(results.glob("*/figures/*.png"))) > 40
    assert_figures_show_data(results)
