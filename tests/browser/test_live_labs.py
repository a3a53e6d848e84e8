"""What a live lab promises, seen in real JupyterLab."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.browser import on_track, spot

IMPORTS = "import gdcore as gd\nfrom gdcore import labs\n"


@pytest.fixture(scope="module")
def notebook(open_notebook):
    opened = open_notebook([IMPORTS, "", ""])
    opened.run(0)
    yield opened
    assert opened.errors() == []


def opened(notebook, source):
    notebook.run(1, source)
    return notebook.lab(1)


def printed(notebook, expression):
    notebook.run(2, f"print({expression})")
    return notebook.printed(2).strip()


def test_typed_and_preset_values_are_exact(notebook):
    lab = opened(notebook, "lab = labs.learning_rate()\nlab")
    lab.type("alpha", "0.3")
    assert "1 − αL = 0.4." in lab.verdict
    lab.type("alpha", "4e-7")  # beyond the slider's end
    assert printed(notebook, "lab.values['alpha']") == "4e-07"
    assert lab.readout("alpha") == "4e−7"
    for preset, words in (("1/L", "one step"), ("2/L", "Bouncing"), ("2.1/L", "diverged")):
        lab.click(preset)
        expect(lab.root.locator(".gd-verdict")).to_contain_text(words)


def test_a_bad_typed_value_is_named_and_the_message_clears(notebook):
    lab = opened(notebook, "labs.learning_rate()")
    for text, words in (("-1", "above 0, not -1"), ("fast", "“fast”")):
        lab.type("alpha", text)
        assert lab.failed and words in lab.verdict
    lab.type("alpha", "0.5")
    assert not lab.failed


def test_the_picture_follows_while_the_slider_is_held(notebook):
    lab = opened(notebook, "labs.learning_rate()")
    mouse, track = notebook.page.mouse, lab.slider("alpha")
    mouse.move(*on_track(track))
    mouse.down()
    seen = set()
    for share in (0.1, 0.3, 0.7, 0.9):
        mouse.move(*on_track(track, share))
        lab.settle()
        seen.add(tuple(lab.pixels()))
    mouse.up()
    assert len(seen) == 4


def test_after_a_flurry_of_moves_the_picture_is_a_fresh_one_of_the_last_values(notebook):
    lab = opened(notebook, "lab = labs.downhill()\nlab")
    top = lab.root.bounding_box()["y"]
    for name, share in (("alpha", 0.2), ("theta0", 0.8), ("step", 0.4), ("alpha", 0.7)):
        lab.slide(name, share, moves=50)
    cached = lab.pixels(), lab.verdict
    assert lab.root.bounding_box()["y"] == top
    values = printed(notebook, "lab.values")
    fresh = opened(notebook, f"lab = labs.downhill()\nlab.set(**{values})\nlab")
    assert (fresh.pixels(), fresh.verdict) == cached


def test_cached_frames_are_dropped_when_a_cell_changes_the_function(notebook):
    source = "scale = {}\nlabs.downhill(lambda t: scale * t @ t, start=[1, 2], steps=5)"
    lab = opened(notebook, source.format(1))
    lab.slide("alpha", 0.5, moves=20)
    before = lab.verdict
    notebook.run(2, "scale = 3")
    expect(lab.root.locator(".gd-verdict")).not_to_have_text(before)
    notebook.lab(1).slide("alpha", 0.4)
    cached, alpha = (lab.pixels(), lab.verdict), lab.readout("alpha")
    fresh = opened(notebook, source.format(3))
    fresh.type("alpha", alpha)
    assert (fresh.pixels(), fresh.verdict) == cached


def test_the_surface_keeps_its_angle_when_a_slider_moves(notebook):
    lab = opened(notebook, "labs.downhill()")
    surface, step = lab.root.locator(".gd-turnable"), lab.readout("step")
    straight = lab.pixels()
    lab.drag(spot(surface, 0.5, 0.5), spot(surface, 0.7, 0.6))
    notebook.page.wait_for_timeout(500)  # the surface is smoothed once it is at rest
    turned = lab.pixels()
    lab.type("step", 1)
    lab.type("step", step)
    assert lab.pixels() == turned != straight


def test_a_dragged_start_lands_under_the_pointer(notebook):
    lab = opened(notebook, "lab = labs.downhill()\nlab")
    place = "(lambda ax: (ax.transData.transform([2, -1]) / ax.figure.bbox.size).tolist())"
    across, up = eval(printed(notebook, f"{place}(lab.frames.draw(lab.values)[0].figure.axes[0])"))
    target = spot(notebook.lab(1).root.locator(".gd-figure"), across, 1 - up)
    lab.drag((target[0] - 40, target[1] - 40), target)
    assert (lab.readout("theta0"), lab.readout("theta1")) == ("2", "−1")


def test_play_runs_to_the_end_and_step_starts_again(notebook):
    lab = opened(notebook, "labs.downhill(steps=3)")
    lab.click("Step: back to 0")
    lab.click("Step")
    assert lab.readout("step") == "1"
    lab.click("Play")
    expect(lab.box("step")).to_have_value("3")
    expect(lab.root.locator(".gd-play")).to_have_text("Play")


def test_running_the_cell_again_leaves_one_lab_and_no_spare_widgets(notebook):
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    opened(notebook, "labs.downhill()")
    first = printed(notebook, count)
    for _ in range(3):
        opened(notebook, "labs.downhill()")
    assert printed(notebook, count) == first
    assert notebook.page.locator(".gd-lab").count() == 1
    expect(notebook.page.get_by_text("This is a saved picture")).to_be_hidden()


def test_a_bounce_is_stepped_through_and_kept_and_its_button_comes_and_goes(notebook):
    lab = opened(notebook, "labs.learning_rate()")
    verdict, clear = lab.root.locator(".gd-verdict"), lab.root.get_by_text("Clear kept runs")
    lab.click("2/L")
    expect(verdict).to_contain_text("Bouncing")
    for words in ("0 steps θ = 3", "1 step θ = −3", "2 steps θ = 3"):
        lab.root.locator(".gd-step").click()
        expect(verdict).to_contain_text(words)
    lab.settle()
    before = lab.pixels()
    lab.click("Keep this run")
    expect(clear).to_be_visible()
    expect(lab.root.get_by_text("Keep this run")).to_be_focused()
    lab.settle()
    assert lab.pixels() != before
    clear.click()
    expect(clear).to_have_count(0)
    lab.settle()
    assert lab.pixels() == before


def test_the_lab_in_the_manual_works(notebook):
    manual = (Path(__file__).parents[2] / "docs" / "labs.md").read_text(encoding="utf-8")
    lab = opened(notebook, re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    lab.type("at", 2)
    assert lab.verdict == "The slope at 2.00 is -0.42."
    assert len(notebook.cells()[1]["outputs"]) == 2  # the lab and its picture, but no more


CHOICES = """
import ipywidgets as widgets
from matplotlib.figure import Figure
from gdcore.live import Lab, Scene

