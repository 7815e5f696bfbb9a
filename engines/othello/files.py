"""Where the engine's data lives, and how it is written."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Final

DATA: Final = Path(__file__).parent / "data"
WEIGHTS_FILE: Final = DATA / "weights.npz"
OPENINGS_FILE: Final = DATA / "balanced-openings.txt"
LESSONS_FILE: Final = DATA / "lessons.txt"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    draft = path.with_name(f"{path.name}.part")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
