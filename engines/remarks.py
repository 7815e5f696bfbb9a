"""What a bot has to say after a game, as facts. `bot/words` makes the sentence."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Remark:
    """Stored with its game as JSON, so a kind and the names of its values never change."""

    kind: str
    values: Mapping[str, str | int] = field(default_factory=dict, hash=False)
