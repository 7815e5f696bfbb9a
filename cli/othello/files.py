"""Reading a file of Othello games, so that a large one of something else is refused at once."""

from collections.abc import Callable
from typing import BinaryIO, Final

import typer

from bot.words.text import code_page_note, english
from cli.exits import fail
from cogs.othello.words import explain
from engines.othello.faults import BadRecord, RecordError
from engines.othello.records import Record, read_records, text_of
from engines.text import NotText, normalised, system_code_page

LARGEST_FILE: Final = 10_000_000
MOST_GAMES: Final = 200_000
LONGEST_GAME: Final = 50_000
MOST_LINES: Final = 5_000
"""A game's limits, counting its comments and any other text before the next game."""

_FIRST_SAMPLE: Final = 6_000
_UNFINISHED: Final = (RecordError.NOTHING, RecordError.CUT_SHORT)
_BREAKS: Final = ("\n\n", "\n", "(;GM", "(;FF", "(;", "[", " ")
"""Where a sample may end, best first. The later ones are for files that have no line breaks."""


def read_file(file: BinaryIO, check: Callable[[Record], object]) -> list[Record]:
    """Every game and position, once `check` has passed them all. Otherwise the command fails."""
    data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        fail(f"The file is over {LARGEST_FILE // 10**6} MB. Split it into smaller ones.")
    try:
        text, code_page = text_of(data, system_code_page())
        _try_samples(text.rstrip(), check)
        records = read_records(text.rstrip())
    except NotText:
        fail("This is not a text file. Save the games as plain text, PGN, GGF, SGF or WTHOR.")
    except BadRecord as fault:
        fail(english(explain(fault)))
    for record in records:
        check(record)
    if code_page:
        typer.echo(english(code_page_note(code_page)), err=True)
    return records


def _try_samples(text: str, check: Callable[[Record], object]) -> None:
    """Read ever longer beginnings of the text, and refuse it if one gets no further than the last.

    The reader makes several passes over a whole text before it objects to any of it. Cutting a
    text short can cause a fault of its own, so a fault counts only when two samples agree on it.
    """
    size, lines = _FIRST_SAMPLE, _FIRST_SAMPLE // 10
    reached: object = None
    while size < len(text) / 3:
        sample = _beginning(text, size, lines)
        try:
            records = _read_sample(sample)
        except BadRecord as fault:
            # These say only that the sample ended too soon, which is not true of the file.
            is_unfinished = fault.kind in _UNFINISHED or fault.values.get("count", 0) > 1000
            now: object = (fault.kind, fault.line) if is_unfinished else str(fault)
            if now == reached and is_unfinished:
                fail(_too_long(fault.line or 1))
            if now == reached:
                raise
        else:
            for record in records[:-1]:  # The last may have been cut short.
                check(record)
            if (now := len(records)) == reached:
                fail(_too_long(records[-1].line))
            if (len(records) - 1) / len(sample) * len(text) > MOST_GAMES:
                fail(f"The file seems to hold over {MOST_GAMES:,} games. Split it up.")
        size, lines, reached = 2 * size + LONGEST_GAME, 2 * lines + MOST_LINES, now


def _beginning(text: str, size: int, lines: int) -> str:
    # It is cut twice, because normalising can make one character into eighteen.
    sample = "\n".join(normalised(text[:size])[:size].split("\n", lines)[:lines])
    ends = (sample.rfind(mark, -_FIRST_SAMPLE // 10) for mark in _BREAKS)
    return sample[: next((end for end in ends if end > 0), size)]


def _read_sample(sample: str) -> list[Record]:
    try:
        return read_records(sample)
    except BadRecord as fault:
        if fault.kind is not RecordError.ROW_COUNT or not fault.line:
            raise
        # Diagrams with nothing between them are counted together, so half a last one spoils all.
        lines = sample.split("\n")
        rows = [at for at in range(fault.line - 1, len(lines)) if lines[at].strip()]
        if len(rows) % 8 == 0 or len(rows) < 8:
            raise
        return read_records("\n".join(lines[: rows[-(len(rows) % 8)]]))


def _too_long(line: int) -> str:
    return (
        f"Line {line}: Over {LONGEST_GAME // 1000} kB or {MOST_LINES:,} lines follow with no new"
        " game or position. Check that this is the right file, and take out any long text."
    )
