"""The variants and house rules that a table can choose."""

from dataclasses import asdict, dataclass, fields
from typing import Final, Literal, Self, TypeAlias, get_args

from engines.game import Options
from engines.hearts.cards import ALL_CARDS, Card

Variant: TypeAlias = Literal["standard", "omnibus", "complex"]
Direction: TypeAlias = Literal["left", "right", "across", "left2", "right2", "hold"]

VARIANTS: Final[tuple[Variant, ...]] = get_args(Variant)
PASS_OFFSETS: Final[dict[Direction, int]] = {
    "left": 1,
    "right": -1,
    "across": 2,
    "left2": 2,
    "right2": -2,
    "hold": 0,
}
"""How many seats further on the passed cards land."""

TABLE_SIZES: Final = (3, 4, 5)
LIMITS: Final = {"target": (1, 1000), "radius": (1, 1000), "hands": (0, 100), "players": (3, 5)}

_PASSES: Final[dict[int, tuple[Direction, ...]]] = {
    3: ("left", "right", "hold"),
    4: ("left", "right", "across", "hold"),
    5: ("left", "right", "left2", "right2", "hold"),
}
_DECKS: Final = {3: ALL_CARDS - {"2D"}, 4: ALL_CARDS, 5: ALL_CARDS - {"2D", "2C"}}


@dataclass(frozen=True, slots=True)
class Rules:
    variant: Variant = "standard"

    ten_doubles: bool = False
    """10♣ doubles its taker's hand. Complex Hearts has its own use for the card."""

    moon_subtracts: bool = False
    """A moon takes 26 from the shooter. In Complex Hearts the shooter chooses instead."""

    queen_breaks_hearts: bool = True
    first_trick_points: bool = False
    passing: bool = True

    target: int = 100
    """The total that ends a standard or omnibus game."""

    radius: int = 100
    """A Complex game ends when a total lies further than this from zero."""

    hands: int = 0
    """Play exactly this many hands, whatever the totals. 0 plays to the target or radius."""

    players: int = 4

    def __post_init__(self) -> None:
        if self.variant not in VARIANTS:
            raise ValueError("The rules must be standard, omnibus or complex.")
        for field in fields(self):
            if field.type is bool and not isinstance(getattr(self, field.name), bool):
                raise ValueError(f"{field.name} must be true or false.")
        for name, (least, most) in LIMITS.items():
            value = getattr(self, name)
            if type(value) is not int or not least <= value <= most:
                raise ValueError(f"{name} must be a whole number from {least} to {most}.")

    @classmethod
    def from_options(cls, options: Options) -> Self:
        """Keys are the fields' names. Missing ones take their defaults; others are ignored."""
        known = {field.name for field in fields(cls)} & options.keys()
        return cls(**{name: options[name] for name in known})  # type: ignore[arg-type]

    def to_options(self) -> dict[str, str | int | bool]:
        return asdict(self)

    @property
    def is_complex(self) -> bool:
        return self.variant == "complex"

    @property
    def jack_scores(self) -> bool:
        return self.variant != "standard"

    @property
    def ten_scores(self) -> bool:
        return self.is_complex or self.ten_doubles

    @property
    def seats(self) -> range:
        return range(self.players)

    @property
    def deck(self) -> frozenset[Card]:
        """The cards in use. Tables of three and five leave out twos, so that hands are equal."""
        return _DECKS[self.players]

    @property
    def hand_size(self) -> int:
        return len(self.deck) // self.players

    @property
    def opening_card(self) -> Card:
        """The lowest club, which leads the first trick."""
        return "2C" if "2C" in self.deck else "3C"

    @property
    def directions(self) -> tuple[Direction, ...]:
        """The cycle of passing directions for a table of this size."""
        return _PASSES[self.players]

    def direction(self, hand_number: int) -> Direction:
        """Which way the cards go in a hand, counting hands from 1."""
        return self.directions[(hand_number - 1) % len(self.directions)] if self.passing else "hold"

    def receiver(self, seat: int, direction: Direction) -> int:
        return (seat + PASS_OFFSETS[direction]) % self.players

    def giver(self, seat: int, direction: Direction) -> int:
        return (seat - PASS_OFFSETS[direction]) % self.players

    def others(self, seat: int) -> list[int]:
        """The other seats, starting from the left."""
        return [(seat + step) % self.players for step in range(1, self.players)]
