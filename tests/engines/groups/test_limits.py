"""Reaching a limit gives the right answer or a refusal, and never a verdict."""

import pytest

from engines.groups.errors import BadTable, TableProblem
from engines.groups.options import Labels
from engines.groups.reading.reader import read
from engines.groups.solver import require_settled, solve
from tests.engines.groups.test_statements import GRID

MANY = ", ".join(f"x{n}" for n in range(17))


@pytest.mark.parametrize(
    ("text", "group"),
    [
        ("Z7 with a*b = a + b + 2^700", "C₇"),
        ("Z7 with a*b = a + b + 1^70000", "C₇"),
        ("Z7 with a*b = a + b*(-1)^3000", "C₇"),
        ("Z7 with a*b = a + b + a*0¹⁰⁰⁰⁰⁰⁰⁰⁰⁰", "C₇"),
        ("{[1 0; 0 1], [0 1/2; 2 0], [-1 0; 0 -1], [0 -1/2; -2 0]} under ×", "C₂×C₂"),
        # As generators these are proved to give infinite groups, so they are the elements.
        ("a, b, c; a^3 = b^3 = c^3 = e", "C₃"),
        (f"{MANY}; x0^2 = e", "C₁₇"),
        # One factor of this free product is trivial, so it is finite.
        ("a, b; a^2 = e; a^3 = e; b^5 = e", "C₅"),
        (
            "r, s; " + "; ".join(f"r^{n}s = s r^{n}" for n in range(1, 8)) + "; |r| = 3; |s| = 2",
            "C₆",
        ),
    ],
)
def test_large_numbers_and_long_lists_get_the_right_group(text, group):
    assert solve(read(text)).groups == (group,)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Z7 with a*b = a + b + 2^70000", TableProblem.CANNOT_CALCULATE),
        ("Z7 with a*b = a + b + 9^9^9^9", TableProblem.CANNOT_CALCULATE),
        ("Z7 with a*b = a + b + a*(2¹⁰⁰⁰⁰⁰⁰⁰⁰⁰-2)", TableProblem.CANNOT_CALCULATE),
        ("{0, 1} with a*b = " + "*".join(["9^999"] * 10), TableProblem.CANNOT_CALCULATE),
        ("{1} with a*b = (ab)^(1/2)", TableProblem.CANNOT_CALCULATE),
        ("a*b = a + b + 2^70000\n* 0 1\n0\n1", TableProblem.UNREAD),
        ("Z5 with a*b = a + b + 3!", TableProblem.NO_TABLE),
        ("{x, x^900} under composition", TableProblem.CANNOT_CALCULATE),
        ("{x, -max(x,-200)} under composition", TableProblem.CANNOT_CALCULATE),
        ("{[1 0; 0 1], [0 1/49; 49 0], [i 0; 0 i]} under ×", TableProblem.CANNOT_CALCULATE),
        ("{0, 1, 2} under " + "the " * 46 + " addition of mod 30", TableProblem.UNREAD),
        ("r, s; r^2 = s^3 = (rs)^7 = e", TableProblem.PROBABLY_INFINITE),
        ("r, s; r^400 = s^400 = e; rs = sr", TableProblem.PROBABLY_INFINITE),
        (
            MANY + "; x0^2 = e" + "".join(f"; x{n} = x0" for n in range(1, 17)),
            TableProblem.TOO_MANY_GENERATORS,
        ),
        (GRID + "Z10000000000", TableProblem.UNREAD),
        ("* e a\ne e a\na a e" + r"\," * 120 + "a", TableProblem.UNKNOWN_CELL),
    ],
)
def test_what_is_past_a_limit_is_refused(text, problem):
    with pytest.raises(BadTable) as refusal:
        require_settled(solve(read(text)), Labels.AUTO)
    assert refusal.value.kind is problem


def test_division_by_zero_really_has_no_value():
    assert solve(read("{0, 1} with a*b = a/b")).status == "impossible"
