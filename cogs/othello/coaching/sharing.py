"""Taking a game or position elsewhere: into files, to the channel, or into a game with the bot."""

import re

from bot.screens.screen import Button, Choice, Download, Menu, Screen, row, screen
from bot.words.text import bold, heading, lines, markup, say, say_as, small
from cogs.othello.coaching.subject import Subject, othello_id, pack, require_legal, unpack
from cogs.othello.position import opening_of, picture, side_to_move, written
from cogs.othello.words import LEVEL_NAMES
from engines.othello.records import Record
from engines.othello.records.writing import write_ggf, write_pgn
from engines.othello.rules import Othello


def exported(record: Record, animation: bytes) -> Screen:
    return screen(
        lines(heading(say_as("noun", "Export")), f"`{written(record)}`"),
        Download("othello.pgn", write_pgn(record).encode(errors="replace")),
        Download("othello.ggf", write_ggf(record).encode(errors="replace")),
        Download("othello.gif", animation) if record.moves else None,
        small(say("`/othello analyse` reads the line above, the PGN and the GGF.")),
    )


def shared(so_far: Record, sharer: str) -> Screen:
    """A position for the channel. It has no scores, which would spoil it and could help a game."""
    position = so_far.end
    return screen(
        heading(say("An Othello position"), opening_of(position)),
        picture(position),
        lines(
            side_to_move(position),
            small(say("Shared by {name}.", name=bold(sharer))),
            small(f"`{written(so_far)}`"),
        ),
        row(Button(say("Analyse"), othello_id("shared", _pack_position(position)))),
    )


def _pack_position(position: Othello) -> str:
    """The moves, or for a position that was set up, its discs and the side to move."""
    if position.from_start:
        return pack(position.moves)
    return f"{position.discs[0]:x}.{position.discs[1]:x}.{position.stated_seat}"


def unpack_position(text: str) -> Record:
    if found := re.fullmatch(r"([0-9a-f]{1,16})\.([0-9a-f]{1,16})\.([01])", text):
        black, white = int(found[1], 16), int(found[2], 16)
        return Record(Othello.set_up((black & ~white, white), int(found[3])))
    return require_legal(Record(moves=unpack(text)))


def choosing_a_level(subject: Subject) -> Screen:
    levels = tuple(
        Choice(markup("{}: {}", key, name) if key.isdigit() else name, key)
        for key, name in LEVEL_NAMES.items()
    )
    terms = say("You play the side that is to move. The game is unrated, and all can see it here.")
    return screen(
        heading(say("Play from here")),
        picture(subject.position),
        lines(side_to_move(subject.position), terms),
        Menu(othello_id("vs", subject.place), say("Choose a level…"), levels),
        row(Button(say("Back to the analysis"), othello_id("look", subject.place))),
    )
