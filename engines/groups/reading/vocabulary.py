"""The English words around a table that are known to say nothing about it."""

import re
from typing import Final

from engines.groups.reading.sentences import Clause

HEADING: Final = re.compile(
    r"(?i)^(?:#+ |\*\*)?(?:(?:table|figure|fig|exercise|ex|problem|question|task|example"
    r"|homework|hw|sheet|part|no)\b\.? ?[A-Z]?[0-9][0-9.]*[a-z]?|[AQ] ?[0-9]+[a-z]?(?=[:.)] ))?"
    r"(?: ?\((?:[a-z]|[ivx]+)\)(?= |$))?[:.)]? ?|\*\*$"
)
_FILLER: Final = frozenset(
    re.findall(
        r"\S+",
        """a all an and are as assume be been below binary but by cayley check complete completed
        completion completions consider construct determine draw down elements fill find finite
        following for form forms from generators give given group groups has have here in into is
        isomorphic it its it's let list make meant must my of on operation our out partial please
        set should shows so suppose supposed table tables take that the this to up we which whose
        will with work write equations relations = := ≅ - — : .""",
    )
)
_NUMBERS: Final = "one two three four five six seven eight nine ten eleven twelve"
_GROUP_LETTER: Final = re.compile(r"[A-Z]|\([A-Z], ?[*∘°·]\)")
_CHAT: Final = re.compile(
    r"hi|hello|hey|thanks?|you|advance|i|i'm|am|need|stuck|help|solve|me|one|homework"
    r"|(?:note|remark|comment|blank|cell)s?|missing|remaining|entries|rest"
)
_FORM_FIELD: Final = re.compile(
    r"(?i)(?:\w+ )?(?:name|student|date|score|marks?|course|class|section) ?[=:][^=]*$"
    r"|https?:\S+$|(?:\w+ )?(?:id|number|no\.)\W+\w*\d{3}"
)


def without_filler(text: str) -> str:
    """Strip filler words from both ends: "Complete the table of U(10)" becomes "U(10)"."""
    text = re.sub(r"(?i)\b(?:multiplication|addition) tables?\b(?! \(?mod)", "table", text)
    words = re.sub(r"^([A-Z]) ?(:?=|≅)", r"\1 \2 ", text).replace(", *)", ",*)").split()
    telling = [place for place, word in enumerate(words) if not _is_filler(word)]
    return " ".join(words[telling[0] : telling[-1] + 1]).rstrip(":.!?") if telling else ""


def with_numerals(text: str) -> str:
    """Write the number in "of order six" or "six elements" as a numeral."""
    for number, word in enumerate(_NUMBERS.split(), start=1):
        pattern = rf"(?i)(order(?: of \S+)?(?: is)? ){word}\b|\b{word}(?= elements\b)"
        text = re.sub(pattern, rf"\g<1>{number}", text)
    return text


def says_nothing(clause: Clause) -> bool:
    """Whether it is known to be no condition: a heading, a greeting, or a student's details."""
    if _FORM_FIELD.match(clause.sentence):
        return True
    words = without_filler(HEADING.sub("", clause.text)).split()
    return all(_is_filler(word) or _CHAT.fullmatch(word.lower().strip(".!")) for word in words)


def _is_filler(word: str) -> bool:
    word = word.rstrip(":.!?")
    return not word or word.lower() in _FILLER or _GROUP_LETTER.fullmatch(word) is not None
