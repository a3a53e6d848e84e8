"""Whether memory levels off, in the kernel and in the browser."""

from benchmarks.session import IMPORTS, kernel_megabytes, session, sweep


def megabytes(notebook):
    devtools = notebook.page.context.new_cdp_session(notebook.page)
    devtools.send("HeapProfiler.collectGarbage")
    return kernel_megabytes(notebook), devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6


def measure():
    yield "`labs.downhill()` after", "kernel MB", "browser heap MB"
    with session() as opened, opened([IMPORTS, "labs.downhill()"]) as (notebook, screen):
        notebook.run_all()
        lab = notebook.lab(1)
        box = lab.root.bounding_box()
        for batch in range(1, 31):  # 250 moves each, over values that are seldom the same twice
            name = ("theta0", "alpha", "theta1")[batch % 3]
            sweep(screen, lab.control(name), box, (0.05, 0.6 + batch / 80), wait=0.1)
            if batch % 10 == 0:
                yield f"{250 * batch} slider moves", *megabytes(notebook)
        for runs in range(1, 151):
            notebook.run(1)
            notebook.lab(1)
            if runs % 50 == 0:
                yield f"{runs} runs of its cell", *megabytes(notebook)
