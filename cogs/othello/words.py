"""What is said about Othello."""

from bot.words.text import Text, Value, Words, joined, listing, literal, markup, plural, say, say_as
from engines.faults import Fault
from engines.othello.areas import moves_of
from engines.othello.bitboard import square_names
from engines.othello.faults import Illegal, RecordError
from engines.othello.reasons import Cause, Contrast, Motif
from engines.othello.records import Record
from engines.othello.rules import BLACK, Othello

_SKIPPED_SHOWN = 4
_LONGEST_QUOTE = 80
LEVEL_NAMES = {
    "greedy": say_as("Othello level", "Greedy"),
    "1": say_as("Othello level", "Beginner"),
    "2": say_as("Othello level", "Novice"),
    "3": say_as("Othello level", "Casual"),
    "4": say_as("Othello level", "Keen"),
    "5": say_as("Othello level", "Club player"),
    "6": say_as("Othello level", "Expert"),
    "7": say_as("Othello level", "Master"),
    "8": say_as("Othello level", "Merciless"),
}
_CORNERS = (Motif.BESIDE_CORNER, Motif.CORNER_GIVEN)
_MORALS = dict.fromkeys(_CORNERS, say("A corner can never be flipped.")) | {
    Motif.WALL: say("Those discs give the other side its moves."),
    Motif.WEDGE: say("A wedge cannot be flipped along the edge, and often wins a corner."),
    Motif.LAST_MOVE: say("Whoever moves last tends to keep the discs that they flip."),
}


def colour_name(seat: int) -> Text:
    return say_as("Othello side", "Black") if seat == BLACK else say_as("Othello side", "White")


def game_over(end: Othello) -> Text:
    black, white = end.score
    return say("The game is over: Black {black}, White {white}.", black=black, white=white)


def explain(fault: Fault) -> Text:
    """Why a move is illegal, or a game cannot be read."""
    if line := fault.values.get("line"):
        return say("Line {line}: {reason}", line=line, reason=_reason(fault))
    return _reason(fault)


def reading_notes(record: Record) -> list[Text]:
    """What a person should know of how their text was read."""
    notes = []
    if record.mirrored:
        notes.append(say("It has the mirrored start, so I turned it over: row 1 became row 8."))
    if record.skipped:
        pieces = [_quoted(piece) for piece in record.skipped[:_SKIPPED_SHOWN]]
        if more := len(record.skipped[_SKIPPED_SHOWN:]):
            pieces.append(plural("{count} more remark", "{count} more remarks", more))
        notes.append(say("I skipped {pieces}.", pieces=listing(pieces)))
    return notes


def why(contrast: Contrast, *, secret: bool = False) -> Words | None:
    """Why one move is worse than the other: a fact about it, and how the other move differs.

    If the better move is `secret`, because someone is still looking for it, it is not named.
    """
    if (cause := contrast.cause) is None:
        return None
    (move, *_), (other, *_) = shown = [line.moves[: cause.step] for line in contrast.lines]
    line, other_line = (move, other) if cause.motif is Motif.EDGE else map(" ".join, shown)
    if cause.motif is Motif.CORNER_MISSED:
        if secret:
            return say("{move} misses a chance to win a corner.", move=move)
        move, other, line = other, move, other_line
    differs = None if secret else say("That does not happen after {move}.", move=other)
    if any(cause.counted):
        ours, theirs = (one.bit_count() for one in cause.counted)
        values: dict[str, Value] = {"one": ours, "line": line, "two": theirs, "other": other_line}
        differs = say("The count is {one} after {line}, and {two} after {other}.", **values)
        if secret:
            differs = say("The count is {one} after {line}, and {two} in the best line.", **values)
    elif differs and cause.motif is Motif.BESIDE_CORNER and cause.step == 1:
        differs = say("{move} is not beside an empty corner.", move=other)
    fact = _fact(cause, move, line, own=cause.seat == contrast.worse.start.turn)
    after, moral = contrast.worse.positions[1], _MORALS.get(cause.motif)
    if cause.motif in _CORNERS and cause.step > 2 and moves_of(after, cause.seat) & cause.area:
        moral = say(
            "After {move} the corner could be taken at once, but there is no hurry.", move=move
        )
    return joined(" ", [fact, differs, moral])


def what_follows(line: Record) -> Text:
    """What is said of a move in place of a reason."""
    title = say("What follows {move}", move=line.moves[0])
    return markup("{}: {}", title, " ".join(line.moves[1:]))


def best_reply(move: str, reply: str) -> Text | None:
    return (
        say("The best reply to {move} is {reply} (!).", move=move, reply=reply) if reply else None
    )


def warning(trap: Contrast | None) -> Words | None:
    reason = why(trap) if trap else None
    return reason and joined(" ", [say("Do not just flip the most discs."), reason])


