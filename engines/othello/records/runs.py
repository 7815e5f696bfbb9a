"""Finding the squares in free text, among move numbers, marks, comments and other words."""

import re
import string
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from engines.othello.faults import BadRecord
from engines.othello.records.record import play_written, start_for
from engines.othello.rules import PASS

SQUARE: Final = "[a-h][1-8]"
PLAYER: Final = re.compile(
    rf"""\b(black|white|player|opponent|name|user) [ \t]* [:=] [ \t]* (?! (?:{SQUARE}){{2}} )
         ( [^\s:,;]+ (?: [ ] [^\W\d]+ \b (?! [ \t]* [:=] ) )? ) (?! [^\s,;] )""",
    re.VERBOSE | re.IGNORECASE,
)

_FEW_SQUARES: Final = re.compile(rf"{SQUARE}(?:[\s,]+{SQUARE}\b){{1,4}}", re.IGNORECASE)
_HIDDEN: Final = "\0"
_LOWER: Final = str.maketrans(string.ascii_uppercase + "асеАСЕ", string.ascii_lowercase + "aceace")
_ASIDE: Final = re.compile(
    r"""\{ [^{}]* \} | ^ [ \t]* (?:[#%;]|//) .* | https?://[^\s)]+ | (?<!\w) @ \w+
       | \b [bw] \+ \w+                                  # a result, such as B+12
       | (?: (?<=\bvs[ ]) | (?<=\bvs\.[ ]) ) \w{1,3} \b  # an opponent with a short name""",
    re.VERBOSE | re.MULTILINE,
)
_JSON: Final = re.compile(r'\W*?\{\s*"\w+"\s*:')
"""The start of a text whose braces are no comment."""
_NOT_PLAYED: Final = re.compile(
    rf"""\b (?: (?:best|better) (?:[ ]move)? (?: [ ]was | [ ]is | [ ]?[:=] ) | instead[ ]of ) [ ]*
         {SQUARE} \b (?! [ ,]+ {SQUARE} )  # Several squares are a line, and may be the game.""",
    re.VERBOSE,
)
_MOVES: Final = re.compile(rf"(\d*)((?:{SQUARE}|pass(?:es|ed)?|p[aps])+)")
_PIECE: Final = re.compile(r"(pass(?:es|ed)?|p[aps])|.\d*")
_ROW_FIRST: Final = re.compile(r"\b(?:[1-8][a-h]|p[aps])+\b")
_TOKEN: Final = re.compile(r"[a-z0-9]+|[^\W_a-z0-9]+|\n|\0+")
_BEGINS_A_REMARK: Final = re.compile(
    rf"""(?: (?<= {SQUARE} [ ] {SQUARE} [ ] ) [A-H][1-8]             # f5 d6 C4 beat Dee
           | (?<= {SQUARE} [ ] {SQUARE} [,.;] [ ] ) [a-hA-H][1-8] )  # f5 d6, c5 was better
         (?= [ ] (?! then | and | p[aps] ) [A-Za-z]{{2}} )""",
    re.VERBOSE,
)
_BROKEN_SQUARE: Final = re.compile(
    rf"""[ac-h] \b (?! [ ']* [a-z]{{2}} )                # half of one, unless it begins a sentence
       | b \b (?! \W* (?: {SQUARE} | [a-z]{{2}} ) )      # and unless it stands for Black
       | [k-z] \d (?= \W+ {SQUARE} )                     # a wrong letter, between two moves""",
    re.VERBOSE,
)
_LINKING_WORDS: Final = frozenset({"and", "then"})
_UNBROKEN: Final = 3
"""This many squares with nothing between them are surely moves."""


@dataclass(slots=True)
class Run:
    """Squares that follow one another with no word or line break between them."""

    start: int
    end: int
    moves: list[str]
    """Squares, passes, and slips such as `i9` that must not be passed over."""

    number: int | None = None
    """The move number written before it."""

    unbroken: bool = False
    """Whether it is one word of several squares, such as `f5d6c3`."""

    beside_words: bool = False
    continues: bool = False
    """Whether it goes on with a list of squares, after a comment or on the next line."""


def find_runs(text: str) -> list[Run]:
    """Places are as in `text`: whatever is not to be read is covered up, and never cut out."""
    text = _BEGINS_A_REMARK.sub(_hide, text.replace(_HIDDEN, " ")).translate(_LOWER)
    bare = _without_brackets(_NOT_PLAYED.sub(_hide, _ASIDE.sub(_hide, text)))
    if runs := _scan(PLAYER.sub(lambda one: _hide(one) if is_a_name(one) else one[0], bare)):
        return runs
    # "Black: f5, White: d6" gives moves after all, and a link or braces may hold a whole game.
    players = [player[2] for player in PLAYER.finditer(bare)]
    if len(players) > 1 and all(_MOVES.fullmatch(player) for player in players):
        return _scan(bare)
    runs = _scan(text)
    return [run for run in runs if run.unbroken] or (runs if _JSON.match(text) else [])


