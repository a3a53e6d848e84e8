"""Labs from day to day in real JupyterLab: the keyboard, small screens, reloads and restarts."""

import pytest
from playwright.sync_api import expect

from tools.browser import PHONE, PROJECTOR, ZOOMED_PROJECTOR, on_track

CELLS = [
    "from gdcore import labs\nfrom gdcore.classroom import check_setup\ncheck_setup()",
    "lab = labs.learning_rate()\nlab",
    "",
]
STALL = "{ const end = Date.now() + 2500; while (Date.now() < end); }"


@pytest.fixture(scope="module")
def notebook(open_notebook):
    opened = open_notebook(CELLS)
    opened.run(0)
    yield opened
    assert opened.errors() == []


def opened(notebook, source=CELLS[1]):
    notebook.run(1, source)
    return notebook.lab(1)


def test_the_set_up_check_turns_into_a_tick(notebook):
    expect(notebook.cell(0).get_by_text("✓ Ready")).to_be_visible(timeout=30_000)


def test_a_drag_lands_on_the_marked_rates(notebook):
    lab = opened(notebook)
    mouse, (left, y) = notebook.page.mouse, on_track(lab.slider("alpha"), 0.7)
    mouse.move(left, y)
    mouse.down()
    seen = set()
    for x in range(round(left), round(on_track(lab.slider("alpha"), 1)[0]), 3):
        mouse.move(x, y)
        notebook.page.evaluate("new Promise(requestAnimationFrame)")
        seen.add(lab.readout("alpha"))
    mouse.up()
    assert {"0.5", "1"} <= seen and "0.501" not in seen


def test_escape_undoes_typing_and_gives_the_keys_back_to_the_notebook(notebook):
    lab, keyboard = opened(notebook), notebook.page.keyboard
    lab.slider("alpha").focus()
    keyboard.type("b")  # the notebook's key for a new cell
    keyboard.press("Tab")
    keyboard.type("7")
    keyboard.press("Escape")
    assert (lab.readout("alpha"), len(notebook.cells())) == ("0.1", 3)
    keyboard.press("ArrowDown")
    expect(notebook.page.locator(".jp-Cell").nth(2)).to_contain_class("jp-mod-active")


@pytest.mark.parametrize(
    ("screen", "sidebar"), [(ZOOMED_PROJECTOR, False), (ZOOMED_PROJECTOR, True), (PHONE, False)]
)
def test_picture_verdict_and_control_stay_in_view_while_tabbing(notebook, screen, sidebar):
    notebook.resize(screen, sidebar)
    lab = opened(notebook, "labs.downhill()")
    notebook.page.mouse.move(0, 0)
    lab.slider("alpha").focus()
    focused, reached = lab.root.locator(":focus"), 0
    while focused.count():
        for part in (lab.root.locator(".gd-stage"), focused):
            expect(part).to_be_in_viewport(ratio=0.95)
        notebook.page.keyboard.press("Tab")
        reached += 1
    assert reached == 4 * 2 + 3  # sliders with their numbers, then Step, Play and Reset
    notebook.resize(PROJECTOR, sidebar=True)


def test_presentation_mode_enlarges_the_verdict_and_the_tallest_lab_still_fits(notebook):
    lab = opened(notebook, "labs.cost_surface()")
    notebook.command("application:toggle-presentation-mode")
    expect(lab.root.locator(".gd-verdict")).to_have_css("font-size", "17px")
    lab.slider("theta0").focus()
    for part in (lab.root.locator(".gd-stage"), lab.slider("theta0")):
        expect(part).to_be_in_viewport(ratio=0.95)
    notebook.command("application:toggle-presentation-mode")


def test_what_a_function_prints_stays_out_of_later_cells(notebook):
    lab = opened(notebook, "labs.downhill(lambda t: print('x') or t @ t, start=[1, 2], steps=2)")
    notebook.run(2, "print('mine')")
    notebook.lab(1).slide("alpha", 0.3)
    assert not lab.failed
    assert notebook.printed(2) == "mine\n"


def test_a_slider_from_an_earlier_cell_outlives_its_labs(notebook):
    notebook.run(
        2,
        "import ipywidgets\nfrom matplotlib.figure import Figure\n"
        "from gdcore.live import Lab, Scene\nn = ipywidgets.IntSlider()\nn",
    )
    for _ in range(2):
        lab = opened(notebook, "Lab(Scene(Figure((6, 1)), lambda n: f'n={n}', alt=''), {'n': n})")
    lab.type("n", 7)
    assert lab.verdict == "n=7"
    expect(notebook.cell(2).get_by_role("slider")).to_have_attribute("aria-valuenow", "7.0")


def test_a_lab_recovers_when_the_browser_stalls_as_it_loads(notebook):
    # The stall begins just as the lab's script is about to be imported.
    notebook.page.evaluate(
        f"""() => {{
            const usual = URL.createObjectURL;
            URL.createObjectURL = (blob) => {{
                URL.createObjectURL = usual;
                window.stalled = true;
                {STALL}
                return usual(blob);
            }};
        }}"""
    )
    lab = opened(notebook)
    assert notebook.page.evaluate("window.stalled")
    lab.type("alpha", 0.5)
    assert "one step" in lab.verdict


def test_an_exact_value_survives_a_reload(notebook):
    opened(notebook).type("alpha", 0.123456)
    notebook.reload()
    lab = notebook.lab(1)
    assert lab.readout("alpha") == "0.123456" and "0.753" in lab.verdict
    notebook.run(2, "print(lab.values)")
    assert notebook.printed(2) == "{'alpha': 0.123456, 'step': 50}\n"


def test_a_lab_whose_kernel_was_restarted_says_what_to_do(notebook):
    lab = opened(notebook, "from gdcore import labs\nlabs.basins()")
    notebook.page.evaluate(f"{notebook.PANEL}.sessionContext.restartKernel().then(() => null)")
    lab.root.get_by_role("combobox").first.select_option(index=1)
    expect(lab.root.get_by_role("status")).to_contain_text("Run All Cells", timeout=10_000)
    notebook.run(0)
