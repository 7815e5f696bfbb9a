"""`/noughts brain` for Ultimate."""

from collections.abc import Sequence

from bot.screens.screen import Block, Picture
from bot.sessions.ratings import rating
from bot.words.text import Text, heading, joined, lines, markup, number, plural, say, small
from cogs.noughts.charts import strength_curve
from cogs.noughts.ultimate.game import Stages, UltimateGame, skill_of
from cogs.noughts.ultimate.pictures import prospects_picture
from engines.noughts.ultimate.notation import move_name
from engines.noughts.ultimate.opinions import CLOSE_ENOUGH, RatedMove

_NEWCOMER = rating(25)


def brain(games: int, stages: Stages, moves: Sequence[RatedMove], sources: Text) -> list[Block]:
    learned = plural(
        "It has learned from **{count} game**.", "It has learned from **{count} games**.", games
    )
    title = heading(markup("🧠 {}", say("The Learner")), UltimateGame.title)
    summary = lines(title, joined(" ", [learned, sources]))
    return [summary, *_strength(stages), *_opinion(moves, games)]


def _strength(stages: Stages) -> list[Block]:
    points = tuple((age, rating(skill_of(found))) for age, found in stages.items() if found)
    if not points:
        return [say("Its strength is measured a moment after its first game, and as it grows.")]
    age, latest = points[-1]
    measured = plural(
        "After {count} game its rating was measured at **{rating}**. A newcomer has {newcomer}.",
        "After {count} games its rating was measured at **{rating}**. A newcomer has {newcomer}.",
        age,
        rating=str(latest),
        newcomer=str(_NEWCOMER),
    )
    figures = joined("; ", (markup("{}: {}", number(age), str(one)) for age, one in points))
    alt = say("Its rating by the games that it has learned from. {figures}.", figures=figures)
    key = say(
        "Its rating by the games that it has learned from, against a fixed bot that never "
        "teaches it. The dotted line is a newcomer."
    )
    return [
        measured,
        Picture(strength_curve, (points, _NEWCOMER), alt, chart=True, caption=small(key)),
    ]


def _opinion(moves: Sequence[RatedMove], games: int) -> list[Block]:
    if not moves or not games:
        return [say("Finish a game, and it will rate your moves: `/noughts play board:ultimate`.")]
    agreed = plural(
        "In your latest game it finds no fault with **{agreed}** of your {count} move.",
        "In your latest game it finds no fault with **{agreed}** of your {count} moves.",
        len(moves),
        agreed=sum(move.cost <= CLOSE_ENOUGH for move in moves),
    )
    worst = max(moves, key=lambda move: move.cost)
    if worst.cost <= CLOSE_ENOUGH:
        return [agreed]
    least = say(
        "It likes move {number} least: it rates your {played} at {low} out of 100, and {better} "
        "at {high}.",
        number=len(worst.state.moves) + 1,
        played=move_name(worst.played),
        low=worst.percent(worst.played),
        better=move_name(worst.favourite),
        high=worst.percent(worst.favourite),
    )
    figures = "; ".join(f"{move_name(move)}: {percent}" for move, percent in worst.percents)
    alt = say("How it rates each move that you had, out of 100. {figures}.", figures=figures)
    key = say(
        "How it rates each move that you had then, out of 100. The one that you played has a "
        "white frame, and its favourites are gold."
    )
    arguments = (worst.state, worst.percents, worst.played)
    return [
        joined(" ", [agreed, least]),
        Picture(prospects_picture, arguments, alt, caption=small(key)),
    ]
