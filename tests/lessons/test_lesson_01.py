"""What lesson 01 says."""

import math

from claims import unsupported


def rise(theta, delta):
    return (theta + delta) ** 2 - theta**2


def claims(lesson):
    yield f"(4 - 1) / 1 = {rise(1, 1)}"
    yield f"{rise(1, 0.01):g} / 0.01 = {rise(1, 0.01) / 0.01:g}"
    runs = [
        lesson.after(label).values["delta"] for label in ("Far apart", "Close", "From the left")
    ]
    yield "slopes are {:g}, {:g} and {:g}".format(*(rise(1, run) / run for run in runs))
    yield f"f'(1) = {rise(1, 1e-8) / 1e-8:g}"
    yield rf"(-1.5) = {rise(-1.5, 1e-8) / 1e-8:g}"
    slope = rise(2, 1e-8) / 1e-8
    yield f"derivative is {slope:g}, so a change of 0.01 should raise f by about {slope * 0.01:g}"
    yield f"The true rise is {rise(2, 0.01):g}"
    yield f"the formula gives {slope:g}, but the true rise is {rise(2, 1)}"
    f = lesson.variables["squared_line"]
    yield r"add 0.01 to \theta"
    yield rf"10 \times 3 = {(f(2.01) - f(2)) / 0.01:.0f} times"
    yield f"about {-math.log10(math.ulp(1)):.0f} digits"
    best = lesson.after("Small").values["delta"]
    yield f"about {-math.log10(abs(rise(1, best) / best - 2)):.0f} correct decimal places"
    marks = graphs(lesson.after("Small"))[0].get_xticks()
    yield f"is {marks[1] / marks[0]:.0f} times the mark before it"
    yield "within 0.001 of 2"  # the task, not a result


def graphs(lab):
    return lab.frames.draw(lab.values)[0].figure.axes


def test_the_text_gives_the_computed_numbers(lesson):
    assert unsupported(lesson, claims(lesson)) == []


def test_the_tangent_is_level_at_the_top_of_the_wave(lesson):
    assert lesson.verdict("A wave").endswith(") = 0.")
    assert math.sin(lesson.after("A wave").values["theta"]) == 1
