"""Make each move in docs/teaching.md, by the labels it gives, and read the lab's verdict."""

import json
import re
from pathlib import Path

import pytest

import gdcore as gd
from gdcore import labs

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^### \[(\d\d) (.*?)(?=^#)", GUIDE, re.M | re.S))
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
SETTING = re.compile(r"\*\*([^*]+)\*\* `([^`]+)`")


def rows_of(section):
    rows = re.findall(r"^\|(.*)\|$", section, re.M)[2:]
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", row)] for row in rows]


def enter(lab, label, text):
    controls = [*lab.controls.values(), getattr(lab, "examples", None)]
    [control] = [c for c in controls if c is not None and c.description == label]
    if control.has_trait("label"):
        control.label = (text,) if isinstance(control.label, tuple) else text
    elif isinstance(control.value, bool):
        control.value = {"on": True, "off": False}[text]
    elif isinstance(control.value, str):
        control.value = text
    else:
        value = float(text.replace("−", "-"))
        control.value = value
        assert control.value == value, f"{label} cannot reach {text}"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_each_move_shows_what_the_guide_says(lesson):
    cells = json.loads(lesson.read_text(encoding="utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    rows = rows_of(SECTIONS[lesson.name[:2]])
    assert rows
    for call, move, shown in rows:
        if call:
            call = "labs." + call.strip("`")
            assert call in code
            lab = eval(call, {"gd": gd, "labs": labs})
        settings, quotes = SETTING.findall(move), re.findall("“(.+?)”", shown)
        assert quotes and len(settings) == move.count("**") / 2 > 0
        for label, text in settings:
            enter(lab, label, text.replace(r"\|", "|"))
        verdict = lab.frame()["verdict"]
        for words in quotes:
            assert words in verdict, move


@pytest.mark.parametrize("minutes", [45, 90])
def test_a_route_takes_the_time_in_its_name(minutes):
    route = GUIDE.split(f"### {minutes} minutes")[1].split("\n#")[0]
    assert sum(int(row[0]) for row in rows_of(route)) == minutes
