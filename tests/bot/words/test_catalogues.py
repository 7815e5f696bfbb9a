"""Finding the messages, loading a translation, and falling back to English."""

import ast
from functools import cache
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import bot
from bot.words import languages
from bot.words.catalogues import compiled, is_usable, placeholders
from bot.words.languages import nearest
from bot.words.text import Text, bold, listing, literal, number, plural, resolve, say, say_as
from cogs.groups.words.reading import NOTES, REFUSALS
from tools import translations

RUSSIAN = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && "
"(n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{count} game"
msgid_plural "{count} games"
msgstr[0] "{count} игра"
msgstr[1] "{count} игры"
msgstr[2] "{count} игр"

msgid "{count} day"
msgid_plural "{count} days"
msgstr[0] "{count} день"
msgstr[1] ""
msgstr[2] ""

msgctxt "level"
msgid "Easy"
msgstr "Лёгкий"

msgid "{name} to move."
msgstr "Ходит {name}."

msgid "{name} is thinking…"
msgstr "{имя} думает…"

#, fuzzy
msgid "Join"
msgstr "Войти"
"""


@pytest.fixture
def russian(tmp_path, monkeypatch):
    (tmp_path / "ru.po").write_text(RUSSIAN, encoding="utf-8")
    (tmp_path / "es-ES.po").write_text("")
    monkeypatch.setattr(languages, "LOCALES", tmp_path)
    languages.spoken.cache_clear()
    yield nearest("ru")
    languages.spoken.cache_clear()


@pytest.mark.parametrize(
    ("count", "said"), [(1, "1 игра"), (3, "3 игры"), (11, "11 игр"), (1021, "1\xa0021 игра")]
)
def test_plurals_and_numbers_follow_the_language(russian, count, said):
    assert resolve(plural("{count} game", "{count} games", count), russian) == said


def test_english_is_the_fallback_message_by_message(russian):
    def said(words):
        return resolve(words, russian)

    assert said(say("{name} to move.", name=listing("AB"))) == "Ходит A и B."
    assert (said(say_as("level", "Easy")), said(say("Easy"))) == ("Лёгкий", "Easy")
    assert said(say("Join")) == "Join"
    assert said(say("{name} is thinking…", name="A")) == "A is thinking…"
    assert said(plural("{count} day", "{count} days", 3)) == "3 days"
    assert said(number(-1.5, 1)) == "−1,5"


def test_a_language_serves_its_other_regions(russian):
    assert [nearest(code).code for code in ("es-419", "en-US")] == ["es-ES", "en-GB"]
    assert nearest("ko") is None


def test_peoples_text_is_never_read_as_a_template_or_as_markdown():
    words = say("{name} to move.", name=bold("{name} *x*"))
    assert resolve(words, languages.ENGLISH) == r"**{name} \*x\*** to move."
    assert resolve(literal("a_b"), languages.ENGLISH, markdown=False) == "a_b"


def test_text_cannot_slip_into_an_f_string():
    with pytest.raises(TypeError, match="never be translated"):
        f"{say('Join')}"


def test_a_new_catalogue_holds_screens_and_commands_and_keeps_what_is_translated(tmp_path, capsys):
    (tmp_path / "ru.po").write_text(RUSSIAN, encoding="utf-8")
    translations.main(["pt-BR"], tmp_path)
    with (tmp_path / "ru.po").open("rb") as file:
        russian = read_po(file)
    assert russian.get("{name} to move.").string == "Ходит {name}."
    assert russian.get("Play Othello", "slash command").string == ""
    assert "pt-BR.po: 0 of" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="no language xx"):
        translations.main(["xx"], tmp_path)


@cache
def given_later(source):
    """The values that a file gives to the messages in its tables."""
    nodes = ast.walk(ast.parse(source)) if "with_values(" in source else ()
    calls = [one for one in nodes if isinstance(one, ast.Call)]
    return [arg for one in calls if ast.unparse(one.func) == "with_values" for arg in one.keywords]


def test_every_message_is_written_in_its_call_and_given_just_its_values():
    """Otherwise it cannot be extracted, or it fails on the day that it is first said."""
    root, wrong = Path(bot.__file__).parents[1], []
    for file in (file for top in ("bot", "cli", "cogs") for file in (root / top).rglob("*.py")):
        source = file.read_text("utf-8")
        is_for_faults = "Final[Sentences]" in source  # The next test checks those.
        for name, call in translations.calls(source):
            texts = call.args[: 1 if name == "say" else 2]
            given = {keyword.arg for keyword in call.keywords or given_later(source)} | {"count"}
            offered = "".join(f"{{{value}}}" for value in given)
            if not all(isinstance(text, ast.Constant) for text in texts) or not (
                (is_for_faults and not call.keywords)
                or None in given
                or is_usable(offered, [text.value for text in texts])
            ):
                wrong.append(f"{file.name}:{call.lineno}")
    assert wrong == []


def test_each_group_fault_and_note_is_given_the_values_of_its_sentence():
    sentences = {
        f"{type(one).__name__}.{one.name}": words for one, words in (REFUSALS | NOTES).items()
    }
    root, checked = Path(bot.__file__).parents[1], 0
    for file in root.glob("*/groups/**/*.py"):
        nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
        dicts = [one for one in nodes if isinstance(one, ast.Dict)]
        unpacked = {getattr(key, "value", None) for one in dicts for key in one.keys}
        calls = [one for one in nodes if isinstance(one, ast.Call) and one.args]
        for call in (one for one in calls if ast.unparse(one.func) in ("BadTable", "noted")):
            if isinstance(words := sentences.get(ast.unparse(call.args[0])), Text):
                given = {keyword.arg for keyword in call.keywords}
                needed = {name for name, *_ in placeholders(words.message)}
                assert needed <= (given | unpacked if None in given else given), ast.unparse(call)
                checked += 1
    assert checked > 50


def test_a_message_inside_another_is_found():
    source = 'plural("{count} in {a}", "{count} in {a}", 2, a=listing(say("x") for _ in y))'
    assert [name for name, _ in translations.calls(source)] == ["plural", "say"]


def test_a_compiled_catalogue_serves_alone_and_never_hides_its_source(russian, tmp_path):
    def said():
        languages.spoken.cache_clear()
        return resolve(say_as("level", "Easy"), nearest("ru"))

    source = tmp_path / "ru.po"
    (tmp_path / "ru.mo").write_bytes(compiled(source))
    source.write_text(RUSSIAN.replace("Лёгкий", "Простой"), encoding="utf-8")
    assert said() == "Простой"
    source.unlink()
    assert said() == "Лёгкий"
