"""The day's list, one puzzle, a result to share, and a server's post."""

from collections.abc import Mapping, Sequence

from bot.screens.screen import Accent, Button, ButtonStyle, Screen, component_id, row, screen
from bot.words.text import Text, Words, bold, joined, lines, literal, markup, plural, say, small
from cogs.daily.days import day_name
from cogs.daily.puzzle import MOST_MISSES, Puzzle
from cogs.daily.stock import KINDS
from cogs.play.notices import heading
from storage.tables.daily import Attempt, Status, Streak

Attempts = Mapping[str, Attempt]

_SOLVERS_NAMED = 15
_ACCENTS = {Status.OPEN: Accent.PLAY, Status.SOLVED: Accent.WIN, Status.FAILED: Accent.OVER}
_HAD_HELP = say("You have had help, so it will not count for your streak.")
_TODAY = Button(say("Today's puzzles"), component_id("daily", "home"))
PLAY = Button(say("Solve today's puzzles"), component_id("daily", "start"), ButtonStyle.success)


def home(day: int, attempts: Attempts, streak: Streak, ends: float, *, yesterday: bool) -> Screen:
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
            streak_line(streak, day) or say("Solve any one to start a streak."),
            small(say("New puzzles {when}.", when=f"<t:{ends:.0f}:R>")),
        ),
        row(*buttons),
        row(share if has_result else None, _solutions_button(day - 1) if yesterday else None),
    )


def streak_line(streak: Streak, day: int) -> Text | None:
    if not streak.on(day):
        return None
    return plural(
        "🔥 A streak of {count} day (best {best})",
        "🔥 A streak of {count} days (best {best})",
        streak.on(day),
        best=streak.best,
    )


def playing(puzzle: Puzzle, attempt: Attempt, complaint: Words | None = None) -> Screen:
    top = lines(heading(markup("{} {}", puzzle.emoji, puzzle.title)), puzzle.task)
    accent = _ACCENTS[attempt.status]
    if attempt.status is Status.SOLVED:
        result = markup("{} {}", _mark(attempt), bold(_result(attempt)))
        return screen(top, *puzzle.position(attempt), result, row(_TODAY), accent=accent)
    if attempt.status is Status.FAILED:
        out = say("❌ That was one mistake too many. Here is the solution.")
        why = out if len(attempt.misses) >= MOST_MISSES else say("Here is the solution.")
        return screen(top, why, *puzzle.answer(), row(_TODAY), accent=accent)
    tries = plural("{count} try left.", "{count} tries left.", MOST_MISSES - len(attempt.misses))
    give_up = Button(say("Give up"), component_id("daily", "ask", puzzle.day, puzzle.kind))
    return screen(
        top,
        *puzzle.position(attempt),
        complaint,
        *puzzle.controls(attempt),
        small(joined(" ", [tries, _HAD_HELP if attempt.helped else None])),
        row(_TODAY, give_up),
        accent=Accent.WRONG if complaint else accent,
    )


def giving_up(puzzle: Puzzle) -> Screen:
    which = puzzle.day, puzzle.kind
    return screen(
        say("See the solution? This puzzle will then count as not solved."),
        row(
            Button(say("Give up"), component_id("daily", "give-up", *which), ButtonStyle.danger),
            Button(say("Keep trying"), component_id("daily", "open", *which)),
        ),
        accent=Accent.WAIT,
    )


def solution(puzzle: Puzzle, that_day: Mapping[str, Puzzle]) -> Screen:
    tabs = [
        Button(
            kind.title,
            component_id("daily", "solution", puzzle.day, kind.kind),
            ButtonStyle.primary if kind.kind == puzzle.kind else ButtonStyle.secondary,
        )
        for kind in that_day.values()
    ]
    title = heading(say("Solutions for {date}", date=day_name(puzzle.day)))
    return screen(lines(title, puzzle.task), *puzzle.answer(), row(*tabs), row(_TODAY))


def shared(name: str, day: int, attempts: Attempts, streak: Streak) -> Screen:
    told = lines(_title(day), bold(name), _results(attempts), streak_line(streak, day))
    return screen(told, row(PLAY), accent=Accent.WIN)


def post(
    day: int, solvers: Sequence[tuple[str, Attempts]], yesterday: Mapping[str, Puzzle]
) -> Screen:
    named = [
        markup("{} {}", "".join(_mark(attempts.get(kind.kind)) for kind in KINDS), literal(name))
        for name, attempts in solvers[:_SOLVERS_NAMED]
    ]
    if more := len(solvers[_SOLVERS_NAMED:]):
        named.append(plural("And {count} more solver.", "And {count} more solvers.", more))
    key = small(say("🟩 solved · 🟨 solved with mistakes · 🟦 with help · 🟥 not solved"))
    return screen(
        lines(_title(day), joined(" · ", [markup("{} {}", k.emoji, k.title) for k in KINDS])),
        lines(*named, key) if named else say("Nobody here has solved one yet."),
        row(PLAY, _solutions_button(day - 1) if yesterday else None),
    )


def _title(day: int) -> Text:
    return heading(say("Daily puzzles"), day_name(day))


def _solutions_button(day: int) -> Button:
    return Button(say("Yesterday's solutions"), component_id("daily", "solutions", day))


def _is_open(attempts: Attempts, kind: str) -> bool:
    return attempts.get(kind, Attempt()).status is Status.OPEN


def _results(attempts: Attempts) -> Words:
    found = [(kind.title, attempts.get(kind.kind)) for kind in KINDS]
    return lines(*(markup("{} {}: {}", _mark(one), title, _result(one)) for title, one in found))


def _mark(attempt: Attempt | None) -> str:
    if attempt is None or attempt.status is Status.OPEN:
        return "⬜"
    if attempt.status is Status.FAILED:
        return "🟥"
    return "🟦" if attempt.helped else "🟨" if attempt.misses else "🟩"


def _result(attempt: Attempt | None) -> Text:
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
