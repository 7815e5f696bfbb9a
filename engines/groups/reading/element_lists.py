"""Reads lists of elements, alone or in a sentence: `{e, a, b}`, `{±1, ±i}`, `{0, 1, …, 5}`."""

import re
from dataclasses import dataclass
from typing import Final

from engines.groups.errors import BadTable, TableProblem
from engines.groups.reading.delimited import split_at, words
from engines.groups.reading.notation import unwrapped
from engines.groups.reading.runs import DOTS, filled_in
from engines.groups.reading.sentences import LONGEST_PROSE, clauses, is_statement

_LONGEST_LINE: Final = 12_000
_MEMBERS: Final = r"(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+"
_PROSE: Final = r"(?:[^{}|]|[_^] ?\{\w+\}|\\[a-z]+\{\w\}|\|\w\|){0,200}?"
_BRACED: Final = re.compile(
    rf"(?P<before>|{_PROSE}(?:[=:] ?|[^\W\d_]{{2}} |\b[GHS] ))"
    rf"\{{(?P<members>{_MEMBERS})\}}(?P<after>.*)"
)
_ANNOUNCED: Final = re.compile(
    r"(?i)(?:the )?(?:elements?|set)(?: of \w)?(?: are|:| =|) (?P<members>[^\[{=].*)"
)
_IN_SENTENCE: Final = re.compile(
    r"(?P<before>[\w ,-]{0,100}?)\b[Ee]lements(?: are|:)? "
    r"(?P<members>(?:(?!where|with)[^\s,;]{1,8}, ?)+(?:(?:[^\s,;]{1,8} )?and )?[^\s,;.]{1,8}?)"
    r"(?P<after>\.?|(?:\.|,? (?=where|with|such|and [a-z]{3}|in which|under|satisf|is )).*)"
)
_PROGRAM_LIST: Final = re.compile(
    r"(?:\w+ ?(?::?=|:) ?)?\[(?P<members>(?:[^\[\];]|\[[^\[\]]*+\])*+)\];*"
)
_GOES_ON: Final = re.compile(r"[.?!。]?$|.*(?:[^\W\d_]{3}|[\u3040-\u9fff])")


@dataclass(frozen=True, slots=True)
class Declaration:
    before: str
    elements: list[str]
    after: str

    def sentences(self) -> list[str]:
        """What is said around the elements, in parts that can each be read alone."""
        after = re.sub(r"^(?:is|are) ", "", self.after)
        if not any(clause.is_asked for clause in clauses(self.before)):
            return [self.before, after]
        # In "Show that {1, 3} is cyclic under…", the operation is given and the rest is asked.
        # In "Find all a in {e, a} with a² = e", the "with" is asked too.
        is_sought = re.search(r"\b(?:in|of|from|all|an?|which|there)$", self.before)
        tells = "under|given" if is_sought else "under|given|with|where|if"
        told = re.search(rf"\b(?:{tells})\b|(?<=[.?] )|$", after)
        start = told.start() if told else 0
        return [f"{self.before} {after[:start]}", after[start:]]


def declaration(line: str) -> Declaration | None:
    """The elements in `G = {a, b}` or `elements: a b`, and whatever is said around them."""
    if len(line) > _LONGEST_LINE or not re.search(r"(?i)[{\[]|lbrace|element|set", line):
        return None
    line = unwrapped(line).strip("\t,")
    if (match := _BRACED.fullmatch(line)) and _is_sentence(match["after"]):
        before, after = match["before"].rstrip("=: "), match["after"].strip(",;.: ")
        return Declaration(before, elements_in(match["members"]), after)
    if len(line) <= LONGEST_PROSE and (match := _IN_SENTENCE.fullmatch(line)):
        before, after = match["before"].strip(), match["after"].strip(",;.: ")
        return Declaration(before, elements_in(match["members"]), after)
    if match := _ANNOUNCED.fullmatch(line):
        return Declaration("", elements_in(match["members"]), "")
    if (match := _PROGRAM_LIST.fullmatch(line)) and "," in match["members"]:
        unquoted = re.sub(r"'([^',]*)'(?= ?(?:,|$))", r"\1", match["members"])
        return Declaration("", elements_in(unquoted), "")
    return None


def elements_in(text: str) -> list[str]:
    """Split a list into its elements, with ± and … written out."""
    text = unwrapped(text).removesuffix(".")
    # The dots are a member of their own, even where the commas around them were left out.
    text = re.sub(r"(?<=\w) ?\.\. ?(?=-?\w)|(?<=,) ?\.\. ?(?=,)", DOTS, text)
    names = split_at("[,;]", text)
    if len(names) > 1:
        names[-1:] = split_at("(?:^| )and ", names[-1])
    else:
        names = words(text)
    parts = (part.strip() for name in names for part in re.split(f"({DOTS})", name))
    return [one for name in filled_in(list(filter(None, parts)), text) for one in _signed(name)]


def _is_sentence(after: str) -> bool:
    """Whether the text after a set is prose. If not, the set is a label in a row of cells."""
    is_cell = re.match(r"[,; ]*[{|?]", after) and after != "?"
    return not is_cell and bool(_GOES_ON.match(after) or is_statement(after))


def _signed(name: str) -> list[str]:
    if "±" not in name or name == "±":
        return [name]
    if name.count("±") > 1 or (name[0] == "±" and re.search(r"(?<![\^{(])[-+]", name)):
        raise BadTable(TableProblem.UNCLEAR_SIGNS, text=name)
    plus = re.sub(r"(?<![\w)])±", "", re.sub(r"\^(?:\{±1\}|±1\b)", "", name)).replace("±", "+")
    return [plus, name.replace("±", "-")]
