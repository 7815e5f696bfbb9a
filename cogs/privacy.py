"""`/forget-me`: a person's data, first as a file and then erased."""

import gzip
import json

from discord import ButtonStyle, app_commands

from bot.client import Parlour
from cogs.common.feature import Feature, answered, on_click
from cogs.common.replies import Interaction, acknowledge, defer, may_attach, reply, update
from cogs.common.screen import Accent, Button, Download, component_id, row, screen
from storage import privacy

_OFFER = """\
### Forget you?
This erases your id and name from every game, rating and leaderboard, in every server. You leave \
your live games, which in a game for two is to resign. **It cannot be undone.**
-# Your opponents keep their records. Old Discord messages are not changed."""


def _data_file(data: object, limit: int) -> Download:
    content = json.dumps(data, indent=1, ensure_ascii=False).encode()
    if len(content) <= limit:
        return Download("parlour-data.json", content)
    return Download("parlour-data.json.gz", gzip.compress(content))


class Privacy(Feature):
    prefix = "forget"

    @app_commands.command(name="forget-me", description="Download your data, and have it erased")
    @answered
    async def forget_me(self, interaction: Interaction) -> None:
        self.bot.heavy_work.spend(interaction.user.id)
        await defer(interaction, private=True)
        copy: tuple[str | Download, ...] = (
            "I may not attach files here. For a copy of your data, ask me in a direct message.",
        )
        if may_attach(interaction):
            data = await self.bot.store.read(privacy.export_person, interaction.user.id)
            file = await self.bot.workers.quick.run(_data_file, data, interaction.filesize_limit)
            copy = ("First, here is all that Parlour holds about you:", file)
        buttons = row(
            Button("Erase my data", component_id("forget", "erase"), ButtonStyle.danger),
            Button("Keep it", component_id("forget", "keep")),
        )
        await reply(interaction, screen(_OFFER, *copy, buttons, accent=Accent.WRONG))

    @on_click("erase")
    async def _erase(self, interaction: Interaction) -> None:
        await acknowledge(interaction)
        await self.bot.sessions.forget(interaction.user.id)
        text = "Done: Parlour has forgotten you. You are welcome back as a newcomer at any time."
        await update(interaction, screen(text, accent=Accent.OVER))

    @on_click("keep")
    async def _keep(self, interaction: Interaction) -> None:
        await update(interaction, screen("Nothing was erased.", accent=Accent.OVER))


async def setup(bot: Parlour) -> None:
    await bot.add_cog(Privacy(bot))
