"""Copying lessons never loses an edit, and the command explains what it did or could not do."""

import pytest

from gdcore.classroom import cli, lessons


@pytest.fixture
def originals(tmp_path, monkeypatch):
    folder = tmp_path / "package" / "lessons"
    (folder / "data").mkdir(parents=True)
    (folder / ".ipynb_checkpoints").mkdir()
    for name in ("00_a.ipynb", "01_b.ipynb", "data/c.csv", ".ipynb_checkpoints/00_a.ipynb"):
        (folder / name).write_bytes(b"first edition")
    monkeypatch.setattr(lessons, "PACKAGE", folder.parent)
    return folder


@pytest.fixture
def mine(tmp_path, originals):
    folder = tmp_path / "我的 课程" / "week 1"
    assert cli.main(["copy", str(folder)]) == 0
    return folder


def test_lessons_and_their_data_are_copied_but_not_checkpoints(mine):
    files = {path.relative_to(mine).as_posix() for path in mine.rglob("*") if path.is_file()}
    assert files == {"00_a.ipynb", "01_b.ipynb", "data/c.csv", lessons.RECORD}
    assert (mine / "data/c.csv").read_bytes() == b"first edition"


def test_a_new_edition_replaces_untouched_files_and_keeps_edited_ones(mine, originals, capsys):
    (mine / "00_a.ipynb").write_bytes(b"my answers")
    for edition in (b"second edition", b"third edition"):
        for name in ("00_a.ipynb", "01_b.ipynb"):
            (originals / name).write_bytes(edition)
        assert cli.main(["copy", str(mine)]) == 0
        assert (mine / "00_a.ipynb").read_bytes() == b"my answers"
        assert (mine / "01_b.ipynb").read_bytes() == edition
        said = capsys.readouterr().out
        assert "Kept your edited 00_a.ipynb" in said
        assert "Updated 01_b.ipynb" in said


@pytest.mark.parametrize("record", [b"", b"[1]", b"null", b"\xff"])
def test_with_a_damaged_record_whatever_differs_is_kept(mine, originals, record):
    (mine / lessons.RECORD).write_bytes(record)
    (originals / "01_b.ipynb").write_bytes(b"second edition")
    assert lessons.copy_lessons(mine).kept == ["01_b.ipynb"]
    assert (mine / "01_b.ipynb").read_bytes() == b"first edition"


def test_a_deleted_lesson_comes_back_and_nothing_else_is_touched(mine):
    (mine / "00_a.ipynb").unlink()
    report = lessons.copy_lessons(mine)
    assert (report.copied, report.updated, report.kept) == (["00_a.ipynb"], [], [])
    assert (mine / "00_a.ipynb").read_bytes() == b"first edition"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["copy", "notes.txt"], "notes.txt is a file"),
        (["copy", "notes.txt/inside"], "Cannot use notes.txt"),
        (["start", "my", "lessons"], 'in quotes: "my lessons"'),
        (["export", "site", "absent.ipynb"], "no file or folder called absent.ipynb"),
        (["export", "site", "notes.txt"], "notes.txt is not a notebook"),
        (["export", "site", "."], "no notebooks"),
    ],
)
def test_a_mistake_gets_one_line_and_exit_1(originals, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(originals.parent)
    (originals.parent / "notes.txt").write_bytes(b"mine")
    assert cli.main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_export_takes_each_notebook_once_in_the_order_named(originals):
    found = cli.find_notebooks([originals / "01_b.ipynb", originals])
    assert [path.name for path in found] == ["01_b.ipynb", "00_a.ipynb"]
