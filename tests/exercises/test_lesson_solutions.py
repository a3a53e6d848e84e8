"""Every exercise is taken from its notebook: the cell as given, and the folded solution."""

import ast
import json
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import gdcore as gd
from gdcore.exercises import check
from gdcore.exercises.checking import catalogue

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
FOLDS = re.compile(r"<summary>(.*?)</summary>|</details>")
SOLUTION = re.compile(r"<summary>Solution</summary>.*?```python\n(.*?)```", re.DOTALL)


class Printed(NamedTuple):
    """An exercise as it stands in a lesson."""

    name: str
    task: str
    stub: str
    check_call: str
    hints: str


def exercises_in(notebook):
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    sources = ["".join(cell["source"]).strip() for cell in cells]
    found = []
    for i, source in enumerate(sources):
        if cells[i]["cell_type"] == "code" and (call := re.search(r"^check\(", source, re.M)):
            stub, check_call = source[: call.start()], source[call.start() :]
            name = ast.parse(check_call).body[0].value.args[0].value
            found.append(Printed(name, sources[i - 1], stub, check_call, sources[i + 1]))
    return found


EXERCISES = [exercise for notebook in NOTEBOOKS for exercise in exercises_in(notebook)]
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: e.name)


def submit(code, exercise):
    namespace = {"np": np, "gd": gd, "check": check}
    exec(code, namespace)
    return eval(exercise.check_call, namespace)


@each_exercise
def test_the_untouched_cell_is_not_attempted(exercise):
    assert submit(exercise.stub, exercise).verdict == "not attempted yet"


@each_exercise
def test_the_solution_passes(exercise):
    feedback = submit(SOLUTION.search(exercise.hints)[1], exercise)
    assert feedback, feedback


@each_exercise
def test_hints_unfold_one_at_a_time_and_the_solution_comes_last(exercise):
    folds = FOLDS.findall(exercise.hints)
    hints = [f"Hint {n}" for n in range(1, len(folds) // 2)]
    assert hints
    assert folds == [*hints, "Solution"] + [""] * (len(hints) + 1)


@pytest.mark.parametrize(
    "notebook", [n for n in NOTEBOOKS if not n.name.startswith("00")], ids=lambda n: n.stem
)
def test_a_lesson_has_at_least_two_exercises_numbered_in_order(notebook):
    headings = [exercise.task.split(":")[0] for exercise in exercises_in(notebook)]
    assert len(headings) >= 2
    assert headings == [f"### Exercise {n + 1}" for n in range(len(headings))]


def test_every_exercise_is_in_a_lesson():
    assert {exercise.name for exercise in EXERCISES} == set(catalogue())
