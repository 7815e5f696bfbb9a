"""The clocks that `play` offers, and what a screen says about one."""

from discord import app_commands

from bot.refusals import Refusal
from bot.sessions import timing
from bot.sessions.table import Table
from bot.words.text import Text, Words, duration, english, joined, literal, markup, say
from storage.tables.deadlines import RUNNING, Deadline
from storage.tables.games import Clock

_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_BY_THE_TURN = {
    **{f"{n}m": Clock(n * _MINUTE) for n in (1, 2, 5, 10, 30)},
    **{f"{n}h": Clock(n * _HOUR) for n in (1, 4, 12)},
    **{f"{n}d": Clock(n * _DAY) for n in (1, 2, 3)},
}
_IN_ALL = {f"{n}m-each": Clock(n * _MINUTE, total=True) for n in (3, 10, 30)}
_CLOCKS = _BY_THE_TURN | _IN_ALL

DEFAULT_SECONDS = (*(clock.seconds for clock in _BY_THE_TURN.values()), 5 * _DAY)
"""The lengths of turn that a server may choose as its default."""

_VISITING = say(
    "I am only a visitor here, so this message freezes 15 minutes after the last tap. Its buttons "
    "still work, and you lose on time only if I was able to show you that it was your turn."
)


def name(clock: Clock) -> Text:
    if clock.total:
        return say("{time} each for the whole game", time=duration(clock.seconds))
    return say("{time} a turn", time=duration(clock.seconds))


def choices(*, for_two: bool) -> list[app_commands.Choice[str]]:
    offered = _CLOCKS if for_two else _BY_THE_TURN
    return [app_commands.Choice(name=english(name(one)), value=key) for key, one in offered.items()]


def chosen(value: str, *, for_two: bool) -> Clock:
    if value not in (_CLOCKS if for_two else _BY_THE_TURN):
        raise Refusal(say("That is not one of the clocks. Pick one from the list in `clock`."))
    return _CLOCKS[value]


def limit(table: Table) -> Text:
    return name(table.clock) if timing.clock_can_run(table) else say("No time limit")


def runs_out(deadline: Deadline) -> Text:
    # Translators: {when} is shown by Discord as, for example, "in 3 minutes".
    return say("Time runs out {when}", when=timestamp(deadline.runs_out_at))


def clock_line(table: Table) -> Words | None:
    """The game's clock, and when it next matters. None where there is only a bot to wait."""
    if table.ending or table.solo:
        return None
    deadline = table.deadline
    parts: list[Words] = [limit(table)]
    if deadline and table.in_lobby and table.called is not None:
        # Translators: {when} is shown by Discord as, for example, "in 3 minutes".
        parts.append(say("The wait ends {when}", when=timestamp(deadline.due_at)))
    elif deadline and table.in_lobby:
        # Translators: {when} is shown by Discord as, for example, "in 3 minutes".
        parts.append(say("This closes {when}", when=timestamp(deadline.due_at)))
    elif deadline and deadline.kind in RUNNING:
        parts.append(runs_out(deadline))
        parts += [
            say("{name} has {time}", name=literal(table.game.name_of(one)), time=_minutes(bank))
            for seat, bank in enumerate(deadline.banks or ())
            if seat not in table.awaited and (one := table.player(seat))
        ]
    return markup("⏱️ {}", joined(" · ", parts))


def visiting_line(table: Table) -> Text | None:
    return _VISITING if table.place.visiting and not (table.ending or table.solo) else None


def timestamp(moment: float) -> str:
    """Discord shows this as a time from now, which it keeps up to date by itself."""
    return f"<t:{moment:.0f}:R>"


def _minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(0, int(seconds)), 60))
