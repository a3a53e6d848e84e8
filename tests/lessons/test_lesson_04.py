"""What lesson 04 says."""

import numpy as np
import pytest
from claims import unsupported

import gdcore as gd
from gdcore import labs
from gdcore.exercises.topics.descent import list_of_costs
from gdcore.rules import in_turn


@pytest.fixture(scope="module")
def stepper():
    return labs.step_by_step()


def until_the_cost_settles(start, powers):
    """The steps and the end of a run on a sum of powers, written without gdcore."""
    distance, powers, steps = np.subtract(start, [2.0, 3, 4]), np.array(powers), 0
    while True:
        old, distance = distance, distance - 0.01 * powers * distance ** (powers - 1)
        steps += 1
        if abs(sum(old**powers) - sum(distance**powers)) < 1e-10:
            return steps, distance + np.array([2, 3, 4])


def claims(lesson):
    move = -0.1 * 2 * 3
    yield rf"3 - 0.1 \times 6 = {3 + move:g}"
    yield rf"-3 - 0.1 \times (-6) = {-3 - move:g}"
    yield rf"changed \theta by {move:g}, where the slope was {2 * 3}"
    yield rf"6 \times ({move:g}) = {6 * move:g}, from {3**2} to {3**2 + 6 * move:g}"
    yield f"{3 + move:g}^2 = {(3 + move) ** 2:g}"
    for label, words in (("From the right", "The run"), ("From the left", "This run")):
        values = lesson.after(label).values
        end = gd.descend(gd.landscapes.two_valleys, values["start"], values["alpha"], steps=40)
        yield rf"{words} ends at \theta = {end.theta[0]:.3g}."
    slopes = gd.landscapes.bowl.gradient([3, 1])
    yield "the gradient is ({:g}, {:g})".format(*slopes)
    step = r"\alpha = 0.1, the step subtracts ({:g}, {:g}) and arrives at ({:g}, {:g})"
    yield step.format(*0.1 * slopes, *[3, 1] - 0.1 * slopes)
    costs = np.array(lesson.variables["costs"])
    yield f"After step {np.argmax(costs < costs[0] / 500) + 1}, the curve looks flat"
    (ratio,) = set(np.round(costs[1:] / costs[:-1], 9))
    yield f"that number is {ratio:g}"
    yield rf"9 \times {ratio:g} = {costs[1]:g}"
    yield f"between 0.001 and {0.001 * 10:g} as between 1 and 10"
    yield f"10^{{-3}} is {10**-3}"
    yield f"stops after {until_the_cost_settles(1, [2, 2, 2])[0]} steps"
    yield f"a little longer: {until_the_cost_settles(10, [2, 2, 2])[0]} steps"
    steps, end = until_the_cost_settles(1, [2, 2, 4])
    yield rf"stalls after {steps:,} steps, with \theta_2 still at {end[2]:.2f}"
    x, y = gd.datasets.thirteen_points()
    run = gd.descend(gd.LeastSquares(x, y), [0, 0], 1e-5, steps=100)
    yield f"falls from {np.mean(y**2) / 2:.0f} to {run.cost:.2f}"
    yield f"only about {np.linalg.norm(run.theta - np.polyfit(x, y, 1)[::-1]):.2f}."
    end = gd.descend(lambda theta: (theta**2 - 1) ** 2, 1.5, 0.05).theta[0]
    yield rf"\alpha = 0.05, a run from 1.5 ends at {end:.3g}."
    slow, fast = (list_of_costs(2, alpha, 20)[-1] for alpha in (0.05, 0.1))
    yield "plot `list_of_costs(2, 0.05, 20)`"
    steeper = "second" if fast < slow else "first"
    yield rf"\alpha = 0.1. You should get two straight lines, and the {steeper} should be steeper"


def test_the_text_gives_the_computed_numbers(lesson):
    assert unsupported(lesson, claims(lesson)) == []


def test_a_run_from_the_top_stays_there_and_is_called_a_saddle(lesson):
    assert "θ = 0. The slope is 0, so θ does not move.\nSaddle" in lesson.verdict(
        "From the top", step=40
    )


def test_the_left_valley_is_deeper_and_a_start_beside_the_hilltop_rolls_off(stepper):
    assert gd.landscapes.two_valleys(-2) < gd.landscapes.two_valleys(1.5)
    nudge = stepper.controls["start"].step
    assert "θ = 1.4" in stepper.frame(start=nudge, step=40)["verdict"]
    assert "θ = −1.9" in stepper.frame(start=-nudge, step=40)["verdict"]


def test_two_close_starts_end_in_different_valleys(lesson):
    assert "(−1.37, −1.2)" in lesson.verdict("One start")
    assert "(1.47, 1.25)" in lesson.verdict("A nearby start")


def test_the_order_matters_on_the_tilted_bowl_and_either_can_win():
    lab = labs.update_order()
    first, second = (lab.frame(**values)["verdict"] for values in lab.buttons.values())
    assert "(−1.3, 0.8) with J = 2.58, but “in turn” is at (−1.3, −0.01) with J = 3.41" in first
    assert "(−2.2, 2) with J = 8.88, but “in turn” is at (−2.2, 1.46) with J = 7.52" in second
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
