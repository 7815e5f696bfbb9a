"""The screen of `/game mine`: a person's games everywhere, the most pressing first."""

import math

from bot.screens.screen import Accent, Screen, screen
from bot.words.text import Text, Words, joined, lines, markup, plural, say
from cogs.game.choosing import Chooser
from cogs.play.clock_options import timestamp
from cogs.play.notices import go_to_game, heading, small
from storage.tables.deadlines import Due
from storage.tables.listings import Listing

_LISTED = 10
_LONGEST_NAME = 16


def my_games(games: list[Listing], user_id: int, chooser: Chooser) -> Screen:
    def entry(game: Listing) -> Words:
        mark = "🟢" if game.awaits(user_id) else "⏳"
        about = joined(" · ", [_state(game, user_id), go_to_game(game.place)])
        return lines(markup("{} {}", mark, chooser.title(game, _LONGEST_NAME)), small(about))

    if not games:
        return screen(say("You are in no game just now. `/help` starts one."), accent=Accent.OVER)
    games = sorted(games, key=lambda one: (not one.awaits(user_id), one.runs_out_at or math.inf))
    rest = plural("…and {count} more game.", "…and {count} more games.", len(games) - _LISTED)
    entries = lines(*map(entry, games[:_LISTED]), rest if games[_LISTED:] else None)
    return screen(lines(heading(say("Your games")), entries))


def _state(game: Listing, user_id: int) -> Text:
    if game.due is Due.LOBBY:
        return say("waiting for players") if game.seats(user_id) else say("**You are challenged**")
    if game.runs_out_at is None:
        return say("**Your turn**") if game.awaits(user_id) else say("in play")
    when = timestamp(game.runs_out_at)
    if game.awaits(user_id):
        # Translators: {when} is shown by Discord as, for example, "in 3 hours".
        return say("**Your turn**, and your time runs out {when}", when=when)
    return say("Their turn, and their time runs out {when}", when=when)
