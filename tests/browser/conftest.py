import os

import pytest

from tools.browser import PROJECTOR, chromium, find_browser, jupyter_lab


@pytest.fixture(scope="session")
def browser():
    if find_browser() is None:
        reason = "Browser tests need Chromium or Chrome, and neither is installed."
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with jupyter_lab() as running:
        yield running


@pytest.fixture(scope="session")
def window(server, browser):
    with server.open(browser, [""]) as notebook:
        yield notebook


@pytest.fixture(scope="session")
def open_notebook(server, window):
    """Opens a notebook in place of the last one. JupyterLab takes seconds to load a new page."""

    def opened(source):
        # With these there, JupyterLab fetches an icon each time that the kernel gets busy or idle.
        window.page.evaluate("document.querySelectorAll('link.favicon').forEach(i => i.remove())")
        window.resize(PROJECTOR, sidebar=True)
        window.switch_to(server.write(source))
        return window

    return opened
