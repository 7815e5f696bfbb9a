"""The learning rules by name. The names are stored in the database, so they never change."""

from collections.abc import Mapping
from typing import Final

from engines.noughts.learners.boost import Boost
from engines.noughts.learners.memory import Memory
from engines.noughts.learners.menace import Menace
from engines.noughts.learners.quick import Quick
from engines.noughts.learners.tally import Tally

RULES: Final[Mapping[str, type[Memory]]] = {
    "quick": Quick,
    "boost": Boost,
    "menace": Menace,
    "tally": Tally,
}
