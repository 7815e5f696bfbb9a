"""Hearts as lines of JSON: questions from one seat, their answers, and finished hands to learn."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from itertools import chain
from typing import Any, Final, TypeVar

from cli.hearts import notebook
from cli.stdin import BadLineLimit
from engines.hearts.advice import Advice
from engines.hearts.cards import DECK, Card, Cards, format_cards, in_order, without
from engines.hearts.learner.lessons import HeartsLesson
from engines.hearts.options import TABLE_SIZES, VARIANTS, Rules
from engines.hearts.reading import read_card, read_cards
from engines.hearts.scoring import Score, is_settled, no_scores, scoring_cards
from engines.hearts.tricks import Trick, add_card, check_play, legal_cards
from engines.hearts.view import FinishedHand, View

FIELDS: Final = ("rules", "seat", "scores", "pass", "dealt", "gave", "got", "opener", "plays")
HAND_FIELDS: Final = ("rules", "scores", "pass", "dealt", "gave", "plays")
LARGEST_SCORE: Final = 1_000_000

Word = TypeVar("Word", bound=str)


class BadQuestion(ValueError):
    """The message says which field is wrong, and why."""


def read_question(line: str, house: Rules) -> View:
    """The view that a line describes. `house` supplies the rules that a line cannot state."""
    fields = _read_object(line, FIELDS)
    if fields.get("players", house.players) != house.players:
        raise BadQuestion(f"players: The table has {house.players}. Set its size with --players.")
    with _reading("seat"):
        seat = _seat(fields["seat"], house)
    view = replace(_before_deal(fields, house, ", or set --players"), seat=seat)
    with _reading("dealt"):
        view = notebook.pick_up(view, _cards(fields["dealt"]))
    if view.direction == "hold":
        if fields.get("gave") or fields.get("got"):
            raise BadQuestion("gave, got: No cards are passed on a hold.")
    elif all(fields.get(name, []) in ([], "") for name in ("gave", "got", "opener", "plays")):
        return view
    else:
        with _reading("gave"):
            view = notebook.give(view, _cards(fields["gave"]))
        with _reading("got"):
            view = notebook.receive(view, _cards(fields["got"]))
    return _read_play(view, fields)


def read_finished_hand(line: str, house: Rules) -> HeartsLesson:
    """The hand that a line describes, with every choice in it taken to be a person's."""
    fields = _read_object(line, HAND_FIELDS)
    with _reading("dealt"):
        dealt = _cards_by_seat(fields["dealt"], TABLE_SIZES)
    start = _before_deal(fields, replace(house, players=len(dealt)))
    rules, is_hold = start.rules, start.direction == "hold"
    with _reading("gave"):
        given = (fields.get("gave") or [[]] * rules.players) if is_hold else fields["gave"]
        gave = _cards_by_seat(given, (rules.players,))
        if is_hold and any(gave):
            raise ValueError("No cards are passed on a hold.")
    for seat in rules.seats:
        with _reading(f"dealt[{seat}]"):
            view = notebook.pick_up(replace(start, seat=seat), dealt[seat])
            if shared := set(dealt[seat]).intersection(chain(*dealt[:seat])):
                raise ValueError(f"{format_cards(in_order(shared))} went to another seat too.")
        with _reading(f"gave[{seat}]"):
            if not is_hold:
                notebook.give(view, gave[seat])
    hand = FinishedHand(1, start.direction, dealt, gave, (), no_scores(rules), start.totals, None)
    with _reading("plays"):
        plays = _cards(fields["plays"], len(rules.deck))
    hand = replace(hand, tricks=_read_tricks(rules, list(map(hand.held, rules.seats)), plays))
    return HeartsLesson(rules, hand, frozenset(rules.seats), frozenset(plays))


def answer_each(
    lines: Iterator[str | ValueError], house: Rules, adviser: Callable[[View], Advice]
) -> None:
    bad_lines = BadLineLimit(10_000)
    for line in lines:
        try:
            if isinstance(line, ValueError):
                raise BadQuestion(line)
            reply = _answer(adviser(read_question(line, house)))
        except BadQuestion as problem:
            reply = {"error": str(problem)}
        print(json.dumps(reply, separators=(",", ":")), flush=True)
        bad_lines.note(was_used="error" not in reply)


def _answer(advice: Advice) -> dict[str, Any]:
    return {
        "choice": advice.choice.split(),
        "expected": {move: round(points, 2) + 0.0 for move, points in advice.expected},
        "odds": {card: [round(chance, 4) for chance in chances] for card, chances in advice.odds},
    }


def _before_deal(fields: dict[str, Any], house: Rules, advice: str = "") -> View:
    with _reading("rules"):
        rules = replace(house, variant=_word(fields.get("rules", house.variant), VARIANTS))
    with _reading("scores"):
        scores = fields.get("scores", [0] * rules.players)
        if not isinstance(scores, list) or len(scores) != rules.players:
            raise ValueError(f"Give a list of {rules.players} scores, by seat{advice}.")
        view = View.before_deal(rules, None, 1, tuple(_score(one, rules) for one in scores))
    with _reading("pass"):
        return replace(view, direction=_word(fields["pass"], rules.directions))


