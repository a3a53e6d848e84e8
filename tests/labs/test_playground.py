import numpy as np
import pytest

import gdcore as gd
from gdcore import labs
from gdcore.exercises.checking import find

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
backward = find("backward").reference


def graphs(lab, **values):
    return lab.frames.draw(lab.values | values)[0].figure.axes


def test_the_pictures_show_the_network_that_descend_gives():
    net = gd.Network(*gd.datasets.moons(), hidden=6)
    run = gd.descend(net, net.start, 0.2, rule=gd.momentum, steps=300)
    settings = {"data": "moons", "rule": "momentum", "hidden": 6, "alpha": 0.2, "step": 300}
    plane, tiles, costs = graphs(labs.playground(), **settings)

    assert net.predict(run.theta, plane.lines[-1].get_xydata()) == pytest.approx(0.5, abs=0.03)
    x, y = gd.datasets.moons(seed=1)
    h = net.predict(run.theta, x)
    training, *_, held_out = (line.get_ydata() for line in costs.lines)
    assert training == pytest.approx(run.costs)
    assert held_out[-1] == pytest.approx(-np.log(np.where(y, h, 1 - h)).mean())

    W, v = run.theta[:18].reshape(3, 6), run.theta[18:24]
    written = [text.get_text().replace("−", "-") for text in tiles.texts]
    assert [float(text) for text in written if text] == pytest.approx(v, abs=0.05)
    borders, ends = (line.get_xydata() for line in tiles.lines)
    for unit, (corner, _, opposite, *_) in enumerate(borders.reshape(6, -1, 2)):
        shares = (ends - corner) / (opposite - corner)
        points = 2.8 * (2 * shares[(abs(shares - 0.5) < 0.501).all(axis=1)] - 1) * (1, -1)
        assert len(points) == 2
        assert W[0, unit] + points @ W[1:, unit] == pytest.approx(0, abs=1e-9)


def test_the_learners_backward_pass_drives_the_run():
    ours, theirs = labs.playground(), labs.playground(backward)
    assert theirs.frame()["verdict"] == ours.frame()["verdict"]
    idle = labs.playground(lambda *arguments: 0 * backward(*arguments))
    assert "No weight has moved" in idle.frame()["verdict"]


def test_a_faulty_backward_pass_is_explained():
    with pytest.raises(TypeError, match="backward must be a function"):
        labs.playground(3)
    with pytest.raises(ValueError, match="returned 4 numbers, but θ has 17"):
        labs.playground(lambda X, a, errors, v: v).frame()
    broken = labs.playground(lambda *arguments: np.full(17, np.nan))
    assert "Step 1 gave NaN" in broken.frame()["verdict"]


@pytest.mark.parametrize(
    ("alpha", "words"),
    [(0.3, "changed the training cost by −"), (30.0, "smaller α"), (1e200, "too large")],
)
def test_the_verdict_follows_alpha(alpha, words):
    assert words in labs.playground().frame(alpha=alpha)["verdict"]