def scene(plain, reactive):
    open("built.txt", "a").write(f"{plain}{reactive} ")
    return Scene(Figure(figsize=(3, 1)), lambda: plain + reactive, alt="nothing")

menus = {"plain": widgets.Dropdown(options=[*"abc"]), "reactive": widgets.Dropdown(options=[*"xy"])}
lab = Lab(scene, menus, fixed=True)
lab.when(menus["reactive"], lambda: lab.set(plain="c"))
lab"""


def test_a_menu_under_the_pointer_is_drawn_ahead_unless_it_sets_other_controls(notebook):
    lab, built = opened(notebook, CHOICES), notebook.file.with_name("built.txt")
    lab.control("reactive").hover()
    lab.control("plain").hover()
    for _ in range(300):
        if "cx" not in built.read_text():
            notebook.page.wait_for_timeout(50)
    assert built.read_text().split() == ["ax", "bx", "cx"]
    lab.control("reactive").locator("select").select_option("y")
    expect(lab.root.locator(".gd-verdict")).to_have_text("cy")


def test_the_script_is_loaded_once_however_often_a_cell_is_run(notebook):
    opened(notebook, "labs.tiny_h()")
    notebook.page.evaluate("""() => {
        const create = URL.createObjectURL;
        window.sizes = [];
        URL.createObjectURL = (blob) => (sizes.push(blob.size), create(blob));
    }""")
    opened(notebook, "labs.tiny_h()")
    assert 0 < sum(notebook.page.evaluate("sizes")) < 3000


def test_the_canvas_has_a_pixel_for_each_of_a_dense_screen(server, browser):
    with server.open(browser, [IMPORTS + "labs.learning_rate()"], device_scale_factor=2) as dense:
        dense.run_all()
        panel = dense.lab(0).root.locator("canvas").first
        assert panel.evaluate("c => c.width") == pytest.approx(
            2 * panel.bounding_box()["width"], abs=1
        )
