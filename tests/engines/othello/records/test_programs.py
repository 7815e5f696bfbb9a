"""Games and positions as Othello programs and score sheets hold them."""

import json
import struct

import pytest

from engines.othello.faults import BadRecord
from engines.othello.records import Record, read_records, text_of
from engines.othello.records.record import Forfeit
from engines.othello.records.writing import write_ggf
from engines.othello.rules import BLACK, WHITE, Othello
from tests.engines.othello.records.test_games import PASS_FOLLOWS, complaint, transcripts
from tests.engines.othello.records.test_positions import POSITION, ROWS

MOVES = ["f5", "d6", "c3", "d3", "c4", "f4", "f6", "f3", "e6", "e7", "d7"]
GAME = "".join(MOVES)


def wthor(*games, size=8):
    header = struct.pack("<4BIHH4B", 20, 26, 3, 14, len(games), 0, 1999, size, 0, 22, 0)
    return header + b"".join(bytes(8) + bytes(game).ljust(60, b"\0") for game in games)


def test_a_wthor_file_gives_each_game_and_its_year():
    records = read_records(text_of(wthor([56, 64, 33], [34, 33]), "cp1252").text)
    assert [(one.end.transcript, one.date) for one in records] == [
        ("f5d6c3", "1999"),
        ("d3c3", "1999"),
    ]


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (wthor([56], [56])[:-5], "DAMAGED"),
        (wthor([56], size=10), "OTHER_GAME"),
        (wthor([56, 64, 99]), "NOT_A_MOVE"),
        (wthor([99]), "NOT_A_MOVE"),
        (wthor([56, 0, 64]), "NOT_A_MOVE"),
    ],
)
def test_a_bad_wthor_file_is_refused(data, problem):
    with pytest.raises(BadRecord, match=problem):
        read_records(text_of(data, "cp1252").text)


def quest(moves, status="LOSE:RESIGN", **position):
    turns = [*({"t": 350, "m": move} for move in moves), {"s": status}]
    return {
        "id": "a1b2c3d4e5f6",
        "created": "2026-03-14T12:00:00Z",
        "players": [{"id": "c4", "name": "Ann"}, {"name": "Bob"}],
        "position": {"moves": turns, **position},
    }


@pytest.mark.parametrize("indent", [None, 2])
def test_a_quest_game_goes_on_from_its_set_opening(indent):
    (game,) = read_records(json.dumps(quest(MOVES[8:], startPos=GAME[:16]), indent=indent))
    assert (game.end.transcript, game.drawn, game.names) == (GAME, 8, ("Ann", "Bob"))
    assert (game.forfeit, game.date) == (Forfeit(WHITE, on_time=False), "2026.03.14")


def test_quest_games_may_have_passes_and_come_several_at_once():
    games = [quest([*PASS_FOLLOWS.split(), "-", "e3"]), quest(MOVES[:2], "LOSE:TIMEUP")]
    for text in (json.dumps({"games": games}), "\n".join(map(json.dumps, games))):
        assert transcripts(text) == [PASS_FOLLOWS.replace(" ", "") + "e3", "f5d6"]
    assert read_records(text)[1].forfeit == Forfeit(BLACK, on_time=True)


def test_a_quest_name_may_be_null_and_brings_no_control_characters():
    game = quest(MOVES) | {"players": [{"name": None}, {"name": "Bob\0"}]}
    assert read_records(json.dumps(game))[0].names == ("", "Bob")


def test_a_quest_game_that_is_damaged_is_never_read_in_part():
    assert "damaged" in complaint(json.dumps(quest(MOVES))[:-40])
    assert "damaged" in complaint('{"position": {"moves": [3]}}')
    assert "Move 2, a1, is illegal" in complaint(json.dumps(quest(["f5", "a1"])))


@pytest.mark.parametrize("gap", ["", " "])
def test_pp_is_a_pass(gap):
    assert transcripts(gap.join([*PASS_FOLLOWS.upper().split(), "PP", "E3"]))[0].endswith("c1e3")
    assert "pass at move 3 is illegal" in complaint(gap.join(["F5", "D6", "PP", "C3"]))


@pytest.mark.parametrize("form", ["{}. {}    ", "{} {}\t", "{},{},", "| {}) | {} "])
@pytest.mark.parametrize(("each", "height"), [(1, 6), (1, 4), (2, 3), (2, 6)])
def test_a_score_sheet_is_read_down_its_columns(form, each, height):
    turns = [" ".join(MOVES[at : at + each]) for at in range(0, len(MOVES), each)]
    cells = [form.format(number, turn) for number, turn in enumerate(turns, start=1)]
    rows = ("".join(cells[top::height]) for top in range(height))
    assert transcripts("Round 2\n" + "\n".join(rows)) == [GAME]


def zebra(rows, margins):
    drawn = (" ".join(row).replace("X", "*").replace("-", " ") for row in rows)
    body = (f"      {n}  {row}      {margins.get(n, '')}" for n, row in enumerate(drawn, start=1))
    return "\n".join(["", "         a b c d e f g h", "", *body, ""])


MARGINS = {1: "Black    Ann           1. f5  d6", 3: "+1.50    5 discs", 7: " (O)     6 discs"}


@pytest.mark.parametrize(
    "retyped",
    [
        str,
        lambda text: "\n".join(line.strip() for line in text.split("\n")),
        lambda text: text.replace("\n", " "),
    ],
)
def test_zebras_diagram_has_blanks_for_empty_squares(retyped):
    (record,) = read_records(retyped(zebra(ROWS, MARGINS)))
    assert (record.start, record.moves) == (POSITION, ())


def test_the_side_to_move_in_zebras_diagram_is_never_guessed():
    assert read_records(zebra(ROWS, {3: " (*) "}))[0].start == Othello.set_up(POSITION.discs, BLACK)
    assert read_records(zebra(ROWS, {}) + "White to move")[0].start == POSITION
    assert "side to move" in complaint(zebra(ROWS, {1: "Black", 5: "White"}))
    assert len(read_records(zebra(ROWS, MARGINS) * 2)) == 2


@pytest.mark.parametrize("loser", [BLACK, WHITE])
@pytest.mark.parametrize("on_time", [False, True])
@pytest.mark.parametrize("moves", [(), ("f5", "d6")])
def test_a_forfeit_survives_ggf(loser, on_time, moves):
    forfeit = Forfeit(loser, on_time)
    assert read_records(write_ggf(Record(moves=moves, forfeit=forfeit)))[0].forfeit == forfeit


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("f5d6c\n3d3c4\nf4 a1", 3),
        ("Round 2\n1. f5  4. d3\n2. d6  5. a1\n3. c3", 3),
        ("1. f5  3. c3\n2. d6  4. d3\n\nc4 a1", 4),
    ],
)
def test_a_wrong_move_is_reported_on_the_line_where_it_was_typed(text, line):
    assert complaint(text).startswith(f"Line {line}:")


def test_a_first_move_is_not_taken_for_blacks_name():
    (game,) = read_records("Black: f5 d6")
    assert (game.moves, game.names) == (("f5", "d6"), ("", ""))
