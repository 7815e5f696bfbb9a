"""Answers `/group compare` and `/group mark`, whose replies are one page each."""

from collections.abc import Sequence

from cachetools import TTLCache

from bot.refusals import Refusal
from bot.screens.screen import component_id
from bot.words.text import say
from cogs.common.attachments import Upload, fetch, in_form
from cogs.common.checks import require_allowed_channel
from cogs.common.feature import on_click
from cogs.common.forms import form_text
from cogs.common.looks import language_code, may_attach
from cogs.common.replies import Interaction, defer, reply
from cogs.groups import forms, screens, stored
from cogs.groups.jobs import TutorJobs
from cogs.groups.names import as_symbol
from cogs.groups.pages import Page
from cogs.groups.tables import may_show, offer_edit
from cogs.groups.tutor.comparison import compare_page
from cogs.groups.tutor.marking import marks_page
from cogs.groups.words import reading
from engines.groups.errors import BadTable, TableProblem
from engines.groups.teaching.bundles import MOST_BYTES

_PAGES_HELD, _SECONDS_HELD = 16, 300


class Reports:
    def __init__(self, jobs: TutorJobs) -> None:
        self._jobs = jobs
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
            typed = (
                stored.submission(interaction, one, private=private) for one in (first, second)
            )
            await offer_edit(interaction, refusal.words, "edit-groups", *typed)
        else:
            await self._show(interaction, page)

    async def mark(self, interaction: Interaction, uploads: Sequence[Upload], key: str) -> None:
        await defer(interaction, private=True)
        language = language_code(interaction)
        try:
            with self._jobs.turn_of(interaction.user.id, is_new=True):
                if sum(upload.size for upload in uploads) > MOST_BYTES:
                    raise Refusal(reading.refusal(BadTable(TableProblem.PAPERS_TOO_LARGE)))
                files = [(one.name, await fetch(interaction, one.url)) for one in uploads]
                page = await self._jobs.run(marks_page, files, as_symbol(key), language)
        except Refusal as refusal:
            typed = stored.submission(interaction, key, private=True)
            await offer_edit(interaction, refusal.words, "edit-key", typed)
        else:
            await self._show(interaction, page)

    @on_click("compare")
    async def _groups_typed(self, interaction: Interaction, private: int) -> None:
        require_allowed_channel(interaction)
        first, second = form_text(interaction, forms.FIRST), form_text(interaction, forms.SECOND)
        await self.compare(interaction, first, second, private=bool(private))

    @on_click("edit-groups")
    async def _edit_groups(self, interaction: Interaction, first_id: int, second_id: int) -> None:
        first = await stored.find(interaction, first_id)
        second = await stored.find(interaction, second_id)
        await forms.open_compare_form(interaction, first.text, second.text, private=first.private)

    @on_click("mark")
    async def _class_sent(self, interaction: Interaction) -> None:
        require_allowed_channel(interaction)
        await self.mark(interaction, in_form(interaction), form_text(interaction, forms.KEY))

    @on_click("edit-key")
    async def _edit_key(self, interaction: Interaction, key_id: int) -> None:
        await forms.open_mark_form(interaction, (await stored.find(interaction, key_id)).text)

    @on_click("held")
    async def _show_held(self, interaction: Interaction) -> None:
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
