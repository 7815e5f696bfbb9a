"""Reads the names of groups in their usual spellings: `Z_4`, `Z/4Z`, `U(10)`, `D₄`, `Z2 x S3`."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Final

from engines.groups.catalogue.store import LARGEST_ORDER, CatalogueEntry, groups_of_order
from engines.groups.errors import BadTable, TableProblem
from engines.groups.factors import EXPONENT, exponent_of
from engines.groups.named import families, permutations
from engines.groups.table import GroupTable

_LONGEST_NAME: Final = 100
_MOST_FACTORS: Final = 8
_N: Final = r"([1-9][0-9]{0,8})"
_INDEX: Final = rf"\(?{_N}\)?"
_MOD: Final = r"mod(?:ulo)?"
_RESIDUES: Final = rf"(?:z{_INDEX}|z/{_INDEX}z?|z/<{_N}>|z{_MOD}{_INDEX})"
_ON: Final = rf"(?:group)?(?:on|ofdegree)?{_INDEX}(?:letters|elements|points|symbols|objects)?"
_OF_ORDER: Final = rf"(?:group)?(?:oforder|with|of){_N}(?:elements)?"
_POLYGONS: Final = {"triangle": 3, "square": 4, "pentagon": 5, "hexagon": 6, "octagon": 8}
_SYMMETRIES: Final = (
    r"(?:groupof)?(?:symmetries|symmetrygroup)of(?:an?|the)?(?:regular|equilateral)?"
)


def _dihedral_of_order(order: int) -> GroupTable:
    if order % 2:
        raise BadTable(TableProblem.NO_SUCH_ORDER, order=order)
    return families.dihedral(order // 2)


def _unclear_dihedral(n: int) -> GroupTable:
    """Refuse DihedralGroup(n), because n is the order in GAP and the number of sides in Sage."""
    raise BadTable(TableProblem.UNCLEAR_DIHEDRAL, small=n // 2, large=n)


# Names are matched in lower case, with no spaces, hyphens, braces or underscores.
_SPELLINGS: Final[dict[str, Callable[..., GroupTable]]] = {
    rf"{_RESIDUES}|(?:groupof)?integers{_MOD}{_N}": families.residues,
    rf"u{_INDEX}|\(?{_RESIDUES}\)?\^?[*×x]|z\^?[*×]{_INDEX}|u\({_RESIDUES}\)"
    rf"|(?:groupof)?units(?:{_MOD}{_N}|(?:of|in){_RESIDUES})": families.units,
    rf"c{_INDEX}|cyclic(?:group)?{_INDEX}|cyclic{_OF_ORDER}": families.cyclic,
    r"dihedralgroup\(([0-9]{0,8}[2468]|[1-9][0-9]{0,7}0)\)": _unclear_dihedral,
    rf"(?:d|dih|dihedral(?:group)?){_INDEX}|{_SYMMETRIES}{_N}gon": families.dihedral,
    rf"dihedral{_OF_ORDER}": _dihedral_of_order,
    **{_SYMMETRIES + shape: partial(families.dihedral, n) for shape, n in _POLYGONS.items()},
    rf"(?:s|sym){_INDEX}|symmetric{_ON}": permutations.symmetric,
    rf"(?:a|alt){_INDEX}|alternating{_ON}": permutations.alternating,
    r"v|[vk]\(?4\)?|klein(?:'s)?(?:4|four|vierer)?(?:group|gruppe)?(?:\(\)|v4?)?|vierergruppe": (
        families.klein
    ),
    r"quaternions?(?:group)?(?:\(\))?": partial(families.quaternion, 8),
    rf"(?:q|quaternion(?:group)?){_INDEX}|quaternion{_OF_ORDER}": families.quaternion,
    rf"(?:dic|dicyclic){_INDEX}": families.dicyclic,
    rf"(?:sd|qd){_INDEX}": partial(families.two_group, "SD"),
    r"m(16|32|64|128)": partial(families.two_group, "M"),
    **{
        rf"{kind.lower()}(?:\(([1-9]),|([1-9])\()(?:z/?|f|gf\()?([0-9]{{1,3}})z?\)\)?": partial(
            families.linear, kind
        )
        for kind in ("GL", "SL")
    },
    r"trivial(?:group)?": partial(families.cyclic, 1),
}
_INFINITE: Final = re.compile(
    r"[0-9]*z|[qrc](?:\^?[*×+])?|[qr]/z|[dcz](?:∞|inf(?:ty|inity)?)|f(?:ree)?(?:group)?\(?2\)?"
    r"|(?:[gs]l|s?o|su)(?:\([2-9],[zqrc]\)|[2-9]\([zqrc]\))|infinite(?:cyclic|dihedral)(?:group)?"
    r"|(?:groupof)?(?:nonzero|positive|even)?(?:integers|(?:rational|real|complex)(?:s|numbers))"
)
_TIMES: Final = re.compile(r"(?<!\^)(?:[×⊕+✕⨯]|x|times|cross|\*)(?=[a-z(])")
_RAISED_INDEX: Final = re.compile(r"(?<=[{(/])([0-9]{1,3})\^(?:([0-9])(?![0-9])|\{([0-9])\})")
"""Z_{2^3} is Z₈, and not Z₂×Z₂×Z₂."""
_POWER_FIRST: Final = re.compile(r"(?<=[a-z])(\^(?:[0-9]+(?=_)|\{[0-9]+\}))(_?\{?[0-9]+\}?)")
"""Z^3_2 is typeset as Z_2^3 is."""
_FAMILY: Final = re.compile(
    r"cyclicgroup(?=[cz][(/]?[0-9])|dihedralgroup(?=d\(?[0-9])|symmetricgroup(?=s\(?[0-9])"
    r"|alternatinggroup(?=a\(?[0-9])|quaterniongroup(?=q\(?[0-9])"
)
"""Matches the redundant first words of "the dihedral group D4"."""
_POWER: Final = re.compile(r"(.+)\^\(?([1-9][0-9]{0,3})\)?")


def by_name(text: str) -> GroupTable | None:
    """None if it is not a name. Raises `BadTable` for a group that is too large or infinite."""
    if len(text) > _LONGEST_NAME:
        return None
    # Superscripts go first, or Z₂³ would turn into Z23.
    plain = EXPONENT.sub(lambda raised: f"^{{{exponent_of(raised[0])}}}", text)
    plain = unicodedata.normalize("NFKC", plain).casefold().removeprefix("the ")
    plain = _RAISED_INDEX.sub(lambda index: str(int(index[1]) ** int(index[2] or index[3])), plain)
    plain = _POWER_FIRST.sub(r"\2\1", plain)
    # Two numbers stay apart, so that "Z4 2" is not Z₄₂.
    plain = re.sub(r"(?<=\d)[\s_{}]+(?=\d)", ";", plain)
    plain = re.sub(r"[\s_{}]|(?<=[a-z0-9])-(?=[a-z4])", "", plain)
    plain = re.sub(r":|[x×]\||><\|", "⋊", plain)
    builders = _factors(_FAMILY.sub("", plain))
    if builders is None:
        return None
    if None in builders:
        raise BadTable(TableProblem.INFINITE, name=text)
    if len(builders) > _MOST_FACTORS:
        raise BadTable(TableProblem.GROUP_TOO_LARGE, name=text)
    return families.direct_product([build() for build in builders if build])


@cache
def _catalogue() -> dict[str, list[CatalogueEntry]]:
    """The catalogue's groups, by their names in the form that `_factors` is given."""
    named: dict[str, list[CatalogueEntry]] = {}
    for entry in (one for order in range(LARGEST_ORDER + 1) for one in groups_of_order(order)):
        named.setdefault(unicodedata.normalize("NFKC", entry.name).casefold(), []).append(entry)
    return named


