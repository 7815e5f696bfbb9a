"""Answers a table or sets a puzzle, and handles the buttons that lead to its other pages."""

from dataclasses import replace

from bot.refusals import Refusal
from bot.screens.screen import Screen, component_id, screen
from bot.words.text import lines, say
from cogs.common.looks import may_attach
from cogs.common.replies import (
    Interaction,
    acknowledge,
    defer,
    reply,
    server_of,
    show_privately,
    update,
)
from cogs.groups import forms, screens
from cogs.groups.jobs import TutorJobs, Unsettled
from cogs.groups.pages import Address, Page, PageKind
from cogs.groups.stakes import may_show
from cogs.groups.stored import StoredTables
from cogs.groups.tutor import puzzles, unread
from cogs.groups.tutor.lookup import look_up
from engines.groups.options import Difficulty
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

    async def set_puzzle(
        self, interaction: Interaction, order: int, level: Difficulty, seed: int, *, private: bool
    ) -> None:
        with self._jobs.turn_of(interaction.user.id, is_new=True):
            await defer(interaction, private=private)
            text, page = await self._jobs.run(puzzles.new_puzzle, order, level, seed)
        setter = server_of(interaction), interaction.user.id
        puzzle = Submission(*setter, text, private=private, kind=Purpose.PUZZLE)
        puzzle_id = await self._stored.keep(interaction, puzzle)
        await reply(interaction, _screen(interaction, puzzle_id, puzzle, page))

    async def go(
        self, interaction: Interaction, table_id: int, address: Address, *, in_place: bool = False
    ) -> None:
        table = await self._stored.find(interaction, table_id)
        is_puzzle = table.kind is Purpose.PUZZLE
        # A click must not spoil a public puzzle, or the answer for someone who asked for a hint.
        is_private = interaction.message is not None and interaction.message.flags.ephemeral
        in_place &= is_private or (interaction.user.id == table.user_id and not is_puzzle)
        with self._jobs.turn_of(interaction.user.id, is_new=False):
            await (acknowledge(interaction) if in_place else defer(interaction, private=True))
            is_hint = is_puzzle and address.kind is PageKind.HINT
            if is_hint and (attempt := await self._stored.latest_attempt(interaction, table_id)):
                page = await self._jobs.run(puzzles.hint_after, table.text, attempt.text, address)
            else:
                page = await self._jobs.run(look_up, table.text, table.labels, address, table.picks)
        if await may_show(interaction, page, screens.page_id("turn", table_id, address)):
            show = update if in_place else reply
            await show(interaction, _screen(interaction, table_id, table, page))

    async def show_solvers(self, interaction: Interaction, puzzle_id: int) -> None:
        await defer(interaction, private=True)
        await self._stored.find(interaction, puzzle_id)
        await reply(
            interaction, screen(screens.solvers_line(await self._stored.solvers(puzzle_id)))
        )

    async def edit(self, interaction: Interaction, table_id: int) -> None:
        """Open the right form. The form for a table would post a puzzle's solution in public."""
        table = await self._stored.find(interaction, table_id)
        if table.kind is Purpose.PUZZLE:
            await self.open_attempt(interaction, table_id, screens.LATEST_ATTEMPT)
        elif table.puzzle_id is not None:
            await self.open_attempt(interaction, table.puzzle_id, table_id)
        else:
            await forms.open_table_form(interaction, table)

    async def open_attempt(self, interaction: Interaction, puzzle_id: int, attempt_id: int) -> None:
        """Open the answer form. If `attempt_id` is the puzzle's own id, it has only the clues."""
        start = puzzle = await self._stored.find(interaction, puzzle_id)
        if attempt_id == screens.LATEST_ATTEMPT:
            start = await self._stored.latest_attempt(interaction, puzzle_id) or start
        elif attempt_id != puzzle_id:
            start = await self._stored.find(interaction, attempt_id, only_own=True)
        text = start.text
        if start.kind is Purpose.ATTEMPT:
            text = puzzles.to_carry_on(puzzle.text, text)
        await forms.open_answer_form(interaction, component_id("group", "check", puzzle_id), text)

    async def check_attempt(self, interaction: Interaction, puzzle_id: int, text: str) -> None:
        await defer(interaction, private=True)
        puzzle, solver_id = await self._stored.find(interaction, puzzle_id), interaction.user.id
        draft = Submission(
            puzzle.server_id, solver_id, text, kind=Purpose.DRAFT, puzzle_id=puzzle_id
        )
        try:
            with self._jobs.turn_of(solver_id, is_new=False):
                page, solved = await self._jobs.run(puzzles.check_attempt, puzzle.text, text)
        except Refusal as refusal:
            draft_id = await self._stored.keep(interaction, draft)
            edit = screens.answer_button(say("Edit"), puzzle_id, draft_id)
            await show_privately(interaction, screens.refusal_screen(refusal.words, edit))
        else:
            attempt_id = await self._stored.keep(interaction, replace(draft, kind=Purpose.ATTEMPT))
            if solved:
                await self._stored.note_solver(interaction, puzzle_id, solved=True)
            if solved and puzzle.was_posted:
                solvers = screens.solvers_line(await self._stored.solvers(puzzle_id))
                page = replace(page, text=lines(page.text, solvers))
            marked = screens.attempt_screen(puzzle_id, attempt_id, page, solved=solved)
            await reply(interaction, marked)


def _screen(interaction: Interaction, table_id: int, table: Submission, page: Page) -> Screen:
    return screens.tutor_screen(table_id, table, page, may_attach=may_attach(interaction))
