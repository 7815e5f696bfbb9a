"""Which of a server's tournaments a command or a button means."""

from collections.abc import Collection

from bot.refusals import Refusal
from bot.words.text import Text, markup, say
from cogs.common.audience import may_see
from cogs.common.checks import require_server
from cogs.common.looks import Interaction
from cogs.common.replies import defer, server_of
from cogs.common.responder import Responder
from cogs.common.suggestions import Suggestions, is_exact, means, suggest_among
from cogs.tournaments import words
from cogs.tournaments.changes import GONE
from storage.tables import tournaments
from storage.tables.games import is_visit
from storage.tables.tournaments import Entrant, Stage, Summary, Tournament

NOT_ENTERED = say("That player is not in this tournament.")


def require_home(interaction: Interaction) -> int:
    """Return the server's id, or refuse if the bot is not a member of it."""
    if is_visit(server_id := require_server(interaction)):
        raise Refusal(
            say("Parlour is only a visitor here. A tournament needs its bot in the server.")
        )
    return server_id


def _may_know_of(interaction: Interaction, tournament: Summary, *, entered: bool) -> bool:
    """A deleted channel may have been private, so only entrants and admins see its tournaments."""
    if not (interaction.guild and interaction.guild.get_channel(tournament.channel_id)):
        return entered or interaction.permissions.administrator
    return may_see(interaction, tournament.channel_id)


async def clicked(interaction: Interaction, tournament_id: int) -> Tournament:
    tournament = await interaction.client.store.read(tournaments.load, tournament_id)
    if tournament is None or tournament.server_id != server_of(interaction):
        raise Refusal(GONE)
    # A new database reuses numbers, so a message older than the tournament is not about it.
    message_id = Responder.of(interaction).clicked_id
    if message_id and message_id < (tournament.plan.origin.interaction_id or 0):
        raise Refusal(GONE)
    entered = tournament.entrant(interaction.user.id) is not None
    if not _may_know_of(interaction, tournament, entered=entered):
        raise Refusal(GONE)
    return tournament


def entrant_of(tournament: Tournament, user_id: int) -> Entrant:
    if entrant := tournament.entrant(user_id):
        return entrant
    raise Refusal(NOT_ENTERED)


async def _known(interaction: Interaction) -> list[Summary]:
    """The server's tournaments that this person may know of."""
    store = interaction.client.store
    entered = set(await store.read(tournaments.entered_by, interaction.user.id))
    every = await store.read(tournaments.in_server, server_of(interaction))
    return [one for one in every if _may_know_of(interaction, one, entered=one.id in entered)]


def label(listed: Summary) -> Text:
    return markup("{} #{}", words.title(listed.plan), listed.id)


def is_guess(interaction: Interaction, typed: str | None, found: Summary) -> bool:
    """Whether a tournament was found by only part of its name."""
    return bool(typed and not is_exact(interaction, typed, [words.title(found.plan)], found.id))


async def suggest(interaction: Interaction, typed: str) -> Suggestions:
    labels = {str(one.id): label(one) for one in await _known(interaction)}
    return suggest_among(interaction, typed, labels)


async def meant(
    interaction: Interaction, typed: str | None, stages: Collection[Stage], if_none: Text
) -> Tournament:
    """Find the tournament that `typed` means among these stages: a live one, or else the latest.

    An exact name wins over a partial one. If several live tournaments fit, the command is refused.
    """
    require_home(interaction)
    await defer(interaction, private=True)
    known = await _known(interaction)
    # People may pick a suggestion, or type a number or part of a name. A name may be a number too.
    fitting = [one for one in known if means(interaction, typed or "", label(one), one.id)]
    fitting = fitting or [one for one in known if one.plan.name == typed]
    if typed and not fitting:
        raise Refusal(say("No tournament here has that name. Pick one from the list."))
    found = [one for one in fitting if one.stage in stages]
    if not found:
        raise Refusal(if_none)
    exact = [one for one in found if not is_guess(interaction, typed, one)]
    found = exact or found
    if sum(one.stage.live for one in found) > 1:
        raise Refusal(say("Several tournaments fit. Pick one in the `tournament` option."))
    return await clicked(interaction, found[0].id)
