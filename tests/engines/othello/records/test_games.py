import json
from pathlib import Path
from random import Random

import pytest

from bot.words.text import english
from cli.othello.commands import _problem_in
from cogs.othello.words import explain, reading_notes
from engines.othello.fast.searcher import Team
from engines.othello.faults import BadRecord
from engines.othello.records import Record, read_records
from engines.othello.records.boards import write_position
from engines.othello.records.writing import write_ggf, write_pgn
from engines.othello.rules import Othello

SHARED = Path(__file__).parents[5] / "shared/data/typed-inputs.jsonl"
PASS_FOLLOWS = "d3 c3 b3 b2 f5 a3 a1 c1"
START = "-" * 27 + "OX------XO" + "-" * 27
MIRRORED = START.translate(str.maketrans("XO", "OX"))
GGF_START = " ".join(START.replace("X", "*")[at : at + 8] for at in range(0, 64, 8))


def transcripts(text):
    return [record.end.transcript for record in read_records(text)]


def complaint(text):
    with pytest.raises(BadRecord) as refusal:
        read_records(text)
    return english(explain(refusal.value))


@pytest.mark.parametrize(
    "text",
    [
        "f5d6c3d3",
        "F5d6C3d3",
        " f5, d6,c3 ;d3.\r\n",
        "1. f5 2. d6 3. c3 4. d3",
        "1.f5 d6 2.c3 d3",
        "1.f52.d63.c34.d3",
        "1f5 2d6 3c3 4d3",
        "1) F5\n2) D6\n3) C3\n4) D3",
        "1. f5 1... d6 2. c3 2... d3",
        "f5 d6\nc3 d3",
        "f5d6c3\nd3",
        "f5-d6-c3-d3",
        "f5 -- d6 -- c3 -- d3",
        "f5 -> d6 → c3 – d3",
        "```\nf5d6c3d3\n```",
        "**f5d6c3d3**",
        "f5d6c3d3…",
        "(f5 d6) (c3 d3)",
        '["f5", "d6", "c3", "d3"]',
        '{"moves": ["f5", "d6", "c3", "d3"]}',
        '{\n  "id": 7,\n  "moves": "f5 d6 c3 d3"\n}',
        '[{"move": "f5"}, {"move": "d6"}, {"move": "c3"}, {"move": "d3"}]',
        'f5 d6 {"Tiger": c5 is the other way} c3 d3',
        "\ufefff5\u00a0d6\u200bc3\td3",
        "Ｆ５Ｄ６、ｃ３ｄ３",
        "黒f5白d6黒c3白d3",
        "f5 d6 \u04413 d3",
        "f 5 d 6 c 3 d 3",
        # Marks, scores and remarks
        "f5!! d6?! c3+ d3* $2",
        "f5!d6?c3!d3",
        "f5 +0.00 d6 -1.50 c3 (+2) d3/0.5/3",
        "f5 d6 {c5 is the other way} c3 (c5 f4 (b6)) d3",
        "f5 d6 (Perpendicular) c3 [a1 is far off] d3",
        "B: f5 W: d6 B: c3 W: d3",
        "Black f5, White d6, Black c3, White d3",
        "Black: f5\nWhite: d6\nBlack: c3\nWhite: d3",
        "I opened f5, she answered d6, I tried c3 and she went d3.",
        "f5 d6 and then c3 d3",
        "1. f5 2. d6 3. c3 better was c4 4. d3",
        "1. f5\n2. d6\n3. c3 -1.5 Best move: c5\n4. d3",
        "I opened f5, she answered d6, I tried c3 instead of c4 and she went d3.",
        "Best: f5 d6 c3 d3",
        "Black: f5 d6 c3 d3",
        "Player: f5,\nd6, c3, d3",
        # Names, dates and results
        "Round 3, 2024-05-06 19:45, table A1: f5d6c3d3 33-31",
        "f5d6c3d3 Black: C4 White: Dee",
        "Black: E6\nWhite: F4\nf5 d6 c3 d3",
        "C4 vs E3 f5 d6 c3 d3",
        "f5 d6 c3 d3 C4 vs Dee",
        "f5d6c3d3 C4 beat Dee 40-24",
        "f5 d6 c3 d3 played by c4",
        "f5 d6 c3 d3 @c4 c4rl d3adb33f e4e5fan B+12",
        "Eve (5d) against Dee (3d), 3Dec2020: f5 d6 c3 d3",
        "B2 f5d6c3d3",
        "f5 d6 c3 d3, c4 was next",
        "Bf5 Wd6 Bc3 Wd3",
        "f5d6c\n3d3",
        '{"moves": "f5d6c3d3", "black": "c4"}',
        "f5 d6 c3 d3 a fine game. PS: thanks",
        "# c4 e3 next time\nf5 d6 c3 d3",
        "https://example.org/c4/e3 f5 d6 c3 d3",
        "https://example.org/board?moves=f5d6c3d3&id=a1",
        # Other ways to name squares and to start
        "5F 6D 3C 3D",
        "1. 5f 6d 2. 3c 3d",
        "5f6d3c3d",
        "f4 d3 c6 d6",
        "4f3d6c6d",
        f"{START} X f5d6c3d3",
        f"{START}Xf5d6c3d3",
        f"{START}\n1. f5 d6 2. c3 d3",
        f"{MIRRORED} X f4d3c6d6",
        # Files
        '[Event "c4 open"]\n[Date "2024.05.06"]\n[Black "e6"]\n\n1. F5 D6 ; or f6\n2. C3 D3 *',
        "[Event “x”] [Black “Eve”] 1. f5 d6 2. c3 d3 1/2-1/2",
        '[Black "Eve "the" Great"][Transcript "f5d6c3d3"]',
        '[FEN "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1"] 1. f5 d6 2. c3 d3',
        f"1 (;GM[Othello]PB[c4]TY[s8r]BO[8 {GGF_START} *]B[F5//1.2]W[D6/-1/2]B[c3]W[d3];)",
        "(;GM[Othello]B[f5]W[d6]B[c3]W[d3];)",
        "(;FF[4]GM[2]C[try B[c4\\] :)]\n;B[fe];W[df](;B[cc];W[dc])(;B[ce]))",
        "(;GM[2]AB[d4][e5]AW[e4][d5];B[f4];W[d3];B[c6];W[d6])",
    ],
)
def test_a_game_is_read_however_it_is_written(text):
    assert read_records(text)[0].start == Othello()
    assert transcripts(text) == ["f5d6c3d3"]


