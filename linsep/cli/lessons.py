"""Where the lessons are, and handing them out."""

from __future__ import annotations

import tempfile
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the lessons inside the package; a checkout keeps them beside it.
SHIPPED = (
    _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
)


class Refused(Exception):
    """A command cannot go on. The message says why, and what to do."""


def find(folder: Path) -> list[Path]:
    found = sorted(folder.glob("[0-9][0-9]_*.ipynb"))
    if not found:
        raise Refused(f"there are no lessons in {folder}. `linsep copy {folder}` puts them there.")
    return found


def copy(folder: Path) -> None:
    """Add each lesson that the folder lacks. A file that is there is never touched."""
    folder.mkdir(parents=True, exist_ok=True)
    added, kept = 0, []
    for lesson in find(SHIPPED):
        target = folder / lesson.name
        if not target.exists():
            # Write aside first, so that an interruption cannot leave half a lesson to be kept.
            with tempfile.TemporaryDirectory(dir=folder) as aside:
                Path(aside, lesson.name).write_bytes(lesson.read_bytes())
                Path(aside, lesson.name).rename(target)
            added += 1
        elif target.read_bytes() != lesson.read_bytes():
            kept.append(lesson.name)
    print(f"The lessons are in {folder.resolve()} ({added} added).")
    if kept:
        print(f"Kept your own version of {', '.join(kept)}.")
        print("For a fresh copy of one, rename it and run this again.")
