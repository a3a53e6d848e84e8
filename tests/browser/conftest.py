import os

import pytest

from tools.browser import chromium, find_browser, jupyter_lab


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
