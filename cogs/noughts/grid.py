"""What the two boards' screens share: the players, the nine buttons and the learner's remark."""

from collections.abc import Mapping

from bot.screens.screen import Button, ButtonStyle
from bot.sessions.scene import AnyScene
from bot.sessions.table import Ending
from bot.words.text import Text, Words, joined, markup, say
from cogs.noughts import words
from cogs.noughts.game import ROOKIE
from cogs.noughts.past_selves import LEARNER
from cogs.play import notices
from engines.noughts.board import FREE, MARKS, Line
from engines.noughts.notation import cell_name

STYLES = {"X": ButtonStyle.primary, "O": ButtonStyle.danger, FREE: ButtonStyle.secondary}
_LEGEND = {"X": "🟦 X", "O": "🟥 O"}
"""The squares match the colours of the buttons."""


def players(scene: AnyScene, legend: Mapping[str, str] = _LEGEND) -> Words:
    named = (
        markup("{} {}", mark if scene.text_view else legend[mark], notices.name_of(scene, seat))
        for seat, mark in enumerate(MARKS)
    )
    return joined(" · ", named)


def cell_button(scene: AnyScene, cell: int, mark: str, move: str, *, won: bool = False) -> Button:
    seat = min(scene.decisions, default=None)
    if mark == FREE:
        label = cell_name(cell) if scene.text_view else "·"
        return Button(label, notices.decision_id(scene, seat, "move", move), disabled=seat is None)
    # Discord fades a disabled button, so a taken cell stays enabled and we refuse the tap.
    return Button(
        f"{cell_name(cell)}: {mark}" if scene.text_view else mark,
        notices.steady_id(scene, "taken", cell),
        ButtonStyle.success if won else STYLES[mark],
        disabled=scene.text_view,
    )


def ending(scene: AnyScene, line: Line | None) -> Text:
    if scene.ending is not Ending.PLAYED or line is None:
        return notices.ending_line(scene)
    name = notices.name_of(scene, notices.winners(scene)[0])
    wins: dict[Line, Text] = {
        (0, 1, 2): say("🏆 {winner} wins along the top.", winner=name),
        (3, 4, 5): say("🏆 {winner} wins across the middle.", winner=name),
        (6, 7, 8): say("🏆 {winner} wins along the bottom.", winner=name),
        (0, 3, 6): say("🏆 {winner} wins down the left.", winner=name),
        (1, 4, 7): say("🏆 {winner} wins down the middle.", winner=name),
        (2, 5, 8): say("🏆 {winner} wins down the right.", winner=name),
        (0, 4, 8): say("🏆 {winner} wins on the falling diagonal.", winner=name),
        (2, 4, 6): say("🏆 {winner} wins on the rising diagonal.", winner=name),
    }
    return wins[line]


def remark(scene: AnyScene) -> Words | None:
    if scene.remark is None:
        return None
    level = ROOKIE if any(player.level == ROOKIE for player in scene.founders) else LEARNER
    speaker = scene.game.levels[level].name
    return say("🧠 {speaker}: “{remark}”", speaker=speaker, remark=words.remark(scene.remark))
