"""The screens of `/game history`."""

from bot.refusals import NoSuchGame
from bot.screens.paging import pager, stepper
from bot.screens.screen import Accent, Button, Choice, Menu, Screen, component_id, row, screen
from bot.sessions.scene import scene_for
from bot.words.text import Text, day, heading, joined, lines, listing, markup, say, small
from cogs.common.replies import Interaction, server_of
from cogs.play.game_cog import game_cogs
from cogs.play.notices import change_words, listed_name
from storage.tables import records
from storage.tables.records import PastGame, Verdict

_PAGE = 8
_RIVALS_NAMED = 4
_VERDICTS = {Verdict.WON: say("Won"), Verdict.DREW: say("Drew"), Verdict.LOST: say("Lost")}


async def history_page(interaction: Interaction, page: int) -> Screen:
    bot, page = interaction.client, max(0, min(page, 10**6))
    where = (interaction.user.id, server_of(interaction))
    found = await bot.store.read(records.past_games, *where, page * _PAGE, _PAGE + 1)
    if not found:
        nothing = say("You have no finished games here yet. `/help` starts one.")
        return screen(nothing, accent=Accent.OVER)
    cogs = game_cogs(bot)
    entries, choices = [], []
    for past in found[:_PAGE]:
        cog = cogs[past.kind]
        rivals = listing(listed_name(cog.game, one) for one in past.others[:_RIVALS_NAMED])
        entries += [
            markup("{} {}", cog.emoji, _against(past, rivals)),
            small(joined(" · ", [cog.game.title, f"<t:{past.ended_at:.0f}:R>"])),
        ]
        label = markup("{}: {}{}", cog.game.title, _VERDICTS[past.verdict], _change(past))
        choices.append(Choice(label, str(past.id), joined(" · ", [day(past.ended_at), rivals])))
    return screen(
        lines(heading(say("Your past games")), *entries),
        Menu(component_id("game", "open", page), say("Step through a game…"), tuple(choices)),
        pager(lambda to: component_id("game", "history", to), page, more=len(found) > _PAGE),
    )


def _change(past: PastGame) -> str:
    return "" if past.change is None else f" ({change_words(past.change)})"


def _against(past: PastGame, rivals: Text) -> Text:
    change = _change(past)
    return {
        # Translators: {change} is the rating's, such as " (+12)" with its space, or is empty.
        Verdict.WON: say("**Won{change}** against {rivals}", change=change, rivals=rivals),
        Verdict.DREW: say("**Drew{change}** against {rivals}", change=change, rivals=rivals),
        Verdict.LOST: say("**Lost{change}** against {rivals}", change=change, rivals=rivals),
    }[past.verdict]


async def replay_step(interaction: Interaction, game_id: int, step: int, page: int) -> Screen:
    session = await interaction.client.sessions.get(game_id)
    took_part = any(one.user_id == interaction.user.id for one in session.participants)
    if not (session.results and took_part and session.place.server_id == server_of(interaction)):
        raise NoSuchGame
    cog = game_cogs(interaction.client)[session.game.name]
    last = cog.moments(session) - 1
    step = max(0, min(step, last))
    return screen(
        heading(markup("{} #{}", session.game.title, session.id)),
        *cog.moment(session, step),
        cog.how_it_ended(scene_for(session)) if step == last else None,
        stepper(lambda to: component_id("game", "step", game_id, to, page), step, last),
        row(Button(say("All games"), component_id("game", "history", page))),
    )
