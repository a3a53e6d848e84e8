"""The kernel's side of a lab."""

import gc
import json
import threading
import weakref

import ipywidgets as widgets
import pytest
from matplotlib.figure import Figure

from gdcore.live import Lab, LogSlider, Scene, set_range
from gdcore.live.cells import Cells


def lab_saying(update, **controls):
    return Lab(Scene(Figure(figsize=(1, 1)), update, alt="nothing"), controls)


def ask(lab, *states, version=None):
    """The frames that the browser would get."""
    version = lab.frames.version if version is None else version
    request = {"id": 0, "version": version, "states": states, "stills": [], "needed": len(states)}
    return [json.loads(frame) for _, frame in lab.frames.answer(request)["frames"]]


def test_an_error_in_update_is_sent_with_its_place():
    lab = lab_saying(lambda n: str(1 / n), n=widgets.IntSlider(1))
    broken, fine = ask(lab, {"n": 0}, {"n": 2})
    assert "ZeroDivisionError" in broken["error"] and "test_lab_widget.py" in broken["error"]
    assert fine["verdict"] == "0.5"


def test_an_error_in_a_reaction_is_shown_until_it_is_fixed():
    lab = lab_saying(lambda text: text, text=widgets.Text("1"))
    lab.when(lab.controls["text"], lambda: float(lab.values["text"]))
    lab.set(text="one")
    assert "'one'" in ask(lab, {"text": "one"})[0]["error"]
    lab.set(text="2")
    assert ask(lab, {"text": "2"})[0]["verdict"] == "2"


def test_new_menu_entries_void_the_frames_of_the_old():
    lab = lab_saying(lambda menu: menu, menu=widgets.Dropdown(options=["old"]))
    lab.controls["menu"].options = ["new"]
    assert ask(lab, {"menu": 0}, version=0) == []
    assert ask(lab, {"menu": 0})[0]["verdict"] == "new"


def test_a_control_that_ipywidgets_draws_still_changes_the_frames():
    lab = lab_saying(lambda colour: colour, colour=widgets.ColorPicker(value="red"))
    before = lab.frames.version
    lab.set(colour="blue")
    assert ask(lab, {}, version=before) == []
    assert ask(lab, {})[0]["verdict"] == "blue"


def test_a_lab_and_a_cell_never_draw_at_the_same_time():
    cells, events = Cells(), []
    cell = threading.Thread(target=lambda: (cells._started(None), events.append("cell starts")))

    def draw():
        cell.start()
        cell.join(0.1)
        events.append("first frame")

    cells.when_idle(draw)
    cell.join()
    cells.when_idle(lambda: events.append("second frame"))
    events.append("cell ends")
    cells._finished(None)
    assert events == ["first frame", "cell starts", "cell ends", "second frame"]


def test_a_log_slider_stretches_to_a_value_and_reset_shrinks_it_again():
    slider = LogSlider(0.1, 0.01, 1, description="α")
    lab = lab_saying(lambda: "", alpha=slider)
    lab.set(alpha=4e-7)
    assert slider.value == 4e-7 and 10**slider.min <= 4e-7
    lab.reset()
    assert (slider.value, slider.min, slider.max) == (0.1, -2, 0)
    with pytest.raises(ValueError, match="α must be a number above 0, not -1"):
        slider.value = -1


@pytest.mark.parametrize("low, high", [(100, 200), (-9, -5), (0.25, 0.5)])
def test_a_range_can_move_anywhere(low, high):
    slider = widgets.FloatSlider(0.9, min=0, max=1)
    set_range(slider, low, high, high)
    assert (slider.min, slider.max, slider.value) == (low, high, high)


def test_a_closed_lab_lets_go_of_its_figure():
    lab = lab_saying(lambda: "")
    lab.png()
    figure = weakref.ref(lab.frames.draw({})[0].figure)
    lab.close()
    gc.collect()
    assert figure() is None


def test_a_button_is_answered_with_its_frame_and_a_slider_is_not():
    lab = Lab(
        Scene(Figure(), lambda n: str(n), alt="nothing"),
        {"n": widgets.IntSlider()},
        buttons={"seven": {"n": 7}},
    )
    sent = []
    lab.connection.view.send = sent.append
    request = {"type": "frames", "id": 0, "version": 0, "states": [], "stills": [], "needed": 0}
    lab.connection.receive(request)
    lab.connection.receive({"type": "input", "id": 1, "widget": 0, "state": 3})
    lab.connection.receive({"type": "input", "id": 2, "action": "press", "label": "seven"})
    frames = [json.loads(frame) for answer in sent for _, frame in answer["frames"]]
    assert [frame["verdict"] for frame in frames] == ["7"]
