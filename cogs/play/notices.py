"""The parts of a board that are the same in every game: invitations, endings and ratings."""

from bot.screens.components import clip
from bot.screens.screen import Accent, Button, ButtonStyle, Screen, component_id, row, screen
from bot.sessions.game import AnyGame
from bot.sessions.scene import AnyScene
from bot.sessions.table import MOVES_TO_BEGIN, Ending, Table
from bot.words.text import (
    Text,
    Words,
    bold,
    heading,
    joined,
    lines,
    listing,
    literal,
    markup,
    say,
    signed,
    small,
)
from cogs.play.clock_options import clock_line, visiting_line
from storage.tables.games import DIRECT_MESSAGES, Participant, Place
from storage.tables.records import Result

_WITHOUT_A_WINNER = {
    Ending.ABANDONED: say("Everyone has left the table."),
    Ending.CANCELLED: say("This game was called off."),
    Ending.DECLINED: say("The invitation was declined."),
    Ending.EXPIRED: say("This game did not start in time, so it has closed."),
    Ending.DROPPED: say("Nobody moved for a week, so this game was dropped, unrated."),
    Ending.STOPPED: say("A moderator stopped this game. It is unrated."),
    Ending.CLOSED: say("This game's channel is gone."),
}
_DROPPED_AS_A_LOSS = say(
    "Nobody moved for a week, so this game was dropped. It is a loss for whoever walked away."
)
_GO_TO_GAME = say("Go to the game")
_CALLED_OFF = say("The game had not really begun, so it is called off, unrated.")


def steady_id(table: Table, action: str, *more: object) -> str:
    """The id of a component that means the same all game long.

    Discord refuses a click on an id that an edit has just replaced, so this one never changes.
    """
    return component_id(table.game.name, action, table.id, *more)


def decision_id(table: Table, seat: int | None, action: str, *more: object) -> str:
    """The id of a component that is good for one of a seat's decisions, and stale after it."""
    decision = 0 if seat is None else table.decisions.get(seat, 0)
    return component_id(table.game.name, action, table.id, decision, *more)


def name_of(table: Table, seat: int) -> Text:
    player = table.player(seat)
    return marked_if_bot(player, bold(table.game.name_of(player)))


def listed_name(game: AnyGame, player: Participant, longest: int = 100) -> Text:
    """A player's name in a list of games. A name from the catalogue is never cut."""
    name = game.name_of(player)
    return marked_if_bot(player, literal(clip(name, longest) if isinstance(name, str) else name))


def marked_if_bot(player: Participant, name: Text) -> Text:
    return markup("{} 🤖", name) if player.level else name


def address(place: Place) -> str:
    """The link to a board, or to its channel if it has not been posted yet."""
    in_a_server = place.server_id not in (DIRECT_MESSAGES, -place.home_id)
    path = abs(place.server_id) if in_a_server else "@me", place.channel_id, place.message_id
    return "https://discord.com/channels/" + "/".join(str(part) for part in path if part)


def go_to_game(place: Place) -> Text | None:
    return markup("[{}]({})", _GO_TO_GAME, address(place)) if place.message_id else None


def signpost(table: Table, words: Words, *more: Button) -> Screen:
    """A private pointer to a game that is elsewhere."""
    link = Button(_GO_TO_GAME, address(table.place), ButtonStyle.link)
    return screen(words, row(link, *more), accent=Accent.WAIT)


def help_buttons(scene: AnyScene, seat: int) -> list[Button]:
    """Hint and Undo, which only someone who plays alone against bots is offered."""
    if not scene.solo:
        return []
    waiting = seat not in scene.awaited
    return [
        Button(say("Hint"), decision_id(scene, seat, "hint"), disabled=waiting),
        Button(say("Undo"), decision_id(scene, seat, "undo"), disabled=not scene.can_undo),
    ]


def accent_of(table: Table) -> Accent:
    if table.ending:
        return Accent.WIN if table.results else Accent.OVER
    return Accent.PLAY


def invitation(table: Table) -> Screen:
    """A game for two that has yet to start."""
    host, guest = bold(table.game.name_of(table.host)), table.invited
    call = say("{host} is looking for an opponent.", host=host)
    accept, decline = say("Join"), say("Cancel")
    if table.called is not None:
        names = listing([name_of(table, seat) for seat in table.people])
        call, accept = markup("{}\n{}", names, call_line(table) or ""), say("I'm here")
    elif guest:
        named = f"<@{guest.user_id}>" if guest.user_id else literal(table.game.name_of(guest))
        call = say("{host} challenges {guest}.", host=host, guest=named)
        accept, decline = say("Accept"), say("Decline")
    meanwhile = Button(say("Play the bot meanwhile"), component_id(table.game.name, "start-new"))
    terms = joined(" · ", table.game.terms_in_words(table.options))
    return screen(
        lines(heading(table.game.title), call, _sides(table), terms, small_print(table)),
        row(
            Button(accept, steady_id(table, "join"), ButtonStyle.success),
            Button(decline, steady_id(table, "decline")),
        ),
        row(meanwhile) if table.is_request else None,
        accent=Accent.WAIT,
    )


def call_line(table: Table) -> Words | None:
    if table.called is None:
        return None
    away, here = name_of(table, table.called), name_of(table, 1 - table.called)
    waits = say("{name} may have stepped away, so nothing starts until they tap.", name=away)
    passes = say("If they do not, {name} waits for someone else.", name=here)
    return joined(" ", [waits, passes if table.is_request else None])


