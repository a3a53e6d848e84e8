"""The whole course, exported, and opened from its files in Chromium with no network."""

import json
import re
from contextlib import ExitStack
from unittest.mock import patch
from urllib.parse import unquote

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from gdcore import labs
from gdcore.classroom.export.prose import fragment
from gdcore.classroom.export.site import SHARES_OF_FRAMES, export
from gdcore.classroom.lessons import shipped_lessons
from gdcore.live.controls import readout, value_of
from tools.lessons import LESSONS as COURSE

LESSONS = [path.stem for path in shipped_lessons()]
OWN = [
    "from gdcore import labs\nlabs.downhill(steps=8)",
    "lab = labs.basins()\nlab.add_experiment('Choose', move=['theta0', 'landscape'])\nlab",
    "print('column  ' * 20)",
    "print('short')",
]
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
UNFOLD = "document.querySelectorAll('details').forEach((part) => (part.open = true))"
PIXELS = "(lab) => [...lab.querySelectorAll('canvas')].map((canvas) => canvas.toDataURL())"
COLOURS = """(canvas) => new Set(new Uint32Array(
    canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size"""
# Presses a button, or moves a control to another place, and tells what the lab then shows.
USE = """async (lab, {label, name}) => {
    const all = (selector) => [...lab.querySelectorAll(selector)];
    const input = lab.querySelector(`[data-name="${name}"] :is(input, select)`);
    if (label) all("button").find((button) => button.textContent === label).click();
    else if (input.type === "checkbox") input.click();
    else {
        if (input.type !== "range") input.selectedIndex = (input.selectedIndex + 1) % input.length;
        else input.value = (input.valueAsNumber + Math.ceil(input.max / 3)) % (+input.max + 1);
        for (const type of ["input", "change"]) input.dispatchEvent(new Event(type));
    }
    do await new Promise(requestAnimationFrame);
    while (lab.querySelector("[aria-busy=true]") || view().stage.frame !== view().stage.latest
        && !view().stage.latest.error);
    function view() { return players.find(({root}) => lab.contains(root)).view; }
    const nameOf = (node) => node.parentNode.dataset.name;
    lab.querySelector(".gd-stage").scrollIntoView();
    const bottom = Math.min(innerHeight, all(".gd-controls")[0].getBoundingClientRect().bottom);
    return {
        in_view: !input || input.getBoundingClientRect().bottom <= bottom + 1,
        verdict: lab.querySelector(".gd-verdict").textContent,
        state: view().state,
        numbers: Object.fromEntries(all("[data-name] .gd-value").map((n) => [nameOf(n), n.value])),
        enabled: all("[data-name] > :enabled:is(input, select)").map(nameOf),
    };
}"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    cells = list(map(nbformat.v4.new_code_cell, OWN))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "own.ipynb")
    export(folder, [folder / "own.ipynb"])
    # The export falls back on its smallest share of frames, so a page that fits here always fits.
    with patch("gdcore.classroom.export.site.SHARES_OF_FRAMES", SHARES_OF_FRAMES[-1:]):
        export(folder, shipped_lessons())
    return folder


@pytest.fixture(scope="module")
def windows(browser):
    """One for each screen, because a new window costs more than most of these tests."""
    with (
        browser.new_context(offline=True, **PROJECTOR) as projector,
        browser.new_context(offline=True, **PHONE) as phone,
    ):
        yield {False: projector.new_page(), True: phone.new_page()}


@pytest.fixture
def visit(windows, site):
    """Opens a page. The test fails if it asks for any other file, or a script fails."""
    troubles = []

    def opened(name, screen=PROJECTOR):
        page, address = windows[screen is PHONE], (site / f"{name}.html").as_uri()
        page.goto("about:blank")
        page.set_viewport_size(screen["viewport"])
        page.emulate_media(media="screen")
        listeners = {
            "pageerror": lambda error: troubles.append(str(error)),
            "request": lambda r: r.url.startswith(("data:", address)) or troubles.append(r.url),
        }
        for event, listener in listeners.items():
            page.on(event, listener)
            cleanup.callback(page.remove_listener, event, listener)
        page.goto(address)
        return page

    with ExitStack() as cleanup:
        yield opened
    assert troubles == []


def shown(lab):
    expect(lab.locator(".gd-stage")).to_have_attribute("aria-busy", "false")
    return lab.locator(".gd-verdict").text_content(), lab.evaluate(PIXELS)


def press(lab, label):
    lab.get_by_role("button", name=label, exact=True).click()


def swipe(page, target, start, end, up=0):
    """Draw a finger across `target`, between two shares of its width, and `up` by some pixels."""
    target.evaluate("(target) => target.scrollIntoView({block: 'center'})")
    box, screen = target.bounding_box(), page.context.new_cdp_session(page)
    for k in range(9):
        x = box["x"] + box["width"] * (start + (end - start) * k / 8)
        touch = {"touchPoints": [{"x": x, "y": box["y"] + box["height"] / 2 - up * k / 8}]}
        screen.send(
            "Input.dispatchTouchEvent", touch | {"type": "touchMove" if k else "touchStart"}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("name", LESSONS)
def test_a_page_is_small_typeset_and_has_no_dead_link(site, name):
    content = (site / f"{name}.html").read_bytes()
    assert len(content) < 5_000_000
    soup = fragment(content.decode())
    assert not soup.select("code.latex")
    assert soup.select("main math") or "glossary" in name
    for link in soup.select("a:not([href^=http])"):
        file, _, section = unquote(link["href"]).partition("#")
        target = (site / (file or f"{name}.html")).read_text(encoding="utf-8")
        assert not section or f'id="{section}"' in target


def agrees_with_python(live, seen):
    """The verdict and every control on the page, against the live lab in the same state."""
    verdict = json.loads(live.frames.packed({}, {}))
    assert seen["verdict"] == verdict.get("verdict", verdict.get("error"))
    assert seen["state"] == json.loads(json.dumps(live.frames.state()))
    for name, text in seen["numbers"].items():
        assert text == readout(live.controls[name], seen["state"][name])


@pytest.mark.parametrize("lesson", COURSE.values(), ids=COURSE)
def test_every_experiment_and_move_gives_the_verdict_of_python(visit, lesson):
    page = visit(lesson.path.stem, PHONE)
    for lab, live in zip(page.locator(".lab").all(), lesson.labs.values(), strict=True):
        assert shown(lab)[0] and not lab.locator(".gd-failed").count()
        assert all(canvas.evaluate(COLOURS) > 20 for canvas in lab.locator("canvas").all())
        for label, experiment in live.experiments.items():
            live.run_experiment(label)
            seen = lab.evaluate(USE, {"label": label})
            agrees_with_python(live, seen)
            assert sorted(seen["enabled"]) == sorted(experiment.move), label
            for name in experiment.move:
                before, seen = seen, lab.evaluate(USE, {"name": name})
                assert seen["state"][name] != before["state"][name], (label, name)
                assert seen["in_view"], (label, name)
                control = live.controls[name]
                control.value = value_of(control, seen["state"][name])
                if "step" in experiment.move:  # it goes to the nearest step that was recorded
                    live.set(step=seen["state"]["step"])
                agrees_with_python(live, seen)
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("name", ["index", "00_start_here", "12_your_own_data", "glossary"])
def test_axe_finds_nothing_serious(visit, name):
    page = visit(name, PHONE)
    page.evaluate(UNFOLD)
    found = Axe().run(page).response["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"][:200]) for v in serious] == []


def test_the_address_brings_back_the_same_picture(visit):
    page = visit("own")
    lab = page.locator(".lab").last
    press(lab, "Choose")
    lab.get_by_role("combobox").select_option("Saddle")
    shown(lab)
    lab.get_by_role("slider", name="start θ₀").press("ArrowLeft")
    page.wait_for_url(re.compile(r"#lab-2/Choose\?theta0=1\.[0-4].*landscape=1"))
    picture, address = shown(lab), page.url
    page.goto("about:blank")
    page.goto(address)
    assert shown(lab) == picture
    expect(lab.locator(".gd-verdict")).to_be_in_viewport()


def test_step_and_play_run_through_the_live_frames(visit):
    lab, live = visit("own").locator(".lab").first, labs.downhill(steps=8)
    for step in (0, 1, 2):
        lab.locator(".gd-step").click()
        assert shown(lab)[0] == live.frame(step=step)["verdict"]
    press(lab, "Play")
    expect(lab.locator(".gd-verdict")).to_have_text(live.frame(step=8)["verdict"], timeout=30_000)
    expect(lab.get_by_role("button", name="Play")).to_be_visible()
    expect(lab.get_by_role("slider", name="start θ₀")).to_be_disabled()


def test_a_finger_moves_a_slider_and_turns_the_surface_and_so_do_keys(visit):
    page = visit("own", PHONE)
    lab, angle = page.locator(".lab").first, "players[0].view.stage.angles[0][0]"
    (_, (flat, solid)), opening_angle = shown(lab), page.evaluate(angle)
    swipe(page, lab.locator(".gd-turnable"), 0.3, 0.7)
    assert shown(lab)[1][0] == flat and shown(lab)[1][1] != solid
    assert (turned := page.evaluate(angle)) < opening_angle - 45
    swipe(page, lab.get_by_role("slider", name="α"), 0.6, 0)
    assert shown(lab)[0] == labs.downhill(steps=8).frame(alpha=0.00398)["verdict"]
    lab.locator(".gd-turnable").press("ArrowLeft")
    assert page.evaluate(angle) == pytest.approx(turned + 8)


def test_a_finger_scrolls_over_a_draggable_point_or_drags_it_sideways(visit):
    page = visit("own", PHONE)
    lab = page.locator(".lab").last
    opening, panel = shown(lab), lab.locator(".gd-draggable")
    swipe(page, panel, 0.4, 0.7)
    page.wait_for_url(re.compile("theta0=1"))  # the dot has reached the finger's last place
    dragged, top = shown(lab), page.evaluate("scrollY")
    swipe(page, panel, 0.5, 0.5, up=-120)
    page.wait_for_function(f"scrollY < {top - 50}")
    assert shown(lab) == dragged != opening


def test_only_what_is_too_wide_says_that_it_scrolls(visit):
    page = visit("own", PHONE)
    expect(page.locator("pre.output[tabindex]")).to_have_count(1)
    hints = "(all) => all.map((box) => getComputedStyle(box, '::before').content)"
    wide, narrow = page.locator("pre.output").evaluate_all(hints)
    assert "Scroll sideways" in wide and narrow == "none"


def test_controls_come_back_under_the_picture_after_a_narrow_window(visit):
    page = visit("own")
    verdict = page.locator(".gd-verdict").first
    height = verdict.bounding_box()["height"]
    for width in (200, 1280, 1, 1280):
        page.set_viewport_size({"width": width, "height": 720})
        page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
    assert verdict.bounding_box()["height"] == pytest.approx(height, abs=1)


def test_a_handout_has_pictures_no_controls_and_its_answers_at_the_end(visit):
    page = visit("05_learning_rate")
    answer = page.locator("details p").first.text_content()
    page.evaluate(UNFOLD)
    expect(page.locator(".answers")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator("button:visible, [type=range]:visible, details p:visible")).to_have_count(0)
    expect(page.locator("canvas").first).to_be_visible()
    expect(page.locator(".answers p").first).to_be_visible()
    assert page.locator(".answers p").first.text_content() == answer
