"""Set the course up in its own environment, then open it or test it.

    python start.py [JupyterLab options]    open the lessons
    python start.py test [pytest options]   run the tests; -m "not slow" runs the quick ones

Old Pythons must get as far as the version check, so this file is ASCII, with no f-strings and
with its types in comments.
"""

import sys

if sys.version_info < (3, 11):
    sys.exit(
        "This course needs Python 3.11 or newer, and this is Python %d.%d.\n"
        "Try `python3 start.py` (on Windows, `py start.py`), or install a newer Python from\n"
        "https://www.python.org/downloads/" % sys.version_info[:2]
    )

import errno
import json
import os
import subprocess
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# Not .venv: this folder is emptied when it is broken, and a .venv may be someone's own.
ENVIRONMENT = ROOT / ".gdcore-env"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Absent while pip is at work, so an install that was cut short is never taken for a whole one.
RECEIPT = ENVIRONMENT / "installed.json"
# The longest path that pip makes inside the environment on Windows: a file of JupyterLab 4.7.
LONGEST_PATH = 155


def read_receipt():
    # type: () -> dict | None
    """What was installed, or None if the environment is unfinished, moved or broken."""
    try:
        receipt = json.loads(RECEIPT.read_bytes())
        # The Python that it was made from may since have been removed or replaced.
        subprocess.run([PYTHON, "-I", "-c", "import pip"], check=True, capture_output=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        return None
    return receipt if receipt["folder"] == str(ROOT) else None


def write_receipt(receipt):
    # type: (dict) -> None
    RECEIPT.write_text(json.dumps(receipt), encoding="utf-8")


def point_at_project():
    # type: () -> None
    # pip records our full path in UTF-8, but Python 3.11 reads it in the system's encoding, which
    # fails on Windows under a Chinese folder name. A relative path is plain ASCII.
    for pointer in ENVIRONMENT.rglob("*gdcore.pth"):
        pointer.write_text(os.path.relpath(ROOT, pointer.parent), encoding="utf-8")


def check_path_length():
    # type: () -> None
    """Windows refuses paths over 259 characters unless that limit is turned off, so try one."""
    half = "x" * (LONGEST_PATH // 2)
    try:
        (ENVIRONMENT / half).mkdir(parents=True, exist_ok=True)
        (ENVIRONMENT / half / half).touch()
    except OSError as error:
        if error.errno not in (errno.ENOENT, errno.ENAMETOOLONG):
            sys.exit("Cannot write in %s: %s." % (ROOT, error.strerror))
        sys.exit(
            "The path of this folder is too long to install the course in it:\n    %s\n"
            "Move the folder to a place with a shorter path, such as your home folder, "
            "and run the same command there." % ROOT
        )


def make_environment():
    # type: () -> None
    check_path_length()  # --clear removes the file that this leaves
    if subprocess.call([sys.executable, "-m", "venv", "--clear", ENVIRONMENT]):
        sys.exit("Could not make a Python environment. The lines above say why.")


def set_up(with_tests):
    # type: (bool) -> None
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    receipt = read_receipt()
    if receipt and receipt["project"] == project and (receipt["tests"] or not with_tests):
        return

    print("Installing the course into %s. This can take a few minutes." % ENVIRONMENT.name)
    sys.stdout.flush()
    if not receipt:
        make_environment()
    RECEIPT.unlink(missing_ok=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--editable"]
    status = subprocess.call(pip + [".[test]" if with_tests else "."])
    if status:
        if receipt and status == 1:
            # pip gave up by itself, most likely offline: what worked before must go on working.
            write_receipt(receipt)
        sys.exit(
            "The install did not finish. The lines above say why. "
            "When you have fixed that, run the same command again."
        )
    point_at_project()
    write_receipt({"folder": str(ROOT), "project": project, "tests": with_tests})


def hand_over(arguments):
    # type: (list[str]) -> None
    """Let the environment's Python take over this terminal, Ctrl+C included."""
    os.environ["PATH"] = str(PYTHON.parent) + os.pathsep + os.environ.get("PATH", "")
    # Kernels inherit this. They cannot rely on pip's .pth file: Python skips it if it is hidden,
    # and iCloud on macOS hides every file in a folder whose name begins with a dot.
    os.environ["PYTHONPATH"] = str(ROOT)
    command = [str(PYTHON), "-m"] + arguments
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # On Windows execv returns to the prompt at once, so wait instead.
    child = subprocess.Popen(command)
    while True:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:
            continue  # the child has had the same Ctrl+C, and decides when to stop


def main(arguments):
    # type: (list[str]) -> None
    if arguments in (["-h"], ["--help"]):
        print("\n\n".join(__doc__.split("\n\n")[:2]))
        return
    os.chdir(ROOT)
    os.environ.pop("PYTHONPATH", None)  # packages from elsewhere would hide the environment's own
    testing = arguments[:1] == ["test"]
    try:
        set_up(with_tests=testing)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command again to finish installing.")
    hand_over(["pytest"] + arguments[1:] if testing else ["gdcore", "start"] + arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
