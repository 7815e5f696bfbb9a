"""What the learner shows of itself: `/hearts brain`, a person's habits, and its remarks."""

from typing import TYPE_CHECKING

from bot.screens.screen import Picture, Screen, screen
from bot.sessions.scene import Scene
from bot.words.text import Text, Words, lines, markup, number, plural, say, small
from cogs.hearts import showing
from cogs.hearts.charts import guessing_curve
from cogs.hearts.learning import lesson_from
from cogs.play.notices import heading
from engines.hearts.learner.habits import Finding, Habit, Habits, remark_on
from engines.hearts.view import View

if TYPE_CHECKING:
    from engines.hearts.learner.memory import HeartsMemory

_HABITS = {
    Habit.PASSES_QUEEN: say("Passing Q♠ when dealt it"),
    Habit.DROPS_QUEEN: say("Discarding Q♠ when able to"),
    Habit.DUCKS: say("Playing under the winning card, given the choice"),
    Habit.GOES_FOR_MOON: say("Taking more points to go for the moon"),
    Habit.STOPS_MOON: say("Taking points to stop a moon"),
}


def brain(memory: "HeartsMemory") -> Screen:
    summary = lines(
        heading(markup("🧠 {}", say("The Learner")), say("Hearts")),
        plural(
            "It has learned from **{count} hand**.",
            "It has learned from **{count} hands**.",
            memory.hands,
        ),
        small(
            say("It learns from every game that ends. Play it with `/hearts play level:learner`.")
        ),
    )
    findings = [markup("- {}", finding_words(one)) for one in memory.tally.findings()]
    chart = guessing = None
    if curve := tuple(map(tuple, memory.curve())):
        guessing = say(
            "Lately it has guessed a person's card with an average probability of {now}. "
            "Before any learning, that would have been {at_first}.",
            now=f"{curve[-1][1]:.0%}",
            at_first=f"{curve[-1][2]:.0%}",
        )
        key = small(
            say("That probability, as it learns more hands. The dotted line is without learning.")
        )
        chart = Picture(guessing_curve, (curve,), guessing, chart=True, caption=key)
    how = lines(say("**How people play**"), *findings) if findings else None
    return screen(summary, how, guessing, chart)


def finding_words(finding: Finding) -> Text:
    return plural(
        "{habit}: {times} of {count} chance",
        "{habit}: {times} of {count} chances",
        finding.chances,
        habit=_HABITS[finding.habit],
        times=number(finding.times),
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
