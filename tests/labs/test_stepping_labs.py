"""The labs on the first steps: `step_by_step`, `downhill` and `update_order`."""

import pytest

import gdcore as gd
from gdcore import labs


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


def test_stepping_takes_your_own_function():
    lab = labs.step_by_step(lambda theta: theta**2, start=3, alpha=0.1)
    assert rows(lab)[0] == "step 1:  3 − 0.1 × 6 = 2.4"


def test_a_run_being_watched_has_not_run_out_of_steps():
    lab = labs.downhill(gd.landscapes.bowl, [1, 1], alpha=0.1)
    assert lab.frame(step=0)["verdict"].startswith("At the start, θ = (1, 1) and J = 4.")
    assert lab.frame(step=1)["verdict"] == (
        "After step 1, θ = (0.8, 0.4) and J = 1.12.\nStill going down: that step lowered J by 2.9."
    )
    assert "\nDiverged" in lab.frame(alpha=1)["verdict"]
