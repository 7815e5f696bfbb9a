"""The `/group` commands, and the buttons under a posted puzzle."""

import discord
from discord import app_commands

from bot.client import Parlour
from bot.refusals import Refusal
from bot.screens.screen import screen
from bot.words.text import say
from cogs.common.attachments import attached, fetch, own_code_page, tell_code_page
from cogs.common.checks import require_allowed_channel
from cogs.common.feature import answered, on_click
from cogs.common.replies import Interaction, defer, reply, server_of
from cogs.groups import forms, screens, stored
from cogs.groups.entering import Entering
from cogs.groups.jobs import TutorJobs
from cogs.groups.names import as_symbol, suggest_groups
from cogs.groups.pages import LARGEST_PUZZLE, PageKind
from cogs.groups.puzzle import GroupPuzzle
from cogs.groups.reports import Reports
from cogs.groups.tables import TableReplies
from cogs.groups.tutor.puzzles import of_order
from cogs.groups.words import reading
from cogs.play.declaration import Pastime
from cogs.puzzles import showing
from cogs.puzzles.frames import solvers_line
from engines.groups.documents import text_of
from engines.groups.errors import BadTable, TableProblem
from engines.groups.options import Difficulty, Labels
from engines.groups.reading.reader import read
from engines.groups.solver import solve
from engines.groups.table import MAX_BYTES
from engines.groups.teaching.bundles import MOST_BYTES
from engines.text import Decoded
from storage.tables import group_tables, puzzles
from storage.tables.games import DIRECT_MESSAGES

_HOUR = 3600


