"""Ultimate's lessons. The rules decide which moves are right, and the learner is always X."""

from dataclasses import replace

from bot.screens.screen import Button, Picture, rows
from bot.words.text import Words, joined, markup, say
from bot.workers import Workers
from cogs.noughts.grid import STYLES
from cogs.noughts.ultimate.pictures import sending_picture
from cogs.noughts.ultimate.screens import picture
from cogs.noughts.words import naming, place
from cogs.puzzles.played import PlayedPuzzle
from cogs.puzzles.puzzle import Blocks, PuzzleLesson, SolutionStep, TapId
from engines.noughts.board import FREE
from engines.noughts.notation import cell_name
from engines.noughts.ultimate.rules import Ultimate
from engines.puzzle_trees import Tree, good_moves
from storage.tables.puzzles import Attempt

_WIN, _SAFE = "win", "safe"
"""Any other goal is the number of the board to send O to."""

_ARROWS = [f"{arrow}\N{VARIATION SELECTOR-15}" for arrow in "↖↑↗←•→↙↓↘"]
"""A cell is shown as an arrow, and never as an emoji, since the picture's a1 to c3 are boards."""


def _cell(move: int) -> Words:
    return markup("{} ({})", _ARROWS[move % 9], place(move % 9))


def _set(goal: int | str, moves: str) -> dict[str, object]:
    return {"goal": goal, "moves": [int(move) for move in moves.split()]}


class UltimatePuzzle(PlayedPuzzle):
    kind, emoji, title = "ultimate", "🧩", say("Ultimate")
    lessons = (
        PuzzleLesson(
            "sending",
            say("Sending"),
            say(
                "You must play in the small board with the gold frame. Your cell decides where O "
                "plays next: a top left cell sends O to the top left board, and so on."
            ),
            [_set(2, "40 36"), _set(4, "38 24"), _set(7, "44 76 37 16")],
        ),
        PuzzleLesson(
            "winning",
            say("Winning boards"),
            say(
                "Three in a row wins a small board, and nobody plays there again. Three small "
                "boards in a row win the game."
            ),
            [
                _set(_WIN, "22 38 26 74"),
                _set(_WIN, "74 26 76 40 44 80"),
                _set(_WIN, "71 80 74 18 4 44 76 40 38 26 78 54 2 22 36 0 6 58"),
            ],
        ),
        PuzzleLesson(
            "safety",
            say("Look before you send"),
            say(
                "Do not send O to a board where O can make three in a row. Sending O to a board "
                "that is won or full is riskier still, as O may then play in any open board."
            ),
            [
                _set(_SAFE, "71 74 20 18 2 25 63 8 72 1 9 7 67 44 76 36"),
                _set(_SAFE, "40 36 2 26 74 20 24 54 8 72 5 49 44 80 76 38 25 65"),
                _set(_SAFE, "8 80 72 0 4 44 76 38 26 74 20 22 36 6 57 35 75 29 23 47 77 45"),
            ],
        ),
    )

    @property
    def start(self) -> Ultimate:
        return Ultimate.replay(self.content["moves"])

    @property
    def results(self) -> dict[str, Ultimate]:
        """The state after each move, by the name of its cell."""
        start = self.start
        return {cell_name(move % 9): start.after(move) for move in start.choices()}

    @property
    def tree(self) -> Tree:
        results = self.results.items()
        return {cell: ((), {} if self._judge(after)[0] else None) for cell, after in results}

    @property
    def task(self) -> Words:
        if (goal := self.content["goal"]) == _WIN:
            task = say("Win the board that you are in.")
        elif goal == _SAFE:
            task = say("Send O where O cannot win a board.")
        else:
            task = say("Send O to board {board} ({place}).", **naming(goal, "board"))
        where = say(
            "You are X, in board {board} ({place}).", **naming(self.start.playable[0], "board")
        )
        return markup("{} **{}**", where, task)

    def _judge(self, after: Ultimate) -> tuple[bool, Words]:
        """Whether the move just made meets the goal, and what it does."""
        goal, (board, cell) = self.content["goal"], divmod(after.moves[-1], 9)
        if goal == _WIN:
            if after.winner is not None:
                return True, say("That is your third board in a row, so you win the game.")
            if after.owners[board] != FREE:
                return True, say("That makes three in a row, so the board is yours.")
            return False, say("That cell makes no line of three crosses.")
        sent = say("That cell sends O to board {board} ({place}).", **naming(cell, "board"))
        if goal != _SAFE:
            return cell == goal, sent
        wins = [move for move in after.choices() if after.after(move).owners != after.owners]
        free = say("That board is won or full, so O may play in any open board.")
        follows = say("O cannot make three in a row.")
        if wins:
            won, winning = cell_name(wins[0] // 9), _cell(wins[0])
            follows = say("O then wins board {board} with cell {cell}.", board=won, cell=winning)
        return not wins, joined(" ", [sent, None if cell in after.playable else free, follows])

    def position(self, attempt: Attempt) -> Blocks:
        if not attempt.moves:
            return [picture(self.start, self.start.playable)]
        after = self.results[attempt.moves[0]]
        return [_sent(after), markup("✅ {}", self._judge(after)[1])]

    def controls(self, attempt: Attempt, tap_id: TapId) -> Blocks:
        """The buttons lie as the cells of the board in play do."""
        wrong, marks = self.wrong_move(attempt), self.start.boards[self.start.playable[0]]
        buttons = [
            Button(
                arrow if mark == FREE else mark,
                tap_id(f"0.{cell}"),
                STYLES[mark],
                disabled=mark != FREE or f"0:{cell}" in attempt.misses,
            )
            for cell, arrow, mark in zip(map(cell_name, range(9)), _ARROWS, marks, strict=True)
        ]
        if not wrong:
            return [say("The buttons are the nine cells of your board."), *rows(buttons, 3)]
        said = markup("❌ {} {}", self._judge(self.results[wrong])[1], say("Try another."))
        return [said, *rows(buttons, 3)]

    async def solution(self, workers: Workers) -> list[SolutionStep]:
        after = self.results[good_moves(self.tree)[0]]
        play = say("Take cell {cell}.", cell=_cell(after.moves[-1]))
        return [SolutionStep([_sent(after)], joined(" ", [play, self._judge(after)[1]]))]


def _sent(after: Ultimate) -> Picture:
    """The boards, with an arrow if the last move has sent O to another."""
    plain = picture(after, after.playable)
    if len(after.playable) != 1 or after.playable[0] == after.moves[-1] // 9:
        return plain
    return replace(plain, draw=sending_picture, arguments=(after,))
