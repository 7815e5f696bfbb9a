"""A question or an instruction is never a condition."""

import pytest

from engines.groups.reading.reader import read
from engines.groups.solver import solve
from tests.engines.groups.test_pasted import notes
from tests.engines.groups.test_statements import GRID, fitting

QUESTIONS = """\
Find all a such that a^2 = b
Find all a such that a^2 = b.
find a with a^2 = b
Find a, where a^2 = b
Find a if a^2 = b
Find all x such that x^2 = e
Find every element a in G for which a^2 = b
Find all a in G satisfying a^2 = b
Find all a with a^2 = b and a^4 = e
Find all a and b such that ab = e
Find all pairs a, b with ab = e
Find the elements a of the group such that a^2 = b
Find all group elements a such that a^2 = b
Find all a such that a has order 4
Find all a such that $a^2 \\neq e$
Work out all a such that a^2 = b
Find the inverse of every a with a^2 = b
Demonstrate that a^2 = b
Find out if a^2 = b
Now find all a such that a^2 = b
Hence, or otherwise, find a such that a^2 = b
Use the table to find a such that a^2 = b
Complete the table and find all a such that a^2 = b
(b) Find all a such that a^2 = b
(ii) List all a with a^2 = b
Exercise 3: Determine all a such that a^2 = b
Q2. Which a satisfy a^2 = b?
**Find** all a such that a^2 = b
I need to find a such that a^2 = b
Can you find a such that a^2 = b?
Solve a^2 = b
Solve: a^2 = b
Solve for a: a^2 = b
Solve the equation a^2 = b
Solve the equations a^2 = b and b^2 = e
For which a is a^2 = b?
For which a, a^2 = b
Which elements satisfy a^2 = b?
Which element a has a^2 = b
What is a if a^2 = b?
What if a^2 = b?
What is a*c if a^2 = b?
Find the inverse of a, where a^2 = b
Find a^3 such that a²=b
Is G cyclic if a²=b?
Must G be cyclic if a^2 = b?
When is a^2 = b?
How many a are there with a^2 = b?
How many solutions does a^2 = b have?
Count the a such that a^2 = b
Is there an a such that a^2 = b?
Is there an element a with a^2 = b?
Are there a, b with ab = e?
Does there exist a such that a^2 = b?
Is it possible that a^2 = b?
Is it true that a^2 = b and b^2 = e?
Give an example of a such that a^2 = b
Show that there is an a such that a^2 = b
Show that G is cyclic if a^2 = b
Show that a^2 = b if and only if G is cyclic
Prove or disprove: a^2 = b
Disprove that a^2 = b
Conclude that a^2 = b, and G is cyclic
Decide, with proof, if a^2 = b
State whether a^2 = b
Check a^2 = b
True or false: a^2 = b
True or false? G is cyclic.
a^2 = b. True or false?
G is cyclic. Prove it.
a^2 = b?
a^2 = b ?
So a^2 = b and b^2 = e?
a has order 4?
Must a^2 = b, and G be cyclic?
Find all a such that⏎a^2 = b
Solve:⏎a^2 = b
Prove the following.⏎(a) a^2 = b⏎(b) G is cyclic
Which of these hold?⏎a^2 = b⏎b^2 = e
""".splitlines()

FACTS = """\
a^2 = b. Find all c such that c^2 = e.
Find all c such that c^2 = e. Suppose a^2 = b.
Find all c such that c^2 = e⏎a^2 = b
Find the inverse of each element.⏎a^2 = b
If a^2 = b, find all c with c^2 = e
If a^2 = b, then is c^2 = e?
Given that a^2 = b, solve c^2 = e
Find all c with c^2 = e, given that a^2 = b
Find all groups such that a^2 = b
How many tables are there with a^2 = b?
Is there a group such that a^2 = b?
Can this be completed so that a^2 = b?
Complete the table so that a^2 = b
Can you complete the table so that a^2 = b?
Please help me solve this, a^2 = b
Find the order of c and complete the table so that a^2 = b
Complete the table, given that:⏎a^2 = b
Let a be such that a^2 = b
Consider a group G with a^2 = b
We know that a^2 = b
How do I finish this? a^2 = b
Find the missing entries:⏎a^2 = b
Solve the following problem:⏎Suppose a^2 = b
(a) a^2 = b
a^2 = b, how do I go on?
a^2 = b, a*c = ?
""".splitlines()


def settings(line):
    line = line.replace("⏎", "\n")
    return [GRID + line, f"{line}\n{GRID}", f"{{e, a, b, c}}; identity e\n{line}"]


@pytest.mark.parametrize("line", QUESTIONS)
def test_a_question_leaves_every_completion_and_is_quoted_as_skipped(line):
    for text in settings(line):
        assert fitting(text) == "Kabc", text
        assert "skipped" in notes(text), text


@pytest.mark.parametrize("line", FACTS)
def test_what_is_given_beside_a_question_still_counts(line):
    for text in settings(line):
        assert fitting(text) == "b", text


def test_a_question_on_the_line_of_the_list():
    assert fitting("{e, a, b, c}; identity e; Find all a such that a^2 = b") == "Kabc"
    assert fitting("Find all a in {e, a, b, c} with a^2 = b\nidentity e") == "Kabc"


def test_a_question_is_no_relation_between_generators():
    text = "r, s; r^3 = e; s^2 = e; srs = r^-1\n"
    for question in ("Find all r such that rs = sr", "Show that G is abelian and cyclic"):
        assert solve(read(text + question)).groups == ("S₃",)
    assert read("r, s; r^2 = s; s^2 = r; Is r^3 = e?").labels == ("r", "s")


def test_an_operation_that_is_only_asked_about_fills_no_blank():
    grid = "* 0 1 2 3\n0 0 1 2 3\n1\n2\n3\n"
    assert solve(read(grid + "Is this addition mod 4?")).count == 4
    assert solve(read(grid + "Is this a group under addition mod 4?")).count == 1
