"""The public table, and the parts of it that each seat's private panel shows too."""

from bot.screens.screen import Accent, Block, Button, ButtonStyle, Picture, Row, Screen, row, screen
from bot.sessions.scene import Scene
from bot.words.text import Text, Words, joined, lines, listing, markup, say
from cogs.hearts import credits, house_rules, past, pictures, scores
from cogs.hearts.table_text import LEAVE, seat_name, trick_words
from cogs.play import notices
from cogs.play.notices import heading, name_of, small, steady_id
from engines.game import DEALER
from engines.hearts.options import Rules
from engines.hearts.view import Phase, View


def table(scene: Scene[View]) -> Screen:
    if scene.hidden:
        return sealed(scene)
    if scene.ending:
        return ended(scene, notices.rematch_button(scene))
    has_room = len(scene.people) < len(scene.seats)
    return screen(
        summary(scene),
        *how_the_hand_ended(scene),
        trick(scene),
        lines(waiting_for(scene), notices.small_print(scene)),
        row(
            Button(say("My hand"), steady_id(scene, "hand"), ButtonStyle.primary),
            Button(say("Join"), steady_id(scene, "sit")) if has_room else None,
            Button(LEAVE, steady_id(scene, "leave")),
        ),
        looking_back(scene),
    )


def sealed(scene: Scene[View]) -> Screen:
    """With no card and no score, either of which would help someone at another table."""
    rules = Rules.from_options(scene.options)
    dealt = sum(seat == DEALER for seat, _ in scene.sitters)
    hand = say("hand {number} of {total}", number=dealt, total=rules.hands)
    seats = [
        say("{name} (away)", name=seat_name(scene, seat))
        if seat in scene.away
        else seat_name(scene, seat)
        for seat in rules.seats
    ]
    who = lines(heading(house_rules.title(rules), None if scene.ending else hand), *seats)
    if scene.ending:
        done = say("This table has finished. Its cards and scores are shown once every table has.")
        return screen(who, done, accent=Accent.OVER)
    awaited = listing([name_of(scene, seat) for seat in sorted(scene.decisions)])
    return screen(
        who,
        lines(
            say("Waiting for {names}.", names=awaited),
            small(say("Every table has the same deals, so the play is shown under **My hand**.")),
            notices.small_print(scene),
        ),
        row(Button(say("My hand"), steady_id(scene, "hand"), ButtonStyle.primary)),
    )


def ended(scene: Scene[View], rematch: Button | None = None) -> Screen:
    view = scene.view
    seats = [
        markup(
            "{} · {}",
            seat_name(scene, seat, credits.of_seat(scene, seat)),
            scores.standing(view, seat),
        )
        for seat in view.rules.seats
    ]
    return screen(
        lines(heading(house_rules.title(view.rules)), *seats),
        lines(notices.ending_line(credits.at_end(scene)), notices.small_print(scene)),
        *(past.ending_of(scene, view.history[-1]) if view.phase is Phase.OVER else ()),
        scores.at_a_glance(scene),
        row(rematch, past.review_button(scene)),
        looking_back(scene),
        accent=notices.accent_of(scene),
    )


def looking_back(scene: Scene[View]) -> Row | None:
    if not scene.view.history:
        return None
    return row(
        Button(say("Scores"), steady_id(scene, "scores")),
        Button(say("Past hands"), steady_id(scene, "hands")),
    )


def summary(scene: Scene[View]) -> Words:
    """The game, the hand, and how each seat stands."""
    view, rules = scene.view, scene.view.rules
    hand = say("hand {number}", number=view.hand_number)
    if rules.hands:
        hand = say("hand {number} of {total}", number=view.hand_number, total=rules.hands)
    length = None if rules.hands else house_rules.length(rules)
    terms = joined(" · ", [length, *house_rules.in_force(rules)])

    def seat_line(seat: int) -> Text:
        name = seat_name(scene, seat)
        if seat == scene.seat:
            name = say("{name} (you)", name=name)
        if seat in scene.away:
            name = say("{name} (away)", name=name)
        return markup("{} · {}", name, scores.standing(view, seat))

    return lines(
        heading(house_rules.title(rules), hand),
        small(terms) if terms else None,
        *map(seat_line, rules.seats),
    )


def how_the_hand_ended(scene: Scene[View]) -> list[Block]:
    """The last hand's closing tricks, which pass too quickly to be seen, until the next begins."""
    view = scene.view
    if view.phase is Phase.CHOOSING:
        return [past.closing_tricks(scene, len(view.history), view.tricks)]
    first_moves = view.phase is Phase.PASSING or (view.direction == "hold" and not view.tricks)
    return past.ending_of(scene, view.history[-1]) if view.history and first_moves else []


def trick(scene: Scene[View]) -> Picture:
    view = scene.view
    hand, done, said = len(view.history), len(view.tricks), []
    if view.trick and view.trick.cards:
        this = trick_words(credits.at_trick(scene, hand, done), view.trick)
        said.append(say("This trick: {trick}", trick=this))
    if view.last_trick:
        last = trick_words(credits.at_trick(scene, hand, done - 1), view.last_trick)
        said.append(say("Last trick: {trick}", trick=last))
    words = lines(*said)
    alt = description = words or say("No card has been played yet.")
    if view.phase is Phase.PASSING:
        alt = say("The table, with an arrow from each seat to the one that it passes to.")
    return Picture(pictures.table, (pictures.Table.of(view),), alt, words, description=description)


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
