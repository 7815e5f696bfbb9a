"""Rewrites mathematical signs in one spelling, whether they came in TeX, ASCII or Unicode."""

import re
from typing import Final

_WRAPPERS: Final = re.compile(
    r"(?<!\\)\$|\\[()\[\]]|\\(?:left|right|[bB]igg?[lr]?|middle|displaystyle)(?![a-zA-Z])"
)
_SET_SIGNS: Final = {
    r"\\\{|\\lbrace\b": "{",
    r"\\\}|\\rbrace\b": "}",
    r"(?:\\pm(?![a-z])|\+/-|\+-|±) ?": "±",
    r"\\[lc]?dots[a-z]?|⋯|\.\.\.+|\. \. \.": "…",
}
_STYLE: Final = re.compile(
    r"\\(?:text(?:bf|it|rm|sf|tt)?|math(?:bf|it|rm|sf|tt|bb|cal)|Bbb|mbox|emph|operatorname)"
    r"(?![a-zA-Z]) ?(?:\{([^{}]{0,200})\})?"
)
_SIGNS: Final = {
    r"\\neq?(?![a-z])|\\not ?=|!=|=/=|=!=|/=|<>": "≠",
    r"\\not ?\\cong|\\ncong": "≇",
    r"\\cong|\\simeq|≃": "≅",
    r"==": "=",
    r"\\langle|[⟨〈〈‹]": "<",
    r"\\rangle|[⟩〉〉›]": ">",
    r"\\mid\b|\\vert\b|∣": "|",
    r"\\(?:setminus|backslash)": "∖",
    r"\\times": "×",
    r"\\rtimes": "⋊",
    r"\\oplus": "⊕",
    r"\\cdot|⋅": "·",
    r"\\circ": "∘",
    r"\\ast": "*",
    r"\\forall|∀": "for all ",
    r"\\in\b": "∈",
    r"\\infty": "∞",
    r"\\([pb]?mod)": " mod ",
    r"\\(?=[ZQRC](?![a-zA-Z]))": "",
    r"\\q?quad|\\[,;:! ](?!\{)|\\[,;:!]": " ",
    r"’(?=[st]\b)": "'",
    r"[−–]": "-",
}


def unwrapped(text: str) -> str:
    """Rewrite only the signs of a set, so that its members stay as they were typed."""
    return _replaced(_WRAPPERS.sub("", " ".join(text.split())), _SET_SIGNS).strip()


def plain_maths(text: str) -> str:
    if re.fullmatch(r"[\w ()*·∘×+=,^]*", text) and "==" not in text:
        return " ".join(text.split())
    return " ".join(_replaced(_STYLE.sub(r"\1", unwrapped(text)), _SIGNS).split())


def _replaced(text: str, signs: dict[str, str]) -> str:
    for pattern, sign in signs.items():
        text = re.sub(pattern, sign, text)
    return text
