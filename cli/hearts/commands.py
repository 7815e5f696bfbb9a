"""`parlour hearts`."""

import json
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from cli.hearts import json_lines
from cli.hearts.memories import read_lessons, read_memory, teach
from cli.stdin import input_lines
from engines.hearts import players
from engines.hearts.advice import Advice
from engines.hearts.advice import advise as give_advice
from engines.hearts.learner.habits import strangers
from engines.hearts.options import Rules, Variant
from engines.hearts.scoring import Scores, no_scores
from engines.hearts.view import View

app = typer.Typer(help="Hearts tools.", no_args_is_help=True)

_rule = partial(typer.Option, rich_help_panel="Rules")
RulesOption = Annotated[Variant, _rule(case_sensitive=False, help="The variant.")]
TenDoubles = Annotated[bool, _rule("--ten-doubles", help="10♣ doubles a hand.")]
HeartsOnly = Annotated[bool, _rule("--no-queen-breaks-hearts", help="Only a heart breaks hearts.")]
FirstTrickPoints = Annotated[
    bool, _rule("--first-trick-points", help="Points may fall on the first trick.")
]


@app.command()
def advise(
    as_json: Annotated[
        bool, typer.Option("--json", help="Answer one JSON line for each line read.")
    ] = False,
    level: Annotated[
        players.LevelName, typer.Option(case_sensitive=False, help="Whose advice to give.")
    ] = "expert",
    memory: Annotated[
        Path | None, typer.Option(metavar="PATH", help="What `learn` taught, for --level learner.")
    ] = None,
    ms: Annotated[int, typer.Option(min=1, max=60_000, help="The most time to think.")] = 100,
    aggression: Annotated[
        float, typer.Option(help="0 minds only your score; 1 spends a point to hurt the leader.")
    ] = players.DEFAULT_AGGRESSION,
    hand: Annotated[
        int, typer.Option(min=1, max=1000, help="The hand to start at. Hand 1 passes left.")
    ] = 1,
    scores: Annotated[
        str | None, typer.Option(help="The totals to start from: yours, then round to the left.")
    ] = None,
    table_size: Annotated[int, _rule("--players", min=3, max=5, help="How many play.")] = 4,
    rules: RulesOption = "standard",
    target: Annotated[int, _rule(help="The total that ends the game.")] = 100,
    radius: Annotated[int, _rule(help="The same for Complex Hearts.")] = 100,
    hands: Annotated[int, _rule(help="Play this many hands instead.", show_default=False)] = 0,
    ten_doubles: TenDoubles = False,
    moon_subtracts: Annotated[
        bool, _rule("--moon-subtracts", help="A moon takes 26 from the shooter.")
    ] = False,
    hearts_only: HeartsOnly = False,
    first_trick_points: FirstTrickPoints = False,
    no_passing: Annotated[bool, _rule("--no-passing", help="Every hand is a hold.")] = False,
) -> None:
    """Get advice in a game with real cards: type your hand, then each card as it falls."""
    try:
        if not 0 <= aggression <= 1:
            raise ValueError("Aggression must be from 0 to 1.")
        if memory and level != "learner":
            raise ValueError("Only the learner has a memory. Add --level learner.")
        house = Rules(
            rules,
            players=table_size,
            target=target,
            radius=radius,
            hands=hands,
            ten_doubles=ten_doubles,
            moon_subtracts=moon_subtracts,
            queen_breaks_hearts=not hearts_only,
            first_trick_points=first_trick_points,
            passing=not no_passing,
        )
        totals = no_scores(house) if scores is None else _read_totals(scores, house)
        start = View.before_deal(house, 0, hand, totals)
    except ValueError as problem:
        raise typer.BadParameter(str(problem)) from None
    learned = read_memory(memory) if memory else None

    def adviser(view: View) -> Advice:
        rivals = learned.rivals(view.rules, strangers(view.rules)) if learned else None
        return give_advice(
            view,
            Random(0),
            level=level,
            aggression=aggression,
            seconds=ms / 1000,
            rivals=rivals,
            explained=not as_json,
        )

    if level not in players.SIMPLE_LEVELS:
        _warm_up()
    if as_json:
        json_lines.answer_each(input_lines(), house, adviser)
    else:
        from cli.hearts.table import Conversation

        Conversation(start, adviser).run(input_lines())


@app.command()
def learn(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Finished hands, as a line of JSON each.")
    ],
    memory: Annotated[Path, typer.Option(metavar="PATH", help="The memory to start or add to.")],
    as_json: Annotated[bool, typer.Option("--json", help="Report as one line of JSON.")] = False,
    rules: RulesOption = "standard",
    ten_doubles: TenDoubles = False,
    hearts_only: HeartsOnly = False,
    first_trick_points: FirstTrickPoints = False,
) -> None:
    """Teach the learner how people pass and play, from a file of their hands."""
    house = Rules(
        rules,
        ten_doubles=ten_doubles,
        queen_breaks_hearts=not hearts_only,
        first_trick_points=first_trick_points,
    )
    lessons = read_lessons(file, house)
    learned = teach(memory, lessons)
    curve = learned.curve()
    if as_json:
        points = [point._asdict() for point in curve]
        typer.echo(json.dumps({"read": len(lessons), "hands": learned.hands, "curve": points}))
        return
    typer.echo(f"Hands read: {len(lessons):,}. Hands learned in all: {learned.hands:,}.")
    if curve:
        _, now, at_first = curve[-1]
        typer.echo(f"The chance that it gives the card chosen: {now:.0%}, from {at_first:.0%}.")


def _warm_up() -> None:
    from rich.console import Console

    from engines.hearts.warm import warm_up

    with Console(stderr=True).status("Getting ready. The first start compiles the search."):
        warm_up()


def _read_totals(text: str, rules: Rules) -> Scores:
    words = text.lower().replace("−", "-").replace("i", "j").replace(",", " ").split()
    example = "12 0 -26+10i 13i 5" if rules.is_complex else "12 0 26 14 26"
    example = ",".join(example.split()[: rules.players])
    problem = ValueError(f"--scores takes {rules.players} totals, such as {example}.")
    try:
        totals = tuple(complex(word) if rules.is_complex else int(word) for word in words)
    except ValueError:
        raise problem from None
    if len(totals) != rules.players or not all(abs(t) <= json_lines.LARGEST_SCORE for t in totals):
        raise problem
    return totals
