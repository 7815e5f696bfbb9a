"""What surrounds a puzzle on the screen, which depends on where it came from."""

from dataclasses import dataclass, replace

from bot.screens.screen import Button, ButtonStyle, component_id
from bot.words.text import (
    Words,
    bold,
    heading,
    joined,
    lines,
    listing,
    literal,
    markup,
    plural,
    say,
    signed,
    small,
)
from cogs.puzzles.puzzle import Puzzle, PuzzleLesson
from storage.db import Db
from storage.tables import learning, puzzles
from storage.tables.puzzles import PuzzleSource, StoredPuzzle

TODAY = Button(say("Today's puzzles"), component_id("daily", "home"))

_SOLVERS_NAMED = 15


@dataclass(frozen=True, slots=True)
class PuzzleFrame:
    title: Words
    back: Button | None = None
    intro: Words | None = None
    outcome: Words | None = None
    """Shown once the attempt has ended, as `onward` is."""
    onward: tuple[Button, ...] = ()


def position_name(lesson: PuzzleLesson, index: int) -> str:
    return f"{lesson.theme} {index}"


def frame_of(
    db: Db, user_id: int, stored: StoredPuzzle, kind: type[Puzzle], now: float
) -> PuzzleFrame:
    game = markup("{} {}", kind.emoji, kind.title)
    back = Button(say("Menu"), component_id("learn", "game", kind.kind))
    match stored.source:
        case PuzzleSource.DAILY:
            return PuzzleFrame(heading(game), TODAY)
        case PuzzleSource.POSTED:
            named = None if stored.user_id else solvers_line(puzzles.solvers(db, stored.id))
            return PuzzleFrame(heading(game), outcome=named)
        case PuzzleSource.LESSON:
            solved = learning.progress_of(db, user_id, kind.kind).lessons
            return _lesson_frame(stored, kind, solved, back)
        case PuzzleSource.STOCK:
            return _graded_frame(db, user_id, stored, kind, PuzzleFrame(heading(game), back))
        case PuzzleSource.MISTAKE:
            due = learning.progress_of(db, user_id, kind.kind).mistakes_due(now)
            due_at = learning.notes_on(db, user_id, stored.id).due_at
            returns = say("This one comes back {when}.", when=f"<t:{due_at or 0:.0f}:R>")
            outcome = [
                returns if due_at else say("You have learned this one, so it will not return."),
                plural("{count} more is due.", "{count} more are due.", due) if due else None,
            ]
            onward = _onward(say("Next mistake"), "mistake", kind.kind) if due else ()
            title = heading(game, say("Mistakes"))
            return PuzzleFrame(title, back, None, joined(" ", outcome), onward)


def _graded_frame(
    db: Db, user_id: int, stored: StoredPuzzle, kind: type[Puzzle], plain: PuzzleFrame
) -> PuzzleFrame:
    notes, lesson = learning.notes_on(db, user_id, stored.id), kind.lesson_on(stored.theme)
    theirs = learning.rating_of(db, user_id, kind.kind)
    rating = say(
        "Your puzzle rating is {rating} ({change}).",
        rating=bold(f"{theirs.rating:.0f}"),
        change=signed(round(notes.gain)),
    )
    theme = kind.theme_names().get(stored.theme)
    about = joined(" · ", [say("Grade {grade}", grade=round(notes.grade)), theme])
    onward = _onward(say("Next puzzle"), "puzzle", kind.kind)
    if lesson and notes.gain < 0:
        onward += (Button(say("Lesson"), component_id("learn", "lesson", kind.kind, lesson.theme)),)
    settles = say("It moves a lot at first, to find your level.") if theirs.results == 1 else None
    return replace(
        plain, outcome=lines(joined(" ", [rating, settles]), small(about)), onward=onward
    )


def _lesson_frame(
    stored: StoredPuzzle, kind: type[Puzzle], solved: frozenset[str], back: Button
) -> PuzzleFrame:
    lesson, index = kind.lesson_on(stored.theme), int(stored.name.split()[-1])
    if lesson is None:  # A new release has dropped it.
        return PuzzleFrame(heading(kind.title), back)
    count = say("{number} of {total}", number=index + 1, total=len(lesson.positions))
    title, outcome = heading(markup("{} {}", kind.emoji, lesson.title), count), None
    later = kind.lessons[kind.lessons.index(lesson) + 1 :]
    if stored.name not in solved:
        onward = _onward(say("Try again"), "position", kind.kind, lesson.theme, index)
    elif index + 1 < len(lesson.positions):
        onward = _onward(say("Continue"), "position", kind.kind, lesson.theme, index + 1)
    elif later:
        outcome = say("🎓 Lesson done. Next: {title}.", title=bold(later[0].title))
        onward = _onward(say("Next lesson"), "lesson", kind.kind, later[0].theme)
    else:
        outcome = say("🎓 That was the last lesson.")
        onward = _onward(say("Puzzles"), "puzzle", kind.kind) if kind.grades else ()
    return PuzzleFrame(title, back, lesson.idea, outcome, onward)


def _onward(label: Words, *action: object) -> tuple[Button, ...]:
    return (Button(label, component_id("learn", *action), ButtonStyle.success),)


def solvers_line(names: list[str]) -> Words:
    if not names:
        return say("Nobody has solved it yet without help.")
    shown: list[Words] = [*map(literal, names[:_SOLVERS_NAMED])]
    if more := len(names[_SOLVERS_NAMED:]):
        shown.append(plural("{count} other", "{count} others", more))
    return say("Solved by {names}.", names=listing(shown))
