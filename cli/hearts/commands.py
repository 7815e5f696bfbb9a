"""`parlour hearts`."""

import json
from enum import StrEnum
from functools import partial
from random import Random
from typing import Annotated

import typer

from cli.hearts import json_lines
from cli.stdin import BadLineLimit, input_lines
from engines.hearts import notebook, players
from engines.hearts.advice import advise as give_advice
from engines.hearts.options import Rules
from engines.hearts.scoring import Scores, no_scores

app = typer.Typer(help="Hearts tools.", no_args_is_help=True)


class LevelName(StrEnum):
    EASY = "easy"
    CLASSIC = "classic"
    MEDIUM = "medium"
    EXPERT = "expert"


class Variant(StrEnum):
    STANDARD = "standard"
    OMNIBUS = "omnibus"
    COMPLEX = "complex"


_rule = partial(typer.Option, rich_help_panel="Rules")


@app.command()
def advise(
    as_json: Annotated[
        bool, typer.Option("--json", help="Answer one JSON line for each line read.")
    ] = False,
    level: Annotated[
        LevelName, typer.Option(case_sensitive=False, help="Whose advice to give.")
    ] = LevelName.EXPERT,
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
    rules: Annotated[Variant, _rule(case_sensitive=False, help="The variant.")] = Variant.STANDARD,
    target: Annotated[int, _rule(help="The total that ends the game.")] = 100,
    radius: Annotated[int, _rule(help="The same for Complex Hearts.")] = 100,
    hands: Annotated[int, _rule(help="Play this many hands instead.", show_default=False)] = 0,
    ten_doubles: Annotated[bool, _rule("--ten-doubles", help="10♣ doubles a hand.")] = False,
    moon_subtracts: Annotated[
        bool, _rule("--moon-subtracts", help="A moon takes 26 from the shooter.")
    ] = False,
    hearts_only: Annotated[
        bool, _rule("--no-queen-breaks-hearts", help="Only a heart breaks hearts.")
    ] = False,
    first_trick_points: Annotated[
        bool, _rule("--first-trick-points", help="Points may fall on the first trick.")
    ] = False,
    no_passing: Annotated[bool, _rule("--no-passing", help="Every hand is a hold.")] = False,
) -> None:
    """Get advice in a game with real cards: type your hand, then each card as it falls."""
    try:
        players.check_settings(level, aggression)
        house = Rules.from_options(
            {
                "variant": rules.value,
                "players": table_size,
                "target": target,
                "radius": radius,
                "hands": hands,
                "ten_doubles": ten_doubles,
                "moon_subtracts": moon_subtracts,
                "queen_breaks_hearts": not hearts_only,
                "first_trick_points": first_trick_points,
                "passing": not no_passing,
            }
        )
        totals = no_scores(house) if scores is None else _read_totals(scores, house)
        start = notebook.new_hand(house, 0, hand, totals)
    except ValueError as problem:
        raise typer.BadParameter(str(problem)) from None
    adviser = partial(give_advice, level=level.value, aggression=aggression, seconds=ms / 1000)
    if level not in players.SIMPLE_LEVELS:
        _warm_up()

    if not as_json:
        from cli.hearts.table import converse

        converse(start, lambda view: adviser(view, Random(0)), input_lines())
        return
    bad_lines = BadLineLimit(10_000)
    for line in input_lines():
        try:
            if isinstance(line, ValueError):
                raise json_lines.BadQuestion(line)
            reply = json_lines.answer(adviser(json_lines.read_question(line, house), Random(0)))
        except json_lines.BadQuestion as problem:
            reply = {"error": str(problem)}
        print(json.dumps(reply, separators=(",", ":")), flush=True)
        bad_lines.note(was_used="error" not in reply)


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