@pytest.mark.parametrize("written", ["", "pass", "PASS", "PA", "ps", "--", " 9. (pass) 10."])
def test_a_pass_may_be_written_or_not(written):
    assert transcripts(f"{PASS_FOLLOWS}{written}e3")[0].endswith("c1e3")


@pytest.mark.parametrize(
    "text",
    [
        "f5d6c3\nc4e3f6\nf5f6",
        "Game 1: f5 d6 c3\n\nGame 2: c4 e3 f6\n\nGame 3: 1. f5 f6",
        "1. f5 d6 2. c3 1. c4 e3 2. f6 1. f5 f6",
        '[Black "a"] 1. f5 d6 2. c3 * [Black "b"] 1. c4 e3 2. f6 * [Black "c"] f5 f6',
        "(;GM[2];B[f5];W[d6];B[c3])(;GM[Othello]B[c4]W[e3]B[f6];)\n(;B[f5];W[f6])",
    ],
)
def test_several_games_are_told_apart(text):
    assert transcripts(text) == ["f5d6c3", "c4e3f6", "f5f6"]


@pytest.mark.parametrize(
    "text",
    [
        '[White "Dee"] [Black "Eve Lin"] f5 d6',
        "Black: Eve Lin White: Dee\nf5 d6",
        "Black: Eve Lin White: Dee\nf5 d6\nBlack: 33 White: 31",
        "(;GM[2]PB[Eve Lin]PW[Dee];B[f5])",
    ],
)
def test_the_players_are_named(text):
    assert read_records(text)[0].names == ("Eve Lin", "Dee")


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("1. f5! d6 2. c3", ""),
        ("Club night: f5 d6 {sharp} c3 by D3", "I skipped “Club night:”, “{sharp}” and “by D3”."),
        ("f5 d6 33-31", "I skipped “33-31”."),
        ("f4 d3", "It has the mirrored start, so I turned it over: row 1 became row 8."),
    ],
)
def test_it_says_what_it_did_not_take_as_written(text, notes):
    assert " ".join(map(english, reading_notes(*read_records(text)))) == notes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("f5d6a1", "Move 3, a1, is illegal. A black disc on a1 would flip nothing."),
        ("f5d6F5", "Move 3, f5, is illegal. There is already a disc on f5."),
        ("f4 d3 a1", "Move 3, a1, is illegal."),
        ("e6f4e3f6g5d6e7f5c5a1", "Move 10, a1, is illegal. The game is over."),
        ("f5 d6\nc3 d3\nf5 f6", "Line 3: Move 5, f5, is illegal."),
        ("f5d6c3\nf5d6c3a1", "Line 2: Move 4, a1, is illegal."),
        ("f5 pass d6", "The pass at move 2 is illegal. White could play d6."),
        ("f5 i9", "Move 2, “i9”, is not a square"),
        ("f5 d66 c3", "Move 2, “d66”, is not a square"),
        ("f5d6c3x3c4", "Move 4, “x3”, is not a square"),
        ("f5 d6 x3 d3", "Move 3, “x3”, is not a square"),
        ("f5 d", "Move 2, “d”, is not a square"),
        (" 1. 2. ", "There are no moves"),
        ("Black: C4 White: Dee 33-31", "There are no moves"),
        ("(;GM[1]SZ[19];B[dd])", "That is marked “GM[1]”"),
        ("(;GM[Othello]TY[10]B[f5];)", "That is marked “TY[10]”"),
        ("(;GM[Othello]TY[8a]B[f5];)", "That is marked “TY[8a]”"),
        ('[Variant "Anti-Othello"] f5', "That is marked “Anti-Othello”"),
        ("(;GM[2];B[f5];B[d6])", "Move 2, d6, is illegal. It is White's turn."),
        ("(;GM[Othello]B[f5]W[d", "The game is cut short"),
    ],
)
def test_what_is_wrong_is_named(text, expected):
    assert complaint(text).startswith(expected)


