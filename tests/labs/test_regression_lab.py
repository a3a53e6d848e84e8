"""The lab in which descent fits a line."""

import numpy as np
import pytest
from textbook_line import cost, descent, gradient, slopes_drawn

import gdcore as gd
from gdcore import labs
from gdcore.exercises import yours_or_ours

X, Y = gd.datasets.thirteen_points()


@pytest.fixture(scope="module")
def lab():
    return labs.regression_fit()


def test_the_lab_opens_on_the_114_step_run_and_says_so(lab):
    verdict = lab.frame()["verdict"]
    assert lab.values == {"alpha": 1e-5, "step": 114}
    assert "h(x) = 0.012383 + 1.1655 x and J = 11.65939. The lowest J is 11.65925." in verdict
    assert "ends the run after 114 steps" in verdict


def test_every_fifth_line_is_drawn_and_they_crowd_together(lab):
    path = np.array(descent(lambda theta: gradient(theta, X, Y), np.zeros(2), 1e-5, 114))
    earlier, latest = slopes_drawn(lab)
    assert earlier == pytest.approx(path[::5, 1])
    assert latest == pytest.approx([1.1655263])
    assert (np.diff(earlier, 2) < 0).all()


def test_the_map_has_about_the_same_scale_on_both_axes(lab):
    axes = lab.frames.draw(lab.values)[0].figure.axes[1]
    across, up = axes.bbox.size / axes.viewLim.size
    assert across == pytest.approx(up, rel=0.05)


@pytest.mark.parametrize("written", [True, False])
def test_right_code_of_your_own_gives_the_same_verdicts(lab, written):
    answers = {"cost": cost, "gradient": gradient, "descent": descent}
    own = labs.regression_fit(
        **{name: yours_or_ours(name, f if written else ...) for name, f in answers.items()}
    )
    for alpha in (1e-7, 1e-5, 1e-4, 3e-4):
        for step in (0, 1, 30, 114):
            values = {"alpha": alpha, "step": step}
            assert own.frame(**values)["verdict"] == lab.frame(**values)["verdict"]


def test_each_function_of_your_own_really_drives_the_lab(lab):
    def first_step(**code):
        return labs.regression_fit(**code).frame(step=1)["verdict"]

    assert "0.090615 x and J = 4504.187" in first_step()
    assert "J = 9008.374" in first_step(cost=lambda *given: 2 * cost(*given))
    assert "0.18123 x" in first_step(gradient=lambda *given: 2 * gradient(*given))
    assert "0.27184 x" in first_step(descent=lambda g, t, alpha, n: descent(g, t, 3 * alpha, n))


def test_a_descent_that_returns_no_path_is_told_so():
    own = labs.regression_fit(descent=lambda *given: descent(*given)[-1])
    with pytest.raises(ValueError, match="115 rows of 2 numbers"):
        own.frame()


def test_other_data_gets_rates_of_its_own():
    own = labs.regression_fit([1, 2, 3, 4], [3, 5, 6, 9])
    slow, quick, wild = (own.frame(**values)["verdict"] for values in own.buttons.values())
    assert "The lowest J is 0.0875." in slow
    assert "Diverged" not in slow + quick
    assert "Diverged" in wild
