"""The `gdcore` command: start, copy and export."""

import argparse
import io
import sys
from pathlib import Path

from gdcore.classroom.errors import ClassroomError
from gdcore.classroom.launcher import launch, split_arguments
from gdcore.classroom.lessons import copy_lessons, report, shipped_lessons

DEFAULT_FOLDER = Path("my-lessons")


def user_path(text: str) -> Path:
    return Path(text).expanduser()  # Windows shells leave ~ as it is


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="gdcore", description="A course on gradient descent.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "start",
        help="copy the lessons to a folder and open them in JupyterLab",
        usage="gdcore start [DIR] [JupyterLab options]",
        description=f"Copy the lessons to DIR (default: {DEFAULT_FOLDER}) and open the one "
        "you last worked on. Edited files are kept. "
        "Options such as --no-browser or --port 8899 go to JupyterLab.",
    )
    copy = commands.add_parser("copy", help="copy the lessons to a folder, keeping edited files")
    copy.add_argument("folder", metavar="DIR", type=user_path)
    export = commands.add_parser("export", help="write the lessons as web pages needing no Python")
    export.add_argument("folder", metavar="DIR", type=user_path, help="where the pages go")
    export.add_argument(
        "sources",
        metavar="NOTEBOOK_OR_FOLDER",
        nargs="*",
        default=[],
        type=user_path,
        help="your own notebooks (default: the lessons that came with gdcore)",
    )
    return parser


def find_notebooks(sources: list[Path]) -> list[Path]:
    """The notebooks named, and those directly inside the folders named, each once."""
    notebooks = []
    for source in sources:
        if not source.exists():
            raise ClassroomError(f"There is no file or folder called {source}.")
        if source.is_dir():
            found = sorted(source.glob("[!.]*.ipynb"))
            if not found:
                raise ClassroomError(f"There are no notebooks (.ipynb files) in {source}.")
            notebooks += found
        elif source.suffix == ".ipynb":
            notebooks.append(source)
        else:
            raise ClassroomError(f"{source} is not a notebook: its name does not end in .ipynb.")
    return list(dict.fromkeys(notebook.resolve() for notebook in notebooks))


def run(arguments: list[str] | None) -> None:
    parser = make_parser()
    chosen, extra = parser.parse_known_args(arguments)
    if chosen.command == "start":
        named, options = split_arguments(extra)
        folder = user_path(named) if named else DEFAULT_FOLDER
        print(report(folder, copy_lessons(folder)), flush=True)
        launch(folder, options)
    elif extra:
        parser.error(f"did not expect {' '.join(extra)}. Put a name with spaces in quotes.")
    elif chosen.command == "copy":
        print(report(chosen.folder, copy_lessons(chosen.folder)))
    else:
        notebooks = find_notebooks(chosen.sources) or shipped_lessons()
        if not chosen.sources and DEFAULT_FOLDER.is_dir():
            print(
                f"This exports the course as it came, without your edits in {DEFAULT_FOLDER}. "
                f"To export those, add {DEFAULT_FOLDER} to the end of the command."
            )
        from gdcore.classroom.export.site import export

        export(chosen.folder, notebooks)


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Piped output on Windows cannot spell every folder name; that is no reason to fail.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        run(arguments)
    except ClassroomError as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        reason = f"Cannot use {error.filename}: {error.strerror}." if error.filename else error
        print(reason, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return 130
    return 0
