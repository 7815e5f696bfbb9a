from engines.othello import book
from engines.othello.book import choices_made, line_left
from engines.othello.records import Record
from engines.othello.rules import WHITE, Othello


def test_a_lost_line_is_known_however_the_board_is_turned():
    lost = dict(choices_made(Record(moves=("f5", "d6", "c3", "d3")), WHITE))
    turned = Othello().then("c4")
    lost_with = [lost[book.key(turned)]]
    assert len(lost) == 2
    assert line_left(turned, "c3", lost_with) == "e3"
    assert line_left(turned, "e3", lost_with) is None
    assert line_left(turned, "c3", []) is None


def test_drawn_moves_were_not_its_choice():
    assert len(choices_made(Record(moves=("f5", "d6", "c3", "d3"), drawn=2), WHITE)) == 1
