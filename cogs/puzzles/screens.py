"""The screens of one puzzle: solving it, giving up, and stepping through its solution."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.screens.paging import stepper
from bot.screens.screen import (
    Accent,
    Button,
    ButtonStyle,
    Row,
    Screen,
    component_id,
    row,
    rows,
    screen,
)
from bot.words.text import Text, Words, bold, joined, lines, markup, plural, say, small
from cogs.puzzles.frames import PuzzleFrame
from cogs.puzzles.puzzle import Puzzle, SolutionStep
from storage.tables.puzzles import MOST_MISSES, Attempt, PuzzleSource, Status, StoredPuzzle

_HAD_HELP = {
    PuzzleSource.DAILY: say("You have had help, so it will not count for your streak."),
    PuzzleSource.POSTED: say("You have had help, so you will not be counted among its solvers."),
}


@dataclass(frozen=True, slots=True)
class Solving:
    """One person's attempt at one puzzle."""

    stored: StoredPuzzle
    puzzle: Puzzle
    attempt: Attempt

    def id(self, action: str, *arguments: object) -> str:
        return component_id("puzzle", action, self.stored.id, *arguments)

    def tap_id(self, move: str) -> str:
        return self.id("tap", move)


def playing(solving: Solving, frame: PuzzleFrame, remark: Words | None = None) -> Screen:
    puzzle, attempt, source = solving.puzzle, solving.attempt, solving.stored.source
    if attempt.status is Status.SOLVED:
        result = markup("{} {}", mark(attempt), bold(result_in_words(attempt)))
        return screen(
            lines(frame.title, puzzle.task),
            *puzzle.position(attempt),
            lines(result, remark, frame.outcome),
            *_ways_on(frame, Button(say("Solution"), solving.id("step", 0))),
            accent=Accent.WIN,
        )
    tries = plural("{count} try left.", "{count} tries left.", puzzle.tries - len(attempt.misses))
    notes = [
        tries if source.limits_tries else None,
        _HAD_HELP.get(source) if attempt.helped else None,
    ]
    if source in (PuzzleSource.LESSON, PuzzleSource.MISTAKE):  # Nothing is lost, so we do not ask.
        give_up = Button(say("Show me"), solving.id("give-up"))
    else:
        give_up = Button(say("Give up"), solving.id("ask"))
    return screen(
        joined("\n\n" if frame.intro else "\n", [lines(frame.title, frame.intro), puzzle.task]),
        *puzzle.position(attempt),
        remark,
        *puzzle.controls(attempt, solving.tap_id),
        small(joined(" ", notes)) if any(notes) else None,
        row(frame.back, give_up),
    )


def second_thoughts(solving: Solving, cost: Words, label: Words, go_on_id: str) -> Screen:
    """Asks before giving up or taking a hint."""
    go_on = Button(label, go_on_id, ButtonStyle.danger)
    back = Button(say("Keep trying"), solving.id("open"))
    return screen(cost, row(go_on, back), accent=Accent.WAIT)


def solution(
    solving: Solving,
    frame: PuzzleFrame,
    steps: Sequence[SolutionStep],
    at: int,
    step_id: Callable[[int], str],
) -> Screen:
    at, last = max(0, min(at, len(steps) - 1)), len(steps) - 1
    attempt, limited = solving.attempt, solving.stored.source.limits_tries
    ran_out = limited and len(attempt.misses) >= MOST_MISSES and at == 0
    count = say("Solution, step {number} of {total}", number=at + 1, total=last + 1)
    return screen(
        lines(
            frame.title,
            solving.puzzle.task,
            say("❌ That was one mistake too many. Here is the solution.") if ran_out else None,
        ),
        *steps[at].position,
        lines(small(count if last else say("Solution")), steps[at].reason),
        stepper(step_id, at, last) if last else None,
        frame.outcome,
        *_ways_on(frame),
        accent=Accent.WIN if attempt.status is Status.SOLVED else Accent.OVER,
    )


def _ways_on(frame: PuzzleFrame, *more: Button) -> list[Row]:
    return rows([*frame.onward, *more, *filter(None, [frame.back])], widest=3)


def mark(attempt: Attempt | None) -> str:
    if attempt is None or attempt.status is Status.OPEN:
        return "⬜"
    if attempt.status is Status.FAILED:
        return "🟥"
    return "🟦" if attempt.helped else "🟨" if attempt.misses else "🟩"


def result_in_words(attempt: Attempt | None) -> Text:
    if attempt is None or attempt == Attempt(helped=True):
        return say("Not tried")
    if attempt.status is not Status.SOLVED:
        return say("Under way") if attempt.status is Status.OPEN else say("Not solved")
    if attempt.helped:
        return say("Solved with help")
    if not attempt.misses:
        return say("Solved first time")
    return plural(
        "Solved with {count} mistake", "Solved with {count} mistakes", len(attempt.misses)
    )
