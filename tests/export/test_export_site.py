"""A teacher's own notebooks export or get a clear message, and nobody's file is overwritten."""

import base64
import re
import shutil
from warnings import warn

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gdcore.classroom import ClassroomError, cli
from gdcore.classroom.export import site
from gdcore.classroom.export.prose import fragment
from gdcore.classroom.export.site import export

PICTURE = base64.b64encode(b"the bytes of a picture").decode()
INTERACT = "import ipywidgets\nipywidgets.interact(lambda a: print('twice', 2 * a), a=21);"
LINKS = """# Lines & <i>planes</i>
[next](<第 2 课.ipynb#Part-two>) [gone](other.ipynb) [data](a.csv) [web](https://example.org/)
![pasted](attachment:p.png) <img src="my%20plot.png" alt="beside"> ![lost](lost.png)
"""
LAB = """import ipywidgets, matplotlib.figure
from gdcore.live import Lab, Scene
scene = Scene(matplotlib.figure.Figure(), lambda a: f"{a ** 0.5}</script>", alt="Nothing")
Lab(scene, {"a": ipywidgets.IntSlider(max=10_000)})"""


def write(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def read(path):
    return fragment(path.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("我的 课")
    (folder / "my plot.png").write_bytes(base64.b64decode(PICTURE))
    first = write(
        folder / "one.ipynb",
        new_markdown_cell(LINKS, attachments={"p.png": {"image/png": PICTURE}}),
        new_code_cell("print('<b>' * 2, flush=True); print('next')"),
        new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
        new_code_cell(INTERACT),
        new_code_cell("from gdcore.exercises import check\ncheck('one_step', ...)"),
    )
    return [first, write(folder / "第 2 课.ipynb", new_markdown_cell("## Part two"))]


@pytest.fixture(scope="module")
def exported(notebooks, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "网 页"
    export(folder, notebooks)
    return folder


@pytest.fixture
def again(exported, tmp_path):
    return shutil.copytree(exported, tmp_path / "again")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_index_and_the_neighbours_link_to_each_page(exported):
    second = "%E7%AC%AC%202%20%E8%AF%BE.html"
    links = [(a.get_text(), a["href"]) for a in read(exported / "index.html").select("a")]
    assert links == [("Lines & planes", "one.html"), ("第 2 课", second)]
    assert read(exported / "one.html").select_one("[rel=next]")["href"] == second
    assert read(exported / "第 2 课.html").select_one("[rel=prev]")["href"] == "one.html"


def test_links_stay_alive_or_are_unlinked_and_images_are_embedded(exported):
    main = read(exported / "one.html").main
    addresses = [link["href"] for link in main.select("a")]
    assert addresses == ["%E7%AC%AC%202%20%E8%AF%BE.html#Part-two", "https://example.org/"]
    assert read(exported / "第 2 课.html").h2["id"] == "Part-two"
    assert [i["src"] for i in main.select("img")] == [f"data:image/png;base64,{PICTURE}"] * 2
    assert "gone data" in main.get_text() and "[lost]" in main.get_text()


def test_outputs_are_fresh_and_what_needs_python_says_so(exported):
    main = read(exported / "one.html").main
    printed = [block.get_text().strip() for block in main.select("pre.output")]
    assert printed == ["<b><b>\nnext", "ZeroDivisionError: division by zero", "twice 42"]
    assert ["JupyterLab" in note.get_text() for note in main.select(".needs-python")] == [True] * 2
    assert "not attempted" not in main.get_text()


def test_exporting_again_updates_our_pages_and_shows_progress(again, tmp_path, capsys):
    (again / "notes.txt").write_bytes(b"mine")
    export(again, [write(tmp_path / "one.ipynb", new_markdown_cell("# New [a](b.csv)"))])
    assert read(again / "one.html").h1.get_text() == "New a"
    assert (again / "notes.txt").read_bytes() == b"mine"
    said = capsys.readouterr().out
    assert "[1/1] one.html" in said and "Unlinked, because it is not in the site: b.csv" in said


def listed(site):
    return [link.get_text() for link in read(site / "index.html").select(".contents a")]


def test_exporting_one_lesson_again_changes_nothing_else(again, notebooks):
    before = contents(again)
    export(again, notebooks[:1])
    assert contents(again) == before


def test_a_new_page_comes_last_and_a_deleted_one_leaves_the_index(again, tmp_path):
    extra = write(tmp_path / "a.ipynb", new_markdown_cell("# Extra"))
    export(again, [extra])
    assert listed(again) == ["Lines & planes", "第 2 课", "Extra"]
    assert read(again / "index.html").h1.get_text() == "Lessons"
    (again / "one.html").unlink()
    export(again, [extra])
    assert listed(again) == ["第 2 课", "Extra"]


def test_a_renamed_lesson_takes_the_place_of_its_old_page(tmp_path):
    names = "09_momentum_and_adam", "10_stochastic_descent", "09_momentum"
    old, other, new = (write(tmp_path / f"{name}.ipynb") for name in names)
    for notebooks in ([old, other], [new], [other]):
        export(tmp_path / "site", notebooks)
    assert listed(tmp_path / "site") == ["09_momentum", "10_stochastic_descent"]
    assert read(tmp_path / "site/index.html").h1.get_text() == "Gradient descent"


def test_an_index_of_ones_own_stays(tmp_path):
    index, one = write(tmp_path / "index.ipynb", new_markdown_cell("# Mine")), tmp_path / "a.ipynb"
    export(tmp_path / "site", [index, write(one)])
    export(tmp_path / "site", [one])
    assert read(tmp_path / "site/index.html").h1.get_text() == "Mine"


def test_what_is_hidden_is_in_no_file_and_what_needs_python_is_marked(tmp_path):
    def code(source, **metadata):
        return new_code_cell(source, metadata=metadata)

    notebook = write(
        tmp_path / "quiz.ipynb",
        code("a = 'shown 1'  # SECRET", tags=["remove-cell"]),
        code("print(a)  # SECRET", tags=["hide-input"]),
        code("print('shown 2')  # SECRET", jupyter={"source_hidden": True}),
        code("print('secret'.upper())  # shown 3", jupyter={"outputs_hidden": True}),
        code("print('secret'.upper())  # shown 4", tags=["remove_output"]),
        new_markdown_cell("## SECRET", metadata={"tags": ["remove-input"]}),
        new_markdown_cell("## shown 5", metadata={"jp-MarkdownHeadingCollapsed": True}),
        new_markdown_cell("### SECRET"),
        code("print('SECRET')"),
        new_markdown_cell("## shown 6"),
        new_markdown_cell("Edit the code.", metadata={"tags": ["needs-python"]}),
    )
    export(tmp_path / "site", [notebook])
    assert not any(b"SECRET" in content for content in contents(tmp_path / "site").values())
    main = read(tmp_path / "site/quiz.html").main
    assert re.findall(r"shown (\d)", main.get_text()) == list("123456")
    (marked,) = main.select(".to-do-in-python")
    assert "needs Python" in marked.get_text() and "Edit the code." in marked.get_text()


def test_exporting_the_course_says_that_edited_copies_are_left_out(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "shipped_lessons", lambda: [write(tmp_path / "a.ipynb")])
    (tmp_path / "my-lessons").mkdir()
    assert cli.main(["export", "site"]) == 0
    assert "without your edits in my-lessons" in capsys.readouterr().out


def test_the_warning_that_pyzmq_gives_on_windows_is_not_shown(tmp_path, monkeypatch, recwarn):
    text = "Proactor event loop does not implement add_reader family of methods required for zmq."
    monkeypatch.setattr(NotebookClient, "execute", lambda *_, **__: warn(text, RuntimeWarning, 1))
    export(tmp_path / "site", [write(tmp_path / "a.ipynb", new_code_cell("1"))])
    assert not [warning for warning in recwarn if warning.category is RuntimeWarning]


@pytest.mark.parametrize("name", ["one.html", "index.html", site.RECORD])
def test_an_edited_or_unrecorded_page_stops_it_before_any_run(again, notebooks, monkeypatch, name):
    (again / name).write_bytes(b"mine")
    before = contents(again)
    monkeypatch.setattr(site, "execute", lambda *_, **__: pytest.fail("A notebook was run."))
    with pytest.raises(ClassroomError, match="would replace .*(one|index).html"):
        export(again, notebooks)
    assert contents(again) == before


def test_a_page_edited_during_the_export_is_kept(again, notebooks, monkeypatch):
    monkeypatch.setattr(site, "execute", lambda *_, **__: (again / "one.html").write_bytes(b"mine"))
    with pytest.raises(ClassroomError, match="would replace one.html"):
        export(again, notebooks[:1])
    assert (again / "one.html").read_bytes() == b"mine"


def test_a_failing_cell_is_named_and_the_old_site_stays(again, tmp_path):
    before = contents(again)
    broken = write(tmp_path / "one.ipynb", new_markdown_cell("Hi"), new_code_cell("a = 1\nb"))
    with pytest.raises(ClassroomError, match=r"one.ipynb stopped at cell 2.*\n +a = 1\nNameError"):
        export(again, [broken])
    assert contents(again) == before


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b"{}", b'{"nbformat": 4}'])
def test_a_file_that_is_no_notebook_is_named(tmp_path, content):
    (tmp_path / "bad.ipynb").write_bytes(content)
    with pytest.raises(ClassroomError, match="bad.ipynb cannot be read as a notebook"):
        export(tmp_path / "site", [tmp_path / "bad.ipynb"])


def test_two_notebooks_cannot_share_a_page(notebooks, tmp_path):
    with pytest.raises(ClassroomError, match="would both become One.html"):
        export(tmp_path, [notebooks[0], write(tmp_path / "One.ipynb")])


def test_a_page_that_is_too_large_gets_fewer_stops(tmp_path, monkeypatch, capsys):
    notebook = write(tmp_path / "a.ipynb", new_code_cell(LAB))
    export(tmp_path / "full", [notebook])
    export(tmp_path / "twin", [notebook])
    assert contents(tmp_path / "full") == contents(tmp_path / "twin")
    limit = (tmp_path / "full/a.html").stat().st_size - 1
    monkeypatch.setattr(site, "PAGE_BYTES", limit)
    export(tmp_path / "small", [notebook])
    page = (tmp_path / "small/a.html").read_bytes()
    assert len(page) <= limit and "slow to load" not in capsys.readouterr().out
    assert page.count(b"</script>") == page.count(b"<script>")
