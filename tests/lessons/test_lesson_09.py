"""What lesson 09 says about momentum."""

import re
from itertools import accumulate

import numpy as np
import pytest
from claims import unsupported
from races import fewest_steps, table_of

import gdcore as gd
from gdcore.exercises import check
from gdcore.labs.race.runs import RATES
from tools.figures.lesson_09 import NESTEROV_ALPHA, NESTEROV_STEPS

CURVATURES, START = np.array([2, 100]), np.array([4.0, 1.0])


def path(alpha, beta, steps=300, curvatures=CURVATURES, start=START):
    """Momentum in Polyak's form, which has no velocity."""
    points = [start, start]
    for _ in range(steps):
        before, now = points[-2:]
        points.append(now - alpha * curvatures * now + beta * (now - before))
    return np.array(points[1:])


def stays_near_from(distances):
    return np.flatnonzero(abs(distances) > 0.01)[-1] + 1


def short(value):
    return f"{round(value, 3) + 0:g}"


def rows_by_hand(alpha, beta):
    for curvature, thetas in zip(CURVATURES, path(alpha, beta, 3).T, strict=True):
        moves = -np.diff(thetas, prepend=thetas[0])
        for step in (1, 2, 3):
            old, new, g = thetas[step - 1], thetas[step], curvature * thetas[step - 1]
            kept, move = beta * moves[step - 1] / alpha, round(moves[step], 3)
            yield (
                f"| {step} | {short(old)} | {short(g)} "
                f"| {short(kept)} {'-' if g < 0 else '+'} {short(abs(g))} = {short(kept + g)} "
                f"| {short(old)} {'+' if move < 0 else '-'} {short(abs(move))} = {short(new)} |"
            )


def claims(lesson):
    alpha, beta, _ = lesson.after("Second step").values.values()
    L, kappa = CURVATURES.max(), CURVATURES.max() / CURVATURES.min()
    yield rf"\theta_0^2 + {L / 2:g}\,\theta_1^2"
    yield rf"(2\,\theta_0,\ {L}\,\theta_1)"
    yield rf"L = {L}, so \alpha must stay below 2/L = {2 / L}. We take \alpha = {alpha}"
    first, second = 2 * path(alpha, beta, 1)[:, 0]
    yield f"slopes are {first:g} and {second:g}"
    yield rf"{beta} \times {first:g} + {second:g} = {beta * first + second:g}"
    yield from rows_by_hand(alpha, beta)
    yield f"g = {L}\\theta_1"

    def needed(beta):
        return stays_near_from(np.hypot(*path(alpha, beta).T))

    yield f"The kept velocity, {beta * L * START[1]:g}, gives"
    yield f"The new gradient, {L * path(alpha, beta)[1, 1]:g}, gives"
    yield f"plain descent needs {needed(0)} steps"
    yield f"It needs {needed(beta)} steps"
    yield rf"\beta = 0.7 needs {needed(0.7)} steps, and \beta = 0.9 needs {needed(0.9)}"
    steady, flipping = (
        list(accumulate(sign ** np.arange(400), lambda v, g: 0.9 * v + g)) for sign in (1.0, -1.0)
    )
    yield "v is {:g}, {:g}, {:g}, and so on".format(*steady)
    yield f"{1 / steady[-1]:g}v = 1"
    yield f"v = {steady[-1]:g} | Divide both sides by {1 / steady[-1]:g}"
    yield f"settles at {abs(flipping[-1]):.2f}"

    plain, swinging = (stays_near_from(path(alpha, beta)[:, 1]) for beta in (0, 0.7))
    yield r"at \beta = 0.7?"
    yield f"within 0.01 of the middle of the valley from step {plain}."
    yield f"only from step {swinging}."
    yield rf"take {NESTEROV_STEPS} steps, with \alpha = {NESTEROV_ALPHA} and \beta = 0.9"
    for rule, words in [(gd.momentum, r"0.9 \times 10"), (gd.nesterov, r"0.9 \times 4")]:
        slopes = iter([10, -5])
        points = rule(lambda _, slopes=slopes: next(slopes), 0.0, 1)
        move = next(points) - next(points)
        yield f"{words} - 5 = {move:g}"
    yield f"the next one, {move:g}, and move"

    yield f"tries {len(RATES)} learning rates"
    yield rf"\beta is {gd.momentum.__defaults__[0]}"
    yield f"arrives in {fewest_steps('Round bowl', gd.gradient_descent):.0f} step."
    yield rf"\kappa = {L}/2 = {kappa:g}"
    yield f"this gives {((kappa**0.5 - 1) / (kappa**0.5 + 1)) ** 2:.2f}"

    start, one, two = path(0.1, 0.5, 2, 2, 10)
    yield r"\alpha = 0.1 and \beta = 0.5"
    yield rf"g = {2 * start:g} and v = {2 * start:g}, and ends at \theta = {one:g}."
    yield f"Step 2 has g = {2 * one:g}"
    yield f"+ {2 * one:g} = {(one - two) / 0.1:g}, and ends at {one:g} - {one - two:g} = {two:g}"
    best_beta = re.search(r"β = (\S+),", lesson.verdict("Larger α"))[1]
    yield rf"Keep \beta near {best_beta}"
    yield "stays within 0.01 of the minimum. Find a pair"
    target = re.search(r"target is (\d+)", check("tune_momentum", [alpha, beta]).message)[1]
    yield f"scores {target} or less"
    yield f"arrive at step {table_of(lesson.after('Narrow valley'))['momentum']:g},"


def test_the_text_gives_the_computed_numbers(lesson):
    assert unsupported(lesson, claims(lesson)) == []


def test_momentum_arrives_at_a_rate_at_which_plain_descent_diverges(lesson):
    assert "This pair needs" in lesson.verdict("Larger α")
    assert "diverges" in lesson.verdict("Larger α", beta=0)


def test_nesterov_swings_less_but_diverges_at_a_smaller_rate(lesson):
    valley = gd.formula(lesson.variables["valley"])

    def run(rule, alpha, steps):
        return gd.descend(valley, START, alpha, rule=rule, steps=steps)

    momentum, nesterov = (
        run(rule, NESTEROV_ALPHA, NESTEROV_STEPS).path for rule in (gd.momentum, gd.nesterov)
    )
    assert abs(nesterov[10:, 1]).max() < abs(momentum[10:, 1]).max() / 4
    assert nesterov[-1, 0] == pytest.approx(momentum[-1, 0], abs=0.05)
    assert run(gd.nesterov, 0.02, 1000).status == "diverged"
    assert run(gd.momentum, 0.02, 1000).status == "converged"


def test_both_kinds_of_momentum_need_under_a_third_of_the_steps_on_a_finer_grid_too(lesson):
    shown = table_of(lesson.after("Narrow valley"))
    rules = gd.gradient_descent, gd.momentum, gd.nesterov
    for plain, *others in (shown.values(), [fewest_steps("Narrow valley", r) for r in rules]):
        assert max(others) < plain / 3 < np.inf


def test_the_lab_counts_steps_as_the_exercise_does(lesson):
    for label in ("Plain descent", "β = 0.9", "Larger α"):
        alpha, beta, _ = lesson.after(label).values.values()
        score = check("tune_momentum", [alpha, beta]).score
        assert f"This pair needs {score} steps" in lesson.verdict(label)


@pytest.mark.parametrize(("answer", "words"), [(6.4, "plain descent"), (8, "after one step")])
def test_the_usual_slips_in_two_steps_by_hand_are_named(answer, words):
    assert words in check("two_momentum_steps", answer).message
