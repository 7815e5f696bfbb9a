"""The lists of live games, for `/game list` and `/game mine`."""

import math

from bot.screens.paging import at_most
from bot.screens.screen import Accent, Screen, screen
from bot.words.text import Text, Words, heading, joined, lines, markup, say, small
from cogs.common.audience import may_see
from cogs.common.looks import Interaction, server_of
from cogs.game import choosing
from cogs.play.clock_options import timestamp
from cogs.play.notices import go_to_game
from storage.tables.deadlines import Due
from storage.tables.listings import Listing

_LISTED_HERE, _LISTED_OWN = 12, 10
_LONGEST_NAME = 16


async def games_here(interaction: Interaction) -> Screen:
    """The games in the channels that this person can see. Those that want players come first."""
    games, sessions = await choosing.here(interaction), interaction.client.sessions
    if (server_id := server_of(interaction)) > 0:
        others = [one for one in await sessions.in_server(server_id) if one.kind in sessions.games]
        here = {one.id for one in games}
        games += [
            one for one in others if one.id not in here and may_see(interaction, one.place.home_id)
        ]
    games.sort(key=lambda one: (one.due is not Due.LOBBY, one.due is Due.DROP))
    entries = [_entry(interaction, one, _state(interaction, one)) for one in games]
    listed = at_most(_LISTED_HERE, entries) or say("None. `/help` starts one.")
    return screen(lines(heading(say("Games that you can see")), listed))


async def my_games(interaction: Interaction) -> Screen:
    """A person's games everywhere, the most urgent first."""
    user_id = interaction.user.id
    if not (games := await interaction.client.sessions.of_person(user_id)):
        return screen(say("You are in no game just now. `/help` starts one."), accent=Accent.OVER)
    games.sort(key=lambda one: (not one.awaits(user_id), one.runs_out_at or math.inf))
    entries = []
    for one in games:
        mark = "🟢" if one.awaits(user_id) else "⏳"
        entries.append(
            markup("{} {}", mark, _entry(interaction, one, _own_state(interaction, one)))
        )
    return screen(lines(heading(say("Your games")), at_most(_LISTED_OWN, entries)))


def _entry(interaction: Interaction, game: Listing, state: Text) -> Words:
    about = joined(" · ", [state, go_to_game(game.place)])
    return lines(choosing.title(interaction, game, _LONGEST_NAME), small(about))


def _state(interaction: Interaction, game: Listing) -> Text:
    if game.due is not Due.LOBBY:
        return say("paused") if game.due is Due.DROP else say("in play")
    if len(game.players) == 2 and interaction.client.sessions.games[game.kind].seating.for_two:
        return say("waiting for a tap on **I'm here**")
    return say("waiting for players")


def _own_state(interaction: Interaction, game: Listing) -> Text:
    user_id = interaction.user.id
    if not game.seats(user_id):
        return say("**You are challenged**")
    if game.runs_out_at is None:
        return say("**Your turn**") if game.awaits(user_id) else _state(interaction, game)
    when = timestamp(game.runs_out_at)
    if game.awaits(user_id):
        # Translators: {when} is shown by Discord as, for example, "in 3 hours".
        return say("**Your turn**, and your time runs out {when}", when=when)
    return say("Their turn, and their time runs out {when}", when=when)