def _read_play(view: View, fields: dict[str, Any]) -> View:
    if "opener" in fields or view.trick is None:
        with _reading("opener"):
            view = notebook.open_play(view, _seat(fields["opener"], view.rules))
    with _reading("plays"):
        plays = _cards(fields.get("plays", []))
    if len(plays) == len(view.rules.deck):
        raise BadQuestion("plays: The hand is over.")
    for index, card in enumerate(plays):
        with _reading(f"plays[{index}]"):
            view = notebook.play(view, card)
    if not view.legal:
        raise BadQuestion(f"plays: It is seat {min(view.to_act)}'s turn, not seat {view.seat}'s.")
    return view


def _read_tricks(rules: Rules, hands: list[Cards], plays: list[Card]) -> tuple[Trick, ...]:
    """The tricks up to the last scoring card. Any later plays are only checked."""
    opener = next(seat for seat in rules.seats if rules.opening_card in hands[seat])
    tricks: tuple[Trick, ...] = ()
    trick = Trick(opener, (), rules.players)
    missing = scoring_cards(rules).difference(plays)
    for index in range(len(rules.deck)):
        held = hands[trick.turn]
        if index < len(plays):
            card = plays[index]
            with _reading(f"plays[{index}], by seat {trick.turn}"):
                check_play(rules, held, tricks, trick, card)
        elif missing and len(held) > 1:
            raise BadQuestion(f"plays: They stop with {format_cards(in_order(missing))} unplayed.")
        else:
            card = legal_cards(rules, held, tricks, trick)[0]
        hands[trick.turn] = without(held, card)
        tricks, trick = add_card(tricks, trick, card)
    while is_settled(rules, tricks[:-1]):
        tricks = tricks[:-1]
    return tricks


@contextmanager
def _reading(field: str) -> Iterator[None]:
    try:
        yield
    except KeyError:
        raise BadQuestion(f"{field}: This field is missing.") from None
    except ValueError as problem:
        raise BadQuestion(f"{field}: {notebook.reason(problem)}") from None


def _read_object(line: str, known: tuple[str, ...]) -> dict[str, Any]:
    if not line.strip():
        raise BadQuestion("The line is empty.")
    try:
        fields = json.loads(line.strip(), object_pairs_hook=_fields)
    except json.JSONDecodeError as problem:
        raise BadQuestion(f"Not JSON: {problem.msg} at column {problem.colno}.") from None
    except BadQuestion:
        raise
    except (RecursionError, ValueError):
        raise BadQuestion("The line is nested too deeply or holds too long a number.") from None
    if not isinstance(fields, dict):
        raise BadQuestion("Each line must be a JSON object.")
    # Extra fields are the caller's business, but a misspelt one would silently change the advice.
    for name in sorted(fields.keys() - {*known, "players"}):
        for meant in get_close_matches(name[:20], known, 1, 0.8):
            if meant not in fields:
                raise BadQuestion(f"There is no field {name[:20]!r}. Did you mean {meant!r}?")
    return fields


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        name = key.strip().lower()
        if name in FIELDS and name in fields and fields[name] != value:
            raise BadQuestion(f"{name}: This field is given twice, with different values.")
        if value is not None:
            fields[name] = value
    return fields


def _word(value: Any, choices: tuple[Word, ...]) -> Word:
    for choice in choices:
        if isinstance(value, str) and value.strip().lower() == choice:
            return choice
    raise ValueError(f"Give {', '.join(choices[:-1])} or {choices[-1]}.")


def _seat(value: Any, rules: Rules) -> int:
    if isinstance(value, bool) or value not in rules.seats:
        first, last = ", ".join(map(str, rules.seats[:-1])), rules.seats[-1]
        raise ValueError(f"A seat is {first} or {last}.")
    return int(value)


def _cards(value: Any, deck_size: int = len(DECK)) -> list[Card]:
    if isinstance(value, str):
        value = read_cards(value)
    if not isinstance(value, list) or not all(isinstance(card, str) for card in value):
        raise ValueError('Give a list of cards, such as ["QS", "TC"].')
    if len(value) > deck_size:
        raise ValueError(f"That is {len(value)} cards, and the deck has {deck_size}.")
    return [read_card(card) for card in value]


def _cards_by_seat(value: Any, sizes: tuple[int, ...]) -> tuple[Cards, ...]:
    if not isinstance(value, list) or len(value) not in sizes:
        raise ValueError(f"Give a list of cards for each of {' or '.join(map(str, sizes))} seats.")
    return tuple(in_order(_cards(cards)) for cards in value)


def _score(value: Any, rules: Rules) -> Score:
    is_pair = rules.is_complex and isinstance(value, list) and len(value) == 2
    parts = value if is_pair else [value]
    if not all(type(part) in (int, float) and abs(part) <= LARGEST_SCORE for part in parts):
        form = "a [real, imaginary] pair of numbers" if rules.is_complex else "a number"
        raise ValueError(f"Each {rules.variant} score is {form} within {LARGEST_SCORE:,} of zero.")
    return complex(*parts) if is_pair else value
