"""What holds for every lesson, read from the notebooks as they are saved."""

import base64
import re
from pathlib import Path

import nbformat
import pytest

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
LINK = re.compile(r"\[([^\]]+)\]\(([^)]+)\)")
CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


def cells(lesson, kind):
    return [cell for cell in nbformat.read(lesson, as_version=4).cells if cell.cell_type == kind]


def prose(lesson):
    return "\n\n".join(cell.source for cell in cells(lesson, "markdown"))


def title(lesson):
    return prose(lesson).splitlines()[0].removeprefix("# ")


def test_the_lessons_are_numbered_without_a_gap():
    numbers = [f"{n:02}" for n in range(13)]
    assert [lesson.name[:2] for lesson in LESSONS] == numbers
    assert [title(lesson).split(" · ")[0] for lesson in LESSONS] == numbers


@each_lesson
def test_every_link_leads_to_a_lesson_under_its_own_title(lesson):
    # Learners get a copy of this folder alone, so a link to anything outside it is dead.
    lessons = {path.name: path for path in LESSONS}
    links = LINK.findall(CODE.sub("", prose(lesson)))
    assert links
    for text, target in links:
        assert target in lessons
        assert text == title(lessons[target])


@each_lesson
def test_it_ends_with_a_three_line_recap_and_a_link_onwards(lesson):
    _, recap = prose(lesson).split("## Recap")
    assert len(re.findall(r"^- ", recap, re.MULTILINE)) == 3
    following = LESSONS[(LESSONS.index(lesson) + 1) % len(LESSONS)]
    assert LINK.findall(recap)[-1][1] == following.name


@each_lesson
def test_each_prediction_has_a_folded_answer(lesson):
    marks = re.findall(r"\*\*(Predict)\.\*\*|<summary>(Answer)", prose(lesson))
    assert marks
    assert ["".join(mark) for mark in marks] == ["Predict", "Answer"] * (len(marks) // 2)


@each_lesson
def test_a_fold_ends_its_cell(lesson):
    # JupyterLab leaves no gap under a fold, so text straight after one reads as the answer.
    for cell in cells(lesson, "markdown"):
        assert cell.source.count("<details>") == cell.source.count("</details>")
        assert not cell.source.partition("</details>")[2].replace("</details>", "").strip()


@each_lesson
def test_code_cells_are_short(lesson):
    assert max(len(cell.source.splitlines()) for cell in cells(lesson, "code")) <= 15


@each_lesson
def test_it_is_saved_after_one_clean_run(lesson):
    code = cells(lesson, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"


@each_lesson
def test_every_lab_is_saved_as_a_picture(lesson):
    labs = [cell for cell in cells(lesson, "code") if re.search(r"\blabs\.\w+\(", cell.source)]
    assert labs
    for cell in labs:
        (picture,) = [o.data["image/png"] for o in cell.outputs if "image/png" in o.get("data", {})]
        assert base64.b64decode(picture).startswith(b"\x89PNG")


@each_lesson
def test_it_is_small_and_holds_no_widget_state(lesson):
    assert lesson.stat().st_size < 1_000_000
    assert "application/vnd.jupyter.widget" not in lesson.read_text(encoding="utf-8")
    assert "widgets" not in nbformat.read(lesson, as_version=4).metadata
