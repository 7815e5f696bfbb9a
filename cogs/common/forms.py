"""Pop-up forms. A submission comes to the router like a click, so forms outlive a restart."""

from collections.abc import Iterator
from typing import Any

from discord import ui

from bot.screens.components import clip
from bot.words.text import Words, resolve
from cogs.common.looks import Interaction, own_language
from cogs.common.responder import Responder


async def open_form(
    interaction: Interaction, title: Words, form_id: str, *fields: ui.Item[Any]
) -> None:
    """Show a form. Discord allows this only as an interaction's first answer."""
    form = ui.Modal(title=for_form(interaction, title, 45), custom_id=form_id)
    for field in fields:
        form.add_item(field)
    await Responder.of(interaction).open_form(form)


def for_form(interaction: Interaction, words: Words, limit: int) -> str:
    """A form's title, label or advice, in the language of the person who opens it."""
    return clip(resolve(words, own_language(interaction), markdown=False), limit)


def form_text(interaction: Interaction, field_id: str) -> str:
    """What was typed into a submitted form's text field."""
    fields = _nested(interaction.data)
    return next((one.get("value") or "" for one in fields if one.get("custom_id") == field_id), "")


def _nested(component: Any) -> Iterator[dict[str, Any]]:
    for inner in (*component.get("components", ()), component.get("component")):
        if inner:
            yield inner
            yield from _nested(inner)
