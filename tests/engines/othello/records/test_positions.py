import pytest

from bot.words.text import english
from cogs.othello.words import explain
from engines.othello.bitboard import bits
from engines.othello.faults import BadRecord
from engines.othello.gtp import GtpSession
from engines.othello.records import read_records
from engines.othello.rules import BLACK, WHITE, Othello

ROWS = [
    "X-------",
    "--------",
    "--XO----",
    "---XO---",
    "---OXX--",
    "---O----",
    "--------",
    "------OO",
]
BOARD = "".join(ROWS)
POSITION = Othello.set_up((bits("a1 c3 d4 e5 f5"), bits("d3 e4 d5 d6 g8 h8")), WHITE)
SPACED = [" ".join(row) for row in ROWS]
NUMBERED = [f"{number} {row}" for number, row in enumerate(SPACED, start=1)]
LETTERS = "  a b c d e f g h"
RULE = "  " + "+---" * 8 + "+"


def lines(*parts):
    return "\n".join(parts)


def marked(text, marks):
    return text.translate(str.maketrans("XO-", marks))


@pytest.mark.parametrize(
    "text",
    [
        f"{BOARD} O",
        f"  {BOARD.lower()}\to ; a1:+64; anything at all",
        f"{BOARD}O;",
        f"{BOARD}white",
        f"\ufeff{BOARD}\u00a0white",
        f"O {BOARD}",
        f"`{BOARD} O`",
        f'"{BOARD}","O"',
        f"7 {BOARD} O 53 c4,b3 +12",
        f"% A problem\n{BOARD} O\n# The end",
        f"White to move: {BOARD}",
        f"{BOARD} (White to play and win)",
        f"{BOARD} Black: 5 White: 6 White to move",
        f"{BOARD} X 5 - O 6, O to play",
        f"{BOARD} Black has just moved, so it is White's turn",
        f"{BOARD} O (Eve to move)",
        f"{BOARD}\nWhite",
        f"{BOARD}\nTurn: white",
        f"{BOARD.replace('--', '—')} O",
        " ".join(ROWS) + " O",
        "/".join(ROWS) + " w",
        " ".join(BOARD) + " O",
        marked(BOARD, "*O.") + " O",
        marked(BOARD, "bw.") + " w",
        marked(BOARD, "BW_") + " W",
        f"[8 {marked(' '.join(ROWS), '*O-')} O]",
        "6PP/8/3P4/3Ppp2/3pP3/2pP4/8/p7 w - - 0 1",
        lines(*ROWS) + " O",
        lines(*ROWS, "", "O"),
        lines("White", *ROWS),
        lines("White to move", *SPACED),
        lines("```", *SPACED, "```", "O to move"),
        lines(*(marked(row, "⚫⚪🟩") for row in ROWS), "⚪ to move"),
        lines(*(",".join(row).replace("-", "") for row in ROWS), "O"),
        lines(LETTERS, *NUMBERED, "Black: 5 White: 6", "White's turn"),
        lines(*reversed(NUMBERED), LETTERS, "O"),
        " ".join([LETTERS, *NUMBERED, "O to move"]),
        lines(LETTERS, *(marked(row, "●○·") for row in NUMBERED), "○ to play"),
        lines(
            *(f"{marked(row, '*O-')} {row[0]}" + " O to move" * ("2" in row) for row in NUMBERED)
        ),
        lines(
            *(f"{RULE}\n{n} | {' | '.join(marked(row, 'XO '))} |" for n, row in enumerate(ROWS, 1)),
            RULE,
            "White",
        ),
        "(;GM[2]AB[a1][c3][d4][e5][f5]AW[d3][e4][d5][d6][g8][h8]PL[W])",
    ],
)
def test_a_position_is_read_however_it_is_written(text):
    (record,) = read_records(text)
    assert (record.start, record.moves) == (POSITION, ())


def test_our_own_gtp_board_is_read():
    conversation = GtpSession(lambda view: view.choices[0])
    conversation.answer("play b f5")
    (record,) = read_records(conversation.answer("showboard"))
    assert (record.end.discs, record.end.turn) == (Othello().then("f5").discs, WHITE)


def test_marked_moves_tell_who_is_to_move():
    marks = ["·"] * 64
    for square in (19, 26, 37, 44):
        marks[square] = "+"
    marks[0], marks[19] = "x", "*"
    marks[27], marks[28], marks[35], marks[36] = "oXxo"
    rows = (f"{row + 1} {' '.join(marks[8 * row : 8 * row + 8])}" for row in range(8))
    (record,) = read_records(lines(LETTERS, *rows, "x is Black, o is White"))
    assert record.end == Othello.set_up((bits("a1 e4 d5"), bits("d4 e5")), BLACK)


@pytest.mark.parametrize(
    "moves",
    [
        " O c4 c5",
        " O: 1. c4 2. c5",
        " O: c4 c5, X to move",
        " O\nc4c5",
        "\nO\n1. c4 2. c5",
        "\nO to move: C4, C5",
    ],
)
def test_moves_may_follow_a_position(moves):
    (record,) = read_records(BOARD + moves)
    assert record.end == POSITION.then("c4").then("c5")


def test_a_file_may_mix_the_forms():
    text = lines(f"{BOARD} X", "f5d6c3", "White to move", *ROWS, "Black to move", *NUMBERED)
    found = [(one.line, one.start.turn, len(one.moves)) for one in read_records(text)]
    assert found == [(1, BLACK, 0), (2, BLACK, 3), (4, WHITE, 0), (13, BLACK, 0)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{BOARD[1:]} X", "The board has 63 squares"),
        (f"{BOARD}- X", "The board has 65 squares"),
        (f"{BOARD} X\nXO X", "Line 2: The board has 2 squares"),
        (f"Z{BOARD[1:]} X", "“Z” is on the board"),
        (f"{BOARD[:30]}Z{BOARD[31:]} X", "“Z” is on the board"),
        (BOARD, "The side to move"),
        (f"{BOARD} Y", "The side to move"),
        ("(;GM[2]AB[d4]AW[e4])", "The side to move is missing. Add PL[B]"),
        (f"{BOARD}\nBlack: Eve\nWhite: Dee", "Line 1: The side to move"),
        (f"{BOARD} Black: Eve White: Dee", "The side to move"),
        (f"{BOARD} Black 5, White 6", "The side to move"),
        (f"{BOARD} O a8", "Move 1, a8, is illegal"),
        (lines(*ROWS[:7], "O"), "Line 1: The board needs 8 rows"),
        (lines(*NUMBERED[:3], *NUMBERED[4:], "O"), "Line 1: The board needs 8 rows"),
        (lines(*ROWS[:2], ROWS[2][1:], *ROWS[3:], "O"), "Line 3: A row of the board has 7"),
        (
            lines(*SPACED[:2], SPACED[2] + " X", *SPACED[3:], "O"),
            "Line 3: A row of the board has 9",
        ),
        (
            lines(*NUMBERED[:2], NUMBERED[2] + " X", *NUMBERED[3:], "O"),
            "Line 3: A row of the board has 9",
        ),
    ],
)
def test_what_is_wrong_is_named(text, expected):
    with pytest.raises(BadRecord) as refusal:
        read_records(text)
    assert english(explain(refusal.value)).startswith(expected)
