"""The learning rules by name. The names are stored in the database, so they never change."""

from collections.abc import Mapping
from typing import Final

from engines.noughts.learners.boost import BoostRule
from engines.noughts.learners.memory import LearningRule
from engines.noughts.learners.menace import MenaceRule
from engines.noughts.learners.quick import QuickRule
from engines.noughts.learners.tally import TallyRule

RULES: Final[Mapping[str, type[LearningRule]]] = {
    "quick": QuickRule,
    "boost": BoostRule,
    "menace": MenaceRule,
    "tally": TallyRule,
}
