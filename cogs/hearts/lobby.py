"""Setting up a table, and taking or leaving a seat at it."""

from functools import partial

from bot.refusals import Stale
from bot.screens.questions import question
from bot.screens.screen import Accent, Button, ButtonStyle, Choice, Menu, Screen, row, screen
from bot.sessions import actions
from bot.sessions.scene import Scene, scene_for
from bot.sessions.session import Session
from bot.words.text import heading, joined, lines, listing, markup, plural, say, small
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, chosen_value, chosen_values, reply, update
from cogs.common.responder import Responder
from cogs.hearts import house_rules, scores
from cogs.hearts.table_text import LEAVE, plain_name
from cogs.play import clock_options, notices
from cogs.play.clicks import Clicks
from cogs.play.guests import door_line, guests_button
from cogs.play.notices import name_of, steady_id
from cogs.play.opening import person
from engines.game import Options
from engines.hearts.options import Rules
from engines.hearts.view import View
from storage.tables.games import Participant


def lobby(scene: Scene[View]) -> Screen:
    rules, level = Rules.from_options(scene.options), scene.game.levels[scene.level]
    names = {one: name_of(scene, seat) for seat, one in scene.people.items()}
    names[scene.host] = say("{name} (host)", name=names[scene.host])
    empty = len(scene.seats) - len(names)
    bots = plural("{count} bot ({level})", "{count} bots ({level})", empty, level=level.name)
    terms = [
        house_rules.full_title(rules),
        *house_rules.in_force(rules),
        bots if empty else None,
        clock_options.limit(scene) if len(names) > 1 else None,
        say("Casual") if scene.casual else say("Rated"),
    ]
    return screen(
        lines(
            heading(scene.game.title),
            say("At the table: {names}", names=listing(names.values())),
            door_line(scene),
            small(joined(" · ", terms)),
            small(visiting) if (visiting := clock_options.visiting_line(scene)) else None,
        ),
        row(
            _start_button(scene),
            Button(say("Join"), steady_id(scene, "join"), ButtonStyle.primary),
            Button(say("Options"), steady_id(scene, "options")),
            _leave_button(scene) if len(names) > 1 else None,
        ),
        accent=Accent.WAIT,
    )


def _options(scene: Scene[View], user_id: int) -> Screen:
    """The rules in full, in private. The host can change them here."""
    rules = Rules.from_options(scene.options)
    title = heading(house_rules.full_title(rules))
    about = lines(title, house_rules.about(rules), notices.small_print(scene))
    if scene.host.user_id != user_id:
        house = (markup("- {}", name) for name in house_rules.in_force(rules))
        by_host = small(say("The host picks the rules, and starts."))
        return screen(lines(about, *house, by_host), accent=Accent.WAIT)
    levels = [
        Choice(say("{level} bots", level=level.name), name, chosen=name == scene.level)
        for name, level in scene.game.levels.items()
    ]
    menu_id = partial(steady_id, scene, "rules")
    return screen(
        about,
        house_rules.players_menu(rules, menu_id("players")),
        *house_rules.menus(rules, menu_id),
        Menu(menu_id("level"), say("Bots"), tuple(levels)),
        row(_start_button(scene), guests_button(scene), _leave_button(scene)),
        accent=Accent.WAIT,
    )


def _start_button(scene: Scene[View]) -> Button:
    return Button(say("Start"), steady_id(scene, "start"), ButtonStyle.success)


def _leave_button(scene: Scene[View]) -> Button:
    return Button(LEAVE, steady_id(scene, "leave"))


def _free_seats(scene: Scene[View]) -> Screen:
    buttons = [
        Button(
            markup("{}: {}", plain_name(scene, seat), scores.standing(scene.view, seat)),
            steady_id(scene, "seat", seat),
        )
        for seat in scene.view.rules.seats
        if seat not in scene.people
    ]
    text = say("Whose seat will you take? You inherit its cards and its score, and are not rated.")
    return screen(text, *map(row, buttons), accent=Accent.WAIT)


def _leaving(scene: Scene[View], leaver: Participant) -> Screen:
    counts = scene.is_tournament_game or scene.counts_for(leaver)
    if len(scene.people) > 1:
        asked = say(
            "Leave this table? A bot plays your cards, and your seat is kept for five minutes."
        )
        cost = say("Unless you come back, you finish last.") if counts else None
        return question(joined(" ", [asked, cost]), LEAVE, steady_id(scene, "quit"))
    asked = say("You are the last person here, so leaving ends the game.")
    cost = say("It counts as a loss.") if counts else None
    return question(joined(" ", [asked, cost]), say("Leave and end it"), steady_id(scene, "quit"))


class Seats:
    def __init__(self, clicks: Clicks) -> None:
        self._clicks = clicks

    @on_click("start")
    async def _start(self, interaction: Interaction, game_id: int) -> None:
        user_id = interaction.user.id
        await self._clicks.act(
            interaction, game_id, lambda now: actions.start(now, user_id), open_private=True
        )

    @on_click("options")
    async def _show_options(self, interaction: Interaction, game_id: int) -> None:
        session = await self._clicks.session(interaction, game_id)
        if not session.in_lobby:
            raise Stale
        await reply(interaction, _options(scene_for(session), interaction.user.id), private=True)

    @on_click("rules")
    async def _rules(self, interaction: Interaction, game_id: int, menu: str) -> None:
        user_id, picked = interaction.user.id, chosen_values(interaction)

        def change(now: Session) -> Session:
            if menu == "level":
                changed: Options = {**now.options, menu: chosen_value(interaction, now.game.levels)}
            else:
                changed = house_rules.changed(now.options, menu, picked)
            return actions.change_options(now, user_id, changed)

        session = await self._clicks.apply(interaction, game_id, change)
        await update(interaction, _options(scene_for(session), user_id))

    @on_click("leave")
    async def _leave(self, interaction: Interaction, game_id: int) -> None:
        session, user_id = await self._clicks.session(interaction, game_id), interaction.user.id
        seat = actions.require_seat(session, user_id)
        if session.decisions:
            asked = _leaving(scene_for(session), session.player(seat))
            await reply(interaction, asked, private=True)
        elif Responder.of(interaction).private and session.in_lobby:
            await self._clicks.apply(interaction, game_id, lambda now: actions.leave(now, user_id))
            await update(interaction, screen(say("You have left this table."), accent=Accent.OVER))
        else:
            await self._quit(interaction, game_id)

    @on_click("quit")
    async def _quit(self, interaction: Interaction, game_id: int) -> None:
        await self._clicks.act(
            interaction, game_id, lambda now: actions.leave(now, interaction.user.id)
        )

    @on_click("sit")
    async def _sit(self, interaction: Interaction, game_id: int) -> None:
        session, joiner = await self._clicks.session(interaction, game_id), person(interaction.user)
        newcomer = all(one.user_id != joiner.user_id for one in session.participants)
        if newcomer and session.decisions and len(session.people) < len(session.seats) - 1:
            await reply(interaction, _free_seats(scene_for(session)), private=True)
        else:
            await self._clicks.act(
                interaction, game_id, lambda now: actions.take_seat(now, joiner), open_private=True
            )

    @on_click("seat")
    async def _seat(self, interaction: Interaction, game_id: int, seat: int) -> None:
        joiner = person(interaction.user)
        await self._clicks.act(
            interaction, game_id, lambda now: actions.take_seat(now, joiner, seat)
        )
