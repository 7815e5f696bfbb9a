import pytest
from typer.testing import CliRunner

from bot.cli.othello import app
from engines.othello import calibration
from engines.othello.fast.knowledge import Knowledge

# Black takes a1 and wipes White out. White, to move, can only pass.
BOARD = "-O" + "X" * 62
PROBLEMS = f"% Two views of one position\n{BOARD} X; a1:+64\n\n{BOARD} O\n"


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], input=stdin)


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
        (PROBLEMS + "XO X\n", "Line 5: the board has 2 squares"),
        ("", "There are no positions"),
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
    monkeypatch.setattr(calibration, "DEEPEST", 4)
    monkeypatch.setattr(calibration, "DEEPEST_SOLVE", 13)
    output = tmp_path / "weights.npz"
    result = run("train", "--output", output, "--scale", 0.00005)
    assert result.exit_code == 0
    assert "70/70" in result.stderr
    assert list(tmp_path.iterdir()) == [output]
    assert Knowledge.load(output).weights.any()


def test_train_refuses_at_once_what_would_fail_later(tmp_path):
    assert "no folder" in run("train", "--output", tmp_path / "missing" / "weights.npz").stderr
    assert "more than 0" in run("train", "--scale", 0).stderr
