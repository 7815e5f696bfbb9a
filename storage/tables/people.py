"""What each person has chosen in `/me`."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Final

from storage.db import Db

CHANGED: Final = "person"
"""Announced, with a person's id, when their settings change or are erased."""


@dataclass(frozen=True, slots=True)
class PersonSettings:
    language: str | None = None
    """If None, their Discord's language is used."""
    text_view: bool = False
    pings: bool = True
    forced_moves: bool = True
    """Whether their only legal card plays itself."""
    zone: str | None = None
    """Their time zone's key, or None until they have chosen one."""


def lock(db: Db, *user_ids: int) -> None:
    """Lock these people, so that nobody is seated and erased at the same time."""
    db.lock(*(f"person {user_id}" for user_id in user_ids))


def all_settings(db: Db) -> dict[int, PersonSettings]:
    rows = db.rows("SELECT user_id, settings FROM people")
    return {user_id: PersonSettings(**json.loads(settings)) for user_id, settings in rows}


def settings_of(db: Db, user_id: int) -> PersonSettings:
    stored = db.value("SELECT settings FROM people WHERE user_id = ?", user_id)
    return PersonSettings(**json.loads(stored or "{}"))


def change_settings(db: Db, user_id: int, changes: Mapping[str, Any]) -> PersonSettings:
    lock(db, user_id)
    db.announce(CHANGED, str(user_id))
    settings = replace(settings_of(db, user_id), **changes)
    if settings == PersonSettings():
        db.run("DELETE FROM people WHERE user_id = ?", user_id)
    else:
        db.upsert("people", {"user_id": user_id}, settings=json.dumps(asdict(settings)))
    return settings
