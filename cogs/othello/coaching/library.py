"""The games that can be studied: those played here, and those that people paste or attach."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import discord

from bot.refusals import Refusal, Stale, UnknownComponent
from bot.sessions.session import Session
from bot.sessions.table import Ending
from bot.words.text import Text, Words, bold, english, markup, number, plural, say
from bot.workers import Workers
from cogs.common.attachments import fetch, own_code_page
from cogs.common.replies import Interaction
from cogs.othello.coaching import ids
from cogs.othello.game import record_of
from cogs.othello.position import DISCS
from cogs.othello.words import colour_name, explain
from cogs.play.clicks import Clicks
from engines.othello.faults import BadRecord
from engines.othello.records import Record, readings, text_of
from engines.othello.records.record import Forfeit
from engines.othello.rules import BLACK, WHITE
from engines.text import Decoded, NotText
from storage.store import Store
from storage.tables import othello_analysis

LARGEST_FILE_KB = 128
MOST_GAMES = 100

_KEY = re.compile(r"g([0-9]{1,18})|p([0-9]{1,18})-([0-9]{1,2})")


@dataclass(frozen=True, slots=True)
class Subject:
    """A game or position, as one person is studying it."""

    key: str
    """How a component's id refers to it."""
    record: Record
    names: tuple[Words, Words] = ("", "")
    own_seat: int | None = None

    @property
    def is_named(self) -> bool:
        return any(self.names)

    @property
    def own_focus(self) -> int:
        """Whom a review is about at first: the asker if they played, and otherwise both sides."""
        return ids.BOTH if self.own_seat is None else self.own_seat

    def name(self, seat: int) -> Words:
        return self.names[seat] or colour_name(seat)

    def player(self, seat: int) -> Text:
        return markup("{} {}", DISCS[seat], bold(self.name(seat)))


class Library:
    def __init__(
        self, store: Store, workers: Workers, clicks: Clicks, clock: Callable[[], float]
    ) -> None:
        self._store = store
        self._workers = workers
        self._clicks = clicks
        self._clock = clock

    async def find(self, interaction: Interaction, key: str) -> Subject:
        if key == ids.START:
            return Subject(key, Record())
        if not (found := _KEY.fullmatch(key)):
            raise UnknownComponent
        if found[1]:
            return _played(await self._clicks.session(interaction, int(found[1])), interaction)
        subjects = await self.paste(interaction, int(found[2]))
        if int(found[3]) >= len(subjects):
            raise UnknownComponent
        return subjects[int(found[3])]

    async def paste(self, interaction: Interaction, paste_id: int) -> list[Subject]:
        user = interaction.user
        records = await self._store.read(othello_analysis.find_paste, paste_id, user.id)
        if not records:
            raise Refusal(say("I no longer have that game. Paste it or attach it again."))
        return [_pasted(paste_id, at, record, interaction) for at, record in enumerate(records)]

    async def keep(self, interaction: Interaction, records: Sequence[Record]) -> int:
        """Store games as this person's paste, and return its id."""
        owner, now = interaction.user.id, self._clock()
        return await self._store.write(othello_analysis.keep_paste, owner, records, now)

    async def keep_one(self, interaction: Interaction, record: Record) -> Subject:
        return _pasted(await self.keep(interaction, [record]), 0, record, interaction)

    async def read(
        self, interaction: Interaction, text: str | None, file: discord.Attachment | None
    ) -> tuple[list[list[Record]], str | None]:
        """The `readings` of a command's text or file, and the code page assumed, if any."""
        if text and file:
            raise Refusal(say("Give me either the text or the file, not both."))
        lane = self._workers.think if file else self._workers.quick
        try:
            given = await _download(interaction, file) if file else Decoded(text or "")
            found = await lane.run(readings, given.text)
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

    async def erase_old(self) -> None:
        await self._store.write(othello_analysis.erase_old_pastes, self._clock())


async def _download(interaction: Interaction, file: discord.Attachment) -> Decoded:
    if file.size > 1024 * LARGEST_FILE_KB:
        too_large = say(
            "That file is over {limit} kB. Split it into smaller files.",
            limit=number(LARGEST_FILE_KB),
        )
        raise Refusal(too_large)
    try:
        return text_of(await fetch(interaction, file.url), own_code_page(interaction))
    except NotText as error:
        raise Refusal(
            say("That is not a text file. I read transcripts, PGN, GGF and SGF.")
        ) from error


def _played(session: Session, interaction: Interaction) -> Subject:
    if not (session.ended_at and session.state):
        raise Stale
    black, white = (session.game.name_of(session.player(seat)) for seat in (BLACK, WHITE))
    record = record_of(session.position.view(None), session.options)
    on_time = session.ending is not Ending.RESIGNED
    loser = None if session.called_off else session.loser
    record = replace(
        record,
        names=(english(black), english(white)),
        forfeit=None if loser is None else Forfeit(loser, on_time),
        date=f"{datetime.fromtimestamp(session.ended_at, UTC):%Y.%m.%d}",
    )
    own_seat = session.seat_of(interaction.user.id)
    return Subject(ids.game_key(session.id), record, (black, white), own_seat)


def _pasted(paste_id: int, index: int, record: Record, interaction: Interaction) -> Subject:
    called = {interaction.user.name.casefold(), interaction.user.display_name.casefold()}
    own = [seat for seat in (BLACK, WHITE) if record.names[seat].casefold() in called]
    own_seat = own[0] if len(own) == 1 else None
    return Subject(ids.paste_key(paste_id, index), record, record.names, own_seat)
