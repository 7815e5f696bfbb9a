"""A review's summary, and its page for each move. `focus` is the seat that it is about, or BOTH."""

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean

from bot.screens.paging import stepper
from bot.screens.screen import Accent, Block, Button, ButtonStyle, Picture, Screen, row, screen
from bot.words.text import (
    Text,
    Words,
    bold,
    heading,
    joined,
    lines,
    literal,
    markup,
    number,
    plural,
    say,
    say_as,
    signed,
    small,
)
from cogs.othello.charts import lead_chart
from cogs.othello.coaching import figures
from cogs.othello.coaching.subject import Subject, othello_id
from cogs.othello.position import DISCS, line_step, opening_of, picture
from cogs.othello.words import best_reply, reading_notes, what_follows, why
from engines.othello.reasons import Contrast, reply_in
from engines.othello.review import BOTH, Assessment, Review, summarise
from engines.othello.rules import BLACK, WHITE

_FOCUS_LABELS = {BLACK: say("Black's moves"), WHITE: say("White's moves"), BOTH: say("Both sides")}


def summary(subject: Subject, moves: Sequence[Assessment], focus: int) -> Screen:
    record, review = subject.record, summarise(moves, focus)
    page_id = partial(othello_id, "step", subject.key, focus)
    notes: list[Words] = [*reading_notes(record)]
    if record.drawn:
        notes.append(
            plural(
                "The first move was nobody's choice here, so it is not judged.",
                "The first {count} moves were nobody's choice here, so they are not judged.",
                record.drawn,
            )
        )
    if not all(move.exact for move in moves):
        notes.append(figures.ESTIMATE_KEY)
    own = focus == subject.own_focus != BOTH
    retry = Button(
        say("Retry my mistakes") if own else say("Retry the mistakes"),
        othello_id("retry", subject.key, focus),
        ButtonStyle.primary,
    )
    others = (
        Button(label, othello_id("summary", subject.key, other))
        for other, label in _FOCUS_LABELS.items()
        if other != focus
    )
    export = Button(say("Export"), othello_id("save", subject.key))
    worst = [move.number for move in review.worst]
    title = heading(say_as("noun", "Review"), opening_of(record.end))
    return screen(
        lines(title, *_mean_losses(subject, moves)),
        _chart(review),
        _worst(subject, review, focus),
        small(joined(" ", notes)) if notes else None,
        row(*(Button(say("Move {number}", number=at), page_id(at)) for at in worst)),
        row(retry if review.worst else None, Button(say("Step through"), page_id(moves[0].number))),
        row(*others),
        row(_analyse(subject, record.drawn), export),
    )


def _analyse(subject: Subject, at: int) -> Button:
    return Button(say("Analyse"), othello_id("look", subject.to(at).place))


def _mean_losses(subject: Subject, moves: Sequence[Assessment]) -> Iterator[Text]:
    """A lead can be lost again and again, so a total would often be more than the board holds."""
    for seat in (BLACK, WHITE):
        if own := [move for move in moves if move.seat == seat]:
            tilde = "" if all(move.exact for move in own) else "~"
            figure = markup("{}{}", tilde, number(fmean(move.loss for move in own), 1))
            player = subject.player(seat)
            # Translators: {figure} is an average, with one decimal place.
            yield say("{player} lost {figure} discs a move.", player=player, figure=figure)


def _chart(review: Review) -> Picture:
    last = len(review.leads) - 1
    samples = (
        say("{lead} after move {number}", lead=signed(round(lead)), number=review.unjudged + at)
        for at, lead in enumerate(review.leads)
        if at == last or (at and (review.unjudged + at) % 10 == 0)
    )
    leads = say("Black's expected lead in discs: {leads}.", leads=joined(", ", samples))
    key = small(say("The expected lead, move by move."))
    return Picture(lead_chart, (review,), leads, instead=leads, chart=True, caption=key)


