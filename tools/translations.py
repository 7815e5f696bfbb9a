"""`python -m tools.translations [CODE…]`: bring the catalogues up to date with the source.

Each code that is given, such as `de` or `pt-BR`, also starts a catalogue for that language.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import discord
from babel.messages import Catalog
from babel.messages.pofile import write_po
from discord import app_commands

from bot.api.syncing import COMMAND_CONTEXT
from bot.words.catalogues import is_usable, locale_of, read
from bot.words.languages import LOCALES
from cogs.extension import COGS

_ROOT = Path(__file__).parents[1]
_PACKAGES = ("bot", "cli", "cogs")
_NOTE = "# Translators: "


def template() -> Catalog:
    """Every message in the source, and every command's descriptions and choices."""
    catalogue = Catalog(project="Parlour")
    for file in sorted(file for package in _PACKAGES for file in (_ROOT / package).rglob("*.py")):
        source = file.read_text("utf-8")
        lines = source.splitlines()
        for function, call in calls(source):
            texts = tuple(map(ast.literal_eval, call.args[: 1 if function == "say" else 2]))
            catalogue.add(
                texts if function == "plural" else texts[-1],
                context=texts[0] if function == "say_as" else None,
                locations=[(file.relative_to(_ROOT).as_posix(), call.lineno)],
                auto_comments=_notes_above(lines, call.lineno),
            )
    for command, text in _command_texts():
        comment = f"/{command}. At most 100 characters."
        catalogue.add(text, auto_comments=[comment], context=COMMAND_CONTEXT)
    return catalogue


def calls(source: str) -> list[tuple[str, ast.Call]]:
    """Each `say`, `say_as` and `plural`. Babel's own extractor misses some that are nested."""
    found = [
        (node.func.id, node)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call)
        and isinstance(node.func, ast.Name)
        and node.func.id in ("say", "say_as", "plural")
    ]
    return sorted(found, key=lambda one: (one[1].lineno, one[1].col_offset))


def _notes_above(lines: list[str], number: int) -> list[str]:
    above = lines[number - 2].strip()
    return [above.removeprefix(_NOTE)] if above.startswith(_NOTE) else []


def _command_texts() -> Iterator[tuple[str, str]]:
    for command in _commands():
        yield command.qualified_name, command.description
        for option in getattr(command, "parameters", ()):
            yield command.qualified_name, option.description
            yield from ((command.qualified_name, choice.name) for choice in option.choices)


def _commands() -> Iterator[app_commands.Command[Any, ..., Any] | app_commands.Group]:
    for cog in COGS:
        for command in cog.__cog_app_commands__:
            yield command
            if isinstance(command, app_commands.Group):
                yield from command.walk_commands()


def update(file: Path, messages: Catalog) -> str:
    """Merge the messages into one language's file, and say how much of it is translated."""
    if file.exists():
        catalogue = read(file)
    else:
        catalogue = Catalog(locale_of(file), project="Parlour", fuzzy=False)
    catalogue.update(messages, update_creation_date=False)
    with file.open("wb") as target:
        # Line numbers would make every edit of the source an edit of every catalogue.
        write_po(target, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    done = sum(1 for one in catalogue if one.id and not one.fuzzy and is_usable(one.id, one.string))
    return f"{file.name}: {done} of {len(catalogue)} messages are translated"


def main(codes: list[str], folder: Path = LOCALES) -> None:
    known = {locale.value for locale in discord.Locale}
    if unknown := set(codes) - known:
        sys.exit(f"Discord has no language {min(unknown)}. It has: {', '.join(sorted(known))}.")
    folder.mkdir(exist_ok=True)
    messages = template()
    for file in sorted({*folder.glob("*.po"), *(folder / f"{code}.po" for code in codes)}):
        print(update(file, messages))


if __name__ == "__main__":
    main(sys.argv[1:])
