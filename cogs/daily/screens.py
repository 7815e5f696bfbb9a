"""The day's list, a result to share, and a server's post."""

from collections.abc import Collection, Mapping, Sequence

from bot.screens.paging import at_most
from bot.screens.screen import Accent, Button, ButtonStyle, Screen, component_id, row, screen
from bot.words import text
from bot.words.text import (
    Text,
    Words,
    bold,
    heading,
    joined,
    lines,
    literal,
    markup,
    plural,
    say,
    small,
)
from cogs.daily.days import moment_of
from cogs.daily.stock import KINDS
from cogs.puzzles.buttons import learn_button
from cogs.puzzles.frames import TODAY, PuzzleFrame
from cogs.puzzles.screens import mark, result_in_words
from storage.tables.daily import Streak
from storage.tables.puzzles import Attempt, Status

Attempts = Mapping[str, Attempt]

_SOLVERS_NAMED = 15
PLAY = Button(say("Solve today's puzzles"), component_id("daily", "start"), ButtonStyle.success)


def home(
    day: int, attempts: Attempts, streak: Text | None, ends: float, *, yesterday: bool
) -> Screen:
    buttons = [
        Button(
            kind.title,
            component_id("daily", "open", day, kind.kind),
            ButtonStyle.primary if _is_open(attempts, kind.kind) else ButtonStyle.secondary,
            kind.emoji,
        )
        for kind in KINDS
    ]
    share = Button(say("Share"), component_id("daily", "share", day), ButtonStyle.success)
    has_result = not all(_is_open(attempts, kind.kind) for kind in KINDS)
    return screen(
        lines(_title(day), _results(attempts)),
        lines(
            streak or say("Solve any one to start a streak."),
            small(say("New puzzles {when}.", when=f"<t:{ends:.0f}:R>")),
        ),
        row(*buttons),
        row(share, learn_button(label=say("More puzzles"))) if has_result else None,
        row(_solutions_button(day - 1)) if yesterday else None,
    )


def streak_line(streak: Streak, day: int, now: float) -> Text | None:
    if not streak.on(day, now):
        return None
    return plural(
        "🔥 A streak of {count} day (best {best})",
        "🔥 A streak of {count} days (best {best})",
        streak.days,
        best=streak.best,
    )


def solution_frame(day: int, kinds: Collection[str], shown: str) -> PuzzleFrame:
    tabs = [
        Button(
            kind.title,
            component_id("daily", "solution", day, kind.kind, 0),
            ButtonStyle.primary if kind.kind == shown else ButtonStyle.secondary,
        )
        for kind in KINDS
        if kind.kind in kinds
    ]
    title = heading(say("Solutions for {date}", date=text.day(moment_of(day))))
    return PuzzleFrame(title, TODAY, onward=tuple(tabs))


def shared(name: str, day: int, attempts: Attempts, streak: Text | None) -> Screen:
    told = lines(_title(day), bold(name), _results(attempts), streak)
    return screen(told, row(PLAY), accent=Accent.WIN)


def post(day: int, solvers: Sequence[tuple[str, Attempts]], *, yesterday: bool) -> Screen:
    named = [
        markup("{} {}", "".join(mark(attempts.get(kind.kind)) for kind in KINDS), literal(name))
        for name, attempts in solvers
    ]
    nobody = say("Nobody here has solved one yet.")
    key = small(say("🟩 solved · 🟨 solved with mistakes · 🟦 with help · 🟥 not solved"))
    return screen(
        lines(_title(day), joined(" · ", [markup("{} {}", k.emoji, k.title) for k in KINDS])),
        lines(at_most(_SOLVERS_NAMED, named), key) if named else nobody,
        row(PLAY, _solutions_button(day - 1) if yesterday else None),
    )


def _title(day: int) -> Text:
    return heading(say("Daily puzzles"), text.day(moment_of(day)))


def _solutions_button(day: int) -> Button:
    return Button(say("Yesterday's solutions"), component_id("daily", "solutions", day))


def _is_open(attempts: Attempts, kind: str) -> bool:
    return attempts.get(kind, Attempt()).status is Status.OPEN


def _results(attempts: Attempts) -> Words:
    found = [(kind.title, attempts.get(kind.kind)) for kind in KINDS]
    return lines(
        *(markup("{} {}: {}", mark(one), title, result_in_words(one)) for title, one in found)
    )
