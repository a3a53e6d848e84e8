"""How the two classes of a classifier's data are drawn."""

from typing import Any

import numpy as np

from gdcore.labs.parts import style

LOOKS = ({"color": style.GREY, "marker": "o"}, {"color": style.BLUE, "marker": "^"})  # by label
SURE = np.log(9)  # the score at which h = 0.9


def draw_classes(axes: Any, points: np.ndarray, labels: np.ndarray) -> None:
    for label, look in enumerate(LOOKS):
        axes.plot(*points[labels == label].T, **style.DATA | look, label=f"label {label}")
