"""Sync a dict of files to a folder, and tell the files that we wrote from those that someone has changed since.

The folder keeps a record: a JSON file with the fingerprint of each file as we wrote it.
"""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from lifekit.formats.files import write_whole
from lifekit_classroom.student.saving import MANIFEST

Files = dict[str, bytes]  # By relative path, with forward slashes.

# The records that build, init and handout keep.
BUILT, COPIED, PUBLISHED = MANIFEST, ".copied.json", ".lifekit-site.json"
SLIDES = ("slideshow", "deck", "rise", "livereveal")  # Metadata of a cell or a notebook.
_WORK = (*SLIDES, "nbgrader", "tags", "editable", "deletable", "jupyter")  # The metadata that counts as someone's work.
_WORK_IN_VERSION_2 = {BUILT: SLIDES, COPIED: (*SLIDES, "nbgrader", "tags")}  # As in the records that 0.2.0 wrote.
_DEFAULTS: list[object] = [True, [], {}, {"slide_type": ""}]  # JupyterLab writes these into any cell that it inspects.


def checksum(data: bytes) -> str:
    """A short text that changes whenever the data does."""
    return hashlib.sha256(data).hexdigest()[:16]


def _fingerprint(name: str, data: bytes, record: str, work: tuple[str, ...] = _WORK) -> str:
    """Opening and saving a notebook changes its bytes, but not its fingerprint. Editing or running it does."""
    if name.endswith(".ipynb") and record != PUBLISHED:
        with suppress(ValueError, KeyError, TypeError, AttributeError):  # A damaged notebook matches nothing.
            notebook = json.loads(data)
            cells = [("".join(cell["source"]), bool(cell.get("outputs"))) for cell in notebook["cells"]]
            settings = [
                (part.get("id"), key, value)
                for part in (notebook, *notebook["cells"])
                for key, value in sorted(part.get("metadata", {}).items())
                if key in work and value not in _DEFAULTS
            ]
            data = (repr(cells) + (json.dumps(settings, sort_keys=True) if settings else "")).encode()
            return f"3-{checksum(data)}" if work == _WORK else checksum(data)  # The versions must never match.
    return checksum(data)


def recorded(folder: Path, record: str) -> dict[str, str]:
    """Fingerprints by file. If the record is missing or damaged there are none, so no file is replaced or removed."""
    try:
        found = dict(json.loads((folder / record).read_bytes()))
        return {name: str(found[name]) for name in found if (folder / name).resolve().is_relative_to(folder.resolve())}
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _matches(folder: Path, name: str, record: str, fingerprints: str) -> bool:
    """Whether the file has one of these fingerprints, which are separated by spaces."""
    path, versions = folder / name, (_WORK, _WORK_IN_VERSION_2.get(record, ()))
    found = (_fingerprint(name, path.read_bytes(), record, work) for work in versions)
    return path.is_file() and any(each in fingerprints.split() for each in found)


def touched(folder: Path, files: Files, record: str) -> list[str]:
    """Those of the files that are in the folder, and hold neither what we wrote earlier nor what we would now."""
    before = recorded(folder, record)
    ours = {name: f"{before.get(name, '')} {_fingerprint(name, data, record)}" for name, data in files.items()}
    return [name for name in files if os.path.lexists(folder / name) and not _matches(folder, name, record, ours[name])]


def sync(folder: Path, files: Files, record: str, prune: bool = True) -> tuple[list[str], list[str]]:
    """Write the files. With `prune`, also remove the earlier ones that are not among them, unless someone changed them.

    Returns the earlier files that were removed, and those that were kept.
    """
    before = recorded(folder, record)
    after = {name: _fingerprint(name, data, record) for name, data in files.items()}
    gone = [name for name in before if name not in files and (folder / name).is_file()]
    removed = [name for name in gone if prune and _matches(folder, name, record, before[name])]
    # Until all is written, the record lists both versions of a file, so a sync that fails can be run again.
    _write_record(folder, record, before | {name: f"{before.get(name, '')} {after[name]}" for name in after})
    for name in removed:
        (folder / name).unlink()
    write_files(folder, files)
    kept = [name for name in gone if name not in removed]
    _write_record(folder, record, after | {name: before[name] for name in kept})
    return removed, kept


def _write_record(folder: Path, record: str, fingerprints: dict[str, str]) -> None:
    write_files(folder, {record: json.dumps(fingerprints, indent=1).encode() + b"\n"})


def holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        if not holds(folder / name, data):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, data)
