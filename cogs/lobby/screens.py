"""What the lobby shows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from bot.screens.screen import (
    Accent,
    Button,
    ButtonStyle,
    Divider,
    Row,
    Screen,
    component_id,
    row,
    rows,
    screen,
)
from bot.sessions.session import Session
from bot.words.text import (
    Words,
    heading,
    joined,
    lines,
    listing,
    markup,
    plural,
    say,
    small,
)
from cogs.play import notices
from cogs.play.game_cog import GameCog
from cogs.play.seeks import offer
from cogs.puzzles.buttons import learn_button
from cogs.tournaments import words as tournament_words
from storage.tables.listings import Listing
from storage.tables.tournaments import Summary

DAILY = Button(say("Daily puzzles"), component_id("daily", "start"), emoji="📅")

_MOST_LISTED = 5
_LONGEST_NAME = 16


def game_buttons(cogs: Iterable[GameCog], id_of: Callable[[str], str]) -> list[Row]:
    buttons = [
        Button(one.short_title, id_of(one.prefix), ButtonStyle.primary, one.emoji) for one in cogs
    ]
    return rows(buttons, widest=3)


def menu_id(kind: str) -> str:
    return component_id("lobby", "game", kind)


def rules(cog: GameCog, play_id: str, back_id: str) -> Screen:
    return screen(
        lines(heading(markup("{} {}", cog.emoji, cog.title)), cog.how_to_play),
        cog.help_picture,
        row(
            Button(say("Play {game}", game=cog.title), play_id, ButtonStyle.success),
            Button(say("Back"), back_id),
        ),
    )


def lobby(
    cogs: Mapping[str, GameCog],
    waiting: Sequence[Session],
    playing: Sequence[Listing],
    tournament: Summary | None,
) -> Screen:
    invitation = say("Tap a game to play the bot, a friend or whoever comes.")
    nobody = small(say("Nobody is waiting just now. Be the first!"))
    # The newest requests are the likeliest to have someone at the other end.
    offers = [offer(one) for one in reversed(waiting[-_MOST_LISTED:])]
    between_people = sorted(playing, key=lambda one: any(who.level for who in one.players))
    games = [_game_line(cogs[one.kind], one) for one in between_people[:_MOST_LISTED]]
    return screen(
        lines(heading(say("Parlour's lobby")), invitation),
        *game_buttons(cogs.values(), menu_id),
        row(DAILY, learn_button()),
        Divider(),
        say("**Waiting for a game**") if waiting else nobody,
        *offers,
        _more(waiting),
        lines(say("**Being played**"), *games, _more(playing)) if playing else None,
        _tournament_line(tournament) if tournament else None,
        accent=Accent.WAIT,
    )


def _more(listed: Sequence[object]) -> Words | None:
    count = len(listed) - _MOST_LISTED
    more = plural("…and {count} more in `/game list`.", "…and {count} more in `/game list`.", count)
    return small(more) if count > 0 else None


def _game_line(cog: GameCog, game: Listing) -> Words:
    shown = (one for one in game.players if cog.game.seating.for_two or not one.level)
    names = (notices.listed_name(cog.game, one, _LONGEST_NAME) for one in shown)
    # A link to a game's own thread stays right when its board moves.
    in_thread = game.place.channel_id != game.place.home_id
    link = notices.address(replace(game.place, message_id=None) if in_thread else game.place)
    return markup("{} [{}]({}) · {}", cog.emoji, cog.short_title, link, listing(names))


def _tournament_line(tournament: Summary) -> Words:
    link = tournament_words.link(tournament, tournament.message_id)
    when = f"<t:{tournament.starts_at:.0f}:R>" if tournament.starts_at else None
    parts = [
        tournament_words.title(tournament.plan),
        when,
        markup("[{}]({})", say("Sign up"), link),
    ]
    return lines(say("**Next tournament**"), markup("🏆 {}", joined(" · ", parts)))