def is_a_name(player: re.Match[str]) -> bool:
    """False for a `PLAYER` such as "Black: f5 d6 c3", whose square begins a legal opening."""
    if squares := _FEW_SQUARES.match(player.string, player.start(2)):
        moves = re.findall(SQUARE, squares[0].lower())
        with suppress(BadRecord):
            play_written(start_for(moves[0]), moves)
            return False
    return True


def _hide(found: re.Match[str]) -> str:
    return re.sub(".", _HIDDEN, found[0])


def _without_brackets(text: str) -> str:
    """Brackets hold remarks and variations, unless the game itself begins inside them."""
    first = re.search(rf"\b[\dbwxo]*{SQUARE}|\b[1-8][a-h]", text)
    letters, opened, groups = list(text), [], list[tuple[int, int]]()
    for bracket in re.finditer(r"[][()]", text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened:
            start = opened.pop()
            while groups and groups[-1][0] > start:
                groups.pop()
            groups.append((start, bracket.end()))
    for start, end in groups:
        if first and start < first.start() < end:
            return text
        letters[start:end] = re.sub(".", _HIDDEN, text[start:end])
    return "".join(letters)


def _parted(text: str) -> str:
    """Without the move number in `f52.d6` or the colour in `Wd6`, and with no square split."""
    clinging = rf"(?<={SQUARE})\d\d?(?=[.)] ?[a-hp])|\b[bwxo](?={SQUARE}\b)"
    text = re.sub(clinging, lambda found: " " * len(found[0]), text)
    return re.sub(rf"(?<={SQUARE}[a-h])\n([1-8])(?![.)])", r"\1\n", text)


def _column_first(text: str) -> str:
    """Respell `5f` or `f 5` as `f5` if the text mostly writes so. Its length does not change."""
    usual = sum(len(word[2]) for word in re.finditer(rf"\b{_MOVES.pattern}\b", text))
    if sum(map(len, _ROW_FIRST.findall(text))) > max(usual, 2):
        return _ROW_FIRST.sub(lambda word: re.sub(r"(\d)(.)", r"\2\1", word[0]), text)
    spaced = re.compile(r"\b([a-h])[ -]([1-8])\b")
    return spaced.sub(r"\1\2 ", text) if not usual and len(spaced.findall(text)) > 1 else text


def _scan(text: str) -> list[Run]:
    runs: list[Run] = []
    last: Run | None = None  # The run that the next square would join.
    after_word = listing = False
    for token, number, moves in _tokens(_column_first(_parted(text))):
        if not moves and last and _BROKEN_SQUARE.match(text, token.start()):
            moves = [token[0]]
        if not moves:
            after_word = token[0][0] not in ("\n", _HIDDEN)
            if last and after_word and not last.continues:
                last.beside_words = True
            if after_word or (token[0] == "\n" and runs and len(runs[-1].moves) > 1):
                listing = False
            last = None
            continue
        unbroken = len(moves) >= _UNBROKEN
        if last and not (unbroken or last.unbroken or number == 1):
            last.moves += moves
            last.end = token.end()
        else:
            last = Run(token.start(), token.end(), moves, number, unbroken, after_word, listing)
            runs.append(last)
        after_word = False
        listing = not last.unbroken and (len(last.moves) > 1 or not last.beside_words)
    return [run for run in runs if not (run.beside_words and set(run.moves) == {PASS})]


def _tokens(text: str) -> Iterator[tuple[re.Match[str], int | None, list[str]]]:
    """Each word or break, the move number just before it, and the moves that it spells."""
    number = None
    for token in _TOKEN.finditer(text):
        word = token[0]
        if word.isdecimal():
            numbering = len(word) <= 2 and re.match(r"[.)](?!\.|\d+\b)", text[token.end() :][:6])
            number = int(word) if numbering else None
        elif word not in _LINKING_WORDS:
            spelled = _MOVES.fullmatch(word)
            letters = spelled[2] if spelled else word if _is_slip(word) else ""
            if letters in ("pa", "pp", "ps") and text.startswith(":", token.end()):
                letters = ""
            yield token, number, [PASS if one[1] else one[0] for one in _PIECE.finditer(letters)]
            number = None


def _is_slip(word: str) -> bool:
    """Whether a word was surely meant for a move, or for several, and was mistyped."""
    covered = 2 * len(re.findall(SQUARE, word))
    return bool(re.fullmatch(r"[a-j]\d\d?", word)) or (covered > 2 and covered > 0.6 * len(word))
