"""Settings for the whole suite: what is slow, how it is shared among cores, and nbval."""

import gc
import os
from pathlib import Path

import pytest

# The folders and files that `-m "not slow"` leaves out, besides the tests that carry the mark.
SLOW = (
    "notebooks/",
    "tests/browser/",
    "tests/export/",
    "tests/lessons/",
    "tests/other_browsers/",
    "tests/setup/",
    "tests/upgrade/",
    "tests/exercises/test_exercise_mutants.py",
    "tests/formulas/test_formula_properties.py",
    "tests/labs/test_function_lab.py",
    "tests/labs/test_plot.py",
    "tests/labs/test_own_problems.py",
    "tests/live/test_slides.py",
    "tests/maths/test_verdict_sweep.py",
)

# Workers and kernels inherit these. Every core already has a worker, so BLAS gets no threads, and
# without saved bytecode each kernel would compile gdcore again.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A figure is thousands of objects. By default Python looks for garbage after every 700.
gc.set_threshold(100_000)


def pytest_xdist_auto_num_workers(config):
    """One file runs in pytest's own process, which starts sooner and lets `-s` work."""
    files = {Path(argument.partition("::")[0]) for argument in config.args}
    return 0 if len(files) == 1 and files.pop().is_file() else None


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW):
        item.add_marker(pytest.mark.slow)


def pytest_collectstart(collector):
    # A lab's HTML holds its picture and its id, which differ from run to run. The plain text that
    # comes with every result is still compared.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