def _sides(table: Table) -> Text | None:
    if not table.game.sides or table.called is not None:
        return None
    (seat,), host = table.people, bold(table.game.name_of(table.host))
    side, other = table.game.sides[seat], table.game.sides[1 - seat]
    if seat == 0:
        return say(
            "{host} has {side} and moves first, against {other}.", host=host, side=side, other=other
        )
    return say("{host} has {side}. {other} moves first.", host=host, side=side, other=other)


def invites_you(table: Table) -> Text:
    host = literal(table.game.name_of(table.host))
    return say("{host} invites you to {game}.", host=host, game=table.game.title)


def has_begun(table: Table) -> Text:
    return say("Your game of {game} has begun.", game=table.game.title)


def in_a_thread(table: Table) -> Screen:
    """This message is never edited, so it names nobody: they might later ask to be erased."""
    words = say("A game of **{game}** is on in this thread.", game=table.game.title)
    return screen(words, accent=Accent.WAIT)


def never_started(scene: AnyScene) -> Screen:
    return screen(lines(heading(scene.game.title), ending_line(scene)), accent=Accent.OVER)


def winners(scene: AnyScene) -> list[int]:
    """The seats that came first in a game that was played out."""
    assert scene.outcome is not None
    return [seat for seat, place in enumerate(scene.outcome.places) if place == 1]


def ending_line(scene: AnyScene) -> Text:
    """How an ended game ended."""
    assert scene.ending is not None
    if scene.ending is Ending.DROPPED and scene.results:
        return _DROPPED_AS_A_LOSS
    if scene.called_off:
        return markup("{} {}", _who_gave_up(scene), _CALLED_OFF)
    if scene.loser is not None and scene.ending is not Ending.DROPPED:
        winner, loser = name_of(scene, 1 - scene.loser), name_of(scene, scene.loser)
        if scene.ending is Ending.RESIGNED:
            return say("🏆 {winner} wins: {loser} resigned.", winner=winner, loser=loser)
        return say("🏆 {winner} wins: {loser} ran out of time.", winner=winner, loser=loser)
    if scene.ending is not Ending.PLAYED:
        return _WITHOUT_A_WINNER[scene.ending]
    names = [name_of(scene, seat) for seat in winners(scene)]
    if len(names) == len(scene.seats):
        return say("🤝 A draw.")
    if len(names) == 1:
        return say("🏆 {winner} wins.", winner=names[0])
    return say("🏆 {winners} share the win.", winners=listing(names))


def _who_gave_up(table: Table) -> Text:
    if table.loser is None:
        return _WITHOUT_A_WINNER[Ending.ABANDONED]
    if table.ending is Ending.RESIGNED:
        return say("{name} resigned.", name=name_of(table, table.loser))
    return say("{name} ran out of time.", name=name_of(table, table.loser))


def small_print(table: Table) -> Words:
    """The clock, and what the game does to people's ratings."""
    about_time = filter(None, [clock_line(table), visiting_line(table)])
    return lines(*map(small, about_time), _stakes(table))


def _stakes(table: Table) -> Words | None:
    if table.faulted:
        return small(say("Unrated: the bot hit an error, and had to play a move at random."))
    is_new = not any(one.number in table.movers for one in table.people.values())
    if table.casual:
        return small(say("Casual game: no rating changes.")) if is_new or table.ending else None
    limits = [
        say("{name} had help, and so can lose rating here but not gain it.", name=literal(name))
        for name in (table.game.name_of(table.participants[one]) for one in sorted(table.helped))
    ]
    if any(map(table.taken_from_bot, range(len(table.founders)))):
        limits.append(say("You gain no rating for beating someone who took over a bot's seat."))
    if not table.ending:
        alone = table.lone_player
        has_just_begun = alone and table.movers.count(alone.number) == MOVES_TO_BEGIN
        if alone and has_just_begun and table.counts_for(alone):
            limits.insert(0, say("From now on, you lose this game if you do not move for a week."))
        said = joined(" ", [say("Rated game.") if is_new else None, *limits])
        return said and small(said)
    ratings = [_new_rating(table, result) for result in table.results if result.rating is not None]
    if ratings:
        limits.insert(0, say("Rating: {changes}", changes=joined(" · ", ratings)))
    elif table.is_tournament_game and not any(map(table.counts_for, table.founders)):
        limits.insert(0, say("Unrated, since the game had not really begun."))
    return lines(*map(small, limits if table.results else ()))


def _new_rating(table: Table, result: Result) -> Text:
    assert result.rating is not None and result.change is not None
    name = literal(table.game.name_of(table.participants[result.participant]))
    if result.provisional:
        return markup("{} {}", name, rating_words(result.rating, provisional=True))
    return markup("{} {} ({})", name, str(result.rating), change_words(result.change))


def change_words(change: int) -> str:
    """A plus sign would make a loss that cost nothing look like a gain."""
    return signed(change) if change else "±0"


def rating_words(rating: int, *, provisional: bool) -> Words:
    return say("{rating} (provisional)", rating=rating) if provisional else str(rating)


def turn_line(table: Table, seat: int) -> Text:
    name = name_of(table, seat)
    if seat in table.present:
        return say("{name} to move.", name=name)
    return say("{name} is thinking…", name=name)
