"""The manual names everything public, with its true arguments, and its examples run."""

import inspect
import re
from pathlib import Path

import pytest

import gdcore as gd

DOCS = Path(__file__).parents[2] / "docs"
PAGES = {
    name: (DOCS / f"{name}.md").read_text(encoding="utf-8")
    for name in ("api", "formulas", "tables")
}
TEXT = "\n".join(PAGES.values())


def test_every_public_name_is_in_the_manual():
    landscapes = [k for k, value in vars(gd.landscapes).items() if isinstance(value, gd.Landscape)]
    missing = [
        name for name in gd.__all__ + landscapes if not re.search(rf"`(gd\.)?{name}\b", TEXT)
    ]
    assert missing == []


def test_the_arguments_shown_are_the_real_ones():
    shown = re.findall(r"`gd\.(\w+)\((.*?)\)`", PAGES["api"])
    assert shown
    for name, arguments in shown:
        names = re.findall(r"(?:^|, )\**(\w+)", arguments)
        assert names == list(inspect.signature(getattr(gd, name)).parameters)


@pytest.mark.parametrize("page", PAGES)
def test_examples_run_and_give_the_result_in_their_comment(page):
    examples = re.findall(r"```python\n(.*?)\n```", PAGES[page], re.DOTALL)
    assert examples
    for example in examples:
        *lines, last = example.splitlines()
        variables = {"gd": gd}
        exec("\n".join(lines), variables)
        result = eval(last, variables)
        if comment := last.partition("  # ")[2]:
            assert repr(result) == comment
