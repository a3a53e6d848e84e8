"""The kernel's side of a lab."""

import gc
import json
import weakref

import ipywidgets as widgets
import pytest
from matplotlib.figure import Figure

from gdcore.live import Lab, LogSlider, Scene, set_range
from gdcore.live.cells import cells


def lab_saying(update, **controls):
    return Lab(Scene(Figure(figsize=(1, 1)), update, alt="nothing"), controls)


def ask(lab, *states, edition=None, ahead=False):
    """The frames that the browser would get."""
    answers = []
    lab.picture.send = answers.append
    number = lab.picture.edition["number"] if edition is None else edition
    request = {"id": 0, "edition": number, "states": states, "stills": []}
    lab.picture._handle_custom_msg(request | {"needed": 0 if ahead else len(states)}, [])
    return [json.loads(frame) for frame in answers[0]["frames"]]


def test_an_error_in_update_is_sent_with_its_place():
    lab = lab_saying(lambda n: str(1 / n), n=widgets.IntSlider(1))
    broken, fine = ask(lab, [0], [2])
    assert "ZeroDivisionError" in broken["error"] and "test_lab_widget.py" in broken["error"]
    assert fine["verdict"] == "0.5"


def test_an_error_in_a_reaction_is_shown_until_it_is_mended():
    lab = lab_saying(lambda text: text, text=widgets.Text("1"))
    lab.when(lab.controls["text"], lambda: float(lab.values["text"]))
    lab.set(text="one")
    assert "'one'" in ask(lab, ["one"])[0]["error"]
    lab.set(text="2")
    assert ask(lab, ["2"])[0]["verdict"] == "2"


def test_new_menu_entries_void_the_frames_of_the_old():
    lab = lab_saying(lambda menu: menu, menu=widgets.Dropdown(options=["old"]))
    lab.controls["menu"].options = ["new"]
    assert ask(lab, [0], edition=0) == []
    assert ask(lab, [0])[0]["verdict"] == "new"


def test_nothing_is_drawn_ahead_while_a_cell_runs(monkeypatch):
    lab = lab_saying(lambda n: str(n), n=widgets.IntSlider())
    monkeypatch.setattr(cells, "running", True)
    assert ask(lab, [1], ahead=True) == []
    assert len(ask(lab, [1])) == 1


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
