"""Groups' names in people's own languages: suggested as they type, and understood when sent."""

import re
import unicodedata
from functools import cache

from bot.words.languages import ENGLISH, Language, spoken
from bot.words.text import Text, resolve, say
from cogs.common.looks import own_language
from cogs.common.replies import Interaction
from cogs.common.suggestions import Suggestions, suggestions
from engines.groups.table import MAX_ORDER

_USUAL = ("V4", "S3", "D4", "Q8", "Z4", "C6", "U(8)", "A4", "S4", "Dic3")


async def suggest_groups(interaction: Interaction, typed: str) -> Suggestions:
    """Suggest the groups whose names have every word typed so far. A number must match whole."""
    language, wanted = own_language(interaction), _parts(typed)
    # The letter of a symbol must match whole too, or M16 would bring up "modulo 16".
    is_symbol = re.fullmatch(r"[a-z] \d+", " ".join(wanted))
    whole = {one for one in wanted if is_symbol or one.isdigit()}
    found = [
        symbol
        for symbol, parts in _searched(language).items()
        if whole.issubset(parts) and all(one in " ".join(parts) for one in wanted)
    ]
    found.sort(key=lambda symbol: (_parts(symbol) != wanted, symbol not in _USUAL))
    # Discord sends the first suggestion on Enter, which must not replace Z2 x Z2 or a table.
    is_a_name = len(set(wanted)) == len(wanted) and not re.search(r"[,;^×*]|\bx\b", typed)
    return suggestions(interaction, ((_label(one, language), one) for one in found if is_a_name))


def as_symbol(typed: str) -> str:
    """The symbol of a group that is named in full, in any language. Other text is unchanged."""
    return _symbols().get(_parts(typed), typed) if len(typed) <= 100 else typed


@cache
def _names() -> dict[str, Text]:
    names = {"V4": say("Klein four-group"), "Q8": say("Quaternion group")}
    for n in range(2, MAX_ORDER + 1):
        names[f"C{n}"] = say("Cyclic group of order {order}", order=n)
        names[f"Z{n}"] = say("Integers modulo {modulus}", modulus=n)
        names[f"U({n})"] = say("Units modulo {modulus}", modulus=n)
        if 3 <= n <= MAX_ORDER // 2:
            names[f"D{n}"] = say("Dihedral group of order {order}", order=2 * n)
        if 3 <= n <= MAX_ORDER // 4:
            names[f"Dic{n}"] = say("Dicyclic group of order {order}", order=4 * n)
        if 3 <= n <= 5:
            names[f"S{n}"] = say("Symmetric group of degree {degree}", degree=n)
            names[f"A{n}"] = say("Alternating group of degree {degree}", degree=n)
    return names


def _label(symbol: str, language: Language) -> str:
    return f"{resolve(_names()[symbol], language, markdown=False)} · {symbol}"


@cache
def _searched(language: Language) -> dict[str, tuple[str, ...]]:
    return {one: _parts(f"{_label(one, language)} {_label(one, ENGLISH)}") for one in _names()}


@cache
def _symbols() -> dict[tuple[str, ...], str]:
    labels = ((_label(one, language), one) for language in spoken().values() for one in _names())
    return {_parts(name): one for label, one in labels for name in (label, label.split(" · ")[0])}


def _parts(text: str) -> tuple[str, ...]:
    """The words and numbers, without case or accents."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return tuple(re.findall(r"\d+|[^\W\d_]+", bare))
