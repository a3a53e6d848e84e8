"""Whether memory levels off, in the kernel and in the browser."""

from benchmarks.session import IMPORTS, kernel_megabytes, session, sweep

RUNS = 60
PLAIN_SLIDERS = "widgets.VBox([widgets.FloatSlider() for _ in range(4)])"


def megabytes(notebook):
    devtools = notebook.page.context.new_cdp_session(notebook.page)
    devtools.send("HeapProfiler.collectGarbage")
    return kernel_megabytes(notebook), devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6


def growth_per_run(opened, source, shown):
    """Megabytes, after enough runs for the browser to have compiled what it uses."""
    with opened([IMPORTS + "import ipywidgets as widgets", source]) as (notebook, _):
        notebook.run(0)
        sizes = []
        for _ in range(2):
            for _ in range(RUNS):
                notebook.run(1)
                notebook.cell(1).locator(shown).first.wait_for()
            sizes.append(megabytes(notebook))
        return [f"{(after - before) / RUNS:.3f}" for before, after in zip(*sizes, strict=True)]


def while_dragging(opened):
    with opened([IMPORTS, "labs.downhill()"]) as (notebook, screen):
        notebook.run_all()
        lab = notebook.lab(1)
        box = lab.root.bounding_box()
        for batch in range(1, 31):  # 250 moves each, over values that are seldom the same twice
            name = ("theta0", "alpha", "theta1")[batch % 3]
            sweep(screen, lab.control(name), box, (0.05, 0.6 + batch / 80), wait=0.1)
            if batch % 10 == 0:
                yield f"{250 * batch} slider moves", *megabytes(notebook)


def measure():
    with session() as opened:
        yield "`labs.downhill()` after", "kernel MB", "browser heap MB"
        yield from while_dragging(opened)
        yield ()
        yield "each further run of a cell", "kernel MB", "browser heap MB"
        yield "`labs.downhill()`", *growth_per_run(opened, "labs.downhill()", "canvas")
        yield "four plain sliders", *growth_per_run(opened, PLAIN_SLIDERS, ".widget-slider")