class Groups(Pastime):
    prefix = "group"
    title = say("Group tables")
    puzzle_kind = GroupPuzzle
    commands = app_commands.Group(name="group", description="Group tables")

    def __init__(self, bot: Parlour) -> None:
        super().__init__(bot)
        self._jobs = TutorJobs(bot.workers.solve, bot.heavy_work)
        self._tables, self._reports = TableReplies(self._jobs), Reports(self._jobs)
        self._entering = Entering(self._tables)
        self.helpers = [self._tables, self._reports, self._entering]

    @staticmethod
    def self_check() -> bool:
        # Of the 480 tables of order 6, one in six has a given identity.
        return solve(read("a, b, c, d, e, f\nidentity e")).count == 80

    async def cog_load(self) -> None:
        self.bot.housekeeping.add(self._erase_expired, every=_HOUR)

    @commands.command(description="Complete or check a group table, and see why")
    @app_commands.describe(
        table="The rows, with ; between them and ? for a blank. Leave it out to get a form",
        file="A spreadsheet, Word document, CSV or text file that holds the table",
        labels="Whether a label like ab means a times b (auto: it does if that fits)",
        hint="Give only the next cell, and not the answer",
        private="Show the reply to you alone",
        order="Enter the table by tapping, from an empty one with this many elements",
    )
    @answered
    async def complete(
        self,
        interaction: Interaction,
        table: str | None = None,
        file: discord.Attachment | None = None,
        labels: Labels = Labels.AUTO,
        hint: bool = False,
        private: bool = False,
        order: app_commands.Range[int, 2, LARGEST_PUZZLE] | None = None,
    ) -> None:
        require_allowed_channel(interaction)
        _refuse_both(table, file, "table", "file")
        _refuse_both(table or file, order, "table" if table else "file", "order")
        text, code_page = await self._given(interaction, table, file, private=private)
        submission = stored.submission(interaction, text, labels, hint=hint, private=private)
        if order:
            await self._entering.begin(interaction, order, submission)
        elif table is None and file is None:
            await forms.open_table_form(interaction, submission)
        else:
            await self._tables.submit(interaction, submission)
            await tell_code_page(interaction, code_page)

    @commands.command(description="Show a group's table, its subgroups and its diagrams")
    @app_commands.describe(
        group="Such as D4, U(10), Z2 x Z4, <(1 2), (1 2 3)> or <a, b | a^3 = b^2 = 1, ab = ba>",
        private="Show the reply to you alone",
    )
    @app_commands.autocomplete(group=suggest_groups)
    @answered
    async def show(self, interaction: Interaction, group: str, private: bool = False) -> None:
        require_allowed_channel(interaction)
        submission = stored.submission(interaction, as_symbol(group), private=private)
        await self._tables.submit(interaction, submission, PageKind.SHOW)

    @commands.command(description="Find out whether two groups are isomorphic, and see why")
    @app_commands.describe(
        first="A name such as U(8), or a table. Leave either group out to get a form",
        second="A name such as Z4, or a table",
        first_file="A file that holds the first table",
        second_file="A file that holds the second table",
        private="Show the reply to you alone",
    )
    @app_commands.autocomplete(first=suggest_groups, second=suggest_groups)
    @answered
    async def compare(
        self,
        interaction: Interaction,
        first: str | None = None,
        second: str | None = None,
        first_file: discord.Attachment | None = None,
        second_file: discord.Attachment | None = None,
        private: bool = False,
    ) -> None:
        require_allowed_channel(interaction)
        _refuse_both(first, first_file, "first", "first_file")
        _refuse_both(second, second_file, "second", "second_file")
        if (first or first_file) and (second or second_file):
            one = await self._given(interaction, first, first_file, private=private)
            other = await self._given(interaction, second, second_file, private=private)
            await self._reports.compare(interaction, one.text, other.text, private=private)
            await tell_code_page(interaction, one.code_page or other.code_page)
        elif first_file or second_file:
            raise Refusal(say("Give me the other group too, as a file or as text."))
        else:
            await forms.open_compare_form(interaction, first or "", second or "", private=private)

    @commands.command(description="Mark up to 200 group tables, privately")
    @app_commands.describe(
        tables="A table, or a zip of tables. Leave it out to get a form that takes ten files",
        key="The right table, or the group's name. Without a key I go by the axioms",
        key_file="A file that holds the right table",
    )
    @app_commands.autocomplete(key=suggest_groups)
    @answered
    async def mark(
        self,
        interaction: Interaction,
        tables: discord.Attachment | None = None,
        key: str | None = None,
        key_file: discord.Attachment | None = None,
    ) -> None:
        require_allowed_channel(interaction)
        _refuse_both(key, key_file, "key", "key_file")
        if tables:
            key, code_page = await self._given(interaction, key, key_file, private=True)
            await self._reports.mark(interaction, [attached(tables)], key)
            await tell_code_page(interaction, code_page)
        elif key_file:
            raise Refusal(say("Attach the tables to mark too, as `tables`."))
        else:
            await forms.open_mark_form(interaction, key or "")

    @commands.command(description="Get a table with exactly one completion to solve")
    @app_commands.describe(
        order="How many elements (6 unless you say)",
        difficulty="Easy needs no associativity; hard hides the identity",
        private="Show the puzzle to you alone",
    )
    @answered
    async def puzzle(
        self,
        interaction: Interaction,
        order: app_commands.Range[int, 3, LARGEST_PUZZLE] = 6,
        difficulty: Difficulty = Difficulty.MEDIUM,
        private: bool = False,
    ) -> None:
        require_allowed_channel(interaction)
        bot, asker, server_id = self.bot, interaction.user.id, server_of(interaction)
        with self._jobs.turn_of(asker, is_new=True):
            await defer(interaction, private=private)
            new = await self._jobs.run(of_order, order, difficulty, bot.rng.getrandbits(64))
        table, is_own = GroupPuzzle(new.content).given, private or server_id == DIRECT_MESSAGES
        (name,), place = GroupPuzzle.posted_names([table]), (server_id, asker if is_own else None)
        puzzle_id = await bot.store.write(puzzles.post, "group", name, new, *place, bot.clock())
        if private:
            await showing.open_puzzle(interaction, puzzle_id)
        else:
            await reply(interaction, screens.posted_screen(puzzle_id, table))

    @on_click("try")
    async def try_puzzle(self, interaction: Interaction, table_id: int, _attempt_id: int) -> None:
        """A puzzle that 1.1.0 posted names its table, and this button is the only way to it."""
        await stored.find(interaction, table_id)
        puzzle_id = await self.bot.store.read(puzzles.posted_with_table, table_id)
        await showing.open_puzzle(interaction, puzzle_id)

    @on_click("solved-by")
    async def show_solvers(self, interaction: Interaction, puzzle_id: int) -> None:
        await defer(interaction, private=True)
        await showing.find(interaction, puzzle_id)
        names = await self.bot.store.read(puzzles.solvers, puzzle_id)
        await reply(interaction, screen(solvers_line(names)))

    async def _erase_expired(self) -> None:
        await self.bot.store.write(group_tables.erase_expired, self.bot.clock())

    async def _given(
        self,
        interaction: Interaction,
        typed: str | None,
        file: discord.Attachment | None,
        *,
        private: bool,
    ) -> Decoded:
        if file is None:
            return Decoded(typed or "")
        with self._jobs.turn_of(interaction.user.id, is_new=False):
            await defer(interaction, private=private)
            # A photo is over a table's limit, but is fetched so that the refusal names its format.
            if file.size > MOST_BYTES:
                raise Refusal(reading.refusal(BadTable(TableProblem.TOO_LARGE)))
            data = await fetch(interaction, file.url)
            return await self._jobs.run(text_of, data[: MAX_BYTES + 1], own_code_page(interaction))


def _refuse_both(first: object, second: object, one: str, other: str) -> None:
    if first and second:
        raise Refusal(say("Give me either `{one}` or `{other}`, not both.", one=one, other=other))
