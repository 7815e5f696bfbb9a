"""`/learn`: its two pages, and the ways into lessons, graded puzzles and own mistakes."""

from collections.abc import Mapping

from discord import app_commands

from bot.client import Parlour
from bot.refusals import UnknownComponent
from bot.screens.screen import (
    Accent,
    Button,
    ButtonStyle,
    Choice,
    Divider,
    Menu,
    Screen,
    component_id,
    row,
    rows,
    screen,
)
from bot.words.text import Words, bold, heading, joined, lines, markup, plural, say, say_as, small
from cogs.common.checks import require_allowed_channel
from cogs.common.feature import Feature, answered, on_click
from cogs.common.replies import Interaction, accept, chosen_value, defer, look_up, update
from cogs.puzzles.frames import position_name
from cogs.puzzles.puzzle import Blocks, Puzzle, PuzzleLesson
from cogs.puzzles.showing import open_mistake, open_puzzle, puzzle_kinds
from cogs.puzzles.stock import GradedStock
from storage.tables import learning
from storage.tables.learning import StudyRecord
from storage.tables.puzzles import NewPuzzle


class Learn(Feature):
    prefix = "learn"

    def __init__(self, bot: Parlour) -> None:
        super().__init__(bot)
        self.stock = GradedStock(bot)

    async def cog_load(self) -> None:
        self.bot.housekeeping.add(lambda: self.stock.keep_up(puzzle_kinds(self.bot)))

    @app_commands.command(
        name="learn", description="Lessons, puzzles and your own mistakes, privately"
    )
    @answered
    async def learn_command(self, interaction: Interaction) -> None:
        await self._start(interaction, "", "")

    @on_click("start")
    async def _start(self, interaction: Interaction, kind: str, theme: str) -> None:
        require_allowed_channel(interaction)
        await defer(interaction, private=True)
        if not (game := puzzle_kinds(self.bot).get(kind)):
            await self._home(interaction)
        elif game.lesson_on(theme):
            await self._lesson(interaction, kind, theme)
        else:
            await self._game(interaction, kind)

    @on_click("home")
    async def _home(self, interaction: Interaction) -> None:
        await accept(interaction)
        kinds = puzzle_kinds(self.bot).values()
        progress = {kind: await self._progress(interaction, kind) for kind in kinds}
        await update(interaction, home_page(progress, self.bot.clock()))

    @on_click("game")
    async def _game(self, interaction: Interaction, kind: str) -> None:
        game = await self._accept(interaction, kind)
        progress = await self._progress(interaction, game)
        await update(interaction, game_page(game, progress, self.bot.clock()))
        if game.grades:
            await self.bot.store.write(learning.want_puzzles, interaction.user.id, kind)

    @on_click("lesson")
    async def _lesson(self, interaction: Interaction, kind: str, theme: str) -> None:
        game = await self._accept(interaction, kind)
        if not (lesson := game.lesson_on(theme or chosen_value(interaction))):
            raise UnknownComponent
        unsolved = _unsolved(lesson, await self._progress(interaction, game))
        await self._position(interaction, kind, lesson.theme, min(unsolved, default=0))

    @on_click("position")
    async def _position(self, interaction: Interaction, kind: str, theme: str, index: int) -> None:
        lesson = (await self._accept(interaction, kind)).lesson_on(theme)
        if not lesson or index not in range(len(lesson.positions)):
            raise UnknownComponent
        which = kind, position_name(lesson, index), NewPuzzle(lesson.positions[index], theme)
        puzzle_id = await self.bot.store.write(learning.begin_lesson, interaction.user.id, *which)
        await open_puzzle(interaction, puzzle_id)

    @on_click("puzzle")
    async def _puzzle(self, interaction: Interaction, kind: str) -> None:
        game, user_id = await self._accept(interaction, kind), interaction.user.id
        if not game.grades:
            raise UnknownComponent
        if not (puzzle_id := await self.stock.ready_for(user_id, game)):
            back = Button(say("Menu"), component_id("learn", "game", kind))
            making = say("Making a puzzle for you…")
            await update(interaction, screen(making, row(back), accent=Accent.WAIT))
            puzzle_id = await self.stock.make_for(user_id, game)
        await open_puzzle(interaction, puzzle_id)

    @on_click("mistake")
    async def _mistake(self, interaction: Interaction, kind: str) -> None:
        await open_mistake(interaction, kind)

    async def _accept(self, interaction: Interaction, kind: str) -> type[Puzzle]:
        await accept(interaction)
        return look_up(puzzle_kinds(self.bot), kind)

    async def _progress(self, interaction: Interaction, kind: type[Puzzle]) -> StudyRecord:
        return await self.bot.store.read(learning.progress_of, interaction.user.id, kind.kind)


