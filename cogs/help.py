"""`/help`: each game's rules in a screen, with a button that starts it."""

from functools import partial

from discord import app_commands

from bot.client import Parlour
from bot.screens.screen import Button, ButtonStyle, Screen, component_id, row, screen
from bot.words.text import Text, heading, joined, lines, markup, say, small
from cogs.common.feature import Feature, answered, on_click
from cogs.common.replies import Interaction, look_up, reply, show_menu
from cogs.common.router import route
from cogs.lobby.screens import DAILY, game_buttons, menu_id, rules
from cogs.play.game_cog import game_cogs
from cogs.puzzles.buttons import learn_button

_WELCOME = lines(heading(say("Welcome to Parlour")), say("Tap a game to start it."))
_PLAYING_PEOPLE = say("Playing people")
_ALL_COMMANDS = say("Commands")
_PEOPLE = lines(
    heading(_PLAYING_PEOPLE),
    say("Pick a game, and then a friend or whoever comes."),
    small(say("Against people a clock runs, and you forfeit if your time runs out.")),
)
_COMMANDS = lines(
    say("`/game` finds, lists, replays and resigns games"),
    say("`/daily` and `/learn` have puzzles"),
    say("`/stats`, `/leaderboard` and `/tournament`"),
    say("`/me` sets your language and a text view"),
    say("`/forget-me` erases your data"),
    small(say("Managers have `/settings`, `/lobby` and `/daily-post`.")),
)
_LEARNER = say("The Learner")
_BRAINS = lines(
    heading(markup("🧠 {}", _LEARNER)),
    say("It learns as people play. Pick a game to see inside its brain."),
)
_GROUP_TABLES = say("Group tables")
_GROUPS = lines(
    heading(markup("🧮 {}", _GROUP_TABLES)),
    say("`/group complete` finishes a table, with `?` for each blank, and says why."),
    "```\n* e a b\ne e a b\na a ? ?\nb b ? ?\n```",
    say("`/group puzzle` sets one."),
    say("`/group show` draws a group."),
    say("`/group compare` compares two."),
    say("`/group mark` marks a class."),
)


def page(bot: Parlour, topic: str) -> Screen:
    cogs = game_cogs(bot)
    back = Button(say("Back"), component_id("help", "page", "home"))
    if topic == "people":
        listed = Button(say("Who is playing"), component_id("game", "list"))
        return screen(_PEOPLE, *game_buttons(cogs.values(), menu_id), row(listed, back))
    if topic == "brains":
        learners = [cog for cog in cogs.values() if cog.brain_id]
        buttons = game_buttons(learners, partial(component_id, "help", "brain"))
        return screen(_BRAINS, *buttons, row(back))
    if topic == "commands":
        plays = joined(" · ", [markup("`{}`", cog.game.command) for cog in cogs.values()])
        return screen(lines(heading(_ALL_COMMANDS), plays, _COMMANDS), row(back))
    if topic == "groups":
        enter = Button(say("Enter a table"), component_id("group", "empty"), ButtonStyle.success)
        return screen(_GROUPS, row(enter, back))
    if topic in cogs:
        return rules(cogs[topic], component_id(topic, "start-new"), back.id)
    games = []
    for name, cog in cogs.items():
        label = say("Play {game}", game=cog.short_title)
        play = Button(label, component_id(name, "start-new"), ButtonStyle.success, cog.emoji)
        games.append(row(play, _page_button(say("Rules"), name)))
    return screen(
        _WELCOME,
        *games,
        row(DAILY, learn_button()),
        row(_page_button(_PLAYING_PEOPLE, "people"), _page_button(_LEARNER, "brains", "🧠")),
        row(_page_button(_GROUP_TABLES, "groups", "🧮"), _page_button(_ALL_COMMANDS, "commands")),
    )


def _page_button(label: Text, topic: str, emoji: str | None = None) -> Button:
    return Button(label, component_id("help", "page", topic), emoji=emoji)


class HelpCog(Feature):
    prefix = "help"

    @app_commands.command(name="help", description="Learn the games, and start one")
    @answered
    async def help_command(self, interaction: Interaction) -> None:
        await reply(interaction, page(self.bot, "home"), private=True)

    @on_click("page")
    async def _turn_to(self, interaction: Interaction, topic: str) -> None:
        await show_menu(interaction, page(self.bot, topic))

    @on_click("brain")
    async def _show_brain(self, interaction: Interaction, kind: str) -> None:
        brains = {name: cog.brain_id for name, cog in game_cogs(self.bot).items() if cog.brain_id}
        self.bot.heavy_work.spend(interaction.user.id)
        await route(interaction, look_up(brains, kind))
