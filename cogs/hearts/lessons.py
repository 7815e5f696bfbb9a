"""The lessons of Hearts. Each is also a theme of puzzles, and a kind of mistake.

`lessons.tsv` has their positions: a hand, the plays so far from seat 0's opening lead, the right
cards, and the merit that tells them from every other card. The tests have the engine check each.
"""

import csv
from pathlib import Path
from typing import Any

from bot.words.text import Text, say
from cogs.puzzles.puzzle import PuzzleLesson
from engines.hearts.problems import Problem
from engines.hearts.reasons import Merit

_ROWS = [
    *csv.DictReader(Path(__file__).with_suffix(".tsv").read_text().splitlines(), delimiter="\t")
]


def _lesson(theme: str, title: Text, idea: Text) -> PuzzleLesson:
    return PuzzleLesson(
        theme, title, idea, [_content(row) for row in _ROWS if row["theme"] == theme]
    )


def _content(row: dict[str, str]) -> dict[str, Any]:
    content: dict[str, Any] = {
        name: row[name] for name in ("hand", "picked", "plays", "right", "goal")
    }
    content["rules"] = {
        "variant": "omnibus" if row["card"] else "standard",
        "passing": bool(row["picked"]),
    }
    content["totals"] = [[int(total), 0] for total in row["totals"].split() or "0000"]
    view = Problem.from_json({**content, "wrong": []}).view
    reason = [row["merit"], int(row["seat"]) if row["seat"] else None, row["card"] or None]
    # With a goal, the lesson is on the rules, so a card that breaks them may be tried too.
    cards, reason = (view.hand, []) if row["goal"] else (view.legal, reason)
    wrong = [[card, *reason] for card in cards if card not in row["right"] + " " + row["picked"]]
    return {**content, "wrong": wrong}


LESSONS = (
    _lesson(
        "tricks",
        say("Taking a trick"),
        say(
            "One player *leads* a card, and the others must each *follow* with the same suit if "
            "they can. The highest card of that suit (aces are high) takes the *trick*, and leads"
            " next."
        ),
    ),
    _lesson(
        "duck",
        say("Points, and ducking"),
        say(
            "Each heart that you take is 1 point and Q♠ is 13, and the **lowest** score wins. So "
            "when a trick has points in it, *duck*: play under the highest card."
        ),
    ),
    _lesson(
        "high",
        say("Shedding high cards"),
        say(
            "High cards take tricks, and late tricks are full of points. So play a high card when"
            " it costs nothing extra, and keep your low ones to duck with."
        ),
    ),
    _lesson(
        "queen",
        say("The queen of spades"),
        say(
            "Get rid of Q♠ as soon as someone else must take the trick. While another player has "
            "her, get rid of A♠ and K♠ when she cannot fall on them."
        ),
    ),
    _lesson(
        "void",
        say("Emptying a suit"),
        say(
            "When you have none of the suit that was led, you may *discard* any card, however "
            "dangerous. So play off your last card of a suit early."
        ),
    ),
    _lesson(
        "exit",
        say("Getting off lead"),
        say(
            "If you lead a card that nobody can beat, the others throw their points on it, and "
            "you must lead again. So keep a low card that is sure to lose."
        ),
    ),
    _lesson(
        "pass",
        say("Passing"),
        say(
            "Most hands begin with everyone passing three cards. Pass Q♠, K♠ and A♠ unless you "
            "have several low spades, and then try to empty a short suit."
        ),
    ),
    _lesson(
        "stop",
        say("Stopping a moon"),
        say(
            "A player who takes every heart and Q♠ *shoots the moon*: they score 0, and everyone "
            "else 26. So if one rival has all the points so far, get a heart to anyone else, even"
            " yourself."
        ),
    ),
    _lesson(
        "shoot",
        say("Shooting the moon"),
        say(
            "If nobody else has a point and your cards are high, you can try to take all 26. Then"
            " you must win every trick that has a point in it."
        ),
    ),
    _lesson(
        "score",
        say("Playing to the score"),
        say(
            "Aim Q♠ at whoever has the lowest total, and never push a rival to 100 unless you "
            "would win. In omnibus Hearts, J♦ is worth −10, so go after it."
        ),
    ),
)

_MERITS = {
    "duck": (Merit.DUCK, Merit.LOSE_TRICK),
    "high": (Merit.HIGH_CARD, Merit.LOW_CARD),
    "queen": (Merit.DROP_QUEEN, Merit.TOP_SPADE, Merit.GUARD, Merit.QUEEN),
    "void": (Merit.VOID,),
    "exit": (Merit.STUCK,),
    "stop": (Merit.END_RUN, Merit.STOP_MOON),
    "shoot": (Merit.SHOOT_MOON,),
    "score": (Merit.PRIZE, Merit.BURDEN, Merit.TOWARDS_ZERO, Merit.HIT_LEADER, Merit.GAME_END),
}
LESSON_FOR = {merit: lesson for lesson in LESSONS for merit in _MERITS.get(lesson.theme, ())}
