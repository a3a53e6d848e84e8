"""Write files into someone's folder, and know later which are still as they were written."""

import hashlib
import json
from pathlib import Path


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Record:
    """The fingerprint of each file as it was written, kept in a file of the same folder."""

    def __init__(self, path: Path) -> None:
        self._path, self._folder = path, path.parent
        try:
            self._fingerprints = dict(json.loads(path.read_bytes()))
        except (FileNotFoundError, TypeError, ValueError):
            self._fingerprints = {}  # with no record, every file counts as someone else's

    def may_write(self, name: str) -> bool:
        """Whether the name is free, or its file is as it was written."""
        path = self._folder / name
        if not path.is_file():
            return not (path.exists() or path.is_symlink())
        return _fingerprint(path.read_bytes()) == self._fingerprints.get(name)

    def write(self, name: str, content: bytes) -> None:
        _write(self._folder / name, content)
        self.note(name, content)

    def note(self, name: str, content: bytes) -> None:
        if self._fingerprints.get(name) != _fingerprint(content):
            self._fingerprints[name] = _fingerprint(content)
            _write(self._path, json.dumps(self._fingerprints, indent=1).encode())


def _write(path: Path, content: bytes) -> None:
    # Half a file left by an interruption would be taken for an edit, and kept for ever.
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)
