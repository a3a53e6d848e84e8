"""Code that never ends, or ends badly, is stopped and leaves the interpreter as it was."""

import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from gdcore.exercises import guard

RUNAWAYS = {
    "one line": "while True: pass",
    "counting": "n = 0\nwhile n >= 0:\n n += 1",
    "printing": "while True:\n print('again')",
    "sleeping": "import time\nwhile True:\n time.sleep(0.01)",
    "catches Exception": "while True:\n try:\n  1 / 0\n except Exception:\n  pass",
    "bare except": "while True:\n try:\n  while True:\n   n = 1\n except:\n  continue",
    "keeps what it catches": (
        "seen = []\nwhile True:\n try:\n  while True:\n   try:\n    while True: pass\n"
        "   except BaseException as e:\n    seen.append(e)\n except BaseException as e:\n"
        "  seen.append(e)"
    ),
    "helper in a try": (
        "def spin():\n while True: pass\nwhile True:\n try:\n  spin()\n except:\n  pass"
    ),
    "finally continues": "while True:\n try:\n  n = 1\n finally:\n  continue",
    "never yields": "def rule():\n while True:\n  n = 1\n yield n\nnext(rule())",
    "drains a generator": "def rule():\n while True:\n  yield 1\nlist(rule())",
    "comprehension": "import itertools\n[0 for _ in itertools.count() if False]",
}
GREEDY = {
    "list doubles": ("a = [0]\nwhile True:\n a += a", "memory"),
    "arrays pile up": (
        "import numpy as np\na = []\nwhile True:\n a.append(np.zeros(10**6))",
        "memory",
    ),
    "recursion": ("def f():\n f()\nf()", "calls deep"),
    "recursion that retries": ("def f():\n try:\n  f()\n except:\n  f()\nf()", "calls deep"),
}


def run(source):
    return guard.guarded(lambda: exec(source, {}))


@pytest.mark.parametrize("source", RUNAWAYS.values(), ids=RUNAWAYS)
def test_a_loop_with_no_end_is_stopped(source, monkeypatch, capsys):
    monkeypatch.setattr(guard, "SECONDS", 0.05)
    before = sys.gettrace(), sys.stdout, tracemalloc.is_tracing()
    outcome = run(source)
    assert isinstance(outcome.error, guard.Stopped)
    assert "still running" in str(outcome.error)
    assert (sys.gettrace(), sys.stdout, tracemalloc.is_tracing()) == before
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(("source", "reason"), GREEDY.values(), ids=GREEDY)
def test_code_that_grows_is_stopped(source, reason, monkeypatch):
    monkeypatch.setattr(guard, "SECONDS", 10)
    assert reason in str(run(source).error)


def test_the_guard_works_away_from_the_main_thread(monkeypatch):
    monkeypatch.setattr(guard, "SECONDS", 0.05)
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(run, [RUNAWAYS["bare except"]] * 2))
    assert [type(outcome.error) for outcome in outcomes] == [guard.Stopped] * 2


def test_many_calls_in_a_row_are_not_recursion():
    source = (
        "def f():\n 1 / 0\nfor _ in range(300):\n sum(n for n in range(2))\n"
        " try:\n  f()\n except ZeroDivisionError:\n  pass"
    )
    assert run(source).error is None


def test_exit_is_caught_but_the_stop_button_is_not():
    assert isinstance(run("raise SystemExit").error, SystemExit)
    before = sys.gettrace()
    with pytest.raises(KeyboardInterrupt):
        run("raise KeyboardInterrupt")
    assert sys.gettrace() is before
