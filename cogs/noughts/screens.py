"""The classic board's screen."""

from bot.screens.screen import Button, ButtonStyle, Screen, component_id, rows, screen
from bot.sessions.scene import Scene
from bot.words.text import Text, Words, heading, lines, say, small
from cogs.noughts import grid, words
from cogs.noughts.past_selves import LEARNER, age_of
from cogs.play import endings, notices
from engines.noughts.board import FREE
from engines.noughts.rules import Noughts
from storage.tables.records import Verdict

_LADDER = ("easy", "medium", "perfect")
_EMOJI = {"X": "❌", "O": "⭕", FREE: "▫️"}
_GROWN_UP = say(
    "The Learner can no longer be beaten here. Try `/noughts play board:ultimate`, where it takes "
    "months to grow up, or level `easy`, `medium` or `rookie`."
)


def board(scene: Scene[Noughts], *, grown_up: bool) -> Screen:
    seat, line = min(scene.decisions, default=None), scene.view.winning_line
    against_learner = any(player.level == LEARNER for player in scene.founders)
    cells = [
        grid.cell_button(scene, cell, mark, str(cell), won=cell in (line or ()))
        for cell, mark in enumerate(scene.view.board)
    ]
    return screen(
        lines(heading(scene.game.title), grid.players(scene)),
        *rows(cells, 3),
        lines(
            _last_move(scene) if scene.text_view else None,
            grid.ending(scene, line) if seat is None else notices.turn_line(scene, seat),
            grid.remark(scene),
            notices.small_print(scene),
            small(_GROWN_UP) if grown_up and against_learner and not scene.ending else None,
        ),
        *endings.what_next(scene, _LADDER, otherwise=_change_of_game(scene, grown_up)),
        accent=notices.accent_of(scene),
    )


def _change_of_game(scene: Scene[Noughts], grown_up: bool) -> Text | Button | None:
    """What to suggest when no harder or easier level suits."""
    if not (result := endings.lone_result(scene)):
        return None
    unbeatable = scene.level == "perfect" or (grown_up and scene.level == LEARNER)
    draws = result.run if result.verdict is Verdict.DREW else 0
    if result.verdict is Verdict.LOST:
        return say("Before each move, look for a line in which the other side has two.")
    if draws and draws < endings.A_RUN and not unbeatable:
        return say("To win, make two threats with one move.")
    if draws == endings.A_RUN and (scene.level == LEARNER or age_of(scene.level)):
        younger = notices.steady_id(scene, "younger")
        return Button(say("Younger Learner"), younger, ButtonStyle.success)
    return Button(say("Try Ultimate"), component_id("ultimate", "start-new"), ButtonStyle.success)


def _last_move(scene: Scene[Noughts]) -> Text:
    if not scene.open_moves:
        return say("The grid is empty. a1 is top left, and c3 is bottom right.")
    seat, move = scene.open_moves[-1]
    name = notices.name_of(scene, seat)
    return say("{name} played {cell} ({place}).", name=name, **words.naming(int(move)))


def diagram(scene: Scene[Noughts]) -> list[Words]:
    """The players and the grid, in emoji, for a past game."""
    marks = [_EMOJI[mark] for mark in scene.view.board]
    return [grid.players(scene, _EMOJI), lines(*("".join(marks[at : at + 3]) for at in (0, 3, 6)))]
