"""`/help`: each game's rules in a screen, with a button that starts it."""

from discord import ButtonStyle, app_commands

from bot.client import Parlour
from cogs.common.feature import Feature, answered, on_click
from cogs.common.game_cog import game_cogs
from cogs.common.replies import Interaction, reply, update
from cogs.common.screen import Button, Divider, Screen, component_id, row, screen

_WELCOME = """\
### Welcome to Parlour
Start a game, or read its rules first. Every move is saved, so you can put a \
game down and come back to it."""

_COMMANDS = """\
`/game show` finds your board
`/game resign` ends your game
`/game list` shows who is playing
`/game history` replays past games
`/stats` and `/leaderboard`
`/forget-me` erases your data
-# Moderators have `/settings` and `/game stop`."""

_GROUPS = """\
### 🧮 Group tables
A group's table has an identity, holds each element once in every row and column, and obeys \
(a·b)·c = a·(b·c).

`/group complete` finishes a table that you type, paste or attach, with `?` for each blank. It \
says whether there is one answer, several or none, and **Explain** shows why, cell by cell.
```
* e a b
e e a b
a a ? ?
b b ? ?
```
`/group puzzle` sets you one to solve."""


class Help(Feature):
    prefix = "help"

    @app_commands.command(name="help", description="Learn the games, and start one")
    @answered
    async def help_command(self, interaction: Interaction) -> None:
        await reply(interaction, self._page("home"), private=True)

    @on_click("page")
    async def _turn_to(self, interaction: Interaction, topic: str) -> None:
        await update(interaction, self._page(topic))

    def _page(self, topic: str) -> Screen:
        cogs = game_cogs(self.bot)
        back = Button("Back", component_id("help", "page", "home"))
        if topic == "groups":
            return screen(_GROUPS, row(back))
        starts = {name: component_id(name, "start-new") for name in cogs}
        if cog := cogs.get(topic):
            play = Button(f"Play {cog.game.title}", starts[topic], ButtonStyle.success)
            return screen(f"### {cog.emoji} {cog.game.title}\n{cog.how_to_play}", row(play, back))
        games = [
            row(
                Button(f"Play {name.title()}", starts[name], ButtonStyle.success, cog.emoji),
                Button("Rules", component_id("help", "page", name)),
            )
            for name, cog in cogs.items()
        ]
        groups = Button("Group tables", component_id("help", "page", "groups"), emoji="🧮")
        return screen(_WELCOME, *games, row(groups), Divider(), _COMMANDS)


async def setup(bot: Parlour) -> None:
    await bot.add_cog(Help(bot))
