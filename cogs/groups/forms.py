"""The forms that tables are typed into."""

from typing import Final

import discord
from discord import ui

from bot.screens.components import clip, text_length
from bot.screens.screen import component_id
from bot.words.text import Words, say
from cogs.common.forms import for_form, open_form
from cogs.common.replies import Interaction
from storage.tables.group_tables import Submission

TABLE, FIRST, SECOND, KEY, FILES = "table", "first", "second", "key", "files"
"""The ids of the fields."""

_FORM_LIMIT: Final = 4000
_MOST_UPLOADS: Final = 10
_EXAMPLE: Final = "* e a b\ne e a b\na a ? ?\nb b ? ?"
_ANY_GROUP: Final = say("A name, a set with an operation, a presentation or a table")


def fits_form(text: str) -> bool:
    return text_length(text) <= _FORM_LIMIT


async def open_table_form(interaction: Interaction, draft: Submission) -> None:
    form_id = component_id("group", "solve", draft.labels, int(draft.hint), int(draft.private))
    advice = say("A grid with ? for blanks, Markdown, LaTeX, or elements and equations")
    field = _field(interaction, TABLE, say("Table"), advice, draft.text)
    await open_form(interaction, say("Complete a group table"), form_id, field)


async def open_answer_form(interaction: Interaction, form_id: str, text: str) -> None:
    field = _field(interaction, TABLE, say("Table"), say("Replace each ? with an element"), text)
    await open_form(interaction, say("Your answer"), form_id, field)


async def open_compare_form(
    interaction: Interaction, first: str, second: str, *, private: bool
) -> None:
    await open_form(
        interaction,
        say("Compare two groups"),
        component_id("group", "compare", int(private)),
        _field(interaction, FIRST, say("First group"), _ANY_GROUP, first, "U(8)"),
        _field(interaction, SECOND, say("Second group"), _ANY_GROUP, second),
    )


async def open_mark_form(interaction: Interaction, key: str) -> None:
    uploads: ui.Label[ui.Modal] = ui.Label(
        text=for_form(interaction, say("Tables to mark"), 45),
        description=for_form(interaction, say("A table in each file, or a zip of such files"), 100),
        component=ui.FileUpload(custom_id=FILES, max_values=_MOST_UPLOADS),
    )
    advice = say("The right table or the group's name. Leave it empty to go by the axioms")
    key_field = _field(interaction, KEY, say("Answer key"), advice, key, "U(10)", required=False)
    form_id = component_id("group", "mark")
    await open_form(interaction, say("Mark group tables"), form_id, uploads, key_field)


def _field(
    interaction: Interaction,
    field_id: str,
    label: Words,
    advice: Words,
    text: str,
    example: str = _EXAMPLE,
    *,
    required: bool = True,
) -> ui.Label[ui.Modal]:
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=field_id,
        style=discord.TextStyle.paragraph,
        placeholder=example,
        default=clip(text, _FORM_LIMIT) or None,
        max_length=_FORM_LIMIT,
        required=required,
    )
    return ui.Label(
        text=for_form(interaction, label, 45),
        description=for_form(interaction, advice, 100),
        component=box,
    )
