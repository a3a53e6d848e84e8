"""Find the lessons that came with the package, and copy them without losing anyone's work."""

from dataclasses import dataclass, field
from pathlib import Path

from gdcore.classroom.errors import ClassroomError
from gdcore.classroom.record import Record

PACKAGE = Path(__file__).resolve().parent.parent
# The fingerprint of each file as it was copied: this tells an old lesson from an edited one.
RECORD = ".gdcore-copied.json"


def lessons_folder() -> Path:
    """The originals: inside an installed package, or beside the package in a clone."""
    for folder in (PACKAGE / "lessons", PACKAGE.parent / "notebooks"):
        if any(folder.glob("*.ipynb")):
            return folder
    raise ClassroomError("This copy of gdcore has no lessons in it. Install it again.")


def shipped_lessons() -> list[Path]:
    """The lesson notebooks, in teaching order."""
    return sorted(lessons_folder().glob("*.ipynb"))


@dataclass
class CopyReport:
    target: Path
    copied: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        lines = [f"The lessons are in {self.target}"]
        if self.copied:
            lines.append(f"Copied {len(self.copied)} file{'s' * (len(self.copied) > 1)}.")
        lines += [f"Updated {name}, which you had not changed." for name in self.updated]
        lines += [f"Kept your edited {name}." for name in self.kept]
        if self.kept:
            lines.append("For a fresh copy of a file, rename or delete yours and run this again.")
        return "\n".join(lines)


def copy_lessons(target: Path) -> CopyReport:
    """Add missing files to `target`, update untouched ones, and keep edited ones."""
    source = lessons_folder()
    if target.exists() and not target.is_dir():
        raise ClassroomError(f"{target} is a file. Name a folder for the lessons.")
    record = Record(target / RECORD)
    report = CopyReport(target.resolve())
    for original in sorted(source.rglob("*")):
        relative = original.relative_to(source)
        if original.is_dir() or any(part.startswith((".", "__")) for part in relative.parts):
            continue
        name, copy, content = relative.as_posix(), target / relative, original.read_bytes()
        if copy.is_file() and copy.read_bytes() == content:
            record.note(name, content)
        elif record.may_write(name):
            (report.updated if copy.exists() else report.copied).append(name)
            record.write(name, content)
        else:
            report.kept.append(name)
    return report
