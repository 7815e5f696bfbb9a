"""Answers a table, and handles the buttons that lead to its other pages."""

from dataclasses import replace

from bot.refusals import Refusal
from bot.screens.screen import Screen
from bot.words.text import say
from cogs.common.fair_play import may_judge
from cogs.common.looks import may_attach
from cogs.common.replies import (
    Interaction,
    acknowledge,
    defer,
    reply,
    show_privately,
    update,
)
from cogs.groups import forms, screens
from cogs.groups.jobs import TutorJobs, Unsettled
from cogs.groups.pages import Address, Page, PageKind
from cogs.groups.stored import StoredTables
from cogs.groups.tutor import unread
from cogs.groups.tutor.lookup import look_up
from storage.tables.group_tables import Purpose, Submission


class TableReplies:
    def __init__(self, jobs: TutorJobs, stored: StoredTables) -> None:
        self._jobs, self._stored = jobs, stored

    async def submit(
        self,
        interaction: Interaction,
        table: Submission,
        kind: PageKind = PageKind.ANSWER,
        *,
        ask: bool = True,
    ) -> None:
        await defer(interaction, private=table.private)
        address = Address(PageKind.HINT if table.hint else kind)
        try:
            with self._jobs.turn_of(interaction.user.id, is_new=True):
                asked = table.text, table.labels, address, table.picks
                page = await self._jobs.run(look_up, *asked, ask=ask)
        except Refusal as refusal:
            await self._refuse(interaction, table, refusal)
        else:
            table_id = await self._stored.keep(interaction, table)
            if await may_show(interaction, page, screens.page_id("turn", table_id, address)):
                await reply(interaction, _screen(interaction, table_id, table, page))

    async def skip_unread(self, interaction: Interaction, draft_id: int, picks: str) -> None:
        draft = await self._stored.find(interaction, draft_id)
        await self.submit(interaction, replace(draft, kind=Purpose.TABLE, picks=picks), ask=False)

    async def pick(self, interaction: Interaction, draft_id: int, picks: str) -> None:
        await acknowledge(interaction)
        draft = await self._stored.find(interaction, draft_id)
        menus = await self._jobs.run(unread.picking_screen, draft_id, draft.text, picks)
        await update(interaction, menus)

    async def add_conditions(self, interaction: Interaction, table: Submission) -> None:
        await defer(interaction, private=True)
        draft_id = await self._stored.keep(interaction, replace(table, kind=Purpose.DRAFT))
        await reply(
            interaction, await self._jobs.run(unread.picking_screen, draft_id, table.text, "")
        )

    async def _refuse(self, interaction: Interaction, table: Submission, refusal: Refusal) -> None:
        """The text is stored if a button needs it, so that nobody has to send it again."""
        is_question, fits = isinstance(refusal, Unsettled), forms.fits_form(table.text)
        shown = screens.refusal_screen(refusal.words, None)
        if is_question or fits:
            draft_id = await self._stored.keep(interaction, replace(table, kind=Purpose.DRAFT))
            edit = screens.edit_button("edit", draft_id) if fits else None
            shown = screens.refusal_screen(refusal.words, edit)
            if is_question:
                shown = unread.question_screen(draft_id, refusal.words, edit)
        await show_privately(interaction, shown)

    async def go(
        self, interaction: Interaction, table_id: int, address: Address, *, in_place: bool = False
    ) -> None:
        table = await self._stored.find(interaction, table_id)
        # A click must not spoil the answer for someone else who asked for a hint.
        is_private = interaction.message is not None and interaction.message.flags.ephemeral
        in_place &= is_private or interaction.user.id == table.user_id
        with self._jobs.turn_of(interaction.user.id, is_new=False):
            await (acknowledge(interaction) if in_place else defer(interaction, private=True))
            page = await self._jobs.run(look_up, table.text, table.labels, address, table.picks)
        if await may_show(interaction, page, screens.page_id("turn", table_id, address)):
            show = update if in_place else reply
            await show(interaction, _screen(interaction, table_id, table, page))


async def may_show(interaction: Interaction, page: Page, again: str) -> bool:
    label = say("Show it anyway")
    return not page.judged or await may_judge(interaction, "group", page.judged, label, again)


def _screen(interaction: Interaction, table_id: int, table: Submission, page: Page) -> Screen:
    return screens.tutor_screen(table_id, table, page, may_attach=may_attach(interaction))
