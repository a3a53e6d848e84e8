"""What lesson 04 says, and its labs."""

import numpy as np
import pytest

import gdcore as gd
from gdcore import labs
from gdcore.rules import in_turn


@pytest.fixture(scope="module")
def stepper():
    return labs.step_by_step()


def rows(lab, **values):
    scene, _ = lab.frames.draw(lab.values | values)
    return [text.get_text() for text in scene.figure.axes[1].texts if text.get_text()]


def test_the_numbers_are_put_into_the_formula(stepper):
    # The slope of the two valleys is θ(θ + 2)(θ − 1.5).
    assert rows(stepper) == [
        "step 1:  2.5 − 0.05 × 11.25 = 1.9375",
        "next:  1.9375 − 0.05 × 3.3376 = 1.7706",
    ]
    assert rows(stepper, start=-3, step=0) == ["next:  −3 − 0.05 × (−13.5) = −2.325"]


def test_a_long_run_lists_its_latest_steps(stepper):
    names = [row.split(":")[0] for row in rows(stepper, step=9)]
    assert names == ["step 5", "step 6", "step 7", "step 8", "step 9", "next"]


def test_the_sign_of_the_slope_sends_theta_downhill_from_either_side(stepper):
    assert "positive, so θ moves left" in stepper.frame(start=2.5, step=0)["verdict"]
    assert "negative, so θ moves right" in stepper.frame(start=0.5, step=0)["verdict"]


def test_steps_shrink_on_a_smooth_curve_but_not_on_a_corner():
    smooth = gd.descend(gd.landscapes.two_valleys, 2.5, 0.05, steps=40).path[:, 0]
    corner = gd.descend(gd.landscapes.absolute, 1.01, 0.05, steps=40).path[:, 0]
    assert (np.diff(abs(np.diff(smooth))) < 0).all()
    assert abs(np.diff(corner)) == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("button", "end", "status"),
    [
        ("Start at 2.5", "θ = 1.5.", "Converged"),
        ("Start at −3", "θ = −2.", "Converged"),
        ("Start on the hilltop", "θ = 0. The slope is 0, so θ does not move.", "Saddle"),
    ],
)
def test_the_start_decides_the_valley(stepper, button, end, status):
    verdict = stepper.frame(**stepper.buttons[button], step=40)["verdict"]
    assert end in verdict
    assert f"\n{status}" in verdict


def test_the_left_valley_is_deeper_and_a_start_beside_the_hilltop_rolls_off(stepper):
    assert gd.landscapes.two_valleys(-2) < gd.landscapes.two_valleys(1.5)
    nudge = stepper.controls["start"].step
    assert "θ = 1.4" in stepper.frame(start=nudge, step=40)["verdict"]
    assert "θ = −1.9" in stepper.frame(start=-nudge, step=40)["verdict"]


def test_stepping_takes_your_own_function():
    lab = labs.step_by_step(lambda theta: theta**2, start=3, alpha=0.1)
    assert rows(lab)[0] == "step 1:  3 − 0.1 × 6 = 2.4"


def test_two_close_starts_end_in_different_valleys():
    lab = labs.downhill()
    assert "(−1.37, −1.2)" in lab.frame(theta0=-1, theta1=1.2)["verdict"]
    assert "(1.47, 1.25)" in lab.frame(theta0=-0.8, theta1=1.2)["verdict"]


def test_a_run_being_watched_has_not_run_out_of_steps():
    lab = labs.downhill(gd.landscapes.bowl, [1, 1], alpha=0.1)
    assert lab.frame(step=0)["verdict"].startswith("At the start, θ = (1, 1) and J = 4.")
    assert lab.frame(step=1)["verdict"] == (
        "After step 1, θ = (0.8, 0.4) and J = 1.12.\nStill going down: that step lowered J by 2.9."
    )
    assert "\nDiverged" in lab.frame(alpha=1)["verdict"]


def test_the_order_matters_on_the_tilted_bowl_and_either_can_win():
    lab = labs.update_order()
    first, second = (lab.frame(**values)["verdict"] for values in lab.buttons.values())
    assert "together (−1.3, 0.8) with J = 2.58, but in turn (−1.3, −0.01) with J = 3.41" in first
    assert "together (−2.2, 2) with J = 8.88, but in turn (−2.2, 1.46) with J = 7.52" in second
    assert "Untilted: both are at (−2.8, −0.1)" in first


@pytest.mark.parametrize("alpha", [0.01, 0.15, 0.3])
def test_the_order_never_matters_on_the_untilted_bowl(alpha):
    together, apart = (
        gd.descend(gd.landscapes.bowl, [-4, 2], alpha, rule=rule, steps=12)
        for rule in (gd.gradient_descent, in_turn)
    )
    assert np.array_equal(together.path, apart.path)


@pytest.mark.parametrize(("start", "side"), [(1, -1), (10, 1)])
def test_three_variables_end_within_a_ten_thousandth_on_their_own_side(start, side):
    run = gd.descend(gd.landscapes.three_variables, [start] * 3, 0.01, steps=100_000, tol=1e-10)
    left = side * (run.theta - [2, 3, 4])
    assert ((left > 0) & (left < 1e-4)).all()
