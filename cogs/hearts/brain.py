"""What the learner shows of itself: `/hearts brain`, a person's habits, and its remarks."""

from typing import TYPE_CHECKING

from bot.screens.screen import Picture, Screen, screen
from bot.sessions.scene import Scene
from bot.words.text import Text, Words, heading, lines, markup, plural, say, small
from cogs.hearts import showing
from cogs.hearts.charts import guessing_curve
from cogs.hearts.learning import lesson_from
from engines.hearts.learner.habits import Finding, Habit, Habits, remark_on
from engines.hearts.view import View

if TYPE_CHECKING:
    from engines.hearts.learner.memory import HeartsMemory

_HABITS = {
    Habit.PASSES_QUEEN: say("Passing Q♠"),
    Habit.DROPS_QUEEN: say("Discarding Q♠"),
    Habit.DUCKS: say("Ducking a trick"),
    Habit.GOES_FOR_MOON: say("Trying for a moon"),
    Habit.STOPS_MOON: say("Blocking a moon"),
}


def brain(memory: "HeartsMemory") -> Screen:
    summary = lines(
        heading(markup("🧠 {}", say("The Learner")), say("Hearts")),
        plural(
            "It has learned from **{count} hand**.",
            "It has learned from **{count} hands**.",
            memory.hands,
        ),
    )
    chart = None
    guessing = say("After more hands, this page will show how well it guesses people's cards.")
    if curve := tuple(map(tuple, memory.curve())):
        guessing = say(
            "It guesses which card a person will play, and now typically gives the right one a "
            "**{now}** chance. Untaught, it would give {at_first}.",
            now=f"{curve[-1][1]:.0%}",
            at_first=f"{curve[-1][2]:.0%}",
        )
        key = small(say("That chance as it learned. The dotted line is with no learning."))
        chart = Picture(guessing_curve, (curve,), guessing, chart=True, caption=key)
    findings = [finding_words(one) for one in memory.tally.findings()]
    return screen(
        lines(summary, guessing),
        chart,
        lines(say("**What people do, given the chance**"), *findings) if findings else None,
        small(say("Games at any level teach it. Play it with `/hearts play level:learner`.")),
    )


def own_habits(habits: Habits) -> list[Words]:
    findings = [finding_words(one) for one in habits.tally.findings()]
    return [say("**🧠 What you do, given the chance**"), *findings] if findings else []


def finding_words(finding: Finding) -> Text:
    return plural(
        "{habit}: {share} of {count} time",
        "{habit}: {share} of {count} times",
        finding.chances,
        habit=_HABITS[finding.habit],
        share=f"{finding.times / finding.chances:.0%}",
    )


def remark(scene: Scene[View], habits: Habits) -> Words | None:
    """On the hand that has just ended, for the person whose `habits` these are."""
    if scene.seat is None or not showing.result_is_news(scene):
        return None
    lesson, users = lesson_from(scene, scene.view.history[-1])
    is_theirs = users.get(scene.seat) == scene.player(scene.seat).user_id
    if is_theirs and (finding := remark_on(habits, lesson.tally(scene.seat))):
        return small(say("🧠 Just as I expected. {finding}", finding=finding_words(finding)))
    return None
