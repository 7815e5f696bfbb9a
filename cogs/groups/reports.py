"""Answers `/group compare` and `/group mark`, whose replies are one page each."""

from collections.abc import Sequence

from cachetools import TTLCache

from bot.refusals import Refusal
from bot.screens.screen import component_id
from bot.words.text import say
from cogs.common.attachments import Upload
from cogs.common.looks import language_code, may_attach
from cogs.common.replies import Interaction, defer, reply, server_of, show_privately
from cogs.groups import forms, screens
from cogs.groups.jobs import TutorJobs
from cogs.groups.names import as_symbol
from cogs.groups.pages import Page
from cogs.groups.stored import StoredTables
from cogs.groups.tables import may_show
from cogs.groups.tutor.comparison import compare_page
from cogs.groups.tutor.marking import marks_page
from cogs.groups.uploads import fetch_all
from storage.tables.group_tables import Purpose, Submission

_PAGES_HELD, _SECONDS_HELD = 16, 300


class Reports:
    def __init__(self, jobs: TutorJobs, stored: StoredTables) -> None:
        self._jobs, self._stored = jobs, stored
        self._held: TTLCache[int, Page] = TTLCache(_PAGES_HELD, _SECONDS_HELD)
        """Each person's report, held back until they agree that it counts as help with a puzzle."""

    async def compare(
        self, interaction: Interaction, first: str, second: str, *, private: bool
    ) -> None:
        await defer(interaction, private=private)
        try:
            with self._jobs.turn_of(interaction.user.id, is_new=True):
                page = await self._jobs.run(compare_page, as_symbol(first), as_symbol(second))
        except Refusal as refusal:
            await self._refuse(
                interaction, refusal, "edit-groups", [first, second], private=private
            )
        else:
            await self._show(interaction, page)

    async def mark(self, interaction: Interaction, uploads: Sequence[Upload], key: str) -> None:
        await defer(interaction, private=True)
        language = language_code(interaction)
        try:
            with self._jobs.turn_of(interaction.user.id, is_new=True):
                files = await fetch_all(interaction, uploads)
                page = await self._jobs.run(marks_page, files, as_symbol(key), language)
        except Refusal as refusal:
            await self._refuse(interaction, refusal, "edit-key", [key], private=True)
        else:
            await self._show(interaction, page)

    async def show_held(self, interaction: Interaction) -> None:
        if not (page := self._held.pop(interaction.user.id, None)):
            raise Refusal(say("I no longer have that answer. Ask me again."))
        await defer(interaction, private=True)
        await self._show(interaction, page)

    async def _show(self, interaction: Interaction, page: Page) -> None:
        if await may_show(interaction, page, component_id("group", "held")):
            shown = screens.report_screen(page, may_attach=may_attach(interaction))
            await reply(interaction, shown)
        else:
            self._held[interaction.user.id] = page

    async def _refuse(
        self,
        interaction: Interaction,
        refusal: Refusal,
        action: str,
        typed: Sequence[str],
        *,
        private: bool,
    ) -> None:
        """Show the refusal, and store what was typed so that Edit can put it back in the form."""
        edit = None
        if all(map(forms.fits_form, typed)):
            asker = server_of(interaction), interaction.user.id
            drafts = (
                Submission(*asker, text, private=private, kind=Purpose.DRAFT) for text in typed
            )
            draft_ids = [await self._stored.keep(interaction, draft) for draft in drafts]
            edit = screens.edit_button(action, *draft_ids)
        await show_privately(interaction, screens.refusal_screen(refusal.words, edit))
