"""Run the code of every lesson in real JupyterLab and use every control of every lab."""

import re
import time
from functools import partial
from operator import ne

import pytest
from playwright.sync_api import expect

from tools.browser import spot
from tools.lessons import LESSONS

PATIENCE = 10  # seconds
PROJECTOR_ROOM = 600  # pixels of notebook that JupyterLab shows on a screen 720 high
# A lab whose frames are slow draws none ahead. Otherwise each gesture here would set off hundreds
# that nothing looks at. test_live_labs.py checks the frames that are drawn ahead.
AS_IF_SLOW = """
from gdcore.live.frames import Frames
Frames.answer = lambda *given, answer=Frames.answer: answer(*given) | {"ms": 10_000}
"""
FORGET_ALL = "import ipywidgets\nipywidgets.Widget.close_all()\n%reset -f"
# Done in the page, because on a busy machine the run could end between two clicks from here.
PLAY_A_LITTLE = """async (lab) => {
    const play = lab.querySelector(".gd-play");
    const step = lab.querySelector("[data-name=step] [type=range]");
    play.click();
    const [first, deadline] = [step.value, performance.now() + 10000];
    while (step.value === first) {
        if (performance.now() > deadline) throw Error("Play took no step");
        await new Promise(requestAnimationFrame);
    }
    if (play.textContent === "Pause") play.click();
}"""


def shown(lab):
    return lab.pixels(), lab.verdict


def everything(lab):
    return shown(lab), lab.root.inner_text()


def eventually(lab, condition, what, look=shown):
    """Wait until what the lab shows meets the condition, and give that."""
    deadline = time.monotonic() + PATIENCE
    while True:
        lab.settle()
        assert not lab.failed, f"{what}: {lab.verdict}"
        if condition(seen := look(lab)):
            return seen
        assert time.monotonic() < deadline, what


def gestures(lab):
    """For every control, its name and what to do to it in turn, from the lab's opening state."""
    for name in lab.slider_names():
        thumb = lab.slider(name)
        far = thumb.evaluate("slider => +(slider.value < slider.max / 2)")
        drags = [partial(lab.slide, name, end, moves=2) for end in (1 - far, far)]
        yield name, [partial(thumb.press, "End" if far else "Home"), *drags]
    for menu in lab.root.locator("select:visible").all():
        chosen = menu.evaluate("menu => menu.selectedIndex")
        for index in [i for i in range(menu.locator("option").count()) if i != chosen][-3:]:
            yield f"menu entry {index}", [partial(menu.select_option, index=index)]
    for tick in lab.root.locator("input[type=checkbox]:visible").all():
        yield "a tick box", [tick.click]
    for panel in lab.root.locator(".gd-draggable, .gd-turnable").all():
        path = (0.5, 0.75), (0.66, 0.61)  # low down, where a map is if two graphs share a panel
        yield "a drag", [partial(lab.drag, *(spot(panel, *place) for place in path), moves=2)]
    for panel in lab.root.locator(".gd-turnable").all():
        yield "turning by keyboard", [partial(panel.press, "ArrowLeft")]
    if lab.root.locator(".gd-play").count():
        yield "Step", [lab.root.locator(".gd-step").click]
        yield "Play", [partial(lab.root.evaluate, PLAY_A_LITTLE)]


def use_every_control(lab, but_not=()):
    assert not lab.failed, lab.verdict
    assert lab.verdict
    opening = shown(lab)

    def reset():
        lab.root.locator(".gd-reset").click()
        eventually(lab, lambda now: now == opening, "Reset did not restore the picture")

    for name, actions in gestures(lab):
        before = opening
        for action in actions:
            action()
            before = eventually(lab, partial(ne, before), f"{name} changed nothing")
        reset()
    for button in lab.root.locator(".gd-buttons button:not(.gd-step, .gd-play, .gd-reset)").all():
        if button.text_content() in but_not:
            continue
        # A preset may be where the lab opens, so move every slider away first.
        for name in lab.slider_names():
            lab.slide(name, 0.37, moves=1)
        before = everything(lab)
        button.click()
        eventually(lab, partial(ne, before), "a button changed nothing", everything)
        reset()


def kind_of(lab, source):
    """Labs of one kind differ only in their numbers, which tests/lessons/test_course.py covers."""
    parts = "nodes => nodes.map(node => node.dataset.name ?? node.className)"
    controls = lab.root.locator("[data-name]:visible, canvas").evaluate_all(parts)
    return re.search(r"labs\.(\w+)\(", source)[1], *controls


@pytest.fixture(scope="module")
def kinds_used():
    return set()


@pytest.fixture(scope="module")
def notebook(open_notebook):
    """One kernel for all. That each lesson runs alone in a new one is checked by nbval."""
    opened = open_notebook([AS_IF_SLOW])
    opened.run_all()
    return opened


def run_afresh(notebook, sources):
    """Replace the notebook's cells by these and one more before them, and run them all."""
    cells = [{"cell_type": "code", "source": source} for source in [FORGET_ALL, *sources]]
    notebook.page.evaluate(
        f"""cells => {{
            const model = {notebook.PANEL}.content.model.sharedModel;
            model.insertCells(0, cells);
            model.deleteCellRange(cells.length, model.cells.length);
        }}""",
        cells,
    )
    notebook.run_all()


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_every_control_changes_what_is_shown(notebook, kinds_used, lesson):
    run_afresh(notebook, [cell.source for cell in lesson.code])
    assert notebook.errors() == []
    in_python = {lesson.code.index(lesson.cells[i]) + 1: lab for i, lab in lesson.labs.items()}
    assert notebook.lab_cells() == list(in_python)
    for index, twin in in_python.items():
        lab = notebook.lab(index)
        assert lab.root.bounding_box()["height"] <= PROJECTOR_ROOM
        if (kind := kind_of(lab, lesson.code[index - 1].source)) not in kinds_used:
            kinds_used.add(kind)
            use_every_control(lab, but_not=twin.experiments)
        for label in twin.experiments:
            lab.click(label)
            expect(lab.root.locator(".gd-verdict")).to_have_text(lesson.verdict(label))
    assert notebook.errors() == []


BROKEN = """
from ipywidgets import IntSlider
from matplotlib.figure import Figure
from gdcore.live import Lab, Scene

def update(n):
    return {}

Lab(Scene(Figure(figsize=(6, 2)), update, alt="nothing"), dict(n=IntSlider(1, 0, 5)))
"""


def test_a_broken_callback_is_caught(notebook, monkeypatch):
    run_afresh(notebook, [BROKEN.format("str(1 / n)"), BROKEN.format("'stuck'")])
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        use_every_control(notebook.lab(1))
    monkeypatch.setitem(globals(), "PATIENCE", 0)
    with pytest.raises(AssertionError, match="changed nothing"):
        use_every_control(notebook.lab(2))
