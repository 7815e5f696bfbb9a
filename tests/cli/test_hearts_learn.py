import json
from pathlib import Path

import pytest

from benchmarks.hearts.learner import lesson_of
from benchmarks.hearts.populations import POPULATIONS
from cli.hearts.json_lines import read_finished_hand
from engines.hearts.learner.memory import HeartsMemory
from engines.hearts.options import Rules
from tests.cli.shell import home, one_line_failure, parlour  # noqa: F401
from tests.cli.test_hearts import PLAYING
from tests.engines.hearts.tables import first_hand


def fields_of(hand, variant="standard"):
    plays = [card for trick in hand.tricks for card in trick.cards]
    fields = {"rules": variant, "pass": hand.direction, "dealt": hand.dealt, "plays": plays}
    return fields if hand.direction == "hold" else fields | {"gave": hand.passes}


def hands(count, rules=Rules()):  # noqa: B008
    lessons = (lesson_of(POPULATIONS["voiders"], rules, number) for number in range(count))
    return [fields_of(lesson.hand, rules.variant) for lesson in lessons]


def learn(lines, *flags):
    Path("hands").write_text("".join(json.dumps(line) + "\r\n" for line in lines) + "\n")
    return parlour("hearts", "learn", "hands", "--memory", "memory", *flags)


def advise(*flags):
    return parlour("hearts", "advise", "--json", "--ms", "1", *flags, typed=json.dumps(PLAYING))


def test_hands_are_added_to_a_memory_that_the_adviser_then_uses():
    assert learn(hands(4, Rules("complex", players=5))).stdout.endswith("in all: 4.\n")
    report = json.loads(learn(hands(150), "--json").stdout)
    assert (report["read"], report["hands"], len(report["curve"])) == (150, 154, 3)
    learned = advise("--level", "learner", "--memory", "memory").stdout
    assert json.loads(learned)["choice"]
    assert learned != advise("--level", "learner").stdout == advise().stdout


def test_plays_may_stop_at_the_last_point_or_go_on_to_the_end():
    hand = next(h for seed in range(99) if (h := first_hand(Rules(), seed)).ended_early)
    fields = fields_of(hand)
    assert read_finished_hand(json.dumps(fields), Rules()).hand.tricks == hand.tricks
    while fields["plays"][-1][1] != "H" and fields["plays"][-1] != "QS":
        fields["plays"].pop()
    lesson = read_finished_hand(json.dumps(fields), Rules())
    assert (len(lesson.hand.tricks), lesson.own_plays) == (len(hand.tricks), {*fields["plays"]})


GOOD = fields_of(first_hand(Rules()))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pass": "hold"}, "gave: No cards are passed on a hold."),
        ({"gave": None}, "gave: This field is missing."),
        ({"gave": GOOD["gave"][::-1]}, "gave[0]: You cannot pass"),
        ({"dealt": GOOD["dealt"][0]}, "dealt: Give a list of cards for each of 3 or 4 or 5 seats."),
        ({"dealt": GOOD["dealt"][:1] * 4}, "went to another seat too."),
        ({"plays": GOOD["plays"][:9]}, "plays: They stop with"),
        ({"plays": ["2C", "2C", *GOOD["plays"][2:]]}, "plays[1], by seat"),
        ({"scores": [0]}, "scores: Give a list of 4 scores, by seat."),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_learned(change, message):
    Path("memory").write_bytes(before := HeartsMemory().to_bytes())
    failure = one_line_failure(learn([GOOD, GOOD | change]))
    assert failure.startswith("hands, line 2: ")
    assert message in failure
    assert Path("memory").read_bytes() == before


def test_a_card_after_the_last_trick_is_refused_at_a_table_with_a_short_deck():
    rules = Rules(players=3)
    hand = next(h for seed in range(99) if not (h := first_hand(rules, seed)).ended_early)
    fields = fields_of(hand)
    fields["plays"].append("2D")
    assert "plays: That is 52 cards, and the deck has 51." in one_line_failure(learn([fields]))


def test_indented_json_is_refused_with_the_way_to_write_it():
    Path("hands").write_text(json.dumps([GOOD], indent=2))
    assert "one line" in one_line_failure(parlour("hearts", "learn", "hands", "--memory", "m"))


def test_a_file_that_is_no_memory_is_left_alone():
    Path("memory").write_text("My novel")
    assert "is not a memory" in one_line_failure(learn([GOOD]))
    assert Path("memory").read_text() == "My novel"


def test_a_memory_must_exist_and_is_only_for_the_learner():
    assert "could not be read" in one_line_failure(advise("--level", "learner", "--memory", "no"))
    assert "--level learner" in advise("--memory", "no").stderr
