import pyspiel
import pytest

from cogs.noughts.ultimate.lessons import UltimatePuzzle
from engines.puzzle_trees import good_moves
from tests.journeys import AS_TEXT, labels, text

LINES = ("012", "345", "678", "036", "147", "258", "048", "246")
CELLS = [column + row for row in "123" for column in "abc"]
ARROWS = dict(zip(CELLS, (one + AS_TEXT for one in "↖↑↗←•→↙↓↘"), strict=True))
POSITIONS = [content for lesson in UltimatePuzzle.lessons for content in lesson.positions]


def wins_a_board(moves):
    """Whether the last move makes three in a row."""
    own = {str(move % 9) for move in moves[::-2] if move // 9 == moves[-1] // 9}
    return any(own >= set(line) for line in LINES)


def legal_after(moves):
    """By OpenSpiel's rules, in which a free choice of board is an action of its own."""
    state = pyspiel.load_game("ultimate_tic_tac_toe").new_initial_state()

    def choosing(state):
        return state.action_to_string(state.legal_actions()[0]).startswith("Choose")

    for board, cell in (divmod(move, 9) for move in moves):
        state = state.child(board) if choosing(state) else state
        assert cell in state.legal_actions()
        state.apply_action(cell)
    if not choosing(state):
        return [9 * (moves[-1] % 9) + cell for cell in state.legal_actions()]
    return [
        9 * at + cell for at in state.legal_actions() for cell in state.child(at).legal_actions()
    ]


@pytest.mark.parametrize("content", POSITIONS)
def test_the_right_moves_are_those_that_meet_the_goal(content):
    def meets(moves):
        if content["goal"] == "win":
            return wins_a_board(moves)
        if content["goal"] == "safe":
            return not any(wins_a_board([*moves, reply]) for reply in legal_after(moves))
        return {reply // 9 for reply in legal_after(moves)} == {content["goal"]}

    choices, tree = legal_after(content["moves"]), UltimatePuzzle(content).tree
    right = [CELLS[move % 9] for move in choices if meets([*content["moves"], move])]
    assert len(content["moves"]) % 2 == 0 and len(tree) == len(choices)
    assert good_moves(tree) == right and 0 < len(right) < len(choices)


async def test_a_newcomer_goes_through_every_lesson(world):
    async def tap(what):
        await world.tap(world.ann, world.private(world.ann), what)
        return world.private(world.ann)

    await world.ann.slash(world.channel, "learn")
    await tap("Ultimate")
    assert "Send O to board c1 (top right)" in text(await tap("First lesson"))
    assert labels(world.private(world.ann))[:9] == [*ARROWS.values()]  # Only boards are a1 to c3.
    assert "Take cell ↗ (top right)" in text(await tap("Show me"))
    await tap("Try again")
    said = ""
    for content in POSITIONS:
        tree = UltimatePuzzle(content).tree
        for wrong in tree.keys() - good_moves(tree):
            said += text(await tap(ARROWS[wrong]))
        said += text(solved := await tap(ARROWS[good_moves(tree)[0]]))
        if "last lesson" not in text(solved):
            await tap(labels(solved)[0])
    assert "❌ That cell sends O to board a3 (bottom left). Try" in said
    assert "That board is won or full, so O may play in any open board. O then wins board " in said
    assert "board b2 (centre). O then wins board b2 with cell ↑ (top)" in said
    assert "you win the game" in said and "That was the last lesson" in said