@lru_cache(maxsize=1024)
def _factors(text: str) -> list[Callable[[], GroupTable] | None] | None:
    """A builder for each direct factor, with None for an infinite one. None if it is not a name."""
    for pattern, build in _SPELLINGS.items():
        if match := re.fullmatch(pattern, text):
            return [partial(build, *(int(n) for n in match.groups() if n))]
    if _INFINITE.fullmatch(text):
        return [None]
    spelled = text.replace("z", "c").replace("x", "×")
    if re.search("[⋊∘]", text) and (entries := _catalogue().get(spelled)):
        return [partial(families.catalogued, entries)]
    if re.search("[⋊∘]", re.sub(r"\((?:[^()]|\([^()]*\))*\)", "", text)):
        return None  # C₂×C₄⋊C₄ could be bracketed in two ways.
    for sign in _TIMES.finditer(text):
        left, right = text[: sign.start()], text[sign.end() :]
        if (
            left.count("(") == left.count(")")
            and (first := _factors(left))
            and (rest := _factors(right))
        ):
            return first + rest
    if raised := _POWER.fullmatch(text):
        base = _factors(raised[1])
        return base and (base * int(raised[2]))[: _MOST_FACTORS + 1]
    return _factors(text[1:-1]) if text.startswith("(") and text.endswith(")") else None
