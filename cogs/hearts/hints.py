"""The adviser's opinion, shown in the panel of someone who is playing alone with bots."""

from bot.screens.screen import Button, ButtonStyle, Picture, Screen, row, screen
from bot.sessions.scene import Scene
from bot.words.text import Words, joined, lines, markup, number, say, small
from cogs.hearts import sheets
from cogs.hearts.reasons import because, evidence
from cogs.hearts.table_text import marks, names, plain_name, seat_name
from cogs.play.notices import steady_id
from engines.hearts.advice import Advice
from engines.hearts.cards import format_card, format_cards, rank_of
from engines.hearts.scoring import ADD
from engines.hearts.view import Phase, View


def hint(scene: Scene[View], advice: Advice) -> Words:
    """One move and one reason."""
    view = scene.view
    if view.phase is Phase.CHOOSING:
        if advice.choice == ADD:
            return say("💡 **Add.** It leaves you better placed against the others.")
        return say("💡 **Subtract.** It leaves you better placed against the others.")
    cards = format_cards(advice.choice.split())
    best = say("💡 **Play {card}.**", card=cards)
    if view.phase is Phase.PASSING:
        best = say("💡 **Pass {cards}.**", cards=cards)
    if compared := advice.comparison:
        return joined(" ", [best, because(compared.cards, compared.reason, names(scene))])
    if len(view.legal) == 1:
        return joined(" ", [best, say("It is the only card that you may play.")])
    return joined(" ", [best, say("The others are about as good.")])


def figures(scene: Scene[View], advice: Advice) -> Screen:
    """What lies behind a hint."""
    view, compared = scene.view, advice.comparison
    chances = small(evidence(compared, names(scene), view.rules)) if compared else None
    # Before the pass every hidden card is equally likely to be anywhere.
    odds = _odds(scene, advice) if view.trick and advice.odds else None
    back = row(Button(say("Back to my hand"), steady_id(scene, "hand"), ButtonStyle.primary))
    return screen(lines(hint(scene, advice), chances, _others(advice)), odds, back)


def _others(advice: Advice) -> Words | None:
    """The other moves, with the figure that ranks them."""
    costs = [
        markup("{}\u00a0+{}", format_cards(move.split()).replace(" ", "\u00a0"), number(behind, 1))
        for (move, _), behind in zip(advice.expected[1:], advice.behind[1:], strict=True)
    ]
    if not costs:
        return None
    key = say("How many points worse each other move is, counting your rivals and the match:")
    return lines(small(key), joined(" · ", costs))


def _odds(scene: Scene[View], advice: Advice) -> Picture:
    likeliest = [
        markup(
            "{} {} {}%",
            format_card(card),
            plain_name(scene, chances.index(max(chances))),
            round(100 * max(chances)),
        )
        for card, chances in advice.odds
        if rank_of(card) >= rank_of("QS")
    ]
    words = say("No high card is left unseen.")
    if likeliest:
        words = say("Who most likely holds the high cards: {odds}.", odds=joined(", ", likeliest))
    others = (seat_name(scene, seat) for seat in scene.view.rules.seats if seat != scene.seat)
    key = lines(
        small(say("Who holds each hidden card, in per cent.")), small(joined(" · ", others))
    )
    return Picture(
        sheets.holdings, (advice.odds, scene.seat, marks(scene)), words, words, caption=key
    )
