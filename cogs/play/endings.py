"""What an ended game offers next: a rematch, `/learn`, and after a bot one suggestion."""

from collections.abc import Iterable

from bot.screens.screen import Block, Button, ButtonStyle, row
from bot.sessions.table import Ending, Table
from bot.words.text import Text, markup, say
from cogs.play.notices import steady_id
from cogs.puzzles.buttons import learn_button
from storage.tables.records import Result, Verdict

# Translators: This button, beside Rematch, plays the next level up. Keep it short.
_HARDER = say("Harder")
# Translators: This button, beside Rematch, plays the next level down. Keep it short.
_EASIER = say("Easier")
A_RUN = 3
"""This many like results in a row call for a change."""
REVIEW = say("**Review** shows where you could have done better.")


def lone_result(table: Table) -> Result | None:
    """The result of someone who played alone against bots."""
    player = table.lone_player
    return next((one for one in table.results if player and one.participant == player.number), None)


def what_next(
    table: Table,
    ladder: Iterable[str] = (),
    *,
    outplayed: bool = True,
    otherwise: Text | Button | None = None,
) -> list[Block | None]:
    """Suggest the next level in `ladder` after a win, or after a loss in which they were
    `outplayed`. Where no level suits, the suggestion is `otherwise`.
    """
    if not table.ending:
        return []
    result, suggested = lone_result(table), None
    if result:
        suggested = _another_level(table, result, ladder, outplayed) or otherwise
    rematch = Button(say("Rematch"), steady_id(table, "rematch"), ButtonStyle.primary)
    return [
        markup("💡 {}", suggested) if isinstance(suggested, Text) else None,
        row(
            None if table.is_tournament_game else rematch,
            suggested if isinstance(suggested, Button) else None,
            learn_button(table.game.name),
        ),
    ]


def _another_level(
    table: Table, result: Result, ladder: Iterable[str], outplayed: bool
) -> Button | None:
    levels = table.game.levels
    gaps = {one: levels[one].skill - levels[table.level].skill for one in ladder}
    gave_up = table.ending is Ending.RESIGNED
    beaten = table.ending is Ending.PLAYED and (outplayed or result.run >= A_RUN)
    if result.verdict is Verdict.WON and not table.helped:
        fitting, label = [one for one in gaps if gaps[one] > 0], _HARDER
    elif result.verdict is Verdict.LOST and (gave_up or beaten):
        fitting, label = [one for one in gaps if gaps[one] < 0], _EASIER
    else:
        return None
    nearest = min(fitting, key=lambda one: abs(gaps[one]), default=None)
    return (
        Button(label, steady_id(table, "again", nearest), ButtonStyle.success) if nearest else None
    )
