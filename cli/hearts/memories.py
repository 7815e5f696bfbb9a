"""The learner's files: the hands that it is taught, and the memory that it keeps."""

from pathlib import Path
from typing import TYPE_CHECKING

from cli.exits import fail
from cli.hearts.json_lines import BadQuestion, read_finished_hand
from cli.status import progress_bar
from engines.hearts.learner.habits import strangers
from engines.hearts.learner.lessons import HeartsLesson
from engines.hearts.options import Rules
from engines.text import NotText, decode, system_code_page
from storage.errors import StorageError

if TYPE_CHECKING:
    from engines.hearts.learner.memory import HeartsMemory


def read_lessons(file: Path, house: Rules) -> list[HeartsLesson]:
    """Every hand in the file. A bad line ends the command, before anything is learned."""
    try:
        lines = decode(_read(file), system_code_page()).text.split("\n")
    except NotText:
        fail(f"{file} is not text. Save it as UTF-8, with one hand of JSON on each line.")
    if lines[0].strip() in ("[", "{"):
        fail(f"{file}, line 1: Put each hand on one line, with no list around them.")
    lessons = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                lessons.append(read_finished_hand(line, house))
        except BadQuestion as problem:
            fail(f"{file}, line {number}: {problem} Nothing was learned.")
    return lessons or fail(f"{file} holds no hands.")


def read_memory(path: Path) -> "HeartsMemory":
    from engines.hearts.learner.memory import HeartsMemory, NotAMemory

    try:
        return HeartsMemory.from_bytes(data) if (data := _read(path)) else HeartsMemory()
    except NotAMemory:
        fail(f"{path} is damaged, or is not a memory that `parlour hearts learn` wrote.")


def teach(path: Path, lessons: list[HeartsLesson]) -> "HeartsMemory":
    """Add the lessons to the memory at `path`: all of them, or after a failure or a kill, none."""
    from filelock import FileLock

    from engines.hearts.learner.memory import HeartsMemory
    from storage.files import atomic_write

    try:
        with FileLock(f"{path}.lock"), progress_bar("Learning") as progress:
            memory = read_memory(path) if path.exists() else HeartsMemory()
            for done, lesson in enumerate(lessons, 1):
                # A file does not say who played, so each seat is a stranger's.
                memory, _ = memory.learn(lesson, strangers(lesson.rules))
                progress(done / len(lessons))
            with atomic_write(path) as unfinished:
                unfinished.write_bytes(memory.to_bytes())
    except StorageError as error:
        fail(str(error))
    except OSError as error:
        fail(f"{path} could not be written: {error.strerror}.")
    return memory


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        fail(f"{path} could not be read: {error.strerror}.")
