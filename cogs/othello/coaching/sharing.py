"""Taking a game or position elsewhere: into files, to the channel, or into a game with the bot."""

from bot.screens.screen import Button, Choice, Download, Menu, Screen, row, screen
from bot.words.text import Words, bold, heading, lines, markup, say, say_as, small
from cogs.othello.coaching.ids import Spot, othello_id, pack_position
from cogs.othello.position import opening_of, picture, side_to_move, written
from cogs.othello.words import level_name
from engines.othello.players import LEVELS
from engines.othello.records import Record, ggf, pgn
from engines.othello.rules import Othello


def exported(record: Record, animation: bytes) -> Screen:
    return screen(
        lines(heading(say_as("noun", "Export")), f"`{written(record)}`"),
        Download("othello.pgn", pgn.write(record).encode(errors="replace")),
        Download("othello.ggf", ggf.write(record).encode(errors="replace")),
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
            _to_move(position),
            small(say("Shared by {name}.", name=bold(sharer))),
            small(f"`{written(so_far)}`"),
        ),
        row(Button(say("Analyse"), othello_id("shared", pack_position(position)))),
    )


def choosing_a_level(position: Othello, spot: Spot) -> Screen:
    levels = tuple(
        Choice(markup("{}: {}", key, level_name(key)) if key.isdigit() else level_name(key), key)
        for key in LEVELS
    )
    terms = say("You play the side that is to move. The game is unrated, and all can see it here.")
    return screen(
        heading(say("Play from here")),
        picture(position),
        lines(_to_move(position), terms),
        Menu(othello_id("vs", spot), say("Choose a level…"), levels),
        row(Button(say("Back to the analysis"), othello_id("look", spot))),
    )


def _to_move(position: Othello) -> Words:
    return say("The game is over.") if position.turn is None else side_to_move(position.turn)
