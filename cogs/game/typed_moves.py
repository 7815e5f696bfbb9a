"""`/game move`. Its answer is always private, so a card is never seen before it is played."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from bot.refusals import NoSuchGame, Refusal
from bot.screens.screen import Accent, screen
from bot.sessions import actions, ahead
from bot.sessions.scene import AnyScene, scene_for
from bot.sessions.session import Session
from bot.words.text import Words, say
from cogs.common.replies import Interaction, reply
from cogs.common.responder import Responder
from cogs.common.suggestions import Suggestions, suggest_among, suggestions
from cogs.game import choosing
from cogs.play.game_cog import game_cogs
from cogs.play.notices import go_to_game
from engines.faults import Fault
from storage.tables.listings import Listing

_FROZEN = say(
    "The board here has frozen, so it does not show your move. `/game show` posts a new one."
)


async def suggest(interaction: Interaction, typed: str) -> Suggestions:
    own = await choosing.own(interaction)
    games = choosing.fitting(interaction, own, interaction.namespace.game)
    cogs, scenes = game_cogs(interaction.client), await _turns(interaction, games)

    def fitting(typed: str) -> dict[str, Words]:
        moves = (cogs[scene.game.name].suggest_moves(scene, typed) for scene in scenes)
        return {move.value: move.label for move in chain.from_iterable(moves)}

    # A game reads its own notation. Anything else may be part of a label, in the person's language.
    read = suggestions(interaction, ((label, move) for move, label in fitting(typed).items()))
    return read or suggest_among(interaction, typed, fitting(""))


async def play(interaction: Interaction, games: Sequence[Listing], typed: str) -> None:
    bot, user_id = interaction.client, interaction.user.id
    scene, move = _meaning(interaction, await _turns(interaction, games), typed)
    assert scene.seat is not None
    cog, turn = game_cogs(bot)[scene.game.name], scene.turns_taken(scene.seat)
    decision = scene.decisions.get(scene.seat)

    def action(now: Session) -> Session:
        if decision is None:
            return ahead.choose(now, user_id, turn, move)
        return actions.move(now, user_id, decision, move)

    session = await cog.clicks.apply(interaction, scene.id, action)
    if session.game.has_secrets or bot.people.settings(user_id).text_view:
        responder = Responder.of(interaction)
        await responder.acknowledge()
        cog.displays.show_privately(responder, session)
    else:
        frozen = session.place.visiting and not cog.displays.can_tell(session)
        more = _FROZEN if frozen else go_to_game(session.place)
        played = screen(say("Your move is made."), more, accent=Accent.OVER)
        await reply(interaction, played, private=True)


async def _turns(interaction: Interaction, games: Sequence[Listing]) -> list[AnyScene]:
    """This person's view of each of these games in which it is their turn.

    If there is none, it is of each in which they can choose a move ahead.
    """
    on_turn, early = [], []
    for listing in games:
        with suppress(NoSuchGame):
            session = await interaction.client.sessions.get(listing.id)
            if (seat := session.seat_of(interaction.user.id)) in session.decisions:
                on_turn.append(scene_for(session, seat))
            elif session.decisions and session.game.choices_ahead(session.position.view(seat)):
                early.append(scene_for(session, seat))
    return on_turn or early


def _meaning(
    interaction: Interaction, scenes: Sequence[AnyScene], typed: str
) -> tuple[AnyScene, str]:
    """The one game in which this can be read as a move, and that move.

    Legality is not used to choose the game, because the move may be a slip meant for the other.
    """
    if not scenes:
        raise Refusal(say("It is not your turn here just now. `/game show` brings up your game."))
    cogs, readings = game_cogs(interaction.client), []
    for scene in scenes:
        try:
            readings.append((scene, cogs[scene.game.name].read_move(scene, typed)))
        except Fault as fault:
            if len(scenes) == 1:
                raise Refusal(scene.game.explain(fault)) from fault
    if not readings:
        raise Refusal(say("That is not a move in any of your games here. Pick one from the list."))
    if len(readings) > 1:
        raise Refusal(choosing.SEVERAL_FIT)
    return readings[0]
