"""Every control of every lab, with nothing cached, under a plain `jupyter lab`."""

import time
from operator import ge, le
from statistics import median

from benchmarks.session import IMPORTS, circle, execute, session, sweep
from benchmarks.side_by_side import peer, show
from gdcore import labs

MANY_ROWS = """
import numpy as np, pandas as pd
x = np.random.default_rng(1).normal(size=(100_000, 4))
columns = {"a": x[:, 0], "b": x[:, 0] + x[:, 1] / 3, "y": x @ [1, 2, 3, 4]}
pd.DataFrame(columns).to_csv("rows.csv", index=False)
"""
CHOOSE = """control => {
    if (control.type === "checkbox") return control.click();
    control.selectedIndex = (control.selectedIndex + control.length - 1) % control.length;
    control.dispatchEvent(new Event("change"));
}"""
OWN_INPUTS = [
    'your_function("sin(3x) cos(y) + ln(1 + x^2 + y^4)")',
    'your_data("rows.csv", "y", ["a", "b"])',
]
DRAG = {"seconds": 1.5, "wait": 0.4}
CHOOSING_SECONDS = 1  # from pointing at a menu to choosing from it
AIMS = {"pictures": 45, "last": 60, "choice": 100}


def empty_caches(notebook):
    execute(notebook, "lab.redraw()")
    time.sleep(0.05)  # for the browser to hear of it


def drags(notebook, screen, lab):
    """(name, pictures a second, ms from letting go to the last picture) for all that is dragged."""
    box = lab.root.locator(".gd-stage").bounding_box()
    cold = DRAG | {"first": lambda: empty_caches(notebook)}
    for name in lab.slider_names():
        yield name, *sweep(screen, lab.control(name), box, **cold)
        reset(lab)
    for name, kind in (("point", ".gd-draggable"), ("turning", ".gd-turnable")):
        for panel in lab.root.locator(kind).all()[:1]:
            yield name, *circle(screen, panel, box, **cold)
            reset(lab)


def choices(notebook, screen, lab, pointing):
    """Milliseconds to the picture for each tick box, and for the entry each menu draws last."""
    box = lab.root.locator(".gd-stage").bounding_box()
    for control in lab.root.locator("select:not([multiple]):visible, [type=checkbox]").all():
        empty_caches(notebook)
        lab.settle()
        if pointing:
            control.hover()
        time.sleep(pointing or 0.3)
        yield screen.delay(lambda c=control: c.evaluate(CHOOSE), box, 0.7)
        reset(lab)


def reset(lab):
    lab.click("Reset")
    lab.page.wait_for_timeout(400)


def bqplot_rate(opened, sweeps=5):
    with opened([IMPORTS, peer("bqplot", "alpha_lab")]) as (notebook, screen):
        _, box, slider = show(notebook)
        path = box | {"width": 300}
        return median(sweep(screen, slider, path, (0.3, 0.9), **DRAG)[0] for _ in range(sweeps))


def summary(name, figures, aim, meets):
    met = sum(meets(figure, aim) for figure in figures)
    return name, min(figures), median(figures), max(figures), aim, f"{met} of {len(figures)}"


def measure():
    dragged, pointed, sudden = [], [], []
    yield "lab", "slowest drag", "pictures a second", "ms to last picture", "ms for a choice"
    with session() as opened:
        with opened([IMPORTS + MANY_ROWS, ""]) as (notebook, screen):
            notebook.run(0)
            for call in [f"{name}()" for name in labs.__all__] + OWN_INPUTS:
                notebook.run(1, f"lab = labs.{call}\nlab")
                lab = notebook.lab(1)
                dragged += (own := list(drags(notebook, screen, lab)))
                pointed += (delays := list(choices(notebook, screen, lab, CHOOSING_SECONDS)))
                sudden += choices(notebook, screen, lab, 0)
                name, rate, _ = min(own, key=lambda row: row[1])
                yield f"`{call}`", name, rate, max(row[2] for row in own), max(delays, default="")
        peer_rate = bqplot_rate(opened)
    _, rates, lags = zip(*dragged, strict=True)
    yield ()
    yield "all controls", "least", "median", "most", "aim", "meet it"
    yield summary("pictures a second", rates, AIMS["pictures"], ge)
    yield summary(f"times bqplot's {peer_rate:.0f}", [rate / peer_rate for rate in rates], 3, ge)
    yield summary("ms to the last picture", lags, AIMS["last"], le)
    yield summary("ms for a choice", pointed, AIMS["choice"], le)
    yield summary("ms for a choice with no pointing first", sudden, AIMS["choice"], le)
