"""The two labs that take a learner's own formula and file, in real JupyterLab."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tools.browser import spot

PATIENCE = {"timeout": 20_000}
FUNCTION, DATA = 0, 2  # the cells of the two labs
ODD_NAME = "<b>$x_1$"


@pytest.fixture(scope="module")
def notebook(open_notebook):
    opened = open_notebook(
        ["from gdcore import labs\nlabs.your_function()", "", "labs.your_data()"]
    )
    opened.run_all()
    yield opened
    assert opened.errors() == []


def shows(lab, words, where=".gd-verdict"):
    expect(lab.root.locator(where).first).to_contain_text(words, **PATIENCE)


def upload(lab, name, content):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    with lab.page.expect_file_chooser() as chooser:
        lab.click("Upload a file")
    chooser.value.set_files(file)


def enter(lab, box, text):
    field = lab.root.get_by_label(box, exact=True)
    field.fill(text)
    field.press("Enter")


def test_both_labs_fit_a_projector(notebook):
    for cell in (FUNCTION, DATA):
        assert notebook.lab(cell).root.bounding_box()["height"] <= 580


def test_a_mistyped_formula_gets_a_message_that_clears(notebook):
    lab = notebook.lab(FUNCTION)
    lab.type("text", "sin(x")
    shows(lab, "^")
    assert lab.failed
    lab.type("text", ")")  # a second click in a text box places the caret
    shows(lab, "J = −1")
    assert not lab.failed
    expect(lab.root.locator("math").first).to_be_visible(**PATIENCE)


def test_a_long_gradient_is_shown_whole(notebook):
    lab = notebook.lab(FUNCTION)
    lab.click("Reset")
    lab.settle()
    lab.type("text", "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2")
    line = lab.root.locator(".gd-html", has_text="2.625")
    expect(line).to_be_visible(**PATIENCE)
    assert line.evaluate("box => box.scrollWidth <= box.clientWidth")
    assert line.evaluate("box => box.scrollHeight <= box.clientHeight")


def test_the_start_can_be_dragged_in_a_window_far_from_the_origin(notebook):
    lab = notebook.lab(FUNCTION)
    lab.click("Reset")
    lab.settle()
    lab.type("text", "(x - 1000)^2 + (y + 500)^2")
    shows(lab, "(1000, −500)")
    ground = lab.root.locator(".gd-draggable")
    lab.drag(spot(ground, 0.5, 0.5), spot(ground, 0.3, 0.7))
    x, y = (float(lab.readout(name).replace("−", "-")) for name in ("start0", "start1"))
    assert 996 < x < 1000
    assert -504 < y < -500


def test_the_python_shown_repeats_the_experiment(notebook):
    lab = notebook.lab(FUNCTION)
    lab.root.get_by_label("examples").select_option(label="A curved valley")
    expect(lab.control("text").locator("input")).to_have_value("(1 - x)^2 + 100(y - x^2)^2")
    lab.click("Show Python")
    shows(lab, "100(y - x^2)", "pre")
    lab.type("step", 17)
    shows(lab, "steps=17", "pre")
    lab.type("step", 200)  # only at its end does the lab judge a run, as `print` does
    shows(lab, "steps=200", "pre")
    shows(lab, "200 steps")
    notebook.run(1, lab.root.locator("pre").inner_text())
    assert notebook.printed(1).strip() == lab.verdict.splitlines()[0]
    lab.click("Show Python")


def test_headers_stay_text(notebook):
    lab = notebook.lab(DATA)
    upload(lab, "<i>a.csv", f"{ODD_NAME},价格$y$\n1,5\n2,7\n?,8\n4,11\n".encode())
    shows(lab, "θ = (3, 2)")
    shows(lab, f"left out 1 with no number in {ODD_NAME}", ":scope > :last-child summary")
    shows(lab, "Read <i>a.csv", "summary")
    assert lab.control("y").locator("option").all_inner_texts() == [ODD_NAME, "价格$y$"]
    enter(lab, "predict at x =", "3")
    expect(lab.root).to_contain_text("价格$y$ ≈ 9", **PATIENCE)
    assert lab.root.locator("b, summary i, math").count() == 0


def test_an_ambiguous_file_is_settled_from_the_lab(notebook):
    lab = notebook.lab(DATA)
    upload(lab, "either.csv", b"x;y\n1;1,500\n2;2,500\n3;3,500\n")
    shows(lab, "decimal=")
    enter(lab, "read with", 'decimal=","')
    shows(lab, "θ = (0.5, 1)")


def test_a_large_file_is_refused_as_an_upload_and_read_by_name(notebook):
    lab = notebook.lab(DATA)
    x = np.arange(900_000)
    content = ("x,y\n" + "".join(f"{i},{4 * i + 7}\n" for i in x)).encode()
    upload(lab, "large.csv", content)
    shows(lab, "type its name")
    (notebook.file.parent / "large.csv").write_bytes(content)
    enter(lab, "file", "large.csv")
    shows(lab, "θ = (7, 4)")
    shows(lab, "900,000 rows", "summary")
    upload(lab, "just under.csv", content[: content.rindex(b"\n", 0, 10_000_000)])
    shows(lab, "Read just under.csv", "summary")
