"""Ways to look at any lab."""

import random
from itertools import combinations, product

from ipywidgets import FloatLogSlider

from gdcore.live.controls import SLIDERS, value_of


def ends(control):
    if isinstance(control, FloatLogSlider):
        return [10**control.min, 10**control.max]
    if isinstance(control, SLIDERS):
        return [control.min, control.max]
    if isinstance(control.value, bool):
        return [False, True]
    if isinstance(getattr(control, "index", None), int):
        return [value_of(control, index) for index in range(len(control.options))]
    return [control.value]


def corners(lab, most=40):
    every = list(product(*map(ends, lab.controls.values())))
    chosen = random.Random(0).sample(every, min(most, len(every)))
    return [dict(zip(lab.controls, values, strict=True)) for values in chosen]


def scene_of(lab):
    return lab.frames.draw(lab.values)[0]


def numbers_on(axis):
    low, high = axis.get_view_interval()
    pairs = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=True)
    return [(tick, label) for tick, label in pairs if low <= tick <= high]


def assert_legible(lab):
    figure = scene_of(lab).figure
    figure.draw_without_rendering()
    texts = [axes.title for axes in figure.axes]
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis) if axes.axison and axes.name != "3d" else ():
            texts += [axis.label, *(label for _, label in numbers_on(axis))]
    boxes = [(text.get_text(), text.get_window_extent()) for text in texts if text.get_text()]
    for words, box in boxes:
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), words
    for (words, box), (others, other) in combinations(boxes, 2):
        assert not box.padded(-1).overlaps(other.padded(-1)), (words, others)


def assert_works(lab):
    assert_legible(lab)
    for values in corners(lab, most=4):
        if lab.controls.get("landscape") is None:
            assert "nan" not in lab.frame(**values)["verdict"].lower().split()
