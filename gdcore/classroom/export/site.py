"""Run the notebooks, and write a page for each and an index."""

import os
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from pathlib import Path
from threading import Event
from typing import Any

import nbformat
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from gdcore._numerics.wording import counted
from gdcore.classroom.errors import ClassroomError
from gdcore.classroom.export import grid, recording
from gdcore.classroom.export.contents import INDEX, Entry, contents, has_own_index
from gdcore.classroom.export.pages import Lesson, index_page, lesson_page
from gdcore.classroom.record import Record
from gdcore.classroom.running import CELL_SECONDS, execute

RECORD = ".gdcore-exported.json"
MOST_KERNELS = 4
PAGE_BYTES = 4_900_000
SHARES_OF_FRAMES = (1, 0.4, 0.1)  # tried in turn, until the page is small enough


def export(target: Path, notebooks: list[Path]) -> None:
    """Write the site into `target`. Nothing is written unless every notebook runs."""
    lessons = [Lesson(path.resolve(), _read(path)) for path in notebooks]
    _check_names(lessons)
    names = [INDEX, *(lesson.page for lesson in lessons)]
    _check_target(target, names)
    target.mkdir(parents=True, exist_ok=True)
    print(f"Running {counted(len(lessons), 'notebook')}.", flush=True)
    entries = contents(target, Record(target / RECORD), [lesson.entry for lesson in lessons])
    # A notebook called index takes the place of the list.
    pages = {} if has_own_index(target) else {INDEX: index_page(entries)}
    pool = ThreadPoolExecutor(min(MOST_KERNELS, os.cpu_count() or 1))
    stop = Event()  # after a failure or Ctrl+C, the others end at their next cell
    try:
        runs = {pool.submit(_page, lesson, lessons, entries, stop): lesson for lesson in lessons}
        for number, run in enumerate(as_completed(runs), 1):
            lesson = runs[run]
            pages[lesson.page], remarks = run.result()
            size = len(pages[lesson.page]) / 1e6
            heading = f"[{number}/{len(lessons)}] {lesson.page}, {size:.1f} MB"
            print(heading, *remarks, sep="\n    ", flush=True)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    _check_target(target, names)  # again: a page may have been edited in the meantime
    record = Record(target / RECORD)
    for name, content in pages.items():
        record.write(name, content)
    print(f"Done. Open {target.resolve() / INDEX}")


def _read(path: Path) -> NotebookNode:
    content = path.read_bytes()
    try:
        return nbformat.reads(content.decode("utf-8-sig"), as_version=4)
    except (AttributeError, TypeError, ValueError, nbformat.ValidationError) as error:
        raise ClassroomError(f"{path} cannot be read as a notebook: {error}") from error


def _check_names(lessons: list[Lesson]) -> None:
    seen: dict[str, Lesson] = {}
    for lesson in lessons:
        # Windows and macOS take names that differ only in case for the same file.
        if (other := seen.setdefault(lesson.page.casefold(), lesson)) is not lesson:
            raise ClassroomError(
                f"{other.path} and {lesson.path} would both become {lesson.page}. Rename one."
            )


def _check_target(target: Path, names: list[str]) -> None:
    if target.exists() and not target.is_dir():
        raise ClassroomError(f"{target} is a file. Name a folder for the pages.")
    record = Record(target / RECORD)
    if taken := sorted({name for name in names if not record.may_write(name)}):
        raise ClassroomError(
            f"Nothing was written, because it would replace {', '.join(taken)} in {target}, which "
            "gdcore did not write or someone has edited since. Move what is in the way, or name "
            "another folder."
        )


def _page(
    lesson: Lesson, lessons: list[Lesson], entries: list[Entry], stop: Event
) -> tuple[bytes, list[str]]:
    for share in SHARES_OF_FRAMES:
        _run(lesson, share * grid.FRAMES, stop)
        page, remarks = lesson_page(lesson, lessons, entries)
        if len(page) <= PAGE_BYTES:
            return page, remarks
        if page.index(b"</main>") > PAGE_BYTES:  # it is not the labs that make it large
            break
    slow = "This page will be slow to load. Use smaller images, or split the notebook."
    return page, [*remarks, slow]


def _run(lesson: Lesson, frames: float, stop: Event) -> None:
    if not any(cell.cell_type == "code" for cell in lesson.notebook.cells):
        return  # starting a kernel takes seconds
    started: list[NotebookNode] = []

    def starting(cell: NotebookNode, **_: Any) -> None:
        if stop.is_set():
            raise CancelledError
        started.append(cell)

    record = f"__import__('importlib').import_module('{recording.__name__}').record_labs({frames})"
    try:
        execute(lesson.notebook, lesson.path.parent, record, on_cell_start=starting)
    except CellExecutionError as error:
        trouble = (
            f"{error.ename}: {error.evalue}\n"
            "Fix the cell, or give it the tag raises-exception to show the error on the page."
        )
    except CellTimeoutError:
        trouble = f"It was still running after {CELL_SECONDS} seconds."
    except DeadKernelError:
        trouble = "Python stopped while running it."
    else:
        return
    first_line = started[-1].source.strip().partition("\n")[0]
    raise ClassroomError(
        f"Nothing was written, because {lesson.path.name} stopped at cell {len(started)}, "
        f"which begins\n    {first_line}\n{trouble}"
    )
