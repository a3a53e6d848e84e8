"""Every lab's `update`, called directly, since ipywidgets would swallow its errors."""

import pytest
from any_lab import assert_legible, corners

from gdcore import labs
from gdcore.live.controls import SLIDERS

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


@pytest.mark.slow
@pytest.mark.parametrize("name", labs.__all__)
def test_every_corner_draws_and_is_the_same_in_any_order(name):
    """So a cached frame equals a fresh one, whatever was drawn before it."""
    lab, other = getattr(labs, name)(), getattr(labs, name)()
    # Corners that share a figure come together, so that it is built once.
    order = sorted(corners(lab), key=lambda at: repr([at[n] for n in lab.frames.scene_controls]))
    frames = [lab.frame(**values) for values in order]
    assert frames == [other.frame(**values) for values in order[::-1]][::-1]
    for frame in frames:
        assert frame["verdict"] and "nan" not in frame["verdict"].lower().split()


@pytest.fixture(scope="module", params=labs.__all__)
def lab(request):
    return getattr(labs, request.param)()


def test_it_is_on_the_fast_path(lab):
    scene = lab.frames.draw(lab.values)[0]
    assert not scene._everything_moves
    assert not any(isinstance(lab.controls[name], SLIDERS) for name in lab.frames.scene_controls)


def test_it_opens_legibly(lab):
    assert_legible(lab)


def test_it_has_a_picture_a_text_alternative_and_labelled_controls(lab):
    assert lab.png().startswith(b"\x89PNG")
    assert len(lab.frames.draw(lab.values)[0].alt) > 30
    assert all(control.description for control in lab.controls.values())
