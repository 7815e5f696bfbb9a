"""Cuts the prose around a table into clauses, and decides which state, ask or say nothing."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from engines.groups.reading.delimited import split_at
from engines.groups.reading.notation import plain_maths

LONGEST_PROSE: Final = 300
"""A longer clause can only be a chain of equations."""
QUANTIFIER: Final = re.compile(
    r"(?i)\bfor (?:all|every|each|any) (?:elements? )?([a-z](?: [a-z]){0,2})\b"
    r"(?: ?(?:in|∈|of) ?(?:[A-Z]\b|the group))?:?"
)
_VARIABLES: Final = re.compile(
    r"(?i)(,? ?)\b(for (?:all|every|each|any) (?:elements? )?[a-z])"
    r"((?:(?:,| and) ?[a-z]\b(?! ?[^\w\s,.:∈])){0,2})"
)
_IDENTITY: Final = r"(?:the )?(?:identity|neutral)(?: element)?"
_NAME: Final = r"([^\s?]{1,40}|\(.{1,40}\)|\[.{1,40}\])"
NAMES_IDENTITY: Final = re.compile(
    rf"(?i)(?:(?:(?:\w|it|which) )?has |having |whose )?{_IDENTITY} ?(?:is |[:=] ?| )"
    rf"(?!element$){_NAME}"
    rf"|(?:has )?(?!(?:what|which|find|is|not|no|the)\b){_NAME}"
    rf"(?: is | be | as (?:its )?| being | denotes | ?= ?| (?=the )){_IDENTITY}"
)
_STATEMENT: Final = re.compile(
    r"(?i)[=≠≅≇]|[\w)] ?<> ?[\w(]|\\neq?\b|\\n?cong\b"
    r"|\b(?:(?:non)?(?:abelian|commutative|cyclic)|commutes?|squared|cubed|equals|isomorphic"
    r"|generate[sd]|inverses|(?:own|self|the|an)[ -]inverse|inverse of"
    r"|(?:ha(?:s|ve)|of) order|order of|(?:not|is) the identity)\b"
)
_SENTENCE_END: Final = (
    r";|(?<!^\d)\. (?=[A-Z][a-z]|[GI] )|(?<=[\w)][?!]) (?=[A-Z][a-z])|(?<=[a-z]{3}\?) "
)
_CLAUSE_END: Final = (
    r",| and(?: |$)| but "
    r"| (?=(?:where|given(?! by)|assuming|if|so that|such that|subject to|in which)\b)"
    r"|(?<! so)(?<!such)(?<!iven)"
    r" (?=(?:with|that|obey|satisf|relations?\b|(?:defined|determined) by)"
    r"[^,]{0,80}(?:[=≠]|identity|neutral))"
)
_OPENING: Final = re.compile(
    r"(?i)^(?:(?:[-•]|\d+[.)]|\(?(?:[a-z\d]|[iv]+)\)|and|if|where|with|suppose|given|that|such|so|assume|assuming"
    r"|let|also|(?:we|i) (?:know|have)|know(?:ing)?|obey\w*|satisf\w+"
    r"|(?:defined|determined) by|note"
    r"|(?:the )?(?:following |defining )?(?:relation|equation|rule|condition)s?"
    r"|hint|subject to|in which|please|can you|could you|then|hence"
    r"|or otherwise|q\d+\.?)(?::? |$)(?![=≠]))*+"
)
_GIVES: Final = re.compile(r"(?i)(?:where|given|assuming|if|so that|such that|subject to|with)\b")
_ASKS: Final = re.compile(
    r"(?i)(?:^(?:is|are|does|what|which|for wh(?:ich|at)|when|list|state|name|count|give|write)"
    r"|\b(?:(?:dis)?prove|show|verify|explain|deduce|conclude|justify|check|test(?! \d)|confirm"
    r"|demonstrate|work out|determine|decide|find|solve|identify|compute|calculate|evaluate"
    r"|simplify|why|how|whether|true or false))\b(?! ?[=≠])|^(?:question|claim|to do):"
)
_TABLE: Final = r"(?:table|completion|group|blank|missing \w+)s?\b(?! el)"
_ASKS_FOR_TABLE: Final = re.compile(
    r"(?i)(?:.* )?(?:find|list|determine|identify|give|write down|complete|fill in|make|solve) "
    rf"(?:(?:the|its|this|an?|all) (?:(?!of |in )\S+ ){{0,2}}{_TABLE}"
    r"|(?:it|this)(?:$|:| (?:non-?)?(?:cyclic|abelian)))"
)
_WANTS_TABLES: Final = re.compile(
    r"(?i)can (?:it|this|the table) be (?:completed|filled)"
    rf"|(?:is there|how many|what|which) (?:(?!of |in )\S+ ){{0,2}}{_TABLE}"
)
"""These questions ask for completions, so an "if" after one says which are wanted."""
_ENGLISH: Final = re.compile(
    r"(?i)\b(?:the|this|that|these|there|it|are|be|has|have|all|each|and|or|if|with|whe\w+"
    r"|which|what|why|how|does|must|should|can|find|show|solve|elements?|groups?|cyclic|abelian)\b"
)
"""A question with none of these may be in another language, as "Determine la tabla si…" is."""
_ASKS_ALONE: Final = re.compile(r"(?i)\(?(?:true or false|prove (?:it|this|or disprove))[.?)]*$")
_RUNS_ON: Final = re.compile(
    r"(?i)(?!.*\b(?:relations|table)\b).*"
    r"(?::|\b(?:that|whether|if|which|satisfying|(?:following|these)\b[^=]{0,40}))\W{0,3}$"
)
_SETS_UP: Final = re.compile(r"(?i)^(?:let|suppose|given|identity)\b|[;<⟨]|\{[^{]*,| with | under ")
_PREDICATE: Final = re.compile(r"(?i)\S+ (?:commute|do not|don't|are|have|both|each)\b")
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


class Clause(NamedTuple):
    text: str
    sentence: str
    is_asked: bool = False
    """In "show that ab = ba", the equation is not something to assume."""


def is_statement(line: str) -> bool:
    """Whether it says something about the group, and so is not a row of the table."""
    if _STATEMENT.search(line):
        return True
    if len(line) > LONGEST_PROSE or not re.search("(?i)identity|neutral", line):
        return False
    return any(NAMES_IDENTITY.fullmatch(clause.text) for clause in clauses(line))


def sentences(line: str) -> list[str]:
    return [part.strip() for part in split_at(_SENTENCE_END, line) if part.strip()]


def clauses(line: str) -> Iterator[Clause]:
    """Yield the line's clauses, without bullets, numbering, linking words or full stops."""
    text = plain_maths(line)
    if re.fullmatch(r"[^\s,;=]++(?: [*·+∘] [^\s,;=]++)? ?= ?[^\s,;.?]++", text):
        yield Clause(text, text)
        return
    is_asked = _ASKS_ALONE.search(text) or _ASKS_ALONE.match(text.partition("? ")[0])
    for sentence in sentences(text):
        yield from _in_sentence(_with_quantifier_attached(sentence), bool(is_asked))


