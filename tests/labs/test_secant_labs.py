"""The labs on the slope of a secant: `secant` and `tiny_h`."""

import math
import re

import pytest

from gdcore import labs


def rise(theta, delta):
    return (theta + delta) ** 2 - theta**2


def graphs(lab):
    return lab.frames.draw(lab.values)[0].figure.axes


@pytest.mark.parametrize("delta", [1.5, -2])
def test_rise_and_run_are_named_at_the_middle_of_their_sides(delta):
    lab = labs.secant()
    lab.set(delta=delta)
    places = {text.get_text(): text.xy for text in graphs(lab)[0].texts}
    assert places == {"run": (1 + delta / 2, 1), "rise": (1 + delta, 1 + rise(1, delta) / 2)}


@pytest.fixture(scope="module")
def secant():
    return labs.secant()


@pytest.fixture(scope="module")
def tiny_h():
    return labs.tiny_h()


@pytest.mark.parametrize(("delta", "slope"), [(1, 3), (0.1, 2.1), (0.01, 2.01), (-0.01, 1.99)])
def test_the_secant_closes_in_on_2(secant, delta, slope):
    first, second = secant.frame(delta=delta)["verdict"].splitlines()
    assert first.endswith(f"= {slope}.")
    assert second.endswith("f′(1) = 2.")


def test_there_is_no_secant_at_zero(secant):
    assert "there is no secant" in secant.frame(delta=0)["verdict"]


@pytest.mark.parametrize(
    ("delta", "shown"), [(1e-13, "1e−13"), (-1e-13, "−1e−13"), (1e-20, "1e−20")]
)
def test_a_tiny_typed_run_is_used_as_typed_and_rounding_is_named(secant, delta, shown):
    slope = ((1 + delta) ** 2 - 1) / delta
    verdict = secant.frame(delta=delta)["verdict"]
    assert f"/ {shown} = {slope:.6g}. Δθ is so small that rounding" in verdict


@pytest.mark.parametrize(("delta", "slope"), [(2, "1"), (1e-6, "1"), (-1e-6, "−1"), (-2, "−1")])
def test_a_corner_has_no_derivative(secant, delta, slope):
    first, second = secant.frame(name="|θ|", theta=0, delta=delta)["verdict"].splitlines()
    assert first.endswith(f"= {slope}.")
    assert "−1 from the left but 1 from the right: no derivative" in second


def test_beside_the_corner_there_is_one(secant):
    assert secant.frame(name="|θ|", theta=0.02)["verdict"].endswith("f′(0.02) = 1.")


def test_a_very_gentle_curve_keeps_its_slope_and_its_corner():
    assert labs.secant(lambda x: 1e-10 * x**2).frame()["verdict"].endswith("f′(1) = 2e−10.")
    assert "no derivative" in labs.secant(lambda x: 1e-10 * abs(x), at=0).frame()["verdict"]


def test_your_own_function_and_where_it_ends():
    lab = labs.secant(math.sqrt, at=1)
    assert lab.frame()["verdict"].endswith("f′(1) = 0.5.")
    assert "not defined at θ + Δθ" in lab.frame(delta=-2)["verdict"]
    assert "not defined on both sides" in lab.frame(theta=0)["verdict"]
    assert lab.frame(theta=-1)["verdict"] == "f is not defined at θ = −1."


def test_the_smallest_nudge_is_lost(tiny_h):
    assert re.match(
        r"The slope comes out as 0,.*\n.*exactly 1", tiny_h.frame(delta=1e-16)["verdict"]
    )


def test_1e_minus_8_is_the_best_run(tiny_h):
    verdicts = {power: tiny_h.frame(delta=10.0**-power)["verdict"] for power in range(17)}
    errors = {
        power: float(re.search(r"from 2 by (.*)\.", verdict)[1].replace("−", "-"))
        for power, verdict in verdicts.items()
    }
    assert min(errors, key=errors.get) == 8
    assert 1e-9 < errors[8] < 1e-7
    assert "not a tangent" in verdicts[4]
    assert "rounding" in verdicts[12]
