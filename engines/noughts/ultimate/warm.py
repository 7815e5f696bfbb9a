"""Gets Ultimate's compiled code ready, so that no move waits for it."""

from functools import cache
from random import Random

from engines.noughts.ultimate.memory import UltimateMemory
from engines.noughts.ultimate.rules import Ultimate
from engines.noughts.ultimate.yardstick import Uct, play_game


@cache
def warm_up() -> None:
    memory = UltimateMemory.blank()
    memory.having_learned(play_game(memory.player, Uct(1), Random()))
    memory.player.prospects(Ultimate(), 0)
