from cogs.othello.coaching.subject import Subject
from engines.othello.records import Record

GAME = Subject("g1", Record(moves=("f5", "d6", "c3", "d3")))


def test_the_games_own_move_stays_on_the_game():
    assert GAME.to(1).play("d6") == GAME.to(2)
    assert GAME.to(1).play("f6").to(1).play("d6") == GAME.to(2)


def test_a_variation_is_kept_until_another_move_replaces_it():
    there = GAME.to(2).play("c5").play("f4")
    assert there.to(0).play("f5").line.moves == ("f5", "d6", "c5", "f4")
    assert there.to(3).play("f6").line.moves == ("f5", "d6", "c5", "f6")
    assert there.to(1).play("f4").line.moves == ("f5", "f4")
    assert (there.played_in_game, there.to(2).played_in_game) == (None, "c3")
    assert there.back_to_game() == GAME.to(2)
