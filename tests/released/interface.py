"""Everything that other programs may rely on, as lines of text."""

import discord
import typer

from bot.settings import Settings
from cli.main import app


def interface(bot):
    lines = {f"setting {name}" for name in Settings.model_fields}
    for command in bot.tree.walk_commands():
        lines.add(f"/{command.qualified_name}")
        for option in getattr(command, "parameters", ()):
            named = f"/{command.qualified_name} {option.name}"
            lines.add(f"{named}: {option.type.name}")
            lines |= {f"{named}={choice.value}" for choice in option.choices}
    menus = bot.tree.get_commands(type=discord.AppCommandType.user)
    lines |= {f"member's menu {menu.name}" for menu in menus}
    return lines | _flags(typer.main.get_command(app), "parlour")


def _flags(command, path):
    options = [one for one in command.params if one.param_type_name == "option"]
    lines = {path, *(f"{path} {flag}" for option in options for flag in option.opts)}
    for name, inner in getattr(command, "commands", {}).items():
        lines |= _flags(inner, f"{path} {name}")
    return lines
