"""A lesson and an exported page, used with mouse and keyboard in Firefox and WebKit."""

import base64
import io
import json
import os
import secrets
import shutil
from pathlib import Path

import numpy as np
import pytest
from drivers import ARROW_RIGHT, ENTER, firefox, wait_for, webkit
from PIL import Image

from gdcore import labs
from gdcore.classroom.export.site import export
from tools.browser import jupyter_lab

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
# How each is started, and the programs that it needs, each under any of its names.
BROWSERS = {
    "Firefox": (firefox, [("firefox-esr", "firefox")]),
    "WebKit": (webkit, [("WebKitWebDriver",), ("Xvfb",)]),
}
NOTE_ERRORS = """(window.errors = [],
    addEventListener("error", (event) => errors.push(`${event.message} in ${event.filename}`)),
    addEventListener("unhandledrejection", ({reason}) => errors.push(`${reason} ${reason?.stack}`))
)"""
COARSE = (50, 50)  # pictures are compared at this size, so that a pixel's shift does not count
TINT_TOLERANCE = 45  # right pictures differ by about 20, and those of neighbouring stops by 100


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request, tmp_path_factory):
    start, needs = BROWSERS[request.param]
    programs = [next(filter(None, map(shutil.which, names)), None) for names in needs]
    if None in programs:
        missing = needs[programs.index(None)][-1]
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"Tests in {request.param} need {missing}, which is not installed.")
    with start(*programs, tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture(scope="module")
def server():
    with jupyter_lab() as running:
        yield running


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    export(folder, [NOTEBOOKS / "03_cost_surface.ipynb"])
    file = folder / "03_cost_surface.html"
    html = file.read_text(encoding="utf-8")
    file.write_text(html.replace("<style>", f"<script>{NOTE_ERRORS}</script><style>", 1), "utf-8")
    return file


def tint(picture):
    """Red less blue, which leaves out the black text: each browser has its own fonts."""
    red, _, blue = np.array(picture.convert("RGB").resize(COARSE), int).T
    return red - blue


class FirstLab:
    """The first lab on the page, and a `twin` of it in this Python to compare it with."""

    ROOT = "document.querySelector('.gd-lab')"

    def __init__(self, browser, twin):
        self.browser, self.twin = browser, twin
        browser.wait_for(f"{self.ROOT}?.hidden === false")
        scroll = f"{self.ROOT}.scrollIntoView({{block: 'center', behavior: 'instant'}})"
        browser.wait_for(f"({scroll}, {self.part('canvas')}?.width)")  # it draws only when near

    def part(self, selector):
        return f"{self.ROOT}.querySelector({json.dumps(selector)})"

    def slider(self, name):
        return self.part(f"[data-name={name}] [type=range]")

    def box(self, name):
        return self.part(f"[data-name={name}] .gd-value")

    def button(self, label):
        buttons = f"[...{self.ROOT}.querySelectorAll('button')]"
        return f"{buttons}.find((button) => button.textContent === {json.dumps(label)})"

    def drag(self, node, *shares):
        """Drag along the middle of a part, through these shares of its width."""
        self.browser.evaluate(f"{node}.scrollIntoView({{block: 'nearest', behavior: 'instant'}})")
        box = self.browser.evaluate(f"{node}.getBoundingClientRect().toJSON()")
        middle = box["y"] + box["height"] / 2
        self.browser.drag(*[(box["x"] + share * box["width"], middle) for share in shares])

    def click(self, node):
        self.drag(node, 0.5)

    def slide(self, name, share):
        """Drag a slider from where it is to this share of its length."""
        slider = self.slider(name)
        now = self.browser.evaluate(f"{slider}.value / {slider}.max")
        self.drag(slider, *np.linspace(now, share, 5))

    def value(self, name):
        frames = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        self.browser.evaluate(frames)  # a slider passes its last move on at the next refresh
        return float(self.browser.evaluate(f"{self.box(name)}.value").replace("−", "-"))

    def picture(self, selector="canvas"):
        address = self.browser.evaluate(f"{self.part(selector)}.toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))

    def expect(self, **values):
        """The verdict is Python's for these values, and the first panel is matplotlib's."""
        verdict = json.dumps(self.twin.frame(**values)["verdict"])
        self.browser.wait_for(f"{self.part('.gd-verdict')}.textContent === {verdict}")
        assert {name: self.value(name) for name in values} == values
        seen, figure = self.picture(), Image.open(io.BytesIO(self.twin.png(**values)))
        panel = figure.crop((0, 0, seen.width * figure.height / seen.height, figure.height))
        assert abs(tint(seen) - tint(panel)).max() < TINT_TOLERANCE


def use_the_lesson(browser, server, route, application):
    name = f"{secrets.token_hex(3)}.ipynb"
    shutil.copy(NOTEBOOKS / "05_learning_rate.ipynb", server.folder / name)
    address = server.url.replace("localhost", "127.0.0.1")  # this Firefox looks up no names
    browser.visit(f"{address}{route}/{name}?token={server.token}&reset")
    browser.evaluate(NOTE_ERRORS)
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    browser.wait_for(f"{kernel}?.connectionStatus === 'connected'")
    browser.evaluate(f"{kernel}.requestKernelInfo().then(() => null)")
    browser.wait_for("!document.querySelector('#jupyterlab-splash')")
    assert browser.evaluate("jupyterapp.name") == application
    browser.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
    notebook = "jupyterapp.shell.currentWidget.content"
    cells = browser.evaluate(f"{notebook}.model.toJSON().cells")
    assert not [o for cell in cells for o in cell.get("outputs", []) if "traceback" in o]
    first = next(i for i, cell in enumerate(cells) if "labs.learning_rate()" in cell["source"])
    browser.evaluate(f"{notebook}.scrollToItem({first}, 'center')")

    lab = FirstLab(browser, labs.learning_rate())
    opening = lab.twin.values["alpha"]
    lab.expect(alpha=opening)

    lab.slide("alpha", 0.8)
    dragged = lab.value("alpha")
    assert dragged > opening
    lab.expect(alpha=dragged)

    browser.type(ARROW_RIGHT)
    nudged = lab.value("alpha")
    assert nudged > dragged
    lab.expect(alpha=nudged)

    lab.click(lab.box("alpha"))
    browser.type("0.123" + ENTER)
    lab.expect(alpha=0.123)

    lab.click(lab.button("α = 1.05"))
    lab.expect(alpha=1.05)
    # A lab's script is a blob. The other errors are Jupyter's own.
    assert [error for error in browser.evaluate("errors") if "blob:" in error] == []


def test_a_lesson_in_jupyterlab(browser, server):
    use_the_lesson(browser, server, "lab/tree", "JupyterLab")


@pytest.mark.parametrize("browser", ["Firefox"], indirect=True)
def test_a_lesson_in_jupyter_notebook(browser, server):
    use_the_lesson(browser, server, "notebooks", "Jupyter Notebook")


def test_an_exported_page(browser, page):
    browser.visit(page.as_uri())
    lab = FirstLab(browser, labs.cost_surface())
    lab.click(lab.button("Move freely"))
    lab.expect(theta0=-60, theta1=1.2)

    lab.slide("theta0", 0.8)
    dragged = lab.value("theta0")
    assert dragged > 0
    lab.expect(theta0=dragged, theta1=1.2)

    def surface():
        return tint(lab.picture(".gd-turnable"))

    straight = surface()
    lab.drag(lab.part(".gd-turnable"), 0.3, 0.4, 0.5)
    wait_for(lambda: abs(surface() - straight).max() > TINT_TOLERANCE, "the surface to turn")
    assert browser.evaluate("errors") == []
