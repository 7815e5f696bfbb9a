"""`/help`: each game's rules in a screen, with a button that starts it."""

from collections.abc import Sequence

from discord import app_commands

from bot.client import Parlour
from bot.screens.screen import (
    Block,
    Button,
    ButtonStyle,
    Divider,
    Screen,
    component_id,
    row,
    screen,
)
from bot.sessions.game import AnyGame
from bot.words.text import Text, Words, joined, lines, markup, say, small
from cogs.common.feature import Feature, answered, on_click
from cogs.common.replies import Interaction, reply, update
from cogs.play.game_cog import game_cogs
from cogs.play.notices import heading

_WELCOME = lines(
    heading(say("Welcome to Parlour")),
    say(
        "Tap a game to start it. The bot waits up to a week for your move. Against people a clock "
        "runs, and you forfeit if your time runs out."
    ),
)
_PLAYING_PEOPLE = say("Playing people")
_ALL_COMMANDS = say("Commands")
_COMMANDS = lines(
    heading(_ALL_COMMANDS),
    say("`/game mine` lists your games"),
    say("`/game show` finds your board"),
    say("`/game move` takes a typed move"),
    say("`/game resign` ends your game"),
    say("`/game list` shows who is playing"),
    say("`/game history` replays past games"),
    say("`/daily` has three puzzles a day"),
    say("`/stats` and `/leaderboard`"),
    say("`/me` sets your language and a text view"),
    say("`/forget-me` erases your data"),
    small(
        say("Moderators have `/settings`, `/game stop`, `/daily-post` and `/tournament create`.")
    ),
)
_GROUP_TABLES = say("Group tables")
_GROUPS = lines(
    heading(markup("🧮 {}", _GROUP_TABLES)),
    say(
        "A group's table has an identity, holds each element once in every row and column, and "
        "obeys (a·b)·c = a·(b·c).\n\n"
        "`/group complete` finishes a table that you type, paste or attach, with `?` for each "
        "blank. It says whether there is one answer, several or none, and **Explain** shows why, "
        "cell by cell."
    ),
    "```\n* e a b\ne e a b\na a ? ?\nb b ? ?\n```",
    say("`/group puzzle` sets you one to solve."),
    say("`/group show` gives a group's table, subgroups and diagrams."),
    say("`/group compare` says whether two groups are isomorphic."),
    say("`/group mark` marks a whole class's tables."),
)


def _playing_people(games: Sequence[AnyGame]) -> list[Block]:
    def commands(*, for_two: bool) -> Words:
        fitting = [game.command for game in games if game.seating.for_two == for_two]
        return joined(" · ", [markup("`{}`", command) for command in fitting])

    duels = say(
        "To challenge someone, name an `opponent`. Choose `anyone` instead to play whoever comes."
    )
    return [
        lines(heading(_PLAYING_PEOPLE), duels, commands(for_two=True)),
        lines(say("To open a table that others can join:"), commands(for_two=False)),
        Divider(),
        say(
            "The `clock` option goes from a minute to three days a turn, so you need not be online "
            "together."
        ),
        Divider(),
        say("`/tournament show` finds a tournament"),
    ]


def _play(title: Text) -> Text:
    return say("Play {game}", game=title)


def page(bot: Parlour, topic: str) -> Screen:
    cogs = game_cogs(bot)
    back = Button(say("Back"), component_id("help", "page", "home"))
    if topic == "people":
        return screen(*_playing_people([cog.game for cog in cogs.values()]), row(back))
    if text := {"groups": _GROUPS, "commands": _COMMANDS}.get(topic):
        return screen(text, row(back))
    starts = {name: component_id(name, "start-new") for name in cogs}
    if cog := cogs.get(topic):
        play = Button(_play(cog.game.title), starts[topic], ButtonStyle.success)
        title = heading(markup("{} {}", cog.emoji, cog.game.title))
        return screen(lines(title, cog.how_to_play), cog.help_picture, row(play, back))
    games = [
        row(
            Button(_play(cog.short_title), starts[name], ButtonStyle.success, cog.emoji),
            Button(say("Rules"), component_id("help", "page", name)),
        )
        for name, cog in cogs.items()
    ]
    groups = Button(_GROUP_TABLES, component_id("help", "page", "groups"), emoji="🧮")
    daily = Button(say("Daily puzzles"), component_id("daily", "start"), emoji="📅")
    people = Button(_PLAYING_PEOPLE, component_id("help", "page", "people"))
    commands = Button(_ALL_COMMANDS, component_id("help", "page", "commands"))
    return screen(_WELCOME, *games, row(daily), row(groups), row(people, commands))


class HelpCog(Feature):
    prefix = "help"

    @app_commands.command(name="help", description="Learn the games, and start one")
    @answered
    async def help_command(self, interaction: Interaction) -> None:
        await reply(interaction, page(self.bot, "home"), private=True)

    @on_click("page")
    async def _turn_to(self, interaction: Interaction, topic: str) -> None:
        await update(interaction, page(self.bot, topic))
