"""Ultimate's board: a picture of all nine, the same in words, and buttons for the one in play."""

from collections.abc import Iterable
from typing import Final

from bot.screens.screen import Button, ButtonStyle, Picture, Screen, row, rows, screen
from bot.sessions.scene import Scene
from bot.words.text import Text, Words, heading, joined, lines, say, say_as, small
from cogs.noughts import grid, words
from cogs.noughts.past_selves import LEARNER
from cogs.noughts.ultimate.pictures import board_picture, sending_picture
from cogs.play import endings, notices
from engines.noughts.board import EMPTY_BOARD, FREE, MARKS, legal_cells
from engines.noughts.notation import cell_name
from engines.noughts.ultimate.rules import MOVE_NAMES, Ultimate
from storage.tables.records import Verdict

NO_BOARD: Final = -1
"""Picking this takes back the first tap of a free choice."""

_LADDER: Final = ("easy", "medium", LEARNER)

HELP_PICTURE: Final = Picture(
    sending_picture,
    (Ultimate.replay([40, 38]),),
    say(
        "Nine small boards. O has taken the top right cell of the centre board, and an arrow "
        "leads from there to the top right board, where X must play next."
    ),
    caption=small(say("O took a top right cell, so X must play in the top right board.")),
)


def board(scene: Scene[Ultimate], picked: int | None) -> Screen:
    """`picked` is the board that was chosen with the first tap of a free choice."""
    state, seat = scene.view, min(scene.decisions, default=None)
    lit = () if seat is None else state.playable if picked is None else (picked,)
    status = (
        _to_move(scene, seat, lit) if seat is not None else grid.ending(scene, state.winning_line)
    )
    back = Button(say("Another board"), notices.decision_id(scene, seat, "board", NO_BOARD))
    return screen(
        lines(heading(scene.game.title), grid.players(scene)),
        picture(state, lit),
        lines(_last_move(scene) if scene.text_view else None, status, grid.remark(scene)),
        *rows(_buttons(scene, seat, lit), 3),
        row(back if picked is not None else None),
        notices.small_print(scene),
        *endings.what_next(scene, _LADDER, otherwise=_advice(scene)),
        accent=notices.accent_of(scene),
    )


def _advice(scene: Scene[Ultimate]) -> Text:
    """What to suggest when no harder or easier level suits."""
    result = endings.lone_result(scene)
    if result and result.verdict is Verdict.WON and not scene.helped:
        return say("No bot here is stronger. `/help` leads to games with people.")
    return say("**Learn** has short lessons on this game.")


def picture(state: Ultimate, lit: tuple[int, ...]) -> Picture:
    return Picture(
        board_picture,
        (state, lit),
        _summarise_boards(state),
        instead=_diagram(state),
        description=_describe_boards(state),
    )


def _to_move(scene: Scene[Ultimate], seat: int, lit: tuple[int, ...]) -> Words:
    if seat not in scene.present:
        return notices.turn_line(scene, seat)
    name = notices.name_of(scene, seat)
    if len(lit) > 1:
        return say("{name} may play in any open board. Pick the board first.", name=name)
    board = words.naming(lit[0], "board")
    return say("{name} to move in board {board} ({place}).", name=name, **board)


def _buttons(scene: Scene[Ultimate], seat: int | None, lit: tuple[int, ...]) -> list[Button]:
    if len(lit) != 1:
        return [_board_button(scene, seat, at) for at in range(9) if lit]
    (at,) = lit
    return [
        grid.cell_button(scene, cell, mark, MOVE_NAMES[9 * at + cell])
        for cell, mark in enumerate(scene.view.boards[at])
    ]


def _board_button(scene: Scene[Ultimate], seat: int | None, at: int) -> Button:
    """A board's button is green and has a name, so that nobody mistakes it for a move."""
    button_id, owner = notices.decision_id(scene, seat, "board", at), scene.view.owners[at]
    label = say("Board {board}", board=cell_name(at)) if scene.text_view else cell_name(at)
    if at in scene.view.playable:
        return Button(label, button_id, ButtonStyle.success)
    return Button(label, button_id, grid.STYLES[owner], disabled=True)


def _last_move(scene: Scene[Ultimate]) -> Words | None:
    """Describe the last two moves, because a person's move and the bot's reply appear together."""
    moves = scene.view.moves
    return joined(" ", (_told(scene, turn) for turn in range(len(moves))[-2:])) or None


def _told(scene: Scene[Ultimate], turn: int) -> Text:
    moves = scene.view.moves
    at, cell = divmod(moves[turn], 9)
    name, board, played = notices.name_of(scene, turn % 2), cell_name(at), cell_name(cell)
    if scene.view.owners[at] != FREE and all(later // 9 != at for later in moves[turn + 1 :]):
        return say(
            "{name} played {cell}, and won board {board}.", name=name, cell=played, board=board
        )
    return say("{name} played {cell} in board {board}.", name=name, cell=played, board=board)


def _diagram(state: Ultimate) -> str:
    """A text diagram, for when pictures are off. A won board is filled with its winner's mark."""
    boards = [
        board.lower().replace(FREE, "·") if owner == FREE else owner * 9
        for board, owner in zip(state.boards, state.owners, strict=True)
    ]
    bands = [
        "\n".join(
            f"{band + 1 if line == 1 else ' '} "
            + " | ".join(" ".join(one[3 * line :][:3]) for one in boards[3 * band :][:3])
            for line in range(3)
        )
        for band in range(3)
    ]
    return "```\n    a       b       c\n" + "\n  ------+-------+------\n".join(bands) + "\n```"


def _describe_boards(state: Ultimate) -> Words:
    """A line for each small board that has been played in."""
    empty = [at for at, board in enumerate(state.boards) if board == EMPTY_BOARD]
    if len(empty) == len(state.boards):
        return say("All nine boards are empty. a1 is top left, and c3 is bottom right.")
    return lines(
        *(_describe_board(state, at) for at in range(len(state.boards)) if at not in empty),
        say("Empty boards: {boards}.", boards=_names(empty)) if empty else None,
    )


def _summarise_boards(state: Ultimate) -> Words:
    """Short enough for alt text: who has won which board, and the marks in the board in play."""
    won = (
        say("Boards won by {mark}: {boards}.", mark=mark, boards=_cells_with(mark, state.owners))
        for mark in MARKS
    )
    in_play = _describe_board(state, state.playable[0]) if len(state.playable) == 1 else None
    return joined(" ", [say("Nine small boards."), *won, in_play])


def _describe_board(state: Ultimate, at: int) -> Text:
    board, name = state.boards[at], cell_name(at)
    if state.owners[at] != FREE:
        return say("Board {board}: won by {mark}.", board=name, mark=state.owners[at])
    if not legal_cells(board):
        return say("Board {board}: full, and won by nobody.", board=name)
    crosses, noughts = (_cells_with(mark, board) for mark in MARKS)
    return say(
        "Board {board}: X has {crosses}; O has {noughts}.",
        board=name,
        crosses=crosses,
        noughts=noughts,
    )


def _cells_with(mark: str, board: str) -> Words:
    cells = [cell for cell, held in enumerate(board) if held == mark]
    return _names(cells) if cells else say_as("cells or boards", "none")


def _names(cells: Iterable[int]) -> str:
    return ", ".join(map(cell_name, cells))
