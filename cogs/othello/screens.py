"""The Othello board as a message."""

from itertools import takewhile

from bot.screens.screen import Block, Button, Screen, row, screen
from bot.sessions.scene import Scene
from bot.sessions.table import Ending
from bot.words.text import (
    Text,
    Words,
    heading,
    joined,
    lines,
    listing,
    markup,
    plural,
    say,
    say_as,
    small,
)
from cogs.othello.coaching import figures
from cogs.othello.coaching.library import game_key
from cogs.othello.coaching.subject import othello_id
from cogs.othello.game import record_of
from cogs.othello.position import (
    DISCS,
    empty_squares_note,
    move_controls,
    opening_of,
    picture,
    written,
)
from cogs.othello.words import colour_name
from cogs.play import endings, notices
from cogs.play.notices import decision_id, steady_id
from engines.othello.bitboard import square_names
from engines.othello.limits import SearchResult
from engines.othello.records import Record
from engines.othello.review import chosen
from engines.othello.rules import BLACK, WHITE, Othello

_MOST_BUTTONS = 25
_WIDE_MARGIN = 20

Advice = tuple[SearchResult, Words | None]
"""A hint, and what is wrong with the move that flips the most discs."""


def players(scene: Scene[Othello]) -> Words:
    named = (
        markup(
            "{} {} {}", _side(scene, seat), notices.name_of(scene, seat), scene.view.counts[seat]
        )
        for seat in (BLACK, WHITE)
    )
    return joined(" · ", named)


def _side(scene: Scene[Othello], seat: int) -> Words:
    return markup("{}:", colour_name(seat)) if scene.text_view else DISCS[seat]


def board(scene: Scene[Othello], hint: Advice | None = None, avoided: str | None = None) -> Screen:
    """`avoided` is a move that the bot once lost with, and has just not played again."""
    game = scene.view
    top = lines(heading(scene.game.title, opening_of(game)), players(scene))
    if scene.ending:
        record = record_of(game, scene.options)
        return screen(
            top,
            picture(game),
            lines(
                _last_move(scene) if scene.ending is Ending.PLAYED else None,
                joined(" ", [_ending(scene), empty_squares_note(game)]),
                notices.small_print(scene),
                _transcript(record),
            ),
            *_what_next(scene, record),
            row(*_study_buttons(scene, record)),
            accent=notices.accent_of(scene),
        )
    (seat,) = scene.decisions
    status = markup("{} {}", _side(scene, seat), notices.turn_line(scene, seat))
    return screen(
        top,
        picture(game, hint[0].move if hint else ""),
        lines(
            _last_move(scene),
            _departure(scene, avoided) if avoided else None,
            status,
            _advice(seat, *hint) if hint else None,
            notices.small_print(scene),
        ),
        *_controls(scene, seat),
    )


def moment(scene: Scene[Othello], whole: Record) -> list[Block]:
    """A past game as it stood at one time, for `/game history`."""
    game, end, caption = scene.view, whole.end, say("The start")
    if game.last_move:
        caption = say("Move {number}: {move}", number=len(game.moves), move=game.last_move)
    black, white = end.score
    score = say("Final score: Black {black}, White {white}.", black=black, white=white)
    result = joined(" ", [score, empty_squares_note(end)]) if end.turn is None else None
    blocks = [
        players(scene),
        picture(game),
        lines(small(caption), result, _transcript(whole)),
        row(*_study_buttons(scene, whole, len(game.moves))),
    ]
    return [block for block in blocks if block]


def _what_next(scene: Scene[Othello], record: Record) -> list[Block | None]:
    ladder = filter(str.isdigit, scene.game.levels)
    outplayed = abs(scene.view.lead(BLACK)) >= _WIDE_MARGIN
    review = endings.REVIEW if chosen(record) else None
    return endings.what_next(scene, ladder, outplayed=outplayed, otherwise=review)


def _transcript(record: Record) -> Text | None:
    return small(f"`{written(record)}`") if record.moves else None


def _study_buttons(scene: Scene[Othello], record: Record, at: int | None = None) -> list[Button]:
    if not chosen(record):
        return []
    return [
        Button(say_as("verb", "Review"), steady_id(scene, "review")),
        Button(say("Analyse"), othello_id("analyse", scene.id, record.drawn if at is None else at)),
        Button(say("Export"), othello_id("save", game_key(scene.id))),
    ]


def _departure(scene: Scene[Othello], avoided: str) -> Text:
    return say(
        "📖 {name} once played {move} here and lost, and is trying another way.",
        name=notices.name_of(scene, scene.open_moves[-1][0]),
        move=avoided,
    )


def _ending(scene: Scene[Othello]) -> Text:
    if scene.ending is not Ending.PLAYED:
        return notices.ending_line(scene)
    score, winners = f"{max(scene.view.score)}–{min(scene.view.score)}", notices.winners(scene)
    if len(winners) > 1:
        return say("🤝 A draw, {score}.", score=score)
    return say("🏆 {winner} wins, {score}.", winner=notices.name_of(scene, winners[0]), score=score)


def _last_move(scene: Scene[Othello]) -> Words | None:
    game = scene.view
    if not scene.open_moves:
        if "moves" in scene.options:
            return small(say("This game begins from a position on an analysis board."))
        return small(say("The first eight moves were drawn at random.")) if game.moves else None
    mover, move = scene.open_moves[-1]
    name, other = notices.name_of(scene, mover), notices.name_of(scene, 1 - mover)
    said = plural(
        "{name} played {move}, flipping {count} disc.",
        "{name} played {move}, flipping {count} discs.",
        game.flipped.bit_count(),
        name=name,
        move=move,
    )
    if scene.text_view:
        flipped = listing(square_names(game.flipped))
        said = say(
            "{name} played {move}, flipping {squares}.", name=name, move=move, squares=flipped
        )
    if game.passed is not None:
        return lines(said, say("{name} has no move, and passes.", name=other))
    # A bot's quick run of moves is shown as one, so the passes in it must still be told.
    run = [made for _, made in takewhile(lambda past: past[0] == mover, scene.open_moves[::-1])]
    if len(run) > 1 and scene.player(mover).level:
        ran = say(
            "{passer} had no move and passed, so {name} played {moves}.",
            passer=other,
            name=name,
            moves=", ".join(reversed(run)),
        )
        return lines(ran, said if scene.text_view else None)
    return said


def _controls(scene: Scene[Othello], seat: int) -> list[Block | None]:
    if seat not in scene.present:
        # People need a way to redraw the board, in case the bot's move is never shown.
        return [row(Button(say("Refresh"), steady_id(scene, "refresh")))]
    controls = move_controls(
        scene.view.choices,
        lambda move: decision_id(scene, seat, "move", move),
        decision_id(scene, seat, "pick"),
        most_buttons=_MOST_BUTTONS,
    )
    return [*controls, row(*notices.help_buttons(scene, seat))]


def _advice(seat: int, found: SearchResult, warning: Words | None) -> Words:
    outlook = figures.standing(found.score if seat == BLACK else -found.score, exact=found.exact)
    return lines(joined(" ", [say("💡 **Play {move}.**", move=found.move), outlook]), warning)
