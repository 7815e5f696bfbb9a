"""The public table, and the parts of it that each seat's private panel shows too."""

from bot.screens.screen import Accent, Button, ButtonStyle, Screen, row, screen
from bot.sessions.scene import Scene
from bot.words.text import Text, Words, heading, joined, lines, listing, markup, say, small
from cogs.hearts import credits, house_rules, past, scores, showing
from cogs.hearts.table_text import LEAVE, seat_name
from cogs.play import endings, notices
from cogs.play.notices import name_of, steady_id
from engines.hearts.options import Rules
from engines.hearts.view import Phase, View


def table(scene: Scene[View]) -> Screen:
    if scene.hidden:
        return sealed(scene)
    if scene.ending:
        return ended(scene)
    has_room = len(scene.people) < len(scene.seats)
    buttons = row(
        _my_hand(scene),
        Button(say("Join"), steady_id(scene, "sit")) if has_room else None,
        Button(LEAVE, steady_id(scene, "leave")),
    )
    if scene.solo and not scene.away:
        # Their panel has the whole game, so this message stays small and is seldom edited.
        words = say("{name} is playing Hearts with bots.", name=name_of(scene, min(scene.people)))
        return screen(lines(words, notices.small_print(scene)), buttons)
    return screen(
        title(scene),
        showing.picture(scene),
        lines(news(scene), waiting_for(scene), notices.small_print(scene)),
        buttons,
        row(scores.button(scene)),
    )


def sealed(scene: Scene[View]) -> Screen:
    """The table without cards or scores, which would help someone at another table."""
    rules = Rules.from_options(scene.options)
    hand = say("hand {number} of {total}", number=scene.deals_made, total=rules.hands)
    who = lines(
        heading(house_rules.title(rules), None if scene.ending else hand),
        listing([name_of(scene, seat) for seat in rules.seats]),
    )
    if scene.ending:
        done = say("This table has finished. Its cards and scores are shown once every table has.")
        return screen(who, done, accent=Accent.OVER)
    awaited = listing([name_of(scene, seat) for seat in sorted(scene.decisions)])
    return screen(
        who,
        lines(
            say("Waiting for {names}.", names=awaited),
            _away(scene),
            small(say("Every table has the same deals, so the play is shown under **My hand**.")),
            notices.small_print(scene),
        ),
        row(_my_hand(scene)),
    )


def ended(scene: Scene[View]) -> Screen:
    rules, players = scene.view.rules, credits.at_end(scene)
    shared_seats = [
        small(seat_name(scene, seat, sitters))
        for seat in rules.seats
        if len(sitters := credits.of_seat(scene, seat)) > 1
    ]
    places = scene.outcome.places if scene.outcome else ()
    came_last = bool(places) and all(places[seat] == max(places) for seat in scene.people)
    return screen(
        lines(heading(house_rules.title(rules)), notices.ending_line(players)),
        showing.picture(players),
        lines(news(scene), *shared_seats, notices.small_print(scene)),
        *endings.what_next(scene, scene.game.levels, outplayed=came_last, otherwise=endings.REVIEW),
        row(past.review_button(scene), scores.button(scene)),
        accent=notices.accent_of(scene),
    )


def title(scene: Scene[View]) -> Words:
    """The game and the hand. The terms are repeated only before play, where there is room."""
    view, rules = scene.view, scene.view.rules
    hand = say("hand {number}", number=view.hand_number)
    if rules.hands:
        hand = say("hand {number} of {total}", number=view.hand_number, total=rules.hands)
    length = None if rules.hands else house_rules.length(rules)
    terms = joined(" · ", [length, *house_rules.in_force(rules)])
    early = view.phase is Phase.PASSING or not (view.history or view.tricks)
    return lines(heading(house_rules.title(rules), hand), small(terms) if terms and early else None)


def news(scene: Scene[View]) -> Words:
    """What the picture cannot show: a hand that ended early, and who is away."""
    ended_early, history = None, scene.view.history
    if showing.result_is_news(scene) and (why := past.early_end(scene, history[-1])):
        ended_early = small(markup("{}: {}", say("Hand {number}", number=len(history)), why))
    return lines(ended_early, None if scene.ending else _away(scene))


def _away(scene: Scene[View]) -> Text | None:
    away = [name_of(scene, seat) for seat in sorted(scene.away) if seat != scene.seat]
    return small(say("Away: {names}", names=listing(away))) if away else None


def _my_hand(scene: Scene[View]) -> Button:
    return Button(say("My hand"), steady_id(scene, "hand"), ButtonStyle.primary)


def waiting_for(scene: Scene[View]) -> Text:
    view = scene.view
    names = listing([name_of(scene, seat) for seat in sorted(view.to_act)])
    if view.phase is Phase.PASSING:
        return {
            "left": say("Waiting for {names} to pass three cards left.", names=names),
            "right": say("Waiting for {names} to pass three cards right.", names=names),
            "across": say("Waiting for {names} to pass three cards across.", names=names),
            "left2": say("Waiting for {names} to pass three cards two seats left.", names=names),
            "right2": say("Waiting for {names} to pass three cards two seats right.", names=names),
        }[view.direction]
    if view.phase is Phase.CHOOSING:
        return say("🌙 {name} shot the moon, and is choosing how to score it.", name=names)
    return say("{name} to play.", name=names)
