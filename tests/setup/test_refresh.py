"""Refreshed notebooks are repeatable to the byte, and strict nbval can check them."""

import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

ROOT = Path(__file__).resolve().parents[2]
LAB = """
import ipywidgets
bundle = ipywidgets.IntSlider()._repr_mimebundle_()
display(bundle | {"image/png": "AAAA", "text/plain": "a lab"}, raw=True)
"""
CELLS = ["print(6 * 7, flush=True); print('next')", LAB, "1", "1"]


def write(path, sources):
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    notebook.metadata.kernelspec = {"name": "someones-own", "display_name": "Mine"}
    nbformat.write(notebook, path)
    return path


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, errors="replace")


def refresh(*paths):
    return python(ROOT / "tools/refresh.py", *paths)


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    path = write(tmp_path_factory.mktemp("refresh") / "lesson.ipynb", CELLS)
    assert refresh(path).stdout == "lesson.ipynb: updated\n"
    return path


def test_a_lab_keeps_its_picture_and_text_but_no_widget(lesson):
    notebook = nbformat.read(lesson, as_version=4)
    assert [output.text for output in notebook.cells[0].outputs] == ["42\nnext\n"]
    assert notebook.cells[1].outputs[0].data == {"image/png": "AAAA", "text/plain": "a lab"}
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    assert len({cell.id for cell in notebook.cells}) == len(CELLS)


def test_the_same_cells_always_give_the_same_bytes(lesson, tmp_path):
    before = lesson.read_bytes()
    twin = write(tmp_path / "twin.ipynb", CELLS)
    assert refresh(lesson, twin).stdout == "lesson.ipynb: unchanged\ntwin.ipynb: updated\n"
    assert lesson.read_bytes() == twin.read_bytes() == before


def test_notebooks_that_fail_are_left_alone(tmp_path):
    raises = write(tmp_path / "raises.ipynb", ["1 / 0"])
    warns = write(tmp_path / "warns.ipynb", ["import warnings; warnings.warn('oh')"])
    before = raises.read_bytes(), warns.read_bytes()
    result = refresh(raises, warns)
    assert result.returncode == 1
    first, second = result.stderr.split("warns.ipynb: failed")
    assert "ZeroDivisionError" in first and "wrote to stderr" in second
    assert (raises.read_bytes(), warns.read_bytes()) == before


def test_our_pytest_settings_pass_a_lab_and_catch_a_changed_number(lesson, tmp_path):
    changed = tmp_path / "changed.ipynb"
    changed.write_bytes(lesson.read_bytes().replace(b"6 * 7", b"6 * 8"))
    settings = ["-c", ROOT / "pyproject.toml", "--rootdir", tmp_path, "--confcutdir", tmp_path]
    result = python("-m", "pytest", *settings, "-n0", changed)
    assert "1 failed, 3 passed" in result.stdout
    assert "Cell 0: Cell outputs differ" in result.stdout
