"""Answers a table, and handles the buttons that lead to its other pages."""

from dataclasses import replace

from bot.refusals import Refusal, UnknownComponent
from bot.screens.screen import Accent, Block, row, screen
from bot.words.text import Words, say, small
from cogs.common import replies
from cogs.common.checks import require_allowed_channel
from cogs.common.fair_play import may_judge
from cogs.common.feature import on_click
from cogs.common.forms import form_text
from cogs.common.looks import may_attach
from cogs.common.replies import Interaction, acknowledge, defer, reply, show_privately, update
from cogs.groups import forms, screens, stored
from cogs.groups.jobs import TutorJobs, Unsettled
from cogs.groups.pages import Address, Page, PageKind
from cogs.groups.tutor.lookup import look_up
from cogs.groups.tutor.unread import picking_screen, question_screen
from engines.groups.options import Labels
from storage.tables.group_tables import Purpose, Submission


class TableReplies:
    def __init__(self, jobs: TutorJobs) -> None:
        self._jobs = jobs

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
        except Unsettled as question:
            draft_id = await stored.keep(interaction, table, Purpose.DRAFT)
            edit = screens.edit_button("edit", draft_id) if forms.fits_form(table.text) else None
            await show_privately(interaction, question_screen(draft_id, question.words, edit))
        except Refusal as refusal:
            await offer_edit(interaction, refusal.words, "edit", table)
        else:
            table_id = await stored.keep(interaction, table, Purpose.TABLE)
            await _show(interaction, table_id, table, page)

    async def add_conditions(self, interaction: Interaction, table: Submission) -> None:
        await defer(interaction, private=True)
        draft_id = await stored.keep(interaction, table, Purpose.DRAFT)
        await reply(interaction, await self._jobs.run(picking_screen, draft_id, table.text, ""))

    @on_click("solve")
    async def _typed(self, interaction: Interaction, labels: str, hint: int, private: int) -> None:
        if labels not in list(Labels):
            raise UnknownComponent
        require_allowed_channel(interaction)
        table = stored.submission(interaction, form_text(interaction, forms.TABLE), Labels(labels))
        await self.submit(interaction, replace(table, hint=bool(hint), private=bool(private)))

    @on_click("skip")
    async def _skip_unread(self, interaction: Interaction, draft_id: int, picks: str) -> None:
        require_allowed_channel(interaction)
        draft = await stored.find(interaction, draft_id)
        await self.submit(interaction, replace(draft, picks=picks), ask=False)

    @on_click("pick")
    async def _pick(self, interaction: Interaction, draft_id: int, picks: str) -> None:
        """A menu's values hold the picks, so that Discord never shows one as chosen already."""
        picks += replies.chosen_value(interaction)
        await acknowledge(interaction)
        draft = await stored.find(interaction, draft_id)
        await update(interaction, await self._jobs.run(picking_screen, draft_id, draft.text, picks))

    @on_click("edit")
    async def _edit(self, interaction: Interaction, table_id: int) -> None:
        await forms.open_table_form(interaction, await stored.find(interaction, table_id))

    @on_click("open")
    async def _open(
        self, interaction: Interaction, table_id: int, kind: str, example: int, page: int
    ) -> None:
        await self._go(interaction, table_id, _address(kind, example, page), in_place=False)

    @on_click("turn")
    async def _turn(
        self, interaction: Interaction, table_id: int, kind: str, example: int, page: int
    ) -> None:
        await self._go(interaction, table_id, _address(kind, example, page))

    @on_click("subgroup")
    async def _subgroup(self, interaction: Interaction, table_id: int, example: int) -> None:
        await self._cosets(interaction, table_id, example, replies.chosen_number(interaction), 0)

    @on_click("cosets")
    async def _cosets(
        self, interaction: Interaction, table_id: int, example: int, subgroup: int, page: int
    ) -> None:
        await self._go(interaction, table_id, Address(PageKind.COSETS, example, page, subgroup))

    async def _go(
        self, interaction: Interaction, table_id: int, address: Address, *, in_place: bool = True
    ) -> None:
        table = await stored.find(interaction, table_id)
        # A click must not spoil the answer for someone else who asked for a hint.
        is_private = interaction.message is not None and interaction.message.flags.ephemeral
        in_place &= is_private or interaction.user.id == table.user_id
        with self._jobs.turn_of(interaction.user.id, is_new=False):
            await (acknowledge(interaction) if in_place else defer(interaction, private=True))
            page = await self._jobs.run(look_up, table.text, table.labels, address, table.picks)
        await _show(interaction, table_id, table, page, in_place=in_place)


async def may_show(interaction: Interaction, page: Page, again: str) -> bool:
    label = say("Show it anyway")
    return not page.judged or await may_judge(interaction, "group", page.judged, label, again)


async def offer_edit(
    interaction: Interaction, reason: Words, action: str, *typed: Submission
) -> None:
    """Show a refusal, and store what was typed so that Edit can put it back in the form."""
    way_back: Block | None = small(say("It is too long for the form, so send it again as a file."))
    if all(forms.fits_form(one.text) for one in typed):
        draft_ids = [await stored.keep(interaction, one, Purpose.DRAFT) for one in typed]
        way_back = row(screens.edit_button(action, *draft_ids))
    await show_privately(interaction, screen(reason, way_back, accent=Accent.WRONG))


async def _show(
    interaction: Interaction,
    table_id: int,
    table: Submission,
    page: Page,
    *,
    in_place: bool = False,
) -> None:
    if await may_show(interaction, page, screens.page_id("turn", table_id, page.address)):
        shown = screens.tutor_screen(table_id, table, page, may_attach=may_attach(interaction))
        await (update if in_place else reply)(interaction, shown)


def _address(kind: str, example: int, page: int) -> Address:
    if kind not in list(PageKind):
        raise UnknownComponent
    return Address(PageKind(kind), example, page)
