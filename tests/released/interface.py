"""Everything that other programs, and old messages, may rely on, as lines of text."""

import typer

from bot.cli.main import app
from bot.settings import Settings
from cogs.common.router import _routes


def interface(bot):
    lines = {f"setting {name}" for name in Settings.model_fields}
    for command in bot.tree.walk_commands():
        lines.add(f"/{command.qualified_name}")
        for option in getattr(command, "parameters", ()):
            named = f"/{command.qualified_name} {option.name}"
            lines.add(f"{named}: {option.type.name}")
            lines |= {f"{named}={choice.value}" for choice in option.choices}
    for cog in bot.cogs.values():
        for action, (_, kinds) in _routes(type(cog)).items():
            lines.add(":".join(["id " + cog.prefix, action, *(kind.__name__ for kind in kinds)]))
    return lines | _flags(typer.main.get_command(app), "parlour")


def _flags(command, path):
    options = [one for one in command.params if one.param_type_name == "option"]
    lines = {path, *(f"{path} {flag}" for option in options for flag in option.opts)}
    for name, inner in getattr(command, "commands", {}).items():
        lines |= _flags(inner, f"{path} {name}")
    return lines
