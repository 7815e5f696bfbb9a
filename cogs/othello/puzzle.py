"""Othello's puzzles: the daily ending, which is played out, and positions with one move to find."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from random import Random
from typing import Any

from bot.words.text import Words, bold, joined, lines, listing, markup, plural, say
from bot.workers import Workers
from bot.workers.warming import warmed
from cogs.common.replies import Interaction
from cogs.common.responder import Responder
from cogs.othello.coaching import figures
from cogs.othello.lessons import LESSONS, THEME_OF, OthelloLesson
from cogs.othello.position import DISCS, line_step, picture
from cogs.othello.words import best_reply, colour_name, what_follows, why
from cogs.puzzles.played import PlayedPuzzle
from cogs.puzzles.puzzle import Blocks, Puzzle, Reaction, SolutionStep, TapId
from engines.othello.likeness import comes_near
from engines.othello.puzzles import MOST_CHOICES, graded_puzzle, make_puzzle
from engines.othello.reasons import Contrast, reply_in
from engines.othello.records import Record
from engines.othello.records.boards import read_position, write_position
from engines.othello.review import ENDGAME, Assessment, judge
from engines.othello.rules import BLACK, Othello
from engines.puzzle_trees import Tree, follow, good_moves
from storage.tables.puzzles import Attempt, NewPuzzle, Status

EMPTIES = (6, 7, 8, 9, 10, 11, 12)
"""From Monday to Sunday."""


def generate(weekday: int, seed: int) -> dict[str, Any]:
    start, tree = make_puzzle(EMPTIES[weekday], Random(seed))
    return {"start": write_position(start), "tree": tree}


def from_mistake(record: Record, move: Assessment, theme: str = "") -> NewPuzzle:
    start = write_position(record.positions[move.number - 1])
    content = {"start": start, "best": move.best, "worse": move.played, "number": move.number}
    return NewPuzzle(content | {"loss": move.loss}, theme)


def _positions(game: Othello, tree: Tree) -> Iterator[Othello]:
    """Each position in which the solver has a choice, and those just after each choice."""
    yield game
    for move, (replies, rest) in tree.items():
        yield game.then(move)
        if rest:
            yield from _positions(reduce(Othello.then, replies, game.then(move)), rest)


def _why_not(key: Contrast) -> Words:
    other, best = (line.moves[0] for line in key.lines)
    question = say("The move is {best}. Why not {other}?", best=bold(best), other=other)
    return lines(question, why(key) or lines(*map(what_follows, key.lines)))


class OthelloPuzzle(PlayedPuzzle):
    """The daily ending. An attempt's `draft` is the reply to its last wrong move."""

    kind, emoji, title = "othello", "⚫", say("Othello")
    grades = range(600, 2201)
    lessons = LESSONS

    @classmethod
    def load(cls, content: dict[str, Any]) -> Puzzle:
        if "goal" in content:
            return OthelloLesson(content)
        return OthelloPuzzle(content) if "tree" in content else BestMovePuzzle(content)

    @classmethod
    async def make(cls, workers: Workers, grade: float, seed: int) -> NewPuzzle:
        await warmed("othello")
        found, motif, grade = await workers.think.run(graded_puzzle, grade, Random(seed))
        worse, best = (line.moves[0] for line in found.lines)
        content = {"start": write_position(found.better.start), "best": best, "worse": worse}
        return NewPuzzle(content | {"loss": found.loss}, THEME_OF[motif], grade)

    @classmethod
    async def make_daily(cls, workers: Workers, weekday: int, seed: int) -> NewPuzzle:
        await warmed("othello")
        return NewPuzzle(await workers.think.run(generate, weekday, seed))

    @property
    def start(self) -> Othello:
        return read_position(self.content["start"])

    @property
    def task(self) -> Words:
        seat = self.start.turn or BLACK
        you = say("You are Black.") if seat == BLACK else say("You are White.")
        return markup("{} {} {}", DISCS[seat], you, self._goal())

    def _goal(self) -> Words:
        return say("Only one first move wins: find it, and play the game out.")

    def position(self, attempt: Attempt) -> Blocks:
        line, choices = follow(self.tree, attempt.moves)
        game, wrong = reduce(Othello.then, line, self.start), self.wrong_move(attempt) or ""
        score = f"{max(game.score)}–{min(game.score)}"
        ending = say("You win, {score}.", score=score) if game.turn is None else None
        shown = picture(game, "", wrong, attempt.draft if wrong else "", named=tuple(choices))
        return [shown, joined(" ", [self._latest(attempt, line), ending])]

    def _latest(self, attempt: Attempt, line: list[str]) -> Words | None:
        if not attempt.moves:
            return None
        move = attempt.moves[-1]
        if replies := line[line.index(move) + 1 :]:
            return say("You played {move}, and I played {mine}.", move=move, mine=listing(replies))
        return say("You played {move}, and I have no move.", move=move)

    def refutation(self, attempt: Attempt, move: str) -> Words:
        return joined(" ", [best_reply(move, attempt.draft), say("Try another.")])

    async def tap(
        self, interaction: Interaction, attempt: Attempt, move: str, tap_id: TapId
    ) -> Reaction:
        if self.play(move, attempt) == attempt:
            return Reaction(lambda attempt: attempt)
        Responder.of(interaction).acknowledge_soon()
        await warmed("othello")
        return await interaction.client.workers.think.run(self._react, attempt, move)

    def _react(self, attempt: Attempt, tap: str) -> Reaction:
        line, choices = follow(self.tree, attempt.moves)
        position, move = reduce(Othello.then, line, self.start), tap.partition(".")[2]
        if (rest := choices[move][1]) is not None:
            is_key_move = not rest and not attempt.moves
            return Reaction(partial(self.play, tap), _why_not(self._key()) if is_key_move else None)
        tried = judge(Record(position, (move,)), 1)
        if good := self._also_good(tried):
            return Reaction(partial(replace, status=Status.SOLVED, moves=(move,)), good)
        contrast = Contrast(position, move, tried.best, tried.loss)
        lost = plural(
            "❌ {move} loses {figure} disc.",
            "❌ {move} loses {figure} discs.",
            round(tried.loss),
            move=bold(move),
            figure=figures.discs(tried.loss, exact=tried.exact),
        )
        return Reaction(
            lambda attempt: replace(self.play(tap, attempt), draft=reply_in(contrast.worse)),
            joined(" ", [lost, why(contrast, secret=True) or what_follows(contrast.worse)]),
        )

    def _also_good(self, tried: Assessment) -> Words | None:
        """A mistake from a game has several answers: any move that saves most of what it lost."""
        move = bold(tried.played)
        if not tried.is_mistake:
            return say("✅ {move} is about as good as the best move.", move=move)
        if "number" in self.content and tried.loss < self.content["loss"] / 3:
            worse = self.content["worse"]
            return say("✅ {move} is much better than {other}.", move=move, other=worse)
        return None

    def _key(self) -> Contrast:
        """The key move against its nearest rival that has a reason."""
        best = good_moves(self.tree)[0]
        rivals = [self.content["worse"]] if "worse" in self.content else self.tree
        loss = self.content.get("loss")
        found = (Contrast(self.start, move, best, loss) for move in rivals if move != best)
        return min(found, key=lambda one: (one.cause is None, one.loss))

    async def solution(self, workers: Workers) -> list[SolutionStep]:
        await warmed("othello")
        key = await workers.think.run(self._key)
        worse, best = (line.moves[0] for line in key.lines)
        steps = [SolutionStep([picture(self.start, best, worse)], _why_not(key))]
        for which, move in (1, best), (0, worse):
            title = bold(say("What follows {move}", move=move))
            for at, _ in enumerate(key.lines[which].moves, start=1):
                shown, words = line_step(key, which, at)
                steps.append(SolutionStep([shown], lines(title, words)))
        return steps

    def bears_on(self, studied: Sequence[Othello]) -> bool:
        return comes_near(studied, self.judged)

    @property
    def judged(self) -> Sequence[Othello]:
        return list(_positions(self.start, self.tree))


class BestMovePuzzle(OthelloPuzzle):
    """`worse` is a graded puzzle's second-best move, or the mistake made at move `number`."""

    @property
    def tree(self) -> Tree:
        best = self.content["best"]
        offered = sorted(self.start.choices, key=lambda move: move != best)[:MOST_CHOICES]
        return {move: ((), {} if move == best else None) for move in sorted(offered)}

    def _goal(self) -> Words:
        if "number" in self.content:
            return say(
                "At move {number}, {side} played {move}. Find a better move.",
                number=self.content["number"],
                side=colour_name(self.start.turn or BLACK),
                move=self.content["worse"],
            )
        if self.start.empties <= ENDGAME.exact:
            return say("Only one move wins. Find it.")
        return say("One move is clearly the best. Find it.")

    def position(self, attempt: Attempt) -> Blocks:
        if attempt.moves:
            return [picture(self.start.then(attempt.moves[0]), named=())]
        return super().position(attempt)
