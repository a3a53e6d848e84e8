"""What holds for every lesson."""

import base64
import re

import nbformat
import pytest

from gdcore.live.controls import SLIDERS, value_of
from gdcore.live.stops import stops
from tools.lessons import LESSONS, NOTEBOOKS

LINK = re.compile(r"(?<!!)\[([^\]]+)\]\(([^)]+)\)")
PICTURE = re.compile(r"!\[([^\]]*)\]\(([^)]+)\)")
CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)
PRESSED = re.compile(r"\b[Pp]ress\s+\*\*(.+?)\*\*", re.DOTALL)
KEYS_AND_USUAL_BUTTONS = {"Step", "Play", "Pause", "Reset", "Next graph", "Enter", "Shift+Enter"}
IN_ORDER = list(LESSONS.values())

each_lesson = pytest.mark.parametrize("lesson", IN_ORDER, ids=lambda lesson: lesson.path.stem)


def links(text):
    return [(" ".join(name.split()), target) for name, target in LINK.findall(CODE.sub("", text))]


def test_the_lessons_are_numbered_without_a_gap():
    numbers = [f"{n:02}" for n in range(17)]
    assert list(LESSONS) == numbers
    assert [lesson.title.split(" · ")[0] for lesson in IN_ORDER] == numbers


@each_lesson
def test_every_link_leads_to_a_notebook_under_its_own_title_or_to_the_web(lesson):
    # Learners get a copy of this folder alone, so a link to any other file is dead.
    titles = {other.path.name: other.title for other in IN_ORDER} | {"glossary.ipynb": "Glossary"}
    for name, target in links(lesson.text):
        assert target.startswith("https://") or titles[target] == name


@each_lesson
def test_it_states_its_time_and_needs_only_earlier_lessons(lesson):
    _, needs = lesson.cells[0].source.split(f"**Time:** about {lesson.minutes} minutes. **Needs:**")
    assert all(target[:2] < lesson.number for _, target in links(needs))


@each_lesson
def test_it_ends_with_a_three_point_recap_the_glossary_a_reading_and_the_next_lesson(lesson):
    _, recap = lesson.text.split("## Recap")
    assert len(re.findall(r"^- ", recap, re.MULTILINE)) == 3
    *_, glossary, reading, following = [target for _, target in links(recap)]
    assert (glossary, reading[:8]) == ("glossary.ipynb", "https://")
    assert following == IN_ORDER[(IN_ORDER.index(lesson) + 1) % len(IN_ORDER)].path.name


@each_lesson
def test_the_text_presses_every_experiment_and_no_button_that_is_missing(lesson):
    pressed = {" ".join(label.split()) for label in PRESSED.findall(lesson.text)}
    stated = [label for lab in lesson.labs.values() for label in lab.experiments]
    buttons = {label for lab in lesson.labs.values() for label in lab.shown_buttons()}
    assert stated and len(set(stated)) == len(stated)
    assert set(stated) <= pressed <= buttons | KEYS_AND_USUAL_BUTTONS


@each_lesson
def test_words_in_quotes_after_says_are_those_of_the_last_experiment_pressed(lesson):
    stated = {label for lab in lesson.labs.values() for label in lab.experiments}
    text, last = " ".join(lesson.text.split()), None
    for label, words in re.findall(rf"{PRESSED.pattern}|verdict says “(.+?)”", text):
        if label in stated:
            last = label
        elif words:
            assert words in lesson.verdict(last)


@each_lesson
def test_each_end_of_each_slider_changes_the_picture(lesson):
    for lab in lesson.labs.values():
        lab.reset()
        opening = lab.frame()
        for name, state in lab.frames.state().items():
            slider = lab.controls[name]
            if isinstance(slider, SLIDERS) and slider.layout.display != "none":
                line = stops(slider)
                for end in {line[0], line[-1]} - {state}:
                    assert lab.frame(**{name: value_of(slider, end)}) != opening, (name, end)


@each_lesson
def test_its_still_pictures_exist_are_described_and_are_all_used(lesson):
    pictures = PICTURE.findall(lesson.text)
    files = {f"figures/{path.name}" for path in NOTEBOOKS.glob(f"figures/{lesson.number}_*")}
    assert {file for _, file in pictures} == files
    assert all(len(description.split()) >= 5 for description, _ in pictures)


@each_lesson
def test_each_prediction_has_a_folded_answer(lesson):
    marks = re.findall(r"\*\*(Predict)\.\*\*|<summary>(Answer)", lesson.text)
    assert marks
    assert ["".join(mark) for mark in marks] == ["Predict", "Answer"] * (len(marks) // 2)


@each_lesson
def test_a_fold_ends_its_cell(lesson):
    # JupyterLab leaves no gap under a fold, so text straight after one reads as the answer.
    for cell in lesson.cells:
        assert cell.source.count("<details>") == cell.source.count("</details>")
        assert not cell.source.partition("</details>")[2].replace("</details>", "").strip()


@each_lesson
def test_code_cells_are_short(lesson):
    assert max(len(cell.source.splitlines()) for cell in lesson.code) <= 15


@each_lesson
def test_it_is_saved_after_one_clean_run(lesson):
    assert [cell.execution_count for cell in lesson.code] == list(range(1, len(lesson.code) + 1))
    for output in (output for cell in lesson.code for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"


@each_lesson
def test_every_lab_is_saved_as_a_picture(lesson):
    assert lesson.labs
    for outputs in (lesson.cells[place].outputs for place in lesson.labs):
        (picture,) = [o.data["image/png"] for o in outputs if "image/png" in o.get("data", {})]
        assert base64.b64decode(picture).startswith(b"\x89PNG")


@each_lesson
def test_it_is_small_and_holds_no_widget_state(lesson):
    assert lesson.path.stat().st_size < 1_000_000
    assert "application/vnd.jupyter.widget" not in lesson.path.read_text(encoding="utf-8")
    assert "widgets" not in nbformat.read(lesson.path, as_version=4).metadata
