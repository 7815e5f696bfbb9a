"""Retrying mistakes: each position again, with the answer hidden until it is found or asked for."""

from dataclasses import dataclass

from bot.screens.screen import Accent, Block, Button, ButtonStyle, Screen, row, screen
from bot.words.text import Text, bold, joined, lines, plural, say
from cogs.othello.coaching import figures
from cogs.othello.coaching.ids import othello_id
from cogs.othello.coaching.library import Subject
from cogs.othello.coaching.review_screens import analyse_button, summary_button
from cogs.othello.position import move_controls, picture
from cogs.play.notices import heading
from engines.othello.review import LEAST_MISTAKE, Assessment
from engines.othello.rules import Othello

MOST_RETRIED = 10
ANSWER = "answer"
"""In place of a move, to give up."""


@dataclass(frozen=True, slots=True)
class Exercise:
    subject: Subject
    focus: int
    mistakes: list[Assessment]
    index: int

    @property
    def mistake(self) -> Assessment:
        return self.mistakes[self.index]

    @property
    def position(self) -> Othello:
        return self.subject.record.positions[self.mistake.number - 1]

    def id(self, attempt: str, ahead: int = 0) -> str:
        return othello_id("retry", self.subject.key, self.focus, self.index + ahead, attempt)


def asking(exercise: Exercise, tried: Assessment | None = None) -> Screen:
    """The position and its moves, after an attempt that was not good enough, if there was one."""
    mistake, position = exercise.mistake, exercise.position
    others = [move for move in position.choices if move != mistake.played]
    return screen(
        lines(_title(exercise), _story(exercise)),
        picture(position, played=(tried or mistake).played),
        _not_yet(tried, mistake) if tried else say("Find a better move."),
        *move_controls(others, exercise.id, exercise.id(""), most_buttons=20),
        row(
            Button(say("Show the answer"), exercise.id(ANSWER)),
            _next(exercise, say("Skip"), ButtonStyle.secondary),
            summary_button(exercise.subject, exercise.focus),
        ),
        accent=Accent.WRONG if tried else Accent.WAIT,
    )


def answered(exercise: Exercise, found: Assessment | None = None) -> Screen:
    """The answer, which the person has `found` or else asked for."""
    mistake = exercise.mistake
    words = _praise(found, mistake) if found else _answer(mistake)
    blocks: list[Block | None] = [
        lines(_title(exercise), _story(exercise)),
        picture(exercise.position, found.played if found else mistake.best, mistake.played),
        joined(" ", [words, None if _has_next(exercise) else say("That was the last one.")]),
        row(
            _next(exercise, say("Next mistake"), ButtonStyle.primary),
            analyse_button(exercise.subject, mistake.number - 1),
            summary_button(exercise.subject, exercise.focus),
        ),
    ]
    return screen(*blocks, accent=Accent.WIN if found else Accent.PLAY)


def _answer(mistake: Assessment) -> Text:
    """The analysis board searches differently, and may prefer another move to an estimate's."""
    if mistake.exact:
        return say("The best move is {best}.", best=bold(mistake.best))
    return say("By my estimate, the best move is {best}.", best=bold(mistake.best))


def _praise(found: Assessment, mistake: Assessment) -> Text:
    move, best = bold(found.played), bold(mistake.best)
    if found.loss:
        return say("✅ Yes, {move} is nearly as good as {best}.", move=move, best=best)
    if found.exact:
        return say("✅ Yes, there is no better move than {move}.", move=move)
    return say("✅ Yes, I can find no better move than {move}.", move=move)


def _title(exercise: Exercise) -> Text:
    count = say(
        "Mistake {number} of {total}", number=exercise.index + 1, total=len(exercise.mistakes)
    )
    return heading(count)


def _story(exercise: Exercise) -> Text:
    mistake = exercise.mistake
    return plural(
        "At move {number}, {player} played {move} and lost {figure} disc.",
        "At move {number}, {player} played {move} and lost {figure} discs.",
        round(mistake.loss),
        number=mistake.number,
        player=exercise.subject.player(mistake.seat),
        move=mistake.played,
        figure=figures.discs(mistake.loss, exact=mistake.exact),
    )


def _not_yet(tried: Assessment, mistake: Assessment) -> Text:
    loss, figure = round(tried.loss), figures.discs(tried.loss, exact=tried.exact)
    if tried.loss <= mistake.loss - LEAST_MISTAKE:
        return plural(
            "{move} is better, but still loses {figure} disc. Try again.",
            "{move} is better, but still loses {figure} discs. Try again.",
            loss,
            move=bold(tried.played),
            figure=figure,
        )
    return plural(
        "❌ {move} loses {figure} disc. Try again.",
        "❌ {move} loses {figure} discs. Try again.",
        loss,
        move=bold(tried.played),
        figure=figure,
    )


def _has_next(exercise: Exercise) -> bool:
    return exercise.index + 1 < len(exercise.mistakes)


def _next(exercise: Exercise, label: Text, style: ButtonStyle) -> Button | None:
    return Button(label, exercise.id("", ahead=1), style) if _has_next(exercise) else None
