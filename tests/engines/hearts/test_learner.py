from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

import numpy as np
import pytest

from benchmarks.hearts.learner import lesson_of
from benchmarks.hearts.populations import JUNK, POPULATIONS, person, timid
from engines.hearts import search
from engines.hearts.advice import advise
from engines.hearts.encoding import NUMBERS, gather_evidence
from engines.hearts.fast.position import PERSON
from engines.hearts.fast.sampling import sample_deals
from engines.hearts.learner import memory as memories
from engines.hearts.learner.habits import Finding, Habit, HabitCounts, Habits, remark_on, strangers
from engines.hearts.learner.lessons import HeartsLesson
from engines.hearts.learner.memory import BATCH, HeartsMemory, NotAMemory
from engines.hearts.learner.model import PeopleModel
from engines.hearts.learner.records import record_of
from engines.hearts.options import Rules
from engines.hearts.players import choose
from engines.hearts.view import Phase
from tests.engines.hearts.tables import dealt, random_states, reshuffled
from tests.engines.hearts.test_players import MOON_RUN, RUNNING

RULES = Rules()
PLAYERS = {"voiders": POPULATIONS["voiders"]} | {name: [one] for name, one in JUNK.items()}


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    monkeypatch.setattr(search, "perf_counter", lambda: 0.0)


@cache
def lesson(number, who="voiders", rules=RULES):
    return lesson_of(PLAYERS[who], rules, number)


def after(memory, lessons):
    for one in lessons:
        memory, _ = memory.learn(one, strangers(one.rules))
    return memory


@cache
def taught(hands=4 * BATCH, who="voiders"):
    return after(HeartsMemory(), (lesson(number, who) for number in range(hands)))


def advice(game, memory=None):
    view = game.view(min(game.to_act()))
    if memory is None:
        return advise(view, Random(0), seconds=0.006)
    rivals = memory.rivals(view.rules, strangers(view.rules))
    return advise(view, Random(0), level="learner", seconds=0.006, rivals=rivals)


def share_of_people(memory, habits=None):
    return memory.rivals(RULES, {1: habits or Habits()}).model.priors[1, PERSON:].sum()


def test_it_starts_as_expert_and_stays_so_at_tables_that_it_has_not_seen():
    for game in islice(random_states(RULES, 0), 0, 30, 10):
        assert advice(game, HeartsMemory()) == advice(game) != advice(game, taught())
    for rules in (Rules(players=3), Rules(players=5), Rules("omnibus"), Rules("complex")):
        for game in islice(random_states(rules, 0), 0, 30, 10):
            assert advice(game, taught()) == advice(game)


def test_it_comes_to_guess_cards_better_than_at_first():
    first, *_, last = taught().curve()
    assert (first.hands, last.hands) == (50, 200)
    assert first.chance == first.chance_at_first
    assert last.chance > 1.5 * last.chance_at_first


def test_it_learns_that_these_people_keep_the_queen():
    bot, person = taught().rivals(RULES, {1: Habits()}).keeping[:2, NUMBERS["QS"]]
    assert person > 0.75 > bot


def test_among_bots_it_is_expert_whatever_it_has_learned():
    rivals = taught().rivals(RULES, {})
    for game in islice(random_states(RULES, 0), 0, 30, 10):
        view = game.view(min(game.to_act()))
        assert advise(view, Random(0), seconds=0.006, rivals=rivals) == advice(game)


def test_it_allows_that_a_whole_table_of_strangers_is_unlike_its_teachers():
    view = next(game for game in random_states(RULES, 0) if game.phase is Phase.PASSING).view(0)

    def unlearned_tables(people):
        rivals = taught().rivals(RULES, people)
        evidence = gather_evidence(view, rivals.keeping, infer=True)
        styles = sample_deals(rivals.model, evidence, 2000, True, 0)["styles"]
        return (styles[:, 1:4] < PERSON).all(axis=1).mean()

    by_chance = (1 - share_of_people(taught())) ** 3
    assert unlearned_tables(strangers(RULES)) == pytest.approx(0.3 + 0.7 * by_chance, abs=0.04)
    regular = Habits(styles=(0, 0, 0, 40, 0, 0))
    assert unlearned_tables(dict.fromkeys(RULES.seats, regular)) < 0.06


def test_it_finds_hidden_cards_better_than_expert():
    missed = {"expert": 0.0, "learner": 0.0}
    for number in range(1002, 1050, 4):
        hand = lesson(number).hand
        assert hand.direction == "hold"
        for tricks in (4, 7):
            plays = " ".join(card for trick in hand.tricks[:tricks] for card in trick.cards)
            game = dealt("/".join(map(" ".join, hand.dealt)), plays)
            for name, memory in (("expert", None), ("learner", taught())):
                for card, chances in advice(game, memory).odds:
                    holder = next(seat for seat in RULES.seats if card in game.hands[seat])
                    missed[name] += 1 - chances[holder]
    assert missed["learner"] < 0.95 * missed["expert"]


def test_it_never_sees_a_hidden_card():
    rng = Random(1)
    for game in islice(random_states(RULES, 6), 0, 40, 5):
        other = reshuffled(game, min(game.to_act()), rng)
        assert advice(other, taught()) == advice(game, taught())


@pytest.mark.parametrize("rules", [Rules("omnibus", players=3), Rules("complex", players=5)])
def test_it_learns_and_plays_at_other_tables(rules):
    memory = after(taught(), (lesson(n % 20, rules=rules) for n in range(2 * BATCH)))
    rivals = memory.rivals(rules, strangers(rules))
    assert rivals.model.priors[0, PERSON:].sum() > 0.3
    for game in random_states(rules, 0):
        view = game.view(seat := min(game.to_act()))
        move = choose(view, "learner", Random(0), effort=0.01, rivals=rivals)
        assert move in game.legal_moves(seat)