def with_questions_joined(lines: list[str]) -> list[str]:
    """Join to "Prove the following:" the statements below it, so that they count as asked."""
    joined: list[str] = []
    is_open = False
    for line in lines:
        if is_open and is_statement(line) and not _SETS_UP.search(line):
            joined[-1] = joined[-1].rstrip(" .?") + " " + line.strip(" .,") + ","
        else:
            joined.append(line)
            runs_on = len(line) <= LONGEST_PROSE and _RUNS_ON.match(line)
            is_open = bool(runs_on) and [Clause("", ""), *clauses(line)][-1].is_asked
    return joined


def _in_sentence(sentence: str, is_asked: bool) -> Iterator[Clause]:
    """A question runs on to the end of its sentence, unless a clause plainly gives something."""
    parts = _with_subjects_joined([part.strip(' "') for part in split_at(_CLAUSE_END, sentence)])
    texts = [_OPENING.sub("", part, count=1).removesuffix(".") for part in parts]
    # A question mark with no question word makes the whole sentence a question: "G is cyclic?"
    is_bare = re.search(r"[^= ] ?\?$", sentence) and not _GIVES.match(sentence)
    is_asked |= bool(is_bare) and not any(
        _ASKS.search(x) or _ASKS_FOR_TABLE.match(x) for x in texts
    )
    words = re.findall(r"[^\W\d_⁰¹²³⁴-⁹]{3,}", sentence)
    is_english = bool(_ENGLISH.search(sentence)) or (len(words) < 2 and "".join(words).isascii())
    question, previous = texts[0] if is_asked and texts else "", ""
    for part, text in zip(parts, texts, strict=True):
        is_given = _GIVES.match(part) and _WANTS_TABLES.match(question)
        if is_given or part.startswith(("given", "assuming")) or _ASKS_FOR_TABLE.match(text):
            question = ""
        elif not question:
            # "…, and is cyclic" continues a statement, though it starts like a question.
            is_told = previous and text.startswith("is ") and not sentence.endswith("?")
            question = text if _ASKS.search(text) and not is_told else ""
        if text:
            told = text if question else re.sub(r"(?<=[\w)])\?$", "", text)
            yield Clause(told, sentence, bool(question) and is_english)
        previous = part


def _with_quantifier_attached(sentence: str) -> str:
    """Remove the commas of "for all x, y, xy = yx", so that they do not end a clause."""
    sentence = _VARIABLES.sub(
        lambda found: " " * bool(found[1]) + found[2] + re.sub("(?:,| and) ?", " ", found[3]),
        sentence,
    )
    leading = QUANTIFIER.match(sentence)
    return leading[0] + " " + sentence[leading.end() :].lstrip(", ") if leading else sentence


def _with_subjects_joined(parts: list[str]) -> list[str]:
    """Rejoin a list of subjects, as in "a, b and c have order 2", into one clause."""
    joined: list[str] = []
    for part in filter(None, parts):
        if _PREDICATE.match(part):
            while (
                joined
                and len(part) < LONGEST_PROSE
                and re.fullmatch(r"(?:(?:where|if|[Bb]oth) )?[^\s=≠]+", joined[-1])
            ):
                part = f"{joined.pop()} and {part}"
        joined.append(part)
    return joined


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