def home_page(progress: Mapping[type[Puzzle], StudyRecord], now: float) -> Screen:
    begun = [
        lines(markup("{} {}", kind.emoji, bold(kind.title)), small(summary))
        for kind, one in progress.items()
        if (summary := _summary(kind, one, now))
    ]
    buttons = [
        Button(
            kind.title, component_id("learn", "game", kind.kind), ButtonStyle.primary, kind.emoji
        )
        for kind in progress
    ]
    daily = Button(say("Daily puzzles"), component_id("daily", "home"), emoji="📅")
    intro = say("Short lessons, puzzles that suit your level, and your own mistakes to try again.")
    title = heading(markup("🎓 {}", say("Learn")))
    told: Blocks = [Divider(), lines(*begun), Divider()] if begun else []
    return screen(lines(title, intro), *told, *rows(buttons, widest=2), row(daily))


def game_page(kind: type[Puzzle], progress: StudyRecord, now: float) -> Screen:
    def button(label: Words, action: str, *more: str, first: bool = False) -> Button:
        style = ButtonStyle.primary if first else ButtonStyle.secondary
        return Button(label, component_id("learn", action, kind.kind, *more), style)

    to_do, due = _to_do(kind, progress), progress.mistakes_due(now)
    choices = tuple(
        Choice(markup("{} {}", "⬜" if one in to_do else "✅", one.title), one.theme)
        for one in kind.lessons
    )
    parts = [
        lines(bold(say("Lessons")), _lessons(kind, to_do)) if kind.lessons else None,
        lines(bold(say("Puzzles")), _rating(progress)) if kind.grades else None,
        lines(bold(say("Mistakes")), _mistakes(progress, now)) if progress.mistakes else None,
    ]
    begin = say("Next lesson") if progress.lessons else say("First lesson")
    menu_id = component_id("learn", "lesson", kind.kind, "")
    return screen(
        heading(markup("{} {}", kind.emoji, kind.title)),
        joined("\n\n", parts),
        row(
            button(begin, "lesson", to_do[0].theme, first=True) if to_do else None,
            button(say("Puzzles"), "puzzle", first=not to_do) if kind.grades else None,
            button(say("Mistakes"), "mistake") if due else None,
        ),
        Menu(menu_id, say("Choose a lesson…"), choices) if choices else None,
        row(Button(say_as("kinds of game", "All games"), component_id("learn", "home"))),
    )


def _unsolved(lesson: PuzzleLesson, progress: StudyRecord) -> list[int]:
    indexes = range(len(lesson.positions))
    return [index for index in indexes if position_name(lesson, index) not in progress.lessons]


def _to_do(kind: type[Puzzle], progress: StudyRecord) -> list[PuzzleLesson]:
    return [lesson for lesson in kind.lessons if _unsolved(lesson, progress)]


def _summary(kind: type[Puzzle], progress: StudyRecord, now: float) -> Words:
    total, due, facts = len(kind.lessons), progress.mistakes_due(now), []
    if progress.lessons:
        done = total - len(_to_do(kind, progress))
        facts.append(
            plural("{done} of {count} lesson", "{done} of {count} lessons", total, done=done)
        )
    if progress.rating.results:
        facts.append(say("Puzzle rating {rating}", rating=round(progress.rating.rating)))
    if due:
        facts.append(plural("{count} mistake due", "{count} mistakes due", due))
    return joined(" · ", facts)


def _lessons(kind: type[Puzzle], to_do: list[PuzzleLesson]) -> Words:
    done, total = len(kind.lessons) - len(to_do), len(kind.lessons)
    count = say("{number} of {total}", number=done, total=total)
    bar = markup("{} {}", "▰" * done + "▱" * len(to_do), count)
    return lines(bar, say("Next: {title}", title=to_do[0].title) if to_do else None)


def _rating(progress: StudyRecord) -> Words:
    if not (rating := progress.rating).results:
        return say("They get harder as you solve them, and easier if you miss.")
    return say(
        "Your rating is {rating}. You have solved {solved} of {total} first time.",
        rating=bold(f"{rating.rating:.0f}"),
        solved=rating.solved,
        total=rating.results,
    )


def _mistakes(progress: StudyRecord, now: float) -> Words:
    if due := progress.mistakes_due(now):
        return plural(
            "{count} mistake is ready to try again.",
            "{count} mistakes are ready to try again.",
            due,
        )
    return say("The next comes back {when}.", when=f"<t:{progress.mistakes[0]:.0f}:R>")