def test_every_export_reads_back(random_game, game_with_a_pass):
    games = [random_game(seed) for seed in range(12)] + [game_with_a_pass]
    records = [Record(moves=game.moves, names=('Eve "1. a1" {x', "Dée; f5")) for game in games]
    for game, played in zip(games, range(20, 60, 3), strict=False):
        middle = Othello.after(game.moves[:played])
        records.append(Record(Othello.set_up(middle.discs, middle.turn), game.moves[played:]))
    records.append(Record(Othello.set_up(game_with_a_pass.discs, game_with_a_pass.passed)))
    assert read_records("\n".join(map(write_pgn, records))) == records
    assert read_records("".join(map(write_ggf, records))) == records
    plain = "\n".join(f"{write_position(one.start)} {one.end.transcript}" for one in records)
    assert [one.end for one in read_records(plain)] == [one.end for one in records]
    drawn = Record(moves=games[0].moves, drawn=8)
    assert read_records(write_pgn(drawn)) == [drawn]


def test_words_around_a_game_never_change_it(random_game):
    rng = Random(0)
    words = ["Eve", "bob2", "c4rl", "2020-06-10", "10 June", "19:45", "33-31", "(W)", "Année", "😀"]
    words += ["Black: E6", "{f5 d6}", "https://example.org/a1", "B+2", "rated 1850", "@d3"]
    for seed in range(300):
        game = random_game(seed % 10, rng.randrange(55))
        moves = rng.choice(["", " ", ", ", "\n"]).join(game.moves)
        pieces = [*rng.sample(words, 2), rng.choice([moves, moves.upper()]), *rng.sample(words, 2)]
        assert transcripts(rng.choice([" ", "\n"]).join(pieces)) == [game.transcript], pieces


def test_garbled_text_is_read_or_refused_in_words(random_game):
    rng, read = Random(0), 0
    record = Record(moves=random_game(1, 50).moves, names=("Eve", "Dee"))
    position = write_position(record.end)
    rows = [" ".join(position[at : at + 8]) for at in range(0, 64, 8)]
    texts = [record.end.transcript, write_pgn(record), write_ggf(record), position]
    texts += ["\n".join([*rows, "X"]), "\n".join(f"{n} {row}" for n, row in enumerate(rows, 1))]
    texts += ["(;GM[2]AB[e4][d5]AW[d4][e5]PL[B];B[f5](;W[d6])(;W[ff]))"]
    for _ in range(2000):
        letters = list(rng.choice(texts))
        for _ in range(rng.randrange(4)):
            at = rng.randrange(len(letters))
            letters[at : at + rng.randrange(3)] = rng.choice(' ,.-pX0a9\n\0é²İ٣\ud800😀()[]{}"\\;|')
        try:
            read += all(
                one.end and reading_notes(one) is not None for one in read_records("".join(letters))
            )
        except BadRecord as fault:
            assert english(explain(fault))
    assert 500 < read < 1800


@pytest.mark.skipif(not SHARED.exists(), reason="the shared examples are not here")
def test_the_shared_examples():
    solver = Team()
    for case in map(json.loads, SHARED.read_text().splitlines()):
        if case["reader"] == "othello-game":
            assert transcripts(case["text"]) == [case["expected"]], case["id"]
        elif case["reader"] == "othello-position":
            answer = solver.solve(_problem_in(*read_records(case["text"])))
            assert answer.score == case["expected"], case["id"]
