"""Finding which of a channel's games a `/game` command means, without loading any of them."""

from collections.abc import Sequence

from bot.refusals import Refusal
from bot.screens.components import clip
from bot.sessions.service import Sessions
from bot.words.text import Text, Words, listing, literal, markup, say
from cogs.common.responder import Interaction
from cogs.common.suggestions import Suggestions, is_exact, means, suggest_among
from storage.tables.listings import Listing

SEVERAL_FIT = say("Several games fit. Pick one from the list in the `game` option.")
NONE_FITS = say("No such game fits here. Pick one from the list in the `game` option.")


class Chooser:
    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions

    async def here(self, interaction: Interaction) -> list[Listing]:
        assert interaction.channel_id is not None
        found = await self._sessions.in_channel(interaction.channel_id)
        return [one for one in found if one.kind in self._sessions.games]

    async def own(self, interaction: Interaction) -> list[Listing]:
        return [one for one in await self.here(interaction) if one.seats(interaction.user.id)]

    def title(self, one: Listing, longest_name: int = 100) -> Text:
        game = self._sessions.games[one.kind]

        def short(name: Words) -> Words:
            return clip(name, longest_name) if isinstance(name, str) else name

        names = listing(literal(short(game.name_of(player))) for player in one.players)
        return markup("{} #{}: {}", game.title, one.id, names)

    def fitting(
        self, interaction: Interaction, games: Sequence[Listing], typed: str | None
    ) -> list[Listing]:
        """People may pick a suggestion, or type a number, a game's name or a player's."""
        return [one for one in games if means(interaction, typed or "", self.title(one), one.id)]

    def pick(
        self, interaction: Interaction, games: Sequence[Listing], typed: str | None, if_none: Text
    ) -> Listing:
        if not games:
            raise Refusal(if_none)
        match self.fitting(interaction, games, typed):
            case [only]:
                return only
            case []:
                raise Refusal(NONE_FITS)
        raise Refusal(SEVERAL_FIT)

    def is_guess(self, interaction: Interaction, one: Listing, typed: str | None) -> bool:
        """Whether it was picked by only part of its name, or of a player's."""
        game = self._sessions.games[one.kind]
        names = [game.title, game.name, *map(game.name_of, one.players)]
        return bool(typed and not is_exact(interaction, typed, names, one.id))

    def suggest(
        self, interaction: Interaction, games: Sequence[Listing], typed: str
    ) -> Suggestions:
        return suggest_among(interaction, typed, {str(one.id): self.title(one) for one in games})
