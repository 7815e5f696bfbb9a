from dataclasses import replace
from random import Random

import pytest

from engines.othello import book as books
from engines.othello.book import BookEntry, consult, key, keys, study
from engines.othello.engine import analyse
from engines.othello.limits import Limits
from engines.othello.players import LEVELS, choose
from engines.othello.rules import BLACK, WHITE, Othello
from engines.othello.symmetry import turned

QUICK = Limits(exact=20, nodes=30_000)
TIGER = ["f5", "d6", "c3", "d3", "c4"]


def learn(moves, book):
    """Study a game as the bot does, through stored text. Returns the number of steps."""
    steps = 0
    while changes := study(
        moves, {name: book[name] for name in keys(moves) if name in book}, QUICK
    ):
        book |= {name: BookEntry.from_json(entry.to_json()) for name, entry in changes.items()}
        steps += 1
        assert steps <= len(keys(moves)) + 1
    return steps


@pytest.mark.parametrize("seat", [BLACK, WHITE])
def test_level_8_does_not_lose_the_same_way_twice(monkeypatch, seat):
    # On a small budget of nodes, and with no clock, level 8 can be beaten and repeats itself.
    # As at full strength, it plays perfectly from the horizon on, which is put later to save time.
    monkeypatch.setattr(books, "HORIZON", 16)
    monkeypatch.setitem(LEVELS, "8", replace(LEVELS["8"], limits=Limits(nodes=3000)))
    book = {}

    def play():
        game, rng = Othello(), Random(0)
        while game.turn is not None:
            if game.turn == seat and game.empties > books.HORIZON:
                game = game.then(choose(game, "8", rng, book=book.get(key(game))))
            else:
                game = game.then(analyse(game, Limits(depth=11, exact=16)).move)
        return game

    loss = play()
    assert loss.outcome().places[seat] == 2
    assert play() == loss

    learn(loss.moves, book)
    return_match = play()
    first_change = next(
        made for made, move in enumerate(return_match.moves) if move != loss.moves[made]
    )
    assert Othello.after(loss.moves[:first_change]).turn == seat


def test_a_move_that_proved_bad_is_dropped_though_the_search_still_likes_it():
    game, book = Othello.after(TIGER), {}
    liked = analyse(game, QUICK).move
    learn([*TIGER, liked], book)
    assert book[key(game)].score == pytest.approx(0, abs=4)

    book[key(game.then(liked))] = BookEntry(alternative="a1", alternative_score=30)
    learn([*TIGER, liked], book)
    assert list(book[key(game)].followed.values()) == [-30]
    assert consult(game, book[key(game)], QUICK) != liked


def test_a_thrown_game_does_not_poison_the_book():
    thrown = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]
    book = {}
    learn(thrown, book)
    assert book[key(Othello())].score == pytest.approx(0, abs=4)
    before_the_throw = Othello.after(thrown[:7])
    assert max(book[key(before_the_throw)].followed.values()) < -60
    assert consult(before_the_throw, book[key(before_the_throw)], QUICK) != "f5"


def test_a_mirrored_game_teaches_nothing_new():
    book = {}
    assert learn(TIGER, book) == len(book) == 6
    for symmetry in (3, 4, 7):
        mirrored = [turned(move, symmetry) for move in TIGER]
        assert keys(mirrored) == keys(TIGER)
        assert learn(mirrored, book) == 0


def test_a_lesson_is_used_in_the_mirror_too():
    book = {}
    learn(TIGER, book)
    game = Othello.after(TIGER[:-1])
    entry = replace(book[key(game)], followed=dict.fromkeys(book[key(game)].followed, 40))
    for symmetry in (0, 3, 4, 7):
        mirrored = Othello.after(turned(move, symmetry) for move in game.moves)
        assert consult(mirrored, entry, QUICK) == turned(TIGER[-1], symmetry)


def test_a_pass_does_not_turn_the_score_round(monkeypatch):
    monkeypatch.setattr(books, "DECIDED", 99)
    moves = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"]
    before, after = Othello.after(moves[:-1]), Othello.after(moves)
    assert before.turn == after.turn == WHITE
    book = {}
    learn(moves, book)
    assert list(book[key(before)].followed.values()) == [book[key(after)].score] != [0]


def test_a_step_makes_one_long_search_and_a_game_a_bounded_number_of_entries(
    monkeypatch, random_game
):
    searches = []

    def counting(position, limits, **options):
        searches.append(limits.nodes)
        return analyse(position, limits, **options)

    monkeypatch.setattr(books, "analyse", counting)
    moves, book = random_game(5).moves, {}
    while changes := study(moves, book, QUICK):
        book |= changes
        assert len([nodes for nodes in searches if nodes]) <= 1
        searches.clear()
    assert len(book) > 10
    assert set(book) < set(keys(moves))
    assert len(keys(moves)) == 41


def test_losing_any_entry_is_harmless():
    book = {}
    learn(TIGER, book)
    for name in list(book):
        thinned = {other: entry for other, entry in book.items() if other != name}
        learn(TIGER, thinned)
        assert thinned == book
