import json

import pytest
from typer.testing import CliRunner

from cli.othello.commands import app
from cli.othello.review import text_of
from cli.status import StatusLine
from engines.othello import review, training
from engines.othello.fast.knowledge import Knowledge
from engines.othello.limits import Limits
from engines.othello.records import Record
from engines.othello.rules import Othello
from tests.engines.othello.records.test_programs import wthor

# Black takes a1 and wipes White out. White, to move, can only pass.
BOARD = "-O" + "X" * 62
PROBLEMS = f"% Two views of one position\n{BOARD} X; a1:+64\n\n{BOARD} O\n"


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], input=stdin)


def played_until(empties):
    game = Othello()
    while game.empties > empties:
        game = game.then(game.choices[len(game.moves) % len(game.choices)])
    return game


def answers(result):
    return [line.split()[:2] for line in result.stdout.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_solve_reads_a_file_or_standard_input(tmp_path, encoding):
    data = PROBLEMS.replace("\n", "\r\n").encode(encoding)
    (tmp_path / "problems.obf").write_bytes(data)
    expected = [["a1", "+64"], ["pass", "-64"]]
    assert answers(run("solve", tmp_path / "problems.obf")) == expected
    assert answers(run("solve", "-", stdin=data)) == expected


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (PROBLEMS + "XO X\n", "Line 5: The board has 2 squares"),
        ("", "no board"),
        ("f5d6", "58 squares are empty, and the limit is 32"),
        (b"\x89PNG\0\0\0\x81\x8d", "not a text file"),
    ],
)
def test_solve_refuses_a_bad_file_before_it_starts(data, complaint):
    result = run("solve", "-", stdin=data)
    assert (result.exit_code, result.stdout) == (1, "")
    assert complaint in result.stderr


@pytest.mark.parametrize("options", [["--ms", 5], ["--level", "Greedy"], ["--level", 3]])
def test_gtp_plays_until_told_to_quit(options):
    commands = b"\xef\xbb\xbfboardsize 8\r\nplay b f5\n\xff\ngenmove w\nquit\nname\n"
    replies = run("gtp", *options, stdin=commands).stdout.split("\n\n")
    assert replies.pop(3) in ("= D6", "= F4", "= F6")
    assert replies == ["=", "=", "? unknown command", "=", ""]


def test_gtp_names_the_levels():
    result = run("gtp", "--level", 9)
    assert result.exit_code == 2
    assert "greedy, 1, 2" in result.stderr


def test_train_writes_weights_and_clears_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "DEEPEST", 4)
    monkeypatch.setattr(training, "DEEPEST_SOLVE", 13)
    output = tmp_path / "weights.npz"
    result = run("train", "--output", output, "--scale", 0.00005)
    assert result.exit_code == 0
    assert "70/70" in result.stderr
    assert list(tmp_path.iterdir()) == [output]
    assert Knowledge.load(output).weights.any()


def test_train_refuses_at_once_what_would_fail_later(tmp_path):
    assert "no folder" in run("train", "--output", tmp_path / "missing" / "weights.npz").stderr
    assert "more than 0" in run("train", "--scale", 0).stderr


def test_solve_answers_a_game_on_the_board_that_it_was_written_for():
    moves = played_until(12).transcript
    upside_down = str.maketrans("12345678", "87654321")
    result = run("solve", "-", "--threads", 2, stdin=f"{moves}\n{moves.translate(upside_down)}")
    (move, score), mirrored = answers(result)
    assert mirrored == [move.translate(upside_down), score]
    assert "Line 1: The score is Black's." in result.stderr


def test_review_prints_a_table_or_a_line_of_json_for_each_game(monkeypatch):
    monkeypatch.setattr(review, "MIDGAME", Limits(exact=0, nodes=20_000))
    games = (
        f'[Black "Eve"] E6 F4 E3 F6 G5 D6 E7 F5 C5 [Black "?"] f4 d3 {{hm}} [Board "{BOARD} X"] a1'
    )
    result = run("review", "-", "--json", stdin=games)
    wipeout, mirrored, set_up = map(json.loads, result.stdout.splitlines())
    assert (wipeout["transcript"], wipeout["black"]) == ("e6f4e3f6g5d6e7f5c5", "Eve")
    blunder = max(wipeout["moves"], key=lambda move: move["loss"])
    assert (blunder["number"], blunder["move"], blunder["colour"]) == (8, "f5", "white")
    assert blunder["best"] != "f5" and wipeout["result"] == {"black": 64, "white": 0}
    assert (mirrored["transcript"], mirrored["skipped"]) == ("f5d6", ["{hm}"])
    assert (set_up["transcript"], set_up["start"]) == (None, f"{BOARD} X")
    assert "mirrored start" in result.stderr
    table = run("review", "-", stdin=games).stdout
    assert "Eve (Black) against White, 64-0" in table and "Worst moves: 8 (f5)" in table


def test_review_says_why_a_mistake_was_one(monkeypatch):
    monkeypatch.setattr(review, "MIDGAME", Limits(exact=0, nodes=20_000))
    *sound, blunder = json.loads(run("review", "-", "--json", stdin="f5f6e6f4g7").stdout)["moves"]
    assert [move["why"] for move in sound] == [None] * 4
    assert blunder["why"].startswith("g7, beside the empty corner h8, lets White take it: g7 ")
    assert blunder["why"] in run("review", "-", stdin="f5f6e6f4g7").stdout


def test_review_and_solve_take_a_wthor_file():
    assert "57 squares are empty" in run("solve", "-", stdin=wthor([56, 64, 33])).stderr
    assert "WTHOR file is damaged" in run("review", "-", stdin=wthor([56])[:-1]).stderr


def test_review_counts_one_disc_in_the_singular():
    first = review.Assessment(1, 0, "f5", "e6", score=-1.0, loss=1.0, exact=False)
    table = text_of(Record(moves=("f5",)), {first: None})
    assert "Black: ~1 disc lost." in table and "White: 0 discs lost." in table


def test_review_refuses_a_bare_position():
    result = run("review", "-", stdin=PROBLEMS)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Line 2: That is a position" in result.stderr


@pytest.mark.parametrize(("quiet_seconds", "shown"), [(0, "first\n"), (3600, "")])
def test_a_log_hears_of_progress_only_now_and_then(capsys, quiet_seconds, shown):
    with StatusLine(quiet_seconds) as status:
        status.show("first")
        status.show("second")
    assert capsys.readouterr() == ("", shown)
