"""Large files of the wrong thing are refused from their beginning, and real ones are read whole."""

import io
import unicodedata
from random import Random

import pytest
from typer.testing import CliRunner

from cli.main import app
from cli.othello import files as othello_files
from engines.othello.records import read_records
from engines.text import normalised
from tests.cli.shell import one_line_failure

BOARD = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X--------"
ROWS = "\n".join(BOARD[at : at + 8] for at in range(0, 64, 8))
NO_GAME = "Over 50 kB or 5,000 lines follow with no new game"


def run(command, text):
    return CliRunner().invoke(app, command.split(), input=text, catch_exceptions=False)


@pytest.fixture
def sizes_read(monkeypatch):
    sizes = []

    def reader(text):
        sizes.append(len(text))
        assert len(text) < 1_000_000
        return read_records(text)

    monkeypatch.setattr(othello_files, "read_records", reader)
    return sizes


@pytest.mark.parametrize(
    ("command", "beginning", "piece", "refusal"),
    [
        ("review", "", "lorem ipsum ", f"Line 1: {NO_GAME}"),
        ("review", "", "x\n", f"Line 1: {NO_GAME}"),
        ("review", "", "\ufdfa", f"Line 1: {NO_GAME}"),
        ("solve", "", "XO-", f"Line 1: {NO_GAME}"),
        ("review", "(;GM[2]", "(;B[f5]", f"Line 1: {NO_GAME}"),
        ("review", "f5d6c3\nf5d6c5\n", "and so on\n", f"Line 2: {NO_GAME}"),
        ("review", "", "f5", "Move 2, f5, is illegal"),
        ("review", "", "f5d6\n", "over 200,000 games"),
        ("review", "", f"{BOARD} X\n", "Line 1: That is a position"),
        ("solve", "", "(;GM[2];B[f5])", "59 squares are empty"),
    ],
)
def test_junk_is_refused_from_its_beginning(sizes_read, command, beginning, piece, refusal):
    junk = beginning + piece * (9_000_000 // len(piece.encode()))
    assert refusal in one_line_failure(run(f"othello {command} -", junk))
    assert sum(sizes_read) < 70_000


@pytest.mark.parametrize(
    "game",
    [
        "f5 d6 c3 d3 c4\n",
        "1. f5 d6 2. c3 d3 3. c4 ",
        '[Black "C4"]\n\n1. f5 {not\nf4 g5\nnor a1 a2} d6 2. c3 *\n\n',
        '[Black "C4"] 1. f5 {not f4 g5 nor a1 a2} d6 2. c3 * ',
        "(;GM[2];B[f5](;W[d6];B[c3])(;W[f4]))",
        "(;GM[Othello]B[f5]W[d6]B[c3];)",
        f"{BOARD} X; a2:+38\n",
        f"{ROWS} X\n",
        f"{ROWS}\nBlack to move\n\n",
    ],
)
def test_a_real_file_is_read_whole_wherever_its_samples_end(monkeypatch, sizes_read, game):
    monkeypatch.setattr(othello_files, "LONGEST_GAME", 400)
    count = 6000 // len(game)
    for first_sample in range(560, 600, 11):
        monkeypatch.setattr(othello_files, "_FIRST_SAMPLE", first_sample)
        sizes_read.clear()
        records = othello_files.read_file(io.BytesIO(game.encode() * count), lambda _: None)
        assert records == read_records(game) * count and len(sizes_read) >= 3


def test_a_game_may_have_comments_up_to_the_limit():
    game = f'[Event "Long"]\n1. f5 {{{"well " * 9_900}}} d6\n'
    assert len(othello_files.read_file(io.BytesIO(game.encode() * 5), lambda _: None)) == 5


@pytest.mark.parametrize(
    ("command", "limit", "good"),
    [
        ("othello gtp --level greedy", 10_000, "name"),
        ("hearts advise --level easy", 200, "AS"),
        ("hearts advise --level easy --json", 10_000, None),
    ],
)
def test_a_conversation_stops_after_many_useless_lines_in_a_row(command, limit, good):
    nearly = "junk\n" * (limit - 1)
    assert run(command, f"{nearly}{good}\n{nearly}" if good else nearly).exit_code == 0
    stopped = one_line_failure(run(command, nearly * 2))
    assert stopped == f"Stopped after {limit:,} lines in a row that could not be used."


def test_the_adviser_refuses_a_line_that_is_too_long_to_be_cards():
    assert "over 400 characters" in run("hearts advise --level easy", "AS " * 400).stdout


def test_normalising_in_pieces_gives_the_same_text():
    text = "".join(Random(1).choices("ae \u0301\u0323\uff21\u1100\u1161", k=20_000))
    assert normalised(text) == unicodedata.normalize("NFKC", text)
