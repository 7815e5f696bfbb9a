"""The games that can be studied: those played here, and those that people paste or attach."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

import discord

from bot.refusals import Refusal, Stale, UnknownComponent
from bot.sessions.session import Session
from bot.sessions.table import Ending
from bot.words.text import english, plural, say
from cogs.common.attachments import fetch, own_code_page
from cogs.common.replies import Interaction
from cogs.othello.coaching.subject import Subject
from cogs.othello.game import record_of
from cogs.othello.words import explain
from cogs.play.clicks import Clicks
from engines.othello.faults import BadRecord
from engines.othello.records import Record, readings, text_of
from engines.othello.records.record import Forfeit
from engines.othello.review import BOTH
from engines.othello.rules import BLACK, WHITE
from engines.text import Decoded, NotText
from storage.tables import othello_analysis

LARGEST_FILE_KB = 128
MOST_GAMES = 100
EMPTY_GAME = Subject("s", Record())

_KEY = re.compile(r"s|g([0-9]{1,18})|p([0-9]{1,18})-([0-9]{1,2})")


def game_key(game_id: int) -> str:
    return f"g{game_id}"


async def find(interaction: Interaction, clicks: Clicks, place: str) -> Subject:
    """The subject with this `place`, or at the start of the game with this `key`."""
    key = place.partition(".")[0]
    if not (found := _KEY.fullmatch(key)):
        raise UnknownComponent
    subject = EMPTY_GAME
    if found[1]:
        subject = _played(await clicks.session(interaction, int(found[1])), interaction)
    elif found[2]:
        subjects = await paste(interaction, int(found[2]))
        if int(found[3]) >= len(subjects):
            raise UnknownComponent
        subject = subjects[int(found[3])]
    return subject if place == key else subject.moved_to(place)


async def paste(interaction: Interaction, paste_id: int) -> list[Subject]:
    store, user_id = interaction.client.store, interaction.user.id
    records = await store.read(othello_analysis.find_paste, paste_id, user_id)
    if not records:
        raise Refusal(say("I no longer have that game. Paste it or attach it again."))
    return [_pasted(paste_id, at, record, interaction) for at, record in enumerate(records)]


async def keep(interaction: Interaction, records: Sequence[Record]) -> int:
    """Store games as this person's paste, and return its id."""
    bot, user_id = interaction.client, interaction.user.id
    return await bot.store.write(othello_analysis.keep_paste, user_id, records, bot.clock())


async def keep_one(interaction: Interaction, record: Record) -> Subject:
    return _pasted(await keep(interaction, [record]), 0, record, interaction)


async def read(
    interaction: Interaction, text: str | None, file: discord.Attachment | None
) -> tuple[list[list[Record]], str | None]:
    """The `readings` of a command's text or file, and the code page assumed, if any."""
    if text and file:
        raise Refusal(say("Give me either the text or the file, not both."))
    if file and file.size > 1024 * LARGEST_FILE_KB:
        raise Refusal(
            say("That file is over {limit} kB. Split it into smaller files.", limit=LARGEST_FILE_KB)
        )
    given, workers = Decoded(text or ""), interaction.client.workers
    try:
        if file:
            given = text_of(await fetch(interaction, file.url), own_code_page(interaction))
        found = await (workers.think if file else workers.quick).run(readings, given.text)
    except NotText:
        not_text = say("That is not a text file. I read transcripts, PGN, GGF and SGF.")
        raise Refusal(not_text) from None
    except BadRecord as fault:
        raise Refusal(explain(fault)) from fault
    if len(found[0]) > MOST_GAMES:
        raise Refusal(
            plural(
                "That has {count} game, and the limit is {limit}. Split it up.",
                "That has {count} games, and the limit is {limit}. Split it up.",
                len(found[0]),
                limit=MOST_GAMES,
            )
        )
    return found, given.code_page


def _played(session: Session, interaction: Interaction) -> Subject:
    if not (session.ended_at and session.state):
        raise Stale
    black, white = (session.game.name_of(session.player(seat)) for seat in (BLACK, WHITE))
    on_time = session.ending is not Ending.RESIGNED
    loser = None if session.called_off else session.loser
    record = replace(
        record_of(session.position.view(None), session.options),
        names=(english(black), english(white)),
        forfeit=None if loser is None else Forfeit(loser, on_time),
        date=f"{datetime.fromtimestamp(session.ended_at, UTC):%Y.%m.%d}",
    )
    seat = session.seat_of(interaction.user.id)
    return Subject(game_key(session.id), record, (black, white), BOTH if seat is None else seat)


def _pasted(paste_id: int, index: int, record: Record, interaction: Interaction) -> Subject:
    called = {interaction.user.name.casefold(), interaction.user.display_name.casefold()}
    own = [seat for seat in (BLACK, WHITE) if record.names[seat].casefold() in called]
    return Subject(f"p{paste_id}-{index}", record, record.names, own[0] if len(own) == 1 else BOTH)
