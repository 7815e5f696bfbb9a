"""The base of puzzles that are played move by move, through a tree that was worked out before."""

from dataclasses import replace

from bot.screens.screen import Button, ButtonStyle, rows
from bot.words.text import Words, bold, listing, say
from cogs.puzzles.puzzle import Blocks, Puzzle, TapId, missed
from engines.puzzle_trees import Tree, follow
from storage.tables.puzzles import Attempt, Status


class PlayedPuzzle(Puzzle):
    """A mistake is taken back, so an attempt's `moves` are all good ones."""

    buttons_across = 5

    @property
    def tree(self) -> Tree:
        tree: Tree = self.content["tree"]
        return tree

    @property
    def tries(self) -> int:
        goes_on = any(rest for _, rest in self.tree.values())
        return super().tries if goes_on else min(super().tries, len(self.tree))

    def written(self, move: str) -> str:
        return move

    def style(self, move: str) -> ButtonStyle:
        return ButtonStyle.primary

    def play(self, move: str, attempt: Attempt) -> Attempt:
        """A tap sends `step.move`, so one that is doubled or on an old message does nothing."""
        step, _, move = move.partition(".")
        _, choices = follow(self.tree, attempt.moves)
        if step != str(len(attempt.moves)) or move not in choices:
            return attempt
        _, rest = choices[move]
        if rest is None:
            return missed(attempt, f"{step}:{move}")
        status = Status.OPEN if rest else Status.SOLVED
        return replace(attempt, moves=(*attempt.moves, move), status=status)

    def controls(self, attempt: Attempt, tap_id: TapId) -> Blocks:
        step, (_, choices) = len(attempt.moves), follow(self.tree, attempt.moves)
        buttons = [
            Button(
                self.written(move),
                tap_id(f"{step}.{move}"),
                self.style(move),
                disabled=f"{step}:{move}" in attempt.misses,
            )
            for move in choices
        ]
        wrong = self.wrong_move(attempt)
        answer = self.refutation(attempt, wrong) if wrong else None
        return [answer, *rows(buttons, self.buttons_across)]

    def wrong_move(self, attempt: Attempt) -> str | None:
        """The move that has just been taken back, if the last one was wrong."""
        step, _, move = attempt.misses[-1].partition(":") if attempt.misses else ("", "", "")
        return move if step == str(len(attempt.moves)) else None

    def refutation(self, attempt: Attempt, move: str) -> Words:
        replies, _ = follow(self.tree, attempt.moves)[1][move]
        if not replies:
            return say("❌ {move} falls short. Try another.", move=bold(self.written(move)))
        return say(
            "❌ {move} fails to {replies}. Try another.",
            move=bold(self.written(move)),
            replies=listing(map(self.written, replies)),
        )