def _fact(cause: Cause, move: str, line: str, *, own: bool) -> Text:
    area = square_names(cause.area)
    of: dict[str, Value] = {"move": move, "line": line, "side": colour_name(cause.seat)}
    of["area"] = f"{area[0]}–{area[-1]}" if cause.motif is Motif.EDGE else listing(area)
    match cause.motif:
        case Motif.BESIDE_CORNER if cause.step == 1:
            return say("{move} is beside the empty corner {area}, and puts it at risk.", **of)
        case Motif.BESIDE_CORNER:
            return say("{move}, beside the empty corner {area}, lets {side} take it: {line}.", **of)
        case Motif.CORNER_GIVEN:
            return say("{move} lets {side} take the corner {area}: {line}.", **of)
        case Motif.CORNER_MISSED if cause.step == 1:
            return say("With {move}, {side} takes a corner.", **of)
        case Motif.CORNER_MISSED:
            return say("With {move}, {side} wins the corner {area}: {line}.", **of)
        case Motif.WEDGE:
            return say("{move} lets {side} wedge {area} between two edge discs: {line}.", **of)
        case Motif.LAST_MOVE if area:
            return say("{move} lets {side} move last in the region of {area}.", **of)
        case Motif.LAST_MOVE:
            return say("{move} lets {side} make the last move of the game.", **of)
        case Motif.MOVES if own:
            return say("{move} leaves {side} with fewer moves to choose from.", **of)
        case Motif.MOVES:
            return say("{move} leaves {side} with more moves to choose from.", **of)
        case Motif.SAFE_MOVES if own:
            return say("{move} leaves {side} with fewer moves that risk no corner.", **of)
        case Motif.SAFE_MOVES:
            return say("{move} leaves {side} with more moves that risk no corner.", **of)
        case Motif.WALL if own:
            return say("{move} leaves {side} more of a wall: discs beside empty squares.", **of)
        case Motif.WALL:
            return say("{move} leaves {side} less of a wall: discs beside empty squares.", **of)
        case Motif.EDGE:
            return say("{move} lets {side} end with more discs on the edge {area}.", **of)


def _quoted(piece: str) -> Text:
    if len(piece) > _LONGEST_QUOTE:
        piece = f"{piece[: _LONGEST_QUOTE // 2]}…{piece[-_LONGEST_QUOTE // 2 :]}"
    # Translators: quotation marks, around a piece of what someone pasted.
    return say("“{words}”", words=literal(piece))


def _reason(fault: Fault) -> Text:
    of = {name: one for name, one in fault.values.items() if name != "line"}
    of |= {name: literal(one) for name, one in of.items() if isinstance(one, str)}
    black = of.get("seat") == BLACK
    match fault.kind:
        case Illegal.GAME_OVER:
            return say("The game is over.")
        case Illegal.OUT_OF_TURN:
            return say("It is Black's turn.") if black else say("It is White's turn.")
        case Illegal.NOT_A_SQUARE:
            return say("A move is a square from a1 to h8.")
        case Illegal.TAKEN:
            return say("There is already a disc on {move}.", **of)
        case Illegal.FLIPS_NOTHING if black:
            return say("A black disc on {move} would flip nothing.", **of)
        case Illegal.FLIPS_NOTHING:
            return say("A white disc on {move} would flip nothing.", **of)
        case RecordError.NOTHING:
            return say(
                "There are no moves in that, and no board. Give moves such as f5 d6 c3, "
                "or 64 of X, O and - and then the side to move."
            )
        case RecordError.NOT_A_MOVE:
            return say(
                "Move {number}, “{word}”, is not a square. "
                "Write the moves as squares from a1 to h8, such as f5 d6 c3.",
                **of,
            )
        case RecordError.ILLEGAL_MOVE:
            of["reason"] = explain(of.pop("why"))
            return say("Move {number}, {move}, is illegal. {reason}", **of)
        case RecordError.ILLEGAL_PASS:
            of["colour"] = colour_name(of["seat"])
            return say("The pass at move {number} is illegal. {colour} could play {move}.", **of)
        case RecordError.BOARD_SIZE:
            return plural(
                "The board has {count} square. Write 64, then a space and the side to move.",
                "The board has {count} squares. Write 64, then a space and the side to move.",
                of["count"],
            )
        case RecordError.ROW_SIZE:
            return plural(
                "A row of the board has {count} square, and needs 8.",
                "A row of the board has {count} squares, and needs 8.",
                of["count"],
            )
        case RecordError.ROW_COUNT:
            return say("The board needs 8 rows of 8 squares, each X, O or -.")
        case RecordError.STRANGE_MARK:
            return say("“{mark}” is on the board, where only X, O and - belong.", **of)
        case RecordError.NO_SIDE if "sgf" in of:
            return say("The side to move is missing. Add PL[B] for Black or PL[W] for White.")
        case RecordError.NO_SIDE:
            return say("The side to move, X for Black or O for White, must follow the board.")
        case RecordError.OTHER_GAME:
            return say(
                "That is marked “{name}”. I know only ordinary Othello, on 8 by 8 squares.",
                name=literal(fault.values["name"][:20]),
            )
        case RecordError.CUT_SHORT:
            return say("The game is cut short: a closing bracket is missing.")
        case RecordError.DAMAGED:
            return say("That {format} file is damaged or cut short.", format=of["name"])
    raise LookupError(f"There are no words for {fault.kind}.")
