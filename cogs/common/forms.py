"""Pop-up forms. A submission comes to the router like a click, so forms outlive a restart."""

from collections.abc import Iterator
from typing import Any

from discord import ui

from cogs.common.replies import Interaction, first_answer


async def open_form(
    interaction: Interaction, title: str, form_id: str, *fields: ui.Item[Any]
) -> None:
    """Only an interaction's first answer can do this."""
    form = ui.Modal(title=title, custom_id=form_id)
    for field in fields:
        form.add_item(field)
    # discord.py keeps a running form until it is submitted, which a dismissed one never is.
    form.stop()
    await first_answer(interaction, interaction.response.send_modal(form))


def form_text(interaction: Interaction, field_id: str) -> str:
    """What was typed into a submitted form's text field."""
    fields = _nested(interaction.data)
    return next((one.get("value") or "" for one in fields if one.get("custom_id") == field_id), "")


def _nested(component: Any) -> Iterator[dict[str, Any]]:
    for inner in (*component.get("components", ()), component.get("component")):
        if inner:
            yield inner
            yield from _nested(inner)
