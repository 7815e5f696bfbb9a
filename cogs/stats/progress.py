"""The part of `/stats` that shows how much someone gives away, and to what kind of mistake."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from bot.screens.screen import Block, Picture, row
from bot.words.text import Text, Words, bold, joined, number, say, small
from cogs.play.game_cog import GameCog
from cogs.puzzles.buttons import learn_button
from cogs.stats.charts import LATELY, loss_chart

_LEAST_CHARTED = 3
_GAMES_FOR_THEMES = 10


def progress(cog: GameCog, found: Sequence[tuple[float, list[str]]]) -> list[Block | None]:
    """`found` has the loss and the themes of each game, oldest first."""
    if not (found and cog.given_away):
        return []
    losses = tuple(loss for loss, _ in found)
    trend, chart = _trend(cog.given_away, losses), None
    if len(losses) >= _LEAST_CHARTED:
        key = small(say("Each dot is a game. Lower is better."))
        every = joined(" · ", [cog.given_away, *(number(loss, 1) for loss in losses[-10:])])
        chart = Picture(loss_chart, (losses,), every, chart=True, caption=key)
    themes = [theme for _, themes in found[-_GAMES_FOR_THEMES:] for theme in themes]
    return [trend, chart, *_commonest(cog, themes)]


def _trend(name: Text, losses: Sequence[float]) -> Words:
    now, earlier = number(fmean(losses[-LATELY:]), 1), losses[:-LATELY]
    if len(earlier) < _LEAST_CHARTED:
        return say("{name}: **{now}** lately", name=name, now=now)
    before = number(fmean(earlier), 1)
    return say("{name}: **{now}** lately, {before} before", name=name, now=now, before=before)


def _commonest(cog: GameCog, themes: Sequence[str]) -> list[Block | None]:
    if not (kind := cog.puzzle_kind):
        return []
    names = kind.theme_names()
    counts = Counter(theme for theme in themes if theme in names)
    if not counts:
        return []
    theme = max(counts, key=counts.__getitem__)
    said = say("Commonest kind of mistake: {theme}", theme=bold(names[theme]))
    label = say("Take its lesson") if kind.lesson_on(theme) else None
    return [said, row(learn_button(kind.kind, theme, label))]
