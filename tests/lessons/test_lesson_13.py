"""What lesson 13 says about the sigmoid, the cross-entropy and the penguins."""

import math

import numpy as np
import pandas as pd
import pytest
from claims import unsupported

import gdcore as gd

PENGUINS = pd.read_csv(gd.datasets.PENGUINS).dropna(subset="body_mass_g")
GENTOO = (PENGUINS.species == "Gentoo").to_numpy()


def sigma(z):
    return 1 / (1 + np.exp(-z))


def trained(lesson, label, columns, start):
    """θ and the share of right answers, from a plain loop with the experiment's settings."""
    x, values = PENGUINS[columns].to_numpy(), lesson.after(label).values
    X, theta = np.column_stack([np.ones(len(x)), (x - x.mean(0)) / x.std(0)]), np.array(start)
    for _ in range(values["step"]):
        theta = theta - values["alpha"] * X.T @ (sigma(X @ theta) - GENTOO) / len(x)
    return theta, np.mean((X @ theta > 0) == GENTOO)


def drawn(lesson, label, **moves):
    lab = lesson.after(label)
    figure = lab.frames.draw(lab.values | moves)[0].figure
    return {line.get_label(): line.get_xydata().copy() for line in figure.axes[0].lines}


def claims(lesson):
    yield rf"e \approx {math.e:.3f}"
    for z in (-2, 0, 2):
        power = round(math.exp(-z), 2)
        yield f"| {z} | {power:g} | 1 / {1 + power:g} = {round(sigma(z), 2):g} |"
    yield f"e^{{-2}} = {math.exp(-2):.2f}"
    yield rf"\log {math.exp(-2):.2f} is about {math.log(round(math.exp(-2), 2)):.0f}"
    yield f"h = {sigma(-5):.3f}"
    yield f"from {(sigma(-5) - 1) ** 2 / 2:.2f} to {(sigma(-4) - 1) ** 2 / 2:.2f}"
    given = (0.99, 0.5, 0.01)
    yield " | ".join(map(str, given))
    yield " | ".join(f"{-math.log(p):.2f}" for p in given)
    yield rf"{sigma(-5):.3f} - 1 \approx {sigma(-5) - 1:.2f}"
    yield rf"\sigma(0) = {sigma(0)}"
    yield f"h > {sigma(0)}"
    yield f"h = {sigma(0)}"

    (intercept, slope), accuracy = trained(lesson, "Best curve", ["body_mass_g"], [0, 0])
    mass = PENGUINS.body_mass_g.to_numpy()
    yield f"crosses 0.5 at about {round(mass.mean() - mass.std() * intercept / slope, -1):,.0f} g"
    yield f"{accuracy * len(mass):.0f} of {len(mass)}, or {accuracy:.0%}"
    _, accuracy = trained(lesson, "Good α", ["flipper_length_mm", "body_mass_g"], [0, 2, -3])
    yield f"an accuracy of {accuracy:.0%}"
    (dashed,) = [name for name in drawn(lesson, "Good α") if "," in name]
    yield "h is between " + dashed.removeprefix("h = ").replace(",", " and")


def test_the_text_gives_the_computed_numbers(lesson):
    assert unsupported(lesson, claims(lesson)) == []


def test_the_boundary_improves_with_steps_and_with_alpha_until_alpha_is_too_large(lesson):
    def wrong(label, **moves):
        return len(drawn(lesson, label, **moves)["wrong"])

    def cost(alpha):
        return float(lesson.verdict("Small α", alpha=alpha).split("J = ")[1].split(". ")[0])

    assert wrong("Poor start") > len(GENTOO) / 2 > wrong("Small α") > 5 * wrong("Good α")
    assert wrong("Poor start", step=100) < len(GENTOO) / 20
    largest = 10 ** lesson.after("Small α").controls["alpha"].max
    assert cost(0.02) > cost(1) > cost(10) < cost(largest) / 2


def test_on_separable_data_theta_grows_but_keeps_its_direction(lesson):
    (early, accuracy), (late, _) = (
        trained(lesson, label, ["bill_depth_mm", "body_mass_g"], [0, 0, 0])
        for label in ("All correct", "Keep going")
    )
    sizes = np.linalg.norm([early, late], axis=1)
    assert accuracy == 1 and sizes[1] > 1.4 * sizes[0] and early @ late > 0.99 * sizes.prod()


def test_the_loop_and_the_landscape_agree(lesson):
    assert lesson.variables["theta"] == pytest.approx(lesson.variables["run"].theta)
