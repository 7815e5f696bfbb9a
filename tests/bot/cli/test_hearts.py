import json
from random import Random

import pytest
from typer.testing import CliRunner

from benchmarks.hearts import spiel
from bot.cli.main import app
from engines.hearts.cards import DECK
from engines.hearts.options import Rules

HAND = ["2C", "3C", "TC", "KC", "2D", "9D", "JD", "3S", "QS", "AS", "4H", "8H", "KH"]
PASSING = {"rules": "standard", "seat": 0, "scores": [0, 0, 0, 0], "pass": "left", "dealt": HAND}
PLAYING = PASSING | {
    "pass": "across",
    "gave": ["2C", "QS", "AS"],
    "got": ["AH", "AD", "KS"],
    "opener": 2,
    "plays": ["2C", "9C"],
}


def run(text, *flags):
    result = CliRunner().invoke(app, ["hearts", "advise", "--ms", "3", *flags], input=text)
    assert result.exit_code == 0, result.output
    return result.stdout


def ask(*questions, level="expert"):
    lines = "".join((q if isinstance(q, str) else json.dumps(q)) + "\n" for q in questions)
    return [json.loads(line) for line in run(lines, "--json", "--level", level).splitlines()]


def converse(*lines, flags=()):
    return run("\n".join(lines) + "\n", "--level", "medium", *flags)


@pytest.mark.parametrize("level", ["easy", "classic", "medium", "expert"])
def test_a_pass_and_a_play(level):
    passing, playing = ask(PASSING, PLAYING, level=level)
    assert len(set(passing["choice"]) & set(HAND)) == 3
    assert passing["odds"]["KS"] == pytest.approx([0, 1 / 3, 1 / 3, 1 / 3], abs=1e-3)
    assert playing["expected"].keys() == {"3C", "TC", "KC"}
    assert playing["choice"] == list(playing["expected"])[:1]
    assert playing["odds"]["QS"] == [0, 0, 1, 0]
    assert len(playing["odds"]) == 37
    assert all(sum(row) == pytest.approx(1, abs=1e-3) for row in playing["odds"].values())


@pytest.mark.parametrize("level", ["classic", "expert"])
def test_it_can_play_a_seat_to_the_last_card_under_open_spiels_eye(level):
    rng, direction = Random(2), "hold"
    deck = rng.sample(DECK, len(DECK))
    hands = tuple(deck[seat::4] for seat in range(4))
    state = spiel.dealt_state(spiel.load(Rules()), direction, hands)
    opener, plays, questions, legal = state.current_player(), [], [], []
    while not state.is_terminal():
        seat = state.current_player()
        cards = [card for card in hands[seat] if spiel.ACTIONS[card] in state.legal_actions()]
        seen = {"seat": seat, "pass": direction, "dealt": hands[seat], "opener": opener}
        questions.append(seen | {"plays": list(plays)})
        legal.append(set(cards))
        plays.append(rng.choice(cards))
        spiel.apply(state, plays[-1:])
    assert [set(reply["expected"]) for reply in ask(*questions, level=level)] == legal


