import json
import subprocess
import sys
import zipfile

from typer.testing import CliRunner

from cli.main import app
from tests.engines.groups.test_documents import moodle
from tests.engines.groups.test_marking import U10, zipped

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


def test_a_file_in_a_code_page_is_read_by_the_locale_and_the_code_page_is_named(monkeypatch):
    saved = "н, д; д*д = н".encode("cp1251")
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    result = parlour_group("-", "--json", typed=saved)
    assert json.loads(result.stdout)["elements"] == ["н", "д"]
    assert "read it as Windows-1251" in result.stderr
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    assert "read it as Windows-1252" in parlour_group("-", typed=saved).stdout


def test_a_moodle_export_gives_students_names_and_a_zip_that_overwrites_only_its_like(tmp_path):
    export, feedback = tmp_path / "class.zip", tmp_path / "feedback.zip"
    export.write_bytes(moodle())
    for _ in range(2):
        result = parlour_group("--key", "C3", export, "--feedback", feedback, "--json")
        assert json.loads(result.stdout.splitlines()[1])["student"] == "Bo Li"
    assert len(zipfile.ZipFile(feedback).namelist()) == 5
    result = parlour_group("--key", "C3", feedback, "--feedback", export)
    assert "will not write over it" in result.stderr and export.read_bytes()[:2] == b"PK"
    assert len(zipfile.ZipFile(export).namelist()) == 6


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
    assert "larger than 256 kB" in result.stderr and "cannot open" in result.stderr


def test_the_command_is_listed_without_loading_numpy():
    check = "import sys, cli.groups.command; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_a_table_with_two_slips_gets_its_corrections():
    typed = "e a b c d; a b c d e; b c d e e; c d e a b; d e b b c"
    assert "Row b, column d should be a, not e." in parlour_group("-", typed=typed).stdout
    assert json.loads(parlour_group("-", "--json", typed=typed).stdout)["corrections"] == [
        {"row": "b", "column": "d", "written": "e", "right": "a"},
        {"row": "d", "column": "b", "written": "b", "right": "a"},
    ]


def test_files_and_zips_are_marked_against_a_key(tmp_path):
    key, ann, bundle, summary = (tmp_path / name for name in ("k", "ann", "c.zip", "marks.csv"))
    key.write_text(U10)
    ann.write_text(U10.replace("3 3 9 1 7", "3 3 9 1 1"))
    bundle.write_bytes(zipped({"bob.txt": U10}))
    result = parlour_group("--key", key, "--csv", summary, ann, bundle)
    assert result.exit_code == 0 and "Row 3, column 9 should be 7, not 1." in result.stdout
    assert '"bob.txt","Right",0,0' in summary.read_text(encoding="utf-8-sig")
    result = parlour_group("--key", key, "--csv", summary, "--json", ann, bundle, tmp_path / "no")
    statuses = [json.loads(line)["status"] for line in result.stdout.splitlines()]
    assert (statuses, result.exit_code) == (["wrong", "right", "error"], 1)


def test_the_summary_never_replaces_someones_work(tmp_path):
    ann, bob = tmp_path / "ann.csv", tmp_path / "bob.csv"
    for file in (ann, bob):
        file.write_text(U10)
    result = parlour_group("--csv", ann, bob)
    assert (result.exit_code, ann.read_text()) == (1, U10) and "not a summary" in result.stderr


def test_the_feedback_never_replaces_the_summary(tmp_path):
    ann, both = tmp_path / "ann.csv", tmp_path / "marks"
    ann.write_text(U10)
    result = parlour_group(ann, "--csv", both, "--feedback", tmp_path / "x" / ".." / "marks")
    assert (result.exit_code, both.exists()) == (1, False) and "its own name" in result.stderr


def test_a_name_stands_for_a_file_that_does_not_exist():
    result = parlour_group("--json", "D4", "S9", "d4.txt")
    d4, s9, missing = map(json.loads, result.stdout.splitlines())
    assert d4["group"] == "D₄" and "more than 128" in s9["message"]
    assert "cannot open" in missing["message"]
    result = parlour_group("--key", "U(10)", "-", typed=U10)
    assert result.stdout.startswith("-: Right")


def test_a_line_that_could_change_the_answer_is_an_error_unless_it_is_skipped():
    table = "* e a b c; e e a b c; a a e ? ?; b; c; b tiene orden 4"
    asked = parlour_group("--json", "-", typed=table)
    record = json.loads(asked.stdout)
    assert (asked.exit_code, record["status"], record["unread"]) == (
        1,
        "error",
        ["b tiene orden 4"],
    )
    assert "“b tiene orden 4”" in record["message"] and "--skip-unread" in record["message"]
    assert "completions" not in parlour_group("-", typed=table).output
    skipped = parlour_group("--json", "--skip-unread", "-", typed=table)
    record = json.loads(skipped.stdout)
    assert (skipped.exit_code, record["completions"], record["unread"]) == (
        0,
        2,
        ["b tiene orden 4"],
    )
