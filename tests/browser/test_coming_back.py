"""What a learner finds after JupyterLab has been stopped and started again."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from gdcore.classroom.lessons import shipped_lessons
from tools.lessons import LESSONS

ADDRESS = re.compile(r"http://127\.0\.0\.1:\S+")
NOTE = "My own note."
SAVE_WIDGET_STATE = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
PATIENCE_MS = 60_000  # less than JupyterLab's usual two minutes between autosaves


@contextmanager
def a_day(browser, home):
    """Start the course, and paste the address that it prints into a browser."""
    environment = {key: value for key, value in os.environ.items() if "JUPYTER" not in key}
    environment |= {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA")}
    command = [sys.executable, "-m", "gdcore", "start", "--no-browser", "--allow-root", "--port=0"]
    with (
        subprocess.Popen(command, cwd=home, env=environment, stderr=subprocess.PIPE) as server,
        browser.new_context() as context,
    ):
        try:
            page, asked_for_news = context.new_page(), []
            page.set_default_timeout(PATIENCE_MS)
            page.route(re.compile("/lab/api/(news|update)"), lambda ask: asked_for_news.append(ask))
            lines = (line.decode(errors="replace") for line in server.stderr)
            page.goto(next(filter(None, map(ADDRESS.search, lines)))[0])
            page.get_by_text("| Idle").wait_for()
            yield page
            assert asked_for_news == []
            expect(page.locator(".Toastify__toast, .jp-Dialog")).to_have_count(0)
        finally:
            server.terminate()


def is_autosave_of_note(response):
    return "api/contents" in response.url and NOTE in (response.request.post_data or "")


def tabs(page):
    return page.locator("#jp-main-dock-panel .lm-TabBar-tab")


def test_a_learner_begins_at_the_first_lesson_and_comes_back_to_their_work(browser, tmp_path):
    first, later = shipped_lessons()[0].name, shipped_lessons()[5].name
    with a_day(browser, tmp_path) as page:
        expect(tabs(page)).to_have_text([first])
        page.locator(".jp-DirListing-item", has_text=later).dblclick()
        page.get_by_role("heading", level=1, name="05").dblclick()
        page.locator(".jp-mod-active .cm-content:visible").click()
        with page.expect_response(is_autosave_of_note):
            page.keyboard.insert_text(NOTE)

    with a_day(browser, tmp_path) as page:
        expect(tabs(page)).to_have_text([later])
        page.locator(".jp-RenderedMarkdown", has_text=NOTE).wait_for()


def save_widget_state(notebook, wanted):
    notebook.command(SAVE_WIDGET_STATE)
    is_on = f"jupyterapp.commands.isToggled({SAVE_WIDGET_STATE!r})"
    notebook.page.wait_for_function(f"wanted => {is_on} === wanted", arg=wanted)


def the_picture_shows_and_its_advice_works(notebook):
    picture, page = notebook.cell(0).get_by_role("img").last, notebook.page
    page.wait_for_timeout(3000)  # for saved widgets to load, and hide nothing
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.naturalWidth") > 800
    advice = page.get_by_text("Run > Run All Cells")
    expect(advice).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()
    lab = notebook.lab(0)
    lab.type("alpha", 0.5)
    assert "one step" in lab.verdict
    expect(advice).to_be_hidden()
    assert notebook.errors() == []


def test_a_lesson_as_shipped_shows_pictures_which_running_it_turns_into_labs(open_notebook):
    lesson = LESSONS["05"]
    notebook = open_notebook(lesson.path)
    for index in lesson.labs:
        expect(notebook.cell(index).get_by_role("img").last).to_be_visible()
    notebook.run_all()
    for index, twin in lesson.labs.items():
        twin.reset()
        assert notebook.lab(index).verdict == twin.frame()["verdict"]
    assert notebook.errors() == []


def test_after_a_server_restart_a_lab_is_a_picture_with_advice(server, open_notebook):
    notebook = open_notebook(["from gdcore import labs\nlabs.learning_rate()"])
    notebook.run_all()
    notebook.lab(0)
    notebook.command("docmanager:save")
    plain = shutil.copy(notebook.file, server.folder / "plain.ipynb")
    save_widget_state(notebook, True)
    notebook.command("docmanager:save")
    assert "widget-state" in notebook.file.read_text(encoding="utf-8")
    with_state = shutil.copy(notebook.file, server.home / "with_state.ipynb")

    notebook.page.goto("about:blank")
    server.stop()
    server.start()
    notebook.page.goto(server.address_of(plain))
    notebook.wait_for_kernel()
    the_picture_shows_and_its_advice_works(notebook)
    the_picture_shows_and_its_advice_works(open_notebook(with_state))
    save_widget_state(notebook, False)
