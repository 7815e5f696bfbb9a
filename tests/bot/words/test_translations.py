"""The catalogues that ship. `tests/pseudo.py` measures every journey's screens in them too."""

import gettext
import re
import warnings
from functools import cache

import pytest

from bot.api.syncing import COMMAND_CONTEXT
from bot.screens.components import text_length
from bot.words.catalogues import forms, is_usable, placeholders, read
from bot.words.languages import LOCALES
from cli.playground.simulator import simulating
from tests import openapi
from tests.journeys import World
from tools import translations

CODES = sorted(file.stem for file in LOCALES.glob("*.po"))
COUNTS = (*range(130), 1000, 1001)

each_language = pytest.mark.parametrize("code", CODES)


@cache
def catalogue(code):
    return read(LOCALES / f"{code}.po")


def translated(code):
    return [one for one in catalogue(code) if one.id and any(forms(one.string)) and not one.fuzzy]


def kept(form):
    """What a translation may move, but neither change nor lose. A count may be spelled out."""
    values = {name for name, *_ in placeholders(form)} - {"count"}
    return values, set(re.findall(r"`(/[a-z-]+)", form))


@each_language
def test_a_translation_keeps_the_values_and_commands_of_the_english(code):
    wrong = [
        form
        for one in translated(code)
        for form in forms(one.string)
        if not is_usable(one.id, form) or kept(form) not in map(kept, forms(one.id))
    ]
    assert wrong == []


@each_language
def test_plural_forms_divide_the_numbers_as_unicode_does(code):
    held = catalogue(code)
    ours, unicodes = gettext.c2py(held.plural_expr), held.locale.plural_form
    pairs = {(ours(count), unicodes(count)) for count in COUNTS}
    assert len(pairs) == len(set(map(unicodes, COUNTS))) == len(dict(pairs)) == held.num_plurals
    plurals = [one for one in translated(code) if one.pluralizable]
    assert [one.id for one in plurals if len(one.string) != held.num_plurals] == []


@each_language
def test_a_form_that_serves_many_numbers_shows_its_count(code):
    """In Russian the form for 1 is that for 21 too, so it cannot say "one"."""
    form_of = gettext.c2py(catalogue(code).plural_expr)
    shared = {form_of(count) for count in COUNTS if count > 2}
    counted = [one for one in translated(code) if one.pluralizable and "{count}" in one.id[1]]
    forms_used = [one.string[number] for one in counted for number in shared]
    assert [form for form in forms_used if "{count}" not in form] == []


@each_language
def test_descriptions_and_choices_fit_in_a_hundred_characters(code):
    texts = [one.string for one in translated(code) if one.context == COMMAND_CONTEXT]
    assert [one for one in texts if text_length(one) > 100] == []


def test_what_is_missing_is_reported_and_fails_nothing():
    wanted = {(one.context, one.id) for one in translations.template() if one.id}
    for code in CODES:
        missing = wanted - {(one.context, one.id) for one in translated(code)}
        assert len(missing) < len(wanted), f"{code} has no message that is still said"
        if missing:
            warnings.warn(f"{code} says {len(missing)} messages in English", stacklevel=1)


def size(part):
    """As Discord counts a command: each field once, at its longest translation."""
    fields = (
        [part.get(field, ""), *(part.get(f"{field}_localizations") or {}).values()]
        for field in ("name", "description", "value")
    )
    inner = [*(part.get("options") or ()), *(part.get("choices") or ())]
    return sum(max(len(str(one)) for one in field) for field in fields) + sum(map(size, inner))


async def test_every_language_is_synced_within_discords_limits(tmp_path, no_errors):
    async with simulating(World.new_bot(tmp_path), shard_count=1) as env:
        (commands,) = [call.json for call in env.http_requests if call.method == "PUT"]
        openapi.check_simulated(env)
    assert max(map(size, commands)) <= 8000
    (helping,) = [one for one in commands if one["name"] == "help"]
    assert set(helping["description_localizations"]) >= {*CODES, "es-419"}
    assert set(CODES) >= {"de", "es-ES", "fr", "ja", "pt-BR", "ru"}
