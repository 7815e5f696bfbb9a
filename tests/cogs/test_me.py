"""What `/me` makes of a language that was typed, and not picked from the list."""

import pytest

from cogs.preferences.me import _read_language


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *(("Espanol", "es-ES"), ("ESPAÑOL", "es-ES"), ("spanish", "es-ES"), ("es_MX", "es-ES")),
        *(("francais", "fr"), ("Franc\u0327ais", "fr"), ("Portugues", "pt-BR"), (" PT ", "pt-BR")),
        *(("русский", "ru"), ("日本語", "ja"), ("Deutsch.", "de"), ("Auto", None)),
    ],
)
def test_a_language_is_known_by_its_code_or_name_with_or_without_accents(typed, code):
    assert _read_language(typed) == code
