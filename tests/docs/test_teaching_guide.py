"""The teaching guide, the README and the glossary agree with the lessons."""

import re

import pytest

from tools.lessons import LESSONS, NOTEBOOKS, Lesson

TEXT = (NOTEBOOKS.parent / "docs" / "teaching.md").read_text(encoding="utf-8")
GLOSSARY = Lesson(NOTEBOOKS / "glossary.ipynb").text


def test_every_lesson_has_notes_that_press_its_own_buttons():
    sections = re.findall(r"^### \[(.+)\]\(.*/(.+)\)\n\n((?:[- ] .*\n)+)", TEXT, re.MULTILINE)
    for (title, file, notes), lesson in zip(sections, LESSONS.values(), strict=True):
        assert (title, file) == (lesson.title, lesson.path.name)
        for label in re.findall(r"\*\*(.+?)\*\*", notes):
            assert any(label in lab.experiments for lab in lesson.labs.values()), (title, label)


@pytest.mark.parametrize("minutes", [45, 90])
def test_a_route_takes_its_time_and_presses_buttons_that_exist(minutes):
    route = TEXT.split(f"### {minutes} minutes")[1].split("\n#")[0]
    rows = re.findall(r"^\| (\d+) \| (\d\d)? ?\|(.*)", route, re.MULTILINE)
    assert sum(int(time) for time, _, _ in rows) == minutes
    for _, number, task in rows:
        for label in re.findall(r"\*\*(.+?)\*\*", task):
            assert LESSONS[number].verdict(label)


def test_the_readme_lists_every_lesson_with_its_time():
    readme = (NOTEBOOKS.parent / "README.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| \[(.+?)\]\(notebooks/.*\| (\d+) \|$", readme, re.MULTILINE)
    assert rows == [(lesson.title, str(lesson.minutes)) for lesson in LESSONS.values()]


def test_each_common_question_leads_to_a_lesson_with_that_heading():
    questions = re.findall(r"^\| (.+\?) \| \[(\d\d)", GLOSSARY, re.MULTILINE)
    assert questions
    for question, number in questions:
        assert re.search(rf"^#+ .*{re.escape(question)}", LESSONS[number].text, re.MULTILINE)
