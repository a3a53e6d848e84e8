"""Real JupyterLab in the installed Chromium, for the browser tests, benchmarks and screenshots."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
BROWSER_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Google\Chrome\Application\chrome.exe",
)
PROJECTOR = {"width": 1280, "height": 720}
ZOOMED_PROJECTOR = {"width": 853, "height": 480}  # at 150%
PHONE = {"width": 390, "height": 720}
THUMB_WIDTH = 16  # pixels, of a range input in Chromium
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}
FOLDERS = {
    "JUPYTER_RUNTIME_DIR": "runtime",
    "JUPYTER_DATA_DIR": "data",
    "JUPYTER_CONFIG_DIR": "config",
    "JUPYTERLAB_SETTINGS_DIR": "settings",
    "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
}


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, BROWSER_NAMES + BROWSER_PLACES)), None)


@contextmanager
def chromium(*flags: str, headless: bool = True) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_browser(), headless=headless, args=["--disable-gpu", *flags]
        )
        try:
            yield browser
        finally:
            browser.close()


class Server:
    """A JupyterLab on loopback, with a folder and settings of its own inside `home`."""

    def __init__(self, home: Path) -> None:
        self.home, self.folder, self.token = home, home / "work", secrets.token_hex(16)
        self.folder.mkdir()
        for name, values in SETTINGS.items():
            file = home / "settings" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values), encoding="utf-8")

    def start(self) -> None:
        shutil.rmtree(self.home / "runtime", ignore_errors=True)  # it holds the last address
        folders = {key: str(self.home / name) for key, name in FOLDERS.items()}
        environment = os.environ | folders | {"JUPYTER_TOKEN": self.token}
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += ["--expose-app-in-browser", "--ServerApp.port=0"]
        command += ["--JupyterNotebookApp.expose_app_in_browser=True"]  # it serves Notebook 7 too
        with open(self.home / "log", "w", encoding="utf-8") as log:
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=environment, stdout=log, stderr=log
            )
        self.url = _address(self.process, self.home)

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait(30)

    def write(self, source: Path | Sequence[str]) -> Path:
        """Make a copy of a notebook file, or a new notebook with these code cells."""
        name = f"{secrets.token_hex(3)}.ipynb"
        if isinstance(source, Path):
            shutil.copy(source, self.folder / name)
            if (figures := source.with_name("figures")).is_dir():
                shutil.copytree(figures, self.folder / "figures", dirs_exist_ok=True)
        else:
            book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in source])
            book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(book, self.folder / name)
        return self.folder / name

    def address_of(self, file: Path) -> str:
        return f"{self.url}lab/workspaces/{file.stem}/tree/{file.name}?token={self.token}"

    @contextmanager
    def open(
        self, browser: Browser, source: Path | Sequence[str], **screen: Any
    ) -> Iterator["Notebook"]:
        """Open a notebook, as `write` makes it, in a new window."""
        screen.setdefault("viewport", PROJECTOR)
        context = browser.new_context(**screen)
        page = context.new_page()
        notebook = Notebook(page, self.write(source))
        try:
            page.goto(self.address_of(notebook.file))
            notebook.wait_for_kernel()
            yield notebook
        finally:
            page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")
            context.close()


@contextmanager
def jupyter_lab() -> Iterator[Server]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        server = Server(Path(scratch))
        try:
            server.start()
            yield server
        finally:
            server.stop()


def _address(process: subprocess.Popen[bytes], home: Path) -> str:
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.1)
        for file in home.glob("runtime/jpserver-*.json"):
            if text := file.read_text(encoding="utf-8"):
                return json.loads(text)["url"]
    raise RuntimeError("JupyterLab did not start:\n" + (home / "log").read_text(encoding="utf-8"))


class Notebook:
    PANEL = "jupyterapp.shell.currentWidget"

    def __init__(self, page: Page, file: Path) -> None:
        self.page, self.file = page, file
        self.page_errors: list[str] = []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.page_errors.append(error.stack or error.message))

    def wait_for_kernel(self) -> None:
        kernel = f"window.jupyterapp && {self.PANEL}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"({kernel})?.connectionStatus === 'connected'")
        self.page.evaluate(f"({kernel}).requestKernelInfo().then(() => null)")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name: str, **arguments: Any) -> None:
        script = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => null)"
        self.page.evaluate(script, [name, arguments])

    def switch_to(self, file: Path) -> None:
        """Close this notebook and its kernel, and open another in the same page."""
        self.page.evaluate(f"{self.PANEL}.sessionContext.shutdown()")
        self.page.evaluate(f"{self.PANEL}.dispose()")
        self.file = file
        self.page_errors.clear()
        self.command("docmanager:open", path=file.name)
        self.page.wait_for_function(f"{self.PANEL}?.context?.path === {file.name!r}")
        self.wait_for_kernel()

    def reload(self) -> None:
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()

    def resize(self, screen: Any, sidebar: bool) -> None:
        self.page.set_viewport_size(screen)
        self.page.evaluate(f"jupyterapp.shell.{'expand' if sidebar else 'collapse'}Left()")

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")

    def run(self, index: int, source: str | None = None) -> None:
        """Run one cell, after replacing its text if `source` is given."""
        self.select(index, source)
        self.command("notebook:run-cell")

    def select(self, index: int, source: str | None = None) -> None:
        self.page.evaluate(f"{self.PANEL}.content.activeCellIndex = {index}")
        if source is not None:
            cell = f"{self.PANEL}.content.activeCell.model.sharedModel"
            self.page.evaluate(f"text => {cell}.setSource(text)", source)

    def cells(self) -> list[dict[str, Any]]:
        return self.page.evaluate(f"{self.PANEL}.content.model.toJSON().cells")

    def printed(self, index: int) -> str:
        return "".join("".join(output.get("text", "")) for output in self.cells()[index]["outputs"])

    def errors(self) -> list[str]:
        """Tracebacks and warnings in the outputs, and the labs' own errors in the browser."""
        outputs = [output for cell in self.cells() for output in cell.get("outputs", [])]
        bad = [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
        ours = [error for error in self.page_errors if "blob:" in error]
        return [str(output.get("evalue") or output.get("text")) for output in bad] + ours

    def lab_cells(self) -> list[int]:
        return [
            index
            for index, cell in enumerate(self.cells())
            for output in cell.get("outputs", [])
            if "".join(output.get("data", {}).get("text/plain", "")).startswith("Lab(")
        ]

    def cell(self, index: int) -> Locator:
        """Scroll to a cell, which JupyterLab puts in the page only when it is near."""
        self.page.evaluate(f"{self.PANEL}.content.scrollToItem({index}, 'center')")
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def lab(self, index: int) -> "LabOnPage":
        lab = LabOnPage(self.cell(index).locator(".gd-lab"))
        picture = lab.root.locator("canvas, .gd-failed").first
        deadline, drawn = time.monotonic() + 60, False
        # A lab draws only when near, and a scroll can bring in cells that push it away again.
        while not drawn:
            assert time.monotonic() < deadline, f"The lab of cell {index} drew nothing"
            drawn = picture.is_visible()
            lab.root.evaluate("lab => lab.scrollIntoView({block: 'center'})")
            self.page.wait_for_timeout(100)
        lab.root.evaluate("lab => lab.scrollIntoView({block: 'center'})")
        lab.settle()
        return lab


class LabOnPage:
    def __init__(self, root: Locator) -> None:
        self.root, self.page = root, root.page

    def settle(self) -> None:
        """Wait until the picture is the one for the controls' values."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.root.locator('.gd-stage[aria-busy="false"]').wait_for()

    @property
    def verdict(self) -> str:
        return self.root.locator(".gd-verdict").text_content() or ""

    @property
    def failed(self) -> bool:
        return self.root.locator(".gd-failed").count() > 0

    def pixels(self) -> list[int]:
        """A checksum of each panel."""
        return self.root.locator("canvas").evaluate_all(
            """canvases => canvases.map(c => {
                const {data} = c.getContext('2d').getImageData(0, 0, c.width, c.height);
                const pixels = new Int32Array(data.buffer);
                let sum = 0;
                for (let i = 0; i < pixels.length; i++) sum = (Math.imul(sum, 31) + pixels[i]) | 0;
                return sum;
            })"""
        )

    def control(self, name: str) -> Locator:
        return self.root.locator(f'[data-name="{name}"]')

    def slider_names(self) -> list[str]:
        sliders = self.root.locator(".gd-slider:visible")
        return sliders.evaluate_all("nodes => nodes.map(node => node.dataset.name)")

    def slider(self, name: str) -> Locator:
        return self.control(name).get_by_role("slider")

    def box(self, name: str) -> Locator:
        """A text box, or the number beside a slider."""
        return self.control(name).get_by_role("textbox")

    def readout(self, name: str) -> str:
        return self.box(name).input_value()

    def type(self, name: str, text: object) -> None:
        """As a person does: click the box, type, and press Enter."""
        self.box(name).click()
        self.page.keyboard.type(f"{text}\n")
        self.settle()

    def click(self, label: str) -> None:
        self.root.get_by_role("button", name=label, exact=True).click()

    def slide(self, name: str, share: float, moves: int = 4) -> None:
        """Drag a slider to this share of its length."""
        slider = self.slider(name)
        slider.scroll_into_view_if_needed()
        self.drag(on_track(slider), on_track(slider, share), moves)

    def drag(self, start: tuple[float, float], end: tuple[float, float], moves: int = 4) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=moves)
        self.page.mouse.up()
        self.settle()


def spot(node: Locator, across: float, down: float) -> tuple[float, float]:
    box = node.bounding_box()
    assert box is not None, f"{node} is not visible"
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def on_track(slider: Locator, share: float | None = None) -> tuple[float, float]:
    """Where the middle of a range input's thumb is, now or at this share of its way."""
    if share is None:
        share = slider.evaluate("slider => slider.value / slider.max")
    x, y = spot(slider, share, 0.5)
    return x + THUMB_WIDTH * (0.5 - share), y
