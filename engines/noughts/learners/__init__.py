"""The learning rules by name. The names are stored in the database, so they never change."""

from engines.noughts.learners.counting import BoostRule, TallyRule
from engines.noughts.learners.memory import LearningRule
from engines.noughts.learners.menace import MenaceRule
from engines.noughts.learners.quick import QuickRule

RULES: dict[str, type[LearningRule]] = {
    "quick": QuickRule,
    "boost": BoostRule,
    "menace": MenaceRule,
    "tally": TallyRule,
}
