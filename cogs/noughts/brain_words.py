"""The words around the pictures of what a learner knows: their keys and their alt text."""

from collections.abc import Sequence

from bot.words.text import Text, Words, joined, number, plural, say, signed
from engines.noughts.board import MARKS, seat_to_move
from engines.noughts.learners.memory import CellRating, Measure, ProvedResult
from engines.noughts.notation import cell_name

RULE_SUMMARIES = {
    "quick": say("Works out what it can from both sides' moves. Soon unbeatable."),
    "boost": say("Boosts its moves after a win, and all the others after a loss. Hardly learns."),
    "menace": say(
        "Michie's matchboxes: three beads for a win, one for a draw, one lost for a loss."
    ),
    "tally": say("+1 for each of the winner's moves, −1 for the loser's. Plays the best total."),
}


def percent(chance: float) -> str:
    """A chance is never rounded to 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def hunch(value: float) -> str:
    return f"{value:+z.2f}".replace("+0.00", "0").replace("-", "−")


def ratings_key(board: str, ratings: Sequence[CellRating]) -> Words:
    """The key to a picture of ratings. Only the signs that appear are explained."""
    if not ratings:
        return say("This game is over.")
    measures = {rating.measure for rating in ratings}
    if any(rating.measure is Measure.GUESS and rating.figure for rating in ratings):
        measures.add(Measure.HUNCH)  # A guess is on the same scale, which needs explaining.
    keys = {
        Measure.PROOF: say("▲ is proved to win, = to draw and ▼ to lose."),
        Measure.HUNCH: say("A number is a hunch, from −0.8 (bad) to +0.8 (good)."),
        Measure.GUESS: say("“?” marks a guess at a move that it has never seen."),
        Measure.WEIGHT: say("A number is the move's weight."),
        Measure.BEADS: say("A number is the move's beads."),
        Measure.TOTAL: say("A number is the games won after that move, less the games lost."),
    }
    sharing = say("Cells that mirror each other share their beads: “÷4” is between four cells.")
    return joined(
        " ",
        [
            _heading(board),
            *(key for measure, key in keys.items() if measure in measures),
            sharing if any(rating.shared_by > 1 for rating in ratings) else None,
            say("A percentage is how often it would play there."),
        ],
    )


def describe_ratings(board: str, ratings: Sequence[CellRating]) -> Words:
    """The alt text for a picture of ratings."""
    if not ratings:
        return say("This game is over.")
    cells = (
        say(
            "{cell}: {opinion}, played {chance}.",
            cell=cell_name(rating.cell),
            opinion=_opinion(rating),
            chance=percent(rating.chance),
        )
        for rating in ratings
    )
    return joined(" ", [_heading(board), *cells])


def _heading(board: str) -> Text:
    return say("How it rates each move for {mark}.", mark=MARKS[seat_to_move(board)])


def _opinion(rating: CellRating) -> Text:
    whole = int(rating.figure)
    match rating.measure:
        case Measure.PROOF if whole == ProvedResult.WINS:
            return say("proved to win")
        case Measure.PROOF if whole == ProvedResult.LOSES:
            return say("proved to lose")
        case Measure.PROOF:
            return say("proved to draw")
        case Measure.HUNCH:
            return say("a hunch of {value}", value=hunch(rating.figure))
        case Measure.GUESS:
            return say("a guess of {value}", value=hunch(rating.figure))
        case Measure.WEIGHT:
            return say("a weight of {weight}", weight=number(whole))
        case Measure.TOTAL:
            return say("a total of {total}", total=signed(whole))
        case Measure.BEADS if rating.shared_by > 1:
            return plural("a share of {count} bead", "a share of {count} beads", whole)
        case Measure.BEADS:
            return plural("{count} bead", "{count} beads", whole)


def describe_curve(points: Sequence[tuple[int, int, int]]) -> Text:
    games, lost, known = map(number, max(points, default=(0, 0, 0)))
    return say(
        "Learning curve. Games: {games}. Lost: {lost}. Positions known: {known}.",
        games=games,
        lost=lost,
        known=known,
    )
