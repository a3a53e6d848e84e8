"""Each relative link in the manual leads to a file, and to a heading if it names one."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import mistune
import pytest
from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def parsed(page):
    return BeautifulSoup(mistune.html(page.read_text(encoding="utf-8")), "html.parser")


def anchors(page):
    """GitHub's names for the headings: lower case, no punctuation, hyphens for spaces."""
    headings = parsed(page).select("h1, h2, h3, h4, h5, h6")
    return {re.sub(r"[^\w\- ]", "", h.get_text().lower()).replace(" ", "-") for h in headings}


def dead_links(page):
    for tag in parsed(page).select("[href], [src]"):
        link = unquote(tag.get("href", tag.get("src")))
        parts = urlsplit(link)
        if parts.scheme or parts.netloc:
            continue
        target = page.parent / parts.path if parts.path else page
        names_heading = parts.fragment and target.suffix == ".md"
        if not target.exists() or (names_heading and parts.fragment not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_relative_links_are_alive(page):
    assert list(dead_links(page)) == []


def test_dead_links_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The α `lab`, live\n\n[a](page.md#the-α-lab-live) [b](#gone) [c](gone.md) `[d](code)`\n"
        '![e](gone.png) <img src="gone.gif"> [f](https://example.org/elsewhere)\n',
        encoding="utf-8",
    )
    assert list(dead_links(page)) == ["#gone", "gone.md", "gone.png", "gone.gif"]
