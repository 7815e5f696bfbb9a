import json
import subprocess
import sys

from typer.testing import CliRunner

from bot.cli.main import app

WORDS = "e a aa b ab aab; a - e aab - -; aa e - ab - -; b - - e - -; ab; aab"


def parlour_group(*arguments, typed=None):
    return CliRunner().invoke(app, ["group", *map(str, arguments)], input=typed)


def test_json_has_a_line_for_each_file_in_order(tmp_path):
    texts = ["\\theta, a; a*a = \\theta", "{a, b, c}", "e a b; a e b; b b e", "* e a; e e z"]
    files = [tmp_path / f"{number}.txt" for number in range(len(texts) + 1)]
    for file, text in zip(files, texts, strict=False):
        file.write_text(text, encoding="utf-16")
    result = parlour_group("--json", *files)
    unique, multiple, impossible, unreadable, missing = map(json.loads, result.stdout.splitlines())
    assert unique == {
        "status": "unique",
        "elements": ["\\theta", "a"],
        "table": [["\\theta", "a"], ["a", "\\theta"]],
        "completions": 1,
        "group": "C₂",
        "reading": "plain",
    }
    assert (multiple["status"], multiple["completions"], len(multiple["table"])) == (
        "multiple",
        3,
        3,
    )
    assert (impossible["table"], impossible["completions"], impossible["group"]) == (None, 0, None)
    assert unreadable.keys() == missing.keys() == {"status", "message"}
    assert "Row e, column a" in unreadable["message"]
    assert (missing["status"], result.exit_code) == ("error", 1)


def test_the_labels_option_chooses_the_reading():
    auto = json.loads(parlour_group("-", "--json", typed=WORDS).stdout)
    plain = json.loads(parlour_group("-", "--json", "--labels", "plain", typed=WORDS).stdout)
    assert (auto["completions"], auto["reading"], auto["group"]) == (1, "column*row", "S₃")
    assert (plain["completions"], plain["reading"]) == (3, "plain")


def test_the_report_shows_given_and_completed_cells_and_can_explain():
    result = parlour_group("-", "--explain", typed="* e [b]; e e [b]; [b] [b] ?")
    assert result.exit_code == 0
    assert "[b] | [b] ?" in result.stdout and "[b] | [b] e" in result.stdout
    assert "[b]·[b] = e, because row [b] already has [b]." in result.stdout


def test_an_oversized_or_unopenable_file_is_refused_on_standard_error(tmp_path):
    result = parlour_group("-", tmp_path, typed="e " * 200_000)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "larger than 256 KB" in result.stderr and "cannot open" in result.stderr


def test_the_command_is_listed_without_loading_numpy():
    check = "import sys, bot.cli.group; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