def test_only_peoples_own_unforced_choices_count():
    def choices(one, seats):
        return PeopleModel().score(record_of(one, seats))[1]

    games = list(random_states(RULES, 3, hands=2))
    hand = next(game for game in games if game.history).history[0]
    free = sum(
        len(game.legal_moves(1)) > 1
        for game in games
        if not game.history and game.trick and game.trick.turn == 1
    )
    whole = HeartsLesson(RULES, hand, frozenset(RULES.seats), RULES.deck)
    assert choices(whole, {1}) == 3 + free
    assert choices(replace(whole, own_passes=frozenset({0})), {1}) == free
    assert choices(replace(whole, own_plays=frozenset()), {1}) == 3
    by_bots = replace(whole, own_passes=frozenset(), own_plays=frozenset())
    assert after(HeartsMemory(), [by_bots]).hands == 0


def test_a_model_that_predicts_worse_is_not_used(monkeypatch):
    lessons = [lesson(number) for number in range(200, 200 + BATCH)]
    before = taught()
    assert after(before, lessons).model is not before.model
    monkeypatch.setattr(PeopleModel, "trained", lambda *_: PeopleModel())
    assert after(before, lessons).model is before.model


def test_a_model_is_never_tested_on_hands_that_it_was_trained_on(monkeypatch):
    before, seen = taught(), []
    monkeypatch.setattr(PeopleModel, "trained", lambda m, records, *_: seen.append(records) or m)
    after(before, (lesson(number) for number in range(200, 200 + BATCH)))
    assert seen[0].tobytes() == before.records.tobytes()


def test_one_person_teaches_a_hundred_hands_and_then_one_for_every_two_of_others():
    memory, vandal = HeartsMemory(), {0: Habits()}
    for number in range(130):
        memory, vandal = memory.learn(lesson(number % 10, "contrary"), vandal)
    assert memory.hands == 100
    memory = after(memory, map(lesson, range(5)))
    for number in range(30):
        memory, vandal = memory.learn(lesson(number % 10, "contrary"), vandal)
    assert memory.hands == 100 + 5 + 5 * 4 // 2


def test_random_play_teaches_next_to_nothing():
    assert share_of_people(taught(who="random")) < 0.15 < 0.6 < share_of_people(taught())


def test_habits_sharpen_it_for_one_person_and_a_bot_is_taken_for_a_bot():
    habits = {1: Habits()}
    for number in range(20):
        _, habits = taught().learn(lesson(number, "random"), habits)
    assert share_of_people(taught(), habits[1]) < share_of_people(taught()) / 2
    assert not taught().rivals(RULES, habits).model.priors[2, PERSON:].any()


def test_a_memory_read_back_learns_exactly_as_the_first_does():
    copy = HeartsMemory.from_bytes(taught(3 * BATCH + 7).to_bytes())
    rest = after(copy, map(lesson, range(3 * BATCH + 7, 4 * BATCH)))
    assert np.array_equal(rest.model.weights, taught().model.weights)
    assert (rest.curve(), rest.tally, rest.hands) == (taught().curve(), taught().tally, 200)


def test_a_memory_stays_under_two_megabytes():
    full = replace(
        taught(),
        hands=10**9 - 1,
        records=taught().records.repeat(40),
        tests=taught().tests[:1].repeat(memories.CURVE_POINTS - 1, axis=0),
    )
    memory = after(full, [lesson(0)])
    assert len(memory.curve()) == memories.CURVE_POINTS // 2
    assert len(replace(memory, tests=full.tests).to_bytes()) <= 2_000_000


def test_damaged_bytes_are_refused():
    data = taught().to_bytes()
    flipped = data[:5000] + bytes([data[5000] ^ 1]) + data[5001:]
    for damaged in (b"", b"hello", data[:-100], data[100:], flipped):
        with pytest.raises(NotAMemory):
            HeartsMemory.from_bytes(damaged)


def test_habits_are_counted_from_the_cards():
    def shown(last_card, seat):
        game = dealt(MOON_RUN, f"{RUNNING} {last_card}")
        own = frozenset([*RUNNING.split(), last_card])
        while game.trick:
            game = game.play(
                game.trick.turn, person(timid, 0)(game.view(game.trick.turn), Random(0))
            )
        tally = HeartsLesson(game.rules, game.history[0], frozenset(), own).tally(seat)
        return {habit: (tally.times[habit], chances) for habit, chances in tally.chances.items()}

    assert shown("QH", 3) == {Habit.DUCKS: (0, 1), Habit.STOPS_MOON: (1, 1)}
    assert shown("9H", 3) == {Habit.DUCKS: (1, 1), Habit.STOPS_MOON: (0, 1)}


def test_the_findings_are_true_of_the_people():
    rates = {habit: times / chances for habit, times, chances in taught().tally.findings()}
    assert rates[Habit.PASSES_QUEEN] < 0.1
    assert rates[Habit.DROPS_QUEEN] > 0.8


def test_a_remark_needs_a_settled_habit_that_was_just_shown_again():
    def counts(times, chances):
        return HabitCounts(Counter(passes_queen=times), Counter(passes_queen=chances))

    assert remark_on(Habits(counts(9, 10)), counts(1, 1)) == Finding(Habit.PASSES_QUEEN, 9, 10)
    assert remark_on(Habits(counts(9, 9)), counts(1, 1)) is None
    assert remark_on(Habits(counts(9, 10)), counts(0, 1)) is None
    assert remark_on(Habits(counts(8, 10)), counts(1, 1)) is None
