"""Finds which of a channel's games a `/game` command means, without loading any of them."""

from collections.abc import Sequence

from bot.refusals import Refusal
from bot.words.text import Text, listing, markup, say
from cogs.common.looks import Interaction
from cogs.common.suggestions import Suggestions, is_exact, means, suggest_among
from cogs.play.notices import listed_name
from storage.tables.listings import Listing

SEVERAL_FIT = say("Several games fit. Pick one from the list in the `game` option.")
_NONE_FITS = say("No such game fits here. Pick one from the list in the `game` option.")


async def here(interaction: Interaction) -> list[Listing]:
    assert interaction.channel_id is not None
    sessions = interaction.client.sessions
    found = await sessions.in_channel(interaction.channel_id)
    return [one for one in found if one.kind in sessions.games]


async def own(interaction: Interaction) -> list[Listing]:
    return [one for one in await here(interaction) if one.seats(interaction.user.id)]


def title(interaction: Interaction, one: Listing, longest_name: int = 100) -> Text:
    game = interaction.client.sessions.games[one.kind]
    names = (listed_name(game, player, longest_name) for player in one.players)
    return markup("{} #{}: {}", game.title, one.id, listing(names))


def fitting(interaction: Interaction, games: Sequence[Listing], typed: str | None) -> list[Listing]:
    """People may pick a suggestion, or type a number, a game's name or a player's."""
    wanted = typed or ""
    return [one for one in games if means(interaction, wanted, title(interaction, one), one.id)]


def pick(
    interaction: Interaction, games: Sequence[Listing], typed: str | None, if_none: Text
) -> Listing:
    if not games:
        raise Refusal(if_none)
    found = fitting(interaction, games, typed)
    if len(found) != 1:
        raise Refusal(SEVERAL_FIT if found else _NONE_FITS)
    return found[0]


def numbered(games: Sequence[Listing], game_id: int) -> Listing:
    for one in games:
        if one.id == game_id:
            return one
    raise Refusal(_NONE_FITS)


def is_guess(interaction: Interaction, one: Listing, typed: str | None) -> bool:
    """Whether a game was picked by only part of its name, or part of a player's."""
    game = interaction.client.sessions.games[one.kind]
    names = [game.title, game.name, *map(game.name_of, one.players)]
    return bool(typed and not is_exact(interaction, typed, names, one.id))


async def suggest_any(interaction: Interaction, typed: str) -> Suggestions:
    return _suggest(interaction, await here(interaction), typed)


async def suggest_own(interaction: Interaction, typed: str) -> Suggestions:
    return _suggest(interaction, await own(interaction), typed)


def _suggest(interaction: Interaction, games: Sequence[Listing], typed: str) -> Suggestions:
    titles = {str(one.id): title(interaction, one) for one in games}
    return suggest_among(interaction, typed, titles)