def test_complex_scores_are_pairs():
    scores = [[-26, 10], [0, 13], [5, 0], [0, 0]]
    good, bad = ask(PLAYING | {"rules": "complex", "scores": scores}, PLAYING | {"scores": scores})
    assert good["expected"].keys() == {"3C", "KC"}
    assert "scores" in bad["error"]


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("", "empty"),
        ("{", "Not JSON"),
        ("[]", "object"),
        ("[" * 60_000, "nested too deeply"),
        ("x" * 200_000, "longer than"),
        ('{"seat":0,"seat":1}', "given twice"),
        ({"seat": 0}, "pass: This field is missing"),
        (PASSING | {"play": ["2C"]}, "Did you mean 'plays'"),
        (PLAYING | {"seat": True}, "seat: A seat is"),
        (PLAYING | {"dealt": HAND[1:]}, "dealt: A hand is 13 cards, not 12"),
        (PLAYING | {"got": ["AH", "AD", "KH"]}, "got: You cannot receive K♥"),
        (PLAYING | {"opener": 3}, "opener: You passed 2♣ across"),
        (PLAYING | {"plays": ["2C", "QS"]}, "plays[1]: It is Right's turn"),
        (PLAYING | {"plays": ["2C"]}, "seat 3's turn"),
        (PLAYING | {"pass": "hold"}, "hold"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_line_gets_its_reason_and_the_next_is_answered(question, reason):
    refusal, answer = ask(question, PLAYING, level="classic")
    assert reason in refusal["error"]
    assert answer["choice"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_input_as_editors_save_it(encoding):
    lines = f"{json.dumps(PLAYING)}\n{json.dumps(PASSING)}\n"
    messy = lines.lower().replace("\n", " \r\n").replace('"tc"', '"10♣"').encode(encoding)
    assert run(messy, "--json", "--level", "classic") == run(lines, "--json", "--level", "classic")


def test_a_first_line_of_stray_bytes_is_only_one_bad_line():
    for stray in (b"\xff\xfe", b"\0\0\0\0", b"\x81"):
        lines = stray + b"\n" + json.dumps(PLAYING).encode()
        replies = map(json.loads, run(lines, "--json", "--level", "easy").splitlines())
        assert [next(iter(reply)) for reply in replies] == ["error", "choice"]


def test_mangled_questions_each_get_an_answer_or_an_error():
    rng = Random(0)
    oddities = [None, True, -1, 2, 2.0, 1e400, "", "hold", "complex", [], [[]], {}, ["QS"] * 3]
    questions = []
    for _ in range(400):
        value = rng.choice([*oddities, rng.sample(DECK, 3), ["2C", *rng.sample(DECK, 5)]])
        line = json.dumps(PLAYING | {rng.choice(list(PLAYING)): value})
        cut = rng.randrange(len(line))
        questions.append(line if rng.random() < 0.8 else line[:cut] + line[cut + 2 :])
    replies = ask(*questions)
    assert len(replies) == len(questions)
    assert {next(iter(reply)) for reply in replies} == {"choice", "error"}


def test_a_slip_in_the_hand_keeps_the_other_cards():
    said = converse(" ".join(HAND[:-1]) + " [red]", "k♥")
    assert "'[red]' is not a card" in said
    assert "1 more for your hand" in said
    assert " Pass " in said


def test_an_impossible_card_is_refused_and_undo_steps_back():
    lines = " ".join(HAND), "2c qs as", "ah ad ks", "2c 10c", "9c", "undo", "8c"
    said = converse(*lines, flags=["--hand", "3"])
    assert "It is Right's turn, and 10♣ is in your hand." in said
    assert said.index("Right 9♣") < said.index("Undone.") < said.index("Right 8♣")
    assert "Who holds what" in said


def test_a_whole_game_is_scored():
    clubs = " ".join(rank + "c" for rank in "23456789TJQKA")
    tricks = [" ".join(rank + suit for suit in "cdsh") for rank in "23456789TJQKA"]
    flags = ("--no-passing", "--rules", "complex", "--hands", "1")
    said = converse(clubs, *tricks, "sub", flags=flags)
    assert "You shot the moon: add or subtract?" in said
    assert "26−46i" in said
    assert "Game over. Left and Across and Right won." in said


def test_the_conversation_survives_anything():
    rng = Random(1)
    words = [*DECK, *DECK, "undo", "odds", "score", "left", "r", "add", "?", "[/]", "\x1b[2J", ""]
    lines = [" ".join(rng.choices(words, k=rng.choice([1, 1, 1, 3]))) for _ in range(800)]
    said = converse(" ".join(HAND), *lines, flags=["--no-passing"])
    assert "Trick 3" in said
    assert "\x1b" not in said


@pytest.mark.parametrize("flags", [["--scores", "1,2"], ["--aggression", "2"], ["--target", "0"]])
def test_bad_flags_are_refused(flags):
    assert CliRunner().invoke(app, ["hearts", "advise", *flags]).exit_code == 2
