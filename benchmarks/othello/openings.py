"""Generate the balanced openings that matches and games start from, replacing the shipped list."""

from random import Random

from engines.othello.book import key
from engines.othello.engine import analyse
from engines.othello.files import OPENINGS_FILE, replacing
from engines.othello.limits import Limits
from engines.othello.rules import Othello

COUNT = 1000
LENGTH = 8
SIEVES = ((6, 3.0), (13, 2.0))
"""A depth, and the greatest lead in discs that it may find. The cheap one comes first."""


def is_balanced(game: Othello) -> bool:
    return all(
        abs(analyse(game, Limits(depth=depth, exact=0)).score) <= lead for depth, lead in SIEVES
    )


def main() -> None:
    rng, seen, lines = Random(0), set(), list[str]()
    while len(lines) < COUNT:
        game = Othello().then("f5")
        while len(game.moves) < LENGTH:
            game = game.then(rng.choice(game.choices))
        if key(game) not in seen and is_balanced(game):
            lines.append(" ".join(game.moves) + "\n")
        seen.add(key(game))
    with replacing(OPENINGS_FILE) as file:
        file.write("".join(lines).encode())
    print(f"Kept {len(lines):,} of {len(seen):,} positions.")


if __name__ == "__main__":
    main()
