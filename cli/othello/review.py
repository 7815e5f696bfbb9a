"""A reviewed game as `parlour othello review` prints it."""

from collections.abc import Mapping

from bot.words.text import english
from cogs.othello.words import why
from engines.othello.openings import opening_name
from engines.othello.reasons import contrast_of
from engines.othello.records import Record
from engines.othello.records.boards import write_position
from engines.othello.review import Assessment, judge, summarise
from engines.othello.rules import BLACK, COLOURS, WHITE


def explained(record: Record, number: int) -> tuple[Assessment, str | None]:
    """A move's assessment, and the reason if it is a mistake that has one."""
    move = judge(record, number)
    reason = why(contrast_of(record, move)) if move.is_mistake else None
    return move, english(reason) if reason else None


def json_of(record: Record, moves: Mapping[Assessment, str | None]) -> dict[str, object]:
    end, lost = record.end, summarise(list(moves)).lost
    return {
        "transcript": end.transcript if end.from_start else None,
        "start": None if end.from_start else write_position(record.start),
        "black": record.names[BLACK] or None,
        "white": record.names[WHITE] or None,
        "opening": opening_name(end),
        "result": None if end.choices else {"black": end.score[BLACK], "white": end.score[WHITE]},
        "lost": {"black": lost[BLACK], "white": lost[WHITE]},
        "mirrored": record.mirrored,
        "skipped": record.skipped,
        "moves": [
            {
                "number": move.number,
                "colour": COLOURS[move.seat].lower(),
                "move": move.played,
                "score": move.score,
                "loss": move.loss,
                "best": move.best,
                "exact": move.exact,
                "why": reason,
            }
            for move, reason in moves.items()
        ],
    }


def text_of(record: Record, moves: Mapping[Assessment, str | None]) -> str:
    end = record.end
    players = [
        f"{name} ({colour})" if name else colour
        for name, colour in zip(record.names, COLOURS, strict=True)
    ]
    title = " against ".join(players)
    if end.turn is None:
        title += ", {}-{}".format(*end.score)
    if opening := opening_name(end):
        title += f", {opening} opening"
    game = end.transcript if end.from_start else f"{write_position(record.start)} {end.transcript}"
    rows = (f"{_row(move)}    {reason or ''}".rstrip() for move, reason in moves.items())
    lines = [title, game, "", "Move  Side   Played   Score   Lost  Best  Why", *rows, ""]
    for seat, player in enumerate(players):
        review = summarise(list(moves), seat)
        worst = ", ".join(f"{move.number} ({move.played})" for move in review.worst)
        guessed = "~" * any(move.seat == seat and not move.exact for move in moves)
        mistakes = f"Worst moves: {worst}." if worst else "No mistakes."
        lost = round(review.lost[seat])
        discs = "disc" if lost == 1 else "discs"
        lines.append(f"{player}: {guessed}{lost} {discs} lost. {mistakes}")
    return "\n".join([*lines, "A score is the mover's lead after the move. ~ marks an estimate."])


def _row(move: Assessment) -> str:
    mark = "" if move.exact else "~"
    score = f"{mark}{round(move.score):+d}"
    row = f"{move.number:>4}  {COLOURS[move.seat]:<5}  {move.played:<6}  {score:>6}"
    return f"{row}  {mark + str(round(move.loss)):>5}  {move.best}" if move.is_mistake else row
