import json
from random import Random

import pytest
from typer.testing import CliRunner

from benchmarks.hearts import spiel
from cli.hearts.display import recommendation
from cli.main import app
from engines.hearts.advice import advise as give_advice
from engines.hearts.cards import DECK
from engines.hearts.options import Rules
from tests.engines.hearts.tables import BALANCED, dealt, random_states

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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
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


@pytest.mark.parametrize(
    "typed",
    ["AQ3.K84.J92.KT32", "♠AQ3 ♥K84 ♦J92 ♣K 10 3 2", "".join(HAND), str(HAND), ", ".join(HAND)],
)
def test_a_hand_as_players_write_it_gets_the_same_advice(typed):
    assert converse(typed) == converse(" ".join(HAND))
    assert ask(PLAYING | {"dealt": typed}) == ask(PLAYING)


def test_a_hand_may_come_a_suit_at_a_time():
    assert " Pass " in converse("S: A Q 3", "H: K 8 4", "D: J92", "clubs K 10 3 2")


def test_no_card_is_taken_from_suit_groups_with_a_slip_in_them():
    said = converse("♠A Q 3 ♥K 8 1 ♦J 9 2 ♣K 10 3 2", "AQx.Kxx.Jxx.KTxx")
    assert "'1' is not a card" in said and "small card must be named" in said
    assert "more for your hand" not in said


@pytest.mark.parametrize("ending", ["\n", "\r\n", ""])
def test_a_line_of_exactly_the_limit_is_answered(ending):
    def reply(length):
        line = json.dumps(PLAYING).ljust(length) + ending
        return json.loads(run(line.encode(), "--json", "--level", "easy"))

    assert "choice" in reply(65_536)
    assert "longer than 65,536" in reply(65_537)["error"]


@pytest.mark.parametrize("level", ["easy", "classic", "medium", "expert"])
@pytest.mark.parametrize(("players", "way", "receiver"), [(3, "right", 2), (5, "right2", 3)])
def test_questions_from_a_table_of_three_or_five(level, players, way, receiver):
    rules = Rules(players=players)
    games = [game for game in random_states(rules, 0, hands=5) if game.direction == way]
    game = next(game for game in games if game.trick and game.to_act() == {0} and game.tricks)
    view = game.view(0)
    passing = {"seat": 0, "pass": way, "dealt": game.dealt[0]}
    plays = [card for _, card in view.plays()]
    playing = passing | {"gave": view.gave, "got": view.got, "opener": view.tricks[0].leader}
    lines = map(json.dumps, (passing, playing | {"plays": plays}, passing | {"pass": "across"}))
    said = run("\n".join(lines), "--json", "--level", level, "--players", str(players))
    to_pass, to_play, refusal = map(json.loads, said.splitlines())
    assert len(set(to_pass["choice"]) & set(game.dealt[0])) == 3
    assert to_play["expected"].keys() == set(view.legal)
    assert to_play["odds"].keys() == rules.deck - {*view.hand, *plays}
    assert all(to_play["odds"][card][receiver] == 1 for card in view.gave if card not in plays)
    assert "pass: Give left, right" in refusal["error"]


@pytest.mark.parametrize(
    ("answer", "seat"),
    [
        ("r", "Right"),
        ("Right:", "Right"),
        ("R2", "Right2"),
        ("right two", "Right2"),
        ("left2", "Left2"),
        ("Left 2", "Left2"),
        ("two to the left.", "Left2"),
    ],
)
def test_a_conversation_at_a_table_of_five(answer, seat):
    lines = "AQ3.K84.J92.2", "KC", "as qs kc", "ah ad ks", f"{answer} 3c", "odds"
    said = converse(*lines, flags=["--players", "5", "--hand", "3"])
    assert "2♦ is taken out of the deck for 5 players." in said
    assert "2 more for your hand" in said
    said = converse("AQ3.K84.J93.K", *lines[2:], flags=["--players", "5", "--hand", "3"])
    assert "you pass two to the left" in said
    assert "Who leads 3♣: left, left2, right2 or right?" in said
    assert f"Trick 1: {seat} leads" not in said and "L  L2  R2   R" in said
    following = {"Right": "You play", "Right2": "Right plays", "Left2": "Right2 plays"}[seat]
    assert f"Trick 1: {following} ›" in said


def test_at_a_table_of_four_a_two_after_the_leader_is_their_card():
    said = converse("AKQ.T9.753.J8643", ".", "left 2 of clubs", flags=["--no-passing"])
    assert "Answer left, across or right." in said and "Trick 1: Across plays ›" in said


def test_the_size_of_the_table_is_not_taken_for_a_misspelling_of_plays():
    agreeing, differing = ask(PASSING | {"players": 4}, PASSING | {"players": 5}, level="easy")
    assert len(agreeing["choice"]) == 3
    assert "Set its size with --players" in differing["error"]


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


@pytest.mark.parametrize(
    "flags", [["--scores", "1,2"], ["--aggression", "2"], ["--target", "0"], ["--players", "6"]]
)
def test_bad_flags_are_refused(flags):
    assert CliRunner().invoke(app, ["hearts", "advise", *flags]).exit_code == 2


@pytest.mark.parametrize(("level", "explains"), [("classic", False), ("expert", True)])
def test_only_a_level_that_searches_gives_a_reason(level, explains):
    view = dealt(BALANCED, "2C 6C 9C AC 4S 6S QS").view(2)
    said = recommendation(view, give_advice(view, Random(0), level=level)).plain
    assert ("2♠ cannot take this trick. A♠ can" in said) is explains
    assert ("0% after 2♠, 100% after A♠" in said) is explains
