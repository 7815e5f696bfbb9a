"""What the session service needs to know of a game: its rules, its seating and its bots."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random
from typing import Any, Generic, TypeVar

from bot.words.text import Text, Words, english, say
from bot.workers import Workers
from engines.faults import Fault
from engines.game import Options, State
from engines.remarks import Remark
from storage.db import Db
from storage.store import Store
from storage.tables.games import Participant

View = TypeVar("View")


class Seating(Enum):
    """How a game's seats are filled, and what happens when one is left."""

    DUEL = auto()
    """Two players on one shared board. It starts when both are seated, and to leave is to lose."""
    OPEN_TABLE = auto()
    """Bots fill the empty seats, so the host starts at will and people come and go during play."""

    @property
    def for_two(self) -> bool:
        return self is Seating.DUEL

    def last_call(self, title: Words, when: str) -> Text:
        """The warning before someone's time runs out. `when` is a Discord timestamp."""
        if self.for_two:
            # Translators: {when} is shown by Discord as, for example, "in 3 minutes".
            return say(
                "It's your turn in {game}. Your time runs out {when}.", game=title, when=when
            )
        # Translators: {when} is shown by Discord as, for example, "in 3 minutes".
        return say("It's your turn in {game}. A bot takes over {when}.", game=title, when=when)


@dataclass(frozen=True, slots=True)
class Level:
    name: Text
    skill: float
    """The level's fixed rating on openskill's scale, where a newcomer starts at 25."""


@dataclass(frozen=True, slots=True)
class Turn(Generic[View]):
    """All that a bot is told."""

    view: View
    level: str
    options: Options
    server_id: int
    rng: Random
    people: Mapping[int, int] = field(default_factory=dict)
    """By seat, the id of each person who is present."""


@dataclass(frozen=True, slots=True)
class Finish(Generic[View]):
    """A game that was played to its end."""

    view: View
    places: tuple[int, ...]
    players: tuple[Participant, ...]
    server_id: int
    options: Options


@dataclass(frozen=True, slots=True)
class Lesson:
    """What a learner takes from a finished game, as two steps around the commit."""

    save: Callable[[Db], Remark | None]
    """Runs inside the transaction that stores the result. A remark is stored and shown with it."""
    saved: Callable[[], None] = lambda: None
    """Runs once that transaction is on the disk."""


class Game(ABC, Generic[View]):
    name: str
    """The game's name in the database, and the first part of its components' ids."""
    title: Text
    levels: Mapping[str, Level]
    default_level: str
    seating: Seating
    sides: tuple[Words, ...] = ()
    """In a game for two, what each seat plays as. The first moves first."""
    rules_version: int = 1
    """Stored with each game, so that an older Parlour sets aside a log that it would misread."""
    has_secrets: bool = False
    """Whether seats know what the public does not, and so play from private displays."""
    moves_for_people: bool = False
    """Whether a person's only legal move plays itself, and `choices_ahead` are played for them."""

    def __init__(self, store: Store, workers: Workers) -> None:
        self._store = store
        self._workers = workers

    @property
    def command(self) -> str:
        """What to type to start one."""
        return f"/{self.name} play"

    def terms(self, options: Options) -> Options:
        """What two people must agree on to be paired. `Seeks` checks the clock and sides."""
        return {"rated": options.get("rated", True)}

    def terms_in_words(self, options: Options) -> Sequence[Words]:
        """What someone should know of these options before joining, if they are not the usual."""
        return ()

    def seats(self, options: Options) -> int:
        return 2

    @abstractmethod
    def start(self, options: Options) -> State[View]:
        """The opening state. It must depend on nothing but the options."""

    @abstractmethod
    async def choose(self, turn: Turn[View]) -> str:
        """A bot's move."""

    def is_light(self, level: str) -> bool:
        """Whether this level moves in a few milliseconds, so that a commit may wait for it."""
        return False

    @abstractmethod
    def explain(self, fault: Fault) -> Text:
        """Why the engine turned down a move, or could not read one."""

    def choices_ahead(self, view: View) -> Sequence[str]:
        """The moves that a seat may choose before its turn comes."""
        return ()

    def totals(self, view: View) -> tuple[float, ...]:
        """Each seat's score, lower being better, for comparing games that had the same deals."""
        return ()

    def weight(self, options: Options) -> float:
        """How much a game with these options moves a rating, where a full-length one is 1."""
        return 1.0

    def could_have_won(self, view: View, seat: int) -> bool:
        """False if a drawn game is known never to have offered this seat a forced win."""
        return True

    def bot_name(self, level: str, seat: int) -> str:
        """The name that is stored for a bot."""
        return english(self.levels[level].name)

    def name_of(self, player: Participant) -> Words:
        """What a player is called on a screen."""
        if player.level is not None:
            return self.levels[player.level].name
        return say("A former player") if player.user_id is None else player.name

    async def remember(self, finish: Finish[View]) -> Lesson | None:
        """The lesson from a finished game, if this game has a learner."""
        return None


AnyGame = Game[Any]
