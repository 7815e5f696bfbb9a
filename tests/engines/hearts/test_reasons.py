from collections import defaultdict
from dataclasses import replace
from itertools import count, cycle
from random import Random
from statistics import mean

import pytest

from bot.words.text import english
from cogs.hearts.reasons import because, evidence
from engines.hearts.options import Rules
from engines.hearts.reasons import Merit, compare
from engines.hearts.review import searched
from tests.engines.hearts.checkers import WISHED_FOR, effect, fits_the_table, happens
from tests.engines.hearts.tables import BALANCED, HOUSES, dealt, random_states

DEALS = 60
NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve"]


def pairs(view, rng):
    """The best move's play-outs, beside those of each other card or of another pass."""
    thinking = searched(view, DEALS, rng)
    best, *others = thinking.ranking()
    if not view.trick:
        spares = [card for card in view.hand if card not in best][:2]
        others = [best.replace(card, spare) for card in best.split() for spare in spares]
    first, *rest = thinking.play_outs([best, *others], DEALS).values()
    return [(first, other) for other in rest]


@pytest.fixture(scope="module")
def found():
    """By merit, reasons from random hands of every kind. It plays on until each has turned up."""
    found, rng = defaultdict(list), Random(0)
    for seed, rules in zip(count(), cycle(HOUSES)):
        if seed >= len(HOUSES) and (found.keys() >= set(Merit) or seed == 80):
            break
        most = (rules.radius if rules.is_complex else rules.target) - 1
        totals = tuple(rng.randint(0, most) for _ in rules.seats)
        for game in random_states(rules, seed):
            view = replace(game.view(min(game.to_act())), totals=totals)
            for pair in pairs(view, rng) if len(view.legal) > 1 else ():
                comparison = compare(*pair)
                found[comparison.reason and comparison.reason.merit].append((pair, comparison))
    return found


@pytest.mark.parametrize("merit", Merit)
def test_a_merit_is_true_of_one_card_and_not_of_the_other(found, merit):
    assert found[merit]
    for pair, comparison in found[merit][:: 1 + len(found[merit]) // 25]:
        view = pair[0].view
        assert fits_the_table(view, comparison, [outs.move for outs in pair])
        events = [
            [
                happens(view, comparison, which, outs.line(deal), outs.standings[deal].tolist())
                for deal in range(DEALS)
            ]
            for which, outs in enumerate(pair)
        ]
        assert comparison.chances == pytest.approx([mean(one) for one in events])
        if merit is Merit.END_RUN and comparison.gap < 0.5:
            continue
        rare, common = events[::-1] if merit in WISHED_FOR else events
        assert mean(common) >= mean(rare) + 0.049
        assert mean(common) >= 1.4 * mean(rare) or 1 - mean(rare) >= 1.4 * (1 - mean(common))
        gaps = pair[1].costs - pair[0].costs
        share = sum(gap for gap, one, other in zip(gaps, *events, strict=True) if one != other)
        assert share >= 0.33 * sum(gaps)


@pytest.mark.parametrize("merit", [Merit.PRIZE, Merit.BURDEN, Merit.TOWARDS_ZERO])
def test_what_is_said_to_help_or_hurt_a_score_does(found, merit):
    for pair, comparison in found[merit]:
        outs = pair[merit is Merit.BURDEN]
        effects = [effect(outs.view, comparison, outs.line(deal)) for deal in range(DEALS)]
        assert sum(effects) > 0 if merit is Merit.BURDEN else sum(effects) < 0


def test_the_example_bears_the_reason_out(found):
    for merit in set(Merit) - {Merit.GAME_END, Merit.END_RUN}:
        for (outs, _), comparison in found[merit]:
            shown = [
                happens(outs.view, comparison, which, line, ())
                for which, line in enumerate(comparison.lines)
            ]
            assert shown == [merit in WISHED_FOR, merit not in WISHED_FOR]


def test_every_merit_has_its_own_words_which_name_both_cards(found):
    said = set()
    for merit in Merit:
        comparison = found[merit][0][1]._replace(cards=("QS", "2D"))
        said.add(words := english(because(comparison.cards, comparison.reason, NAMES)))
        assert "Q♠" in words and "2♦" in words
        assert "% after 2♦" in english(evidence(comparison, NAMES, Rules()))
    assert len(said) == len(Merit)


def test_cards_that_nothing_tells_apart_get_no_reason_but_what_follows_each():
    view = dealt(BALANCED, "2C 6C").view(2)
    comparison = compare(*searched(view, DEALS, Random(0)).play_outs(["9C", "8C"], 200).values())
    assert comparison.reason is None
    assert english(evidence(comparison, NAMES, view.rules)).startswith("Your expected points")