def _worst(subject: Subject, review: Review, seat: int) -> Words:
    if seat not in (BLACK, WHITE):
        title, none = say("**The worst moves**"), say("Neither side made a mistake.")
    elif seat == subject.own_focus:
        title, none = say("**Your worst moves**"), say("You made no mistakes.")
    else:
        player = markup("{} {}", DISCS[seat], literal(subject.name(seat)))
        title = markup("**{}**", say("The worst moves of {player}", player=player))
        none = say("{player} made no mistakes.", player=subject.player(seat))
    # The better moves are left for each move's page, so as not to spoil a retry.
    entries = [
        plural(
            "`{rank}` Move {number}: {move} lost {figure} disc",
            "`{rank}` Move {number}: {move} lost {figure} discs",
            round(move.loss),
            rank=rank,
            number=move.number,
            move=f"{DISCS[move.seat]} {move.played}",
            figure=figures.discs(move.loss, exact=move.exact),
        )
        for rank, move in enumerate(review.worst, start=1)
    ]
    return lines(title, *entries) if entries else none


def page(
    subject: Subject, moves: Sequence[Assessment], focus: int, step: int, contrast: Contrast | None
) -> Screen:
    """The page of `moves[step]`. A mistake comes with the `contrast` between it and the best."""
    first, move = moves[0].number, moves[step]
    before = subject.record.positions[move.number - 1]
    counted = say("Move {number} of {total}", number=move.number, total=moves[-1].number)
    played = say(
        "{player} played {move}.", player=subject.player(move.seat), move=bold(move.played)
    )
    if move.is_mistake:
        verdict = plural(
            "It lost {figure} disc. **{best}** was better.",
            "It lost {figure} discs. **{best}** was better.",
            round(move.loss),
            figure=figures.discs(move.loss, exact=move.exact),
            best=move.best,
        )
    else:
        verdict = say("A good move.") if len(before.choices) > 1 else say("It was the only move.")
    page_id, line_id = (partial(othello_id, one, subject.key, focus) for one in ("step", "line"))
    back = Button(say("Summary"), othello_id("summary", subject.key, focus))
    standing = figures.standing(move.lead, exact=move.exact)
    return screen(
        lines(heading(counted), joined(" ", [played, verdict])),
        *(_mistake(contrast) if contrast else [picture(before.then(move.played))]),
        small(joined(" ", [say("After {move}:", move=move.played), standing])),
        row(*(_follow(contrast, at, line_id(move.number, at, 1)) for at in (0, 1) if contrast)),
        stepper(lambda to: page_id(first + to), step, len(moves) - 1),
        row(back, _analyse(subject, move.number - move.is_mistake)),
        accent=Accent.WRONG if move.is_mistake else Accent.PLAY,
    )


def _mistake(contrast: Contrast) -> list[Block | None]:
    worse, better = contrast.lines
    reply = reply_in(worse)
    note = best_reply(worse.moves[0], reply)
    return [
        why(contrast) or lines(*map(what_follows, contrast.lines)),
        # A mistake is shown as the player saw it, so that the better move is there to be made.
        picture(worse.start, better.moves[0], worse.moves[0], reply),
        small(note) if note else None,
    ]


def line_page(contrast: Contrast, which: int, step: int, key: str, focus: int, at: int) -> Screen:
    """The board `step` moves into what follows move `at` (line 0), or the best move (line 1)."""
    line = contrast.lines[which]
    step = max(1, min(step, len(line.moves)))
    line_id = partial(othello_id, "line", key, focus, at)
    return screen(
        lines(heading(say("What follows {move}", move=line.moves[0])), why(contrast)),
        *line_step(contrast, which, step),
        stepper(lambda to: line_id(which, to + 1), step - 1, len(line.moves) - 1),
        row(
            _follow(contrast, 1 - which, line_id(1 - which, step)),
            Button(say("Back to move {number}", number=at), othello_id("step", key, focus, at)),
        ),
        accent=Accent.PLAY if which else Accent.WRONG,
    )


def _follow(contrast: Contrast, which: int, line_id: str) -> Button:
    return Button(say("Follow {move}", move=contrast.lines[which].moves[0]), line_id)
