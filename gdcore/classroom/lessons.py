"""Find the lessons that came with the package, and copy them without losing anyone's work."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from gdcore.classroom.errors import ClassroomError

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
    record = _read_record(target)
    before = dict(record)
    report = CopyReport(target.resolve())
    for original in sorted(source.rglob("*")):
        relative = original.relative_to(source)
        if original.is_dir() or any(part.startswith((".", "__")) for part in relative.parts):
            continue
        name, copy, content = relative.as_posix(), target / relative, original.read_bytes()
        present = _fingerprint(copy.read_bytes()) if copy.is_file() else None
        if not (copy.exists() or copy.is_symlink()):
            _write(copy, content)
            report.copied.append(name)
        elif present != _fingerprint(content):
            if present is None or present != record.get(name):
                report.kept.append(name)
                continue
            _write(copy, content)
            report.updated.append(name)
        record[name] = _fingerprint(content)
    if record != before:
        _write(target / RECORD, json.dumps(record, indent=1).encode())
    return report


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_record(target: Path) -> dict[str, str]:
    try:
        return dict(json.loads((target / RECORD).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        return {}  # with no record, every file that differs counts as edited


def _write(path: Path, content: bytes) -> None:
    # Half a file left by an interruption would be taken for an edit, and kept for ever.
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)
