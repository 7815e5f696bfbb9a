"""Gets the compiled search ready before anyone is waiting for it."""

from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.rules import Othello


def warm_up() -> None:
    """Compile the search, or load it from the cache, and read the weights."""
    analyse(Othello(), Limits(depth=1, exact=0))
