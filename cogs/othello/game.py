"""Othello for the session service, for tournaments and for `parlour doctor`."""

from collections.abc import Sequence
from random import Random

from cachetools import LRUCache

from bot.sessions.game import Finish, Game, Lesson, Level, Seating, Turn
from bot.words.text import Text, Words, say
from bot.workers import Workers
from bot.workers.warming import warmed
from cogs.othello import words
from cogs.play.declaration import RANDOM_OPENINGS, STANDARD, TournamentFormat
from engines.faults import Fault
from engines.game import Options
from engines.othello import book, players
from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.openings import random_opening
from engines.othello.records import Record
from engines.othello.records.boards import read_position, write_position
from engines.othello.rules import BLACK, WHITE, Othello
from storage.db import Db
from storage.store import Store
from storage.tables import othello

# Spaced by how each level scores against the one below: see docs/engines/othello.md.
_SKILLS = {"1": 10, "greedy": 12, "2": 19, "3": 27, "4": 37, "5": 46, "6": 57, "7": 67, "8": 74}


class OthelloGame(Game[Othello]):
    name = "othello"
    title = say("Othello")
    default_level = players.DEFAULT_LEVEL
    seating = Seating.DUEL
    sides = (words.colour_name(BLACK), words.colour_name(WHITE))
    levels = {key: Level(name, _SKILLS[key]) for key, name in words.LEVEL_NAMES.items()}  # noqa: RUF012

    def __init__(self, store: Store, workers: Workers) -> None:
        super().__init__(store, workers)
        self.avoided: LRUCache[Othello, str] = LRUCache(1024)
        """The losing move that the top level has just avoided, by the position after its move."""

    def terms_in_words(self, options: Options) -> Sequence[Words]:
        return [say("Random opening")] if "opening" in options else ()

    def terms(self, options: Options) -> Options:
        return {**super().terms(options), "random opening": "opening" in options}

    def start(self, options: Options) -> Othello:
        return _before_play(options).end

    def explain(self, fault: Fault) -> Text:
        return words.explain(fault)

    def is_light(self, level: str) -> bool:
        limits = players.LEVELS[level].limits
        return not (limits and limits.seconds)

    async def choose(self, turn: Turn[Othello]) -> str:
        if players.LEVELS[turn.level].limits:
            await warmed("othello")
        if turn.level != players.BOOK_LEVEL:
            return await self._search(turn, None)
        position = book.key(turn.view)
        entry = (await self._store.read(othello.look_up, [position])).get(position)
        move = await self._search(turn, entry)
        lost_with = await self._store.read(othello.lost_with, position)
        if avoided := book.line_left(turn.view, move, lost_with):
            self.avoided[turn.view.then(move)] = avoided
        return move

    async def _search(self, turn: Turn[Othello], entry: book.BookEntry | None) -> str:
        lane = self._workers.quick if self.is_light(turn.level) else self._workers.think
        return await lane.run(
            lambda: players.choose(
                turn.view, turn.level, turn.rng, effort=lane.effort(), book=entry
            )
        )

    async def remember(self, finish: Finish[Othello]) -> Lesson | None:
        if not finish.view.from_start:
            return None
        levels = [player.level for player in finish.players]
        loser = finish.places.index(2) if 2 in finish.places else None
        beaten = loser is not None and levels[loser] == players.BOOK_LEVEL
        record = record_of(finish.view, finish.options)

        def save(db: Db) -> None:
            othello.add_to_backlog(db, record.moves, urgent=beaten)
            if beaten and loser is not None:
                othello.keep_lost_moves(db, book.choices_made(record, loser))

        return Lesson(save)


class OthelloTournament(TournamentFormat):
    variants = (STANDARD, RANDOM_OPENINGS)

    def random_opening(self, rng: Random) -> Options:
        return {"opening": " ".join(random_opening(rng))}


def self_check() -> bool:
    # The shortest game there is: Black's next move takes every white disc.
    game = Othello.after(["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5"])
    return analyse(game, Limits(depth=2, exact=0)).move == "c5"


def options_from(so_far: Record) -> Options:
    """The options of a game that goes on from the end of a record."""
    board = {} if so_far.start.from_start else {"board": write_position(so_far.start)}
    return {**board, "moves": " ".join(so_far.moves)}


def record_of(view: Othello, options: Options) -> Record:
    """A game's record. The moves in its options are marked as chosen by neither player."""
    before = _before_play(options)
    return Record(before.start, view.moves, drawn=len(before.moves), continued="moves" in options)


def _before_play(options: Options) -> Record:
    """The start that the options give: a random `opening`, or a chosen `board` and `moves`."""
    moves = tuple(str(options.get("opening") or options.get("moves", "")).split())
    if "board" not in options:
        return Record(moves=moves)
    return Record(read_position(str(options["board"])), moves)
