"""From the options of `/tournament create` to a plan, or to why they do not fit together."""

from dataclasses import replace

from bot.refusals import Refusal
from bot.sessions.game import AnyGame
from bot.words.text import say
from engines.game import Options
from engines.hearts.options import VARIANTS, Rules
from engines.hearts.players import DEFAULT_LEVEL
from engines.tournaments.duplicate import SEATS
from storage.tables.games import Clock

RANDOM_OPENINGS = "random openings"
DEFAULT_HANDS = 4


def game_options(
    game: AnyGame, house: Options, clock: Clock, rules: str | None, hands: int | None
) -> Options:
    """What each of its games is opened with. `house` holds the server's own rules for that game."""
    if rules == RANDOM_OPENINGS and game.name != "othello":
        raise Refusal(say("Random openings are for Othello. Leave `rules` out."))
    if game.seating.for_two:
        if hands or rules not in (None, "standard", RANDOM_OPENINGS):
            raise Refusal(say("Those `rules`, and `hands`, are for Hearts. Leave them out."))
        return {"level": next(iter(game.levels))}
    if clock.total:
        raise Refusal(say("Hearts is timed by the turn. Pick a `clock` like “5 minutes a turn”."))
    chosen = Rules.from_options({**house, "variant": rules} if rules in VARIANTS else house)
    chosen = replace(chosen, players=SEATS, hands=hands or chosen.hands or DEFAULT_HANDS)
    return {**chosen.to_options(), "level": DEFAULT_LEVEL}
