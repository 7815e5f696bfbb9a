"""Expected replies are GRhino 0.16.1's, except for written passes, which it refuses."""

import re
from random import Random

import pytest

from engines.othello.gtp import GtpSession

BLACK_MUST_PASS = [
    f"play {'bw'[made % 2]} {move}"
    for made, move in enumerate(["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"])
]
WIPEOUT = [
    f"play {'bw'[made % 2]} {move}"
    for made, move in enumerate(["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"])
]


def last_reply(*lines):
    conversation = GtpSession(lambda view: view.choices[0])
    *earlier, last = (conversation.answer(line) for line in lines)
    assert all(reply.startswith("=") for reply in earlier)
    assert last.endswith("\n\n")
    return last[:-2]


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        (["protocol_version"], "= 2"),
        (["7 boardsize 8\r\n"], "=7"),
        (["7 frobnicate"], "?7 unknown command"),
        (["boardsize 6"], "? unacceptable size"),
        (["boardsize x"], "? syntax error"),
        (["known_command play # a comment"], "= true"),
        (["known_command x"], "= false"),
        (["set_game Othello", "komi 0.0", "time_settings 1 1 1", "list_games"], "= Othello"),
        (["set_game Go"], "? unsupported game"),
        (["play BLACK\tF5", "genmove white"], "= D6"),
        (["reg_genmove b", "play b f5"], "="),
        (["genmove b", "play b f5"], "? illegal move"),
        (["genmove w"], "= pass"),
        (["play b a1"], "? illegal move"),
        (["play b z9"], "? syntax error"),
        (["play b"], "? syntax error"),
        (["play b pass"], "? illegal move"),
        (["undo"], "? cannot undo"),
        (["play b f5", "undo", "play b d3"], "="),
        (["play b f5", "clear_board", "undo"], "? cannot undo"),
        (["final_score"], "? cannot score"),
        ([*WIPEOUT, "final_score"], "= B+64"),
        ([*WIPEOUT, "genmove w"], "= pass"),
        ([*BLACK_MUST_PASS, "genmove w"], "= E3"),
        ([*BLACK_MUST_PASS, "play b PASS", "genmove w"], "= E3"),
        ([*BLACK_MUST_PASS, "genmove b"], "= pass"),
        ([*BLACK_MUST_PASS, "genmove b", "undo", "play w e3"], "="),
        ([*BLACK_MUST_PASS, "play w pass"], "? illegal move"),
    ],
)
def test_replies(lines, reply):
    assert last_reply(*lines) == reply


def test_the_board_is_shown():
    assert last_reply("play b f5", "showboard").splitlines()[:7] == [
        "= Next move: White",
        "    a b c d e f g h",
        "  1 . . . . . . . .",
        "  2 . . . . . . . .",
        "  3 . . . . . . . .",
        "  4 . . . O X . . .",
        "  5 . . . X X X . .",
    ]


def test_blank_lines_and_comments_get_no_reply():
    conversation = GtpSession(lambda view: view.choices[0])
    assert conversation.answer(" \r\n") == conversation.answer("# hello") == ""


def test_any_line_gets_one_well_formed_reply():
    rng = Random(0)
    conversation = GtpSession(lambda view: rng.choice(view.choices))
    commands = [*last_reply("list_commands")[2:].split(), "12", "²", "\0"]
    words = ["b", "w", "pass", "f5", "d6", "8", "nan", "1e999", "-1", "é", "9" * 5000]
    for _ in range(3000):
        line = " ".join([rng.choice(commands), *rng.choices(words, k=rng.randrange(4))])
        assert re.fullmatch(r"[=?]\d*( .+(\n.+)*)?\n\n", conversation.answer(line))
