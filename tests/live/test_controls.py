"""Where a slider stops, what its number box reads, and which widgets the lab itself draws."""

import ipywidgets as widgets
import pytest

from gdcore.live import LogSlider
from gdcore.live.controls import readout, typed_state
from gdcore.live.form import Form
from gdcore.live.stops import MOST_STOPS, stops


def test_stops_are_round_numbers():
    tenths = widgets.FloatSlider(min=-0.3, max=0.3, step=0.1)
    assert stops(tenths) == [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]
    assert stops(LogSlider(1, 1, 100, step=0.5)) == [1, 3.16, 10, 31.6, 100]


def test_an_exact_value_is_a_stop_in_place_of_any_that_is_almost_the_same():
    slider = LogSlider(1, 1, 100, step=0.5)
    assert stops(slider, [3, 20, 1000]) == [1, 3, 10, 20, 31.6, 100]


def test_a_very_fine_slider_stays_quick_to_send():
    assert len(stops(widgets.FloatSlider(max=1e9, step=1e-3))) == MOST_STOPS
    form = Form({"n": widgets.IntSlider(max=10**9)}, dict, [], [], bool)
    assert form.described()["controls"][0]["range"] == [0, 1, 10**9 + 1]


@pytest.mark.parametrize("value", [0.5, 4e-7, 123456, 2.5e12])
def test_the_number_shown_can_be_typed_back(value):
    slider = LogSlider(1, 0.1, 10)
    assert typed_state(slider, readout(slider, value)) == value


@pytest.mark.parametrize(
    ("slider", "typed", "words"),
    [
        (LogSlider(1, 0.1, 10, description="α"), "0", "α must be above 0, not 0"),
        (widgets.FloatSlider(), "nan", "must be a number"),
        (widgets.FloatSlider(), "", "must be a number"),
        (widgets.IntSlider(min=-2, max=5), "6", "from −2 to 5, not 6"),
        (widgets.SelectionSlider(options=[1, 8]), "2", "no stop at “2”"),
    ],
)
def test_a_typed_value_that_cannot_be_used_is_refused_with_the_reason(slider, typed, words):
    with pytest.raises(ValueError, match=words):
        typed_state(slider, typed)


def test_other_kinds_of_widget_are_left_to_ipywidgets_in_their_order():
    colour, secret, note, caption = (
        widgets.ColorPicker(),
        widgets.Password(),
        widgets.HTML("note"),
        widgets.HTML("caption"),
    )
    form = Form(
        {"colour": colour}, dict, above=[note, secret, caption], below=[], is_foreseeable=bool
    )
    assert form.around() == ([note, secret], [colour])
    assert [part["html"] for part in form.described()["above"]] == ["caption"]
