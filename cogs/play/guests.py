"""The host's private screen for an open table: closing it, inviting people and removing them."""

from bot.refusals import UnknownComponent
from bot.screens.screen import Accent, Button, Choice, Menu, PeopleMenu, Screen, row, screen
from bot.sessions import hosting
from bot.sessions.actions import Action, Person
from bot.sessions.session import Session
from bot.sessions.table import Table
from bot.words.text import Words, heading, joined, lines, listing, literal, say, small
from cogs.common.feature import on_click
from cogs.common.replies import Interaction, chosen_number, chosen_people, reply, update
from cogs.play.clicks import Clicks
from cogs.play.displays import Displays
from cogs.play.notices import invites_you, steady_id


def guests_button(table: Table) -> Button:
    return Button(say("Guests"), steady_id(table, "guests"))


def door_line(table: Table) -> Words:
    """The lobby's line on whether strangers may sit, and who has yet to take up an invitation."""
    awaited = [table.game.name_of(one) for one in table.guests if one not in table.seats]
    return joined(
        " ",
        [
            say("🔒 By invitation only.") if table.closed else None,
            say("Invited: {names}.", names=listing(map(literal, awaited))) if awaited else None,
        ],
    )


class Guests:
    def __init__(self, clicks: Clicks, displays: Displays) -> None:
        self._clicks = clicks
        self._displays = displays

    @on_click("guests")
    async def show(self, interaction: Interaction, game_id: int) -> None:
        session = await self._clicks.session(interaction, game_id)
        hosting.require_doorkeeper(session, interaction.user.id)
        await reply(interaction, _screen(session), private=True)

    @on_click("door")
    async def change(self, interaction: Interaction, game_id: int, what: str) -> None:
        before = await self._clicks.session(interaction, game_id)
        session = await self._clicks.apply(interaction, game_id, _action(interaction, what))
        if invited := [one for one in session.guests if one not in before.guests]:
            self._displays.ping(session, invited, invites_you(session))
        await update(interaction, _screen(session))


def _action(interaction: Interaction, what: str) -> Action:
    user_id = interaction.user.id
    if what in ("close", "open"):
        return lambda now: hosting.set_door(now, user_id, closed=what == "close")
    if what == "invite":
        guests = [Person(one_id, name) for one_id, name in chosen_people(interaction)]
        return lambda now: hosting.invite(now, user_id, guests)
    if what == "remove":
        participant = chosen_number(interaction)
        return lambda now: hosting.remove(now, user_id, participant)
    raise UnknownComponent


def _screen(session: Session) -> Screen:
    door = Button(say("Close it to strangers"), steady_id(session, "door", "close"))
    if session.closed:
        door = Button(say("Open it to anyone"), steady_id(session, "door", "open"))
    others = [
        Choice(literal(session.game.name_of(one)), str(one.number))
        for one in session.people.values()
        if one != session.host
    ]
    removing = Menu(steady_id(session, "door", "remove"), say("Remove someone…"), tuple(others))
    return screen(
        lines(
            heading(say("Who sits at your table")), door_line(session) or say("Anyone may join.")
        ),
        row(door),
        PeopleMenu(steady_id(session, "door", "invite"), say("Invite people…")),
        removing if others else None,
        small(say("Someone who is removed can come back only if you invite them."))
        if others
        else None,
        accent=Accent.WAIT,
    )
