"""Playing everything with a screen reader: the text view, and typed moves."""

import pytest

from engines.hearts.cards import format_card
from tests.cogs.playing import challenge, play, sit_down_to_hearts
from tests.journeys import GALLERY, ids, labels, parts, refusal, text


@pytest.fixture
async def ann_reads_text(world):
    await world.ann.slash(world.channel, "me", view="text")


def type_move(world, person, move, **options):
    return person.slash(world.channel, "game move", move=move, **options)


async def offered(world, person, typed=""):
    choices = await person.autocomplete(world.channel, "game move", "move", typed)
    return [choice["value"] for choice in choices]


async def test_noughts_names_each_cell_and_states_the_last_move(world, ann_reads_text):
    await world.ann.slash(world.channel, "noughts play", opponent=world.bob)
    await world.tap(world.bob, world.board(), "Accept")
    assert labels(world.board()) == ["·"] * 9
    assert labels(world.private(world.ann))[:4] == ["a1", "b1", "c1", "a2"]
    await world.tap(world.ann, world.private(world.ann), "b2")
    await play(world, world.bob, 2)
    own = world.private(world.ann)
    assert "**Bob** played c1 (top right)" in text(own)
    assert {"c1: O", "b2: X"} <= set(labels(own)) and "X" in labels(world.board())


@pytest.mark.postgres_too
async def test_othello_against_the_bot_is_all_in_words(world, ann_reads_text):
    await world.ann.slash(world.channel, "othello play", level="greedy")
    board = world.board()
    assert not parts(board, GALLERY) and "```" not in text(board)
    assert "Row 1: empty." in text(board) and "Row 4: Black on e4; White on d4." in text(board)


async def test_with_another_person_the_picture_stays_and_the_reader_follows_in_private(
    world, ann_reads_text
):
    await challenge(world, "othello", host=world.bob, guest=world.ann)
    await play(world, world.bob, "f5")
    own = world.private(world.ann)
    assert parts(world.board(), GALLERY) and not parts(own, GALLERY)
    assert "**Bob** played f5, flipping e5." in text(own)
    assert "Row 5: Black on d5, e5 and f5." in text(own)
    await world.restart()
    await world.ann.slash(world.channel, "game show")
    await world.tap(world.ann, world.private(world.ann), "d6")
    assert "played d6, flipping d5." in text(world.private(world.ann))
    assert "played d6, flipping 1 disc." in text(world.board())
    assert [message for message in world.public() if "Row 1" in text(message)] == []


async def test_a_whole_hand_of_hearts_is_typed_and_no_card_shows_early(world, ann_reads_text):
    await sit_down_to_hearts(world, world.ann, hands=1)
    first = (await offered(world, world.ann))[0]
    second = (await offered(world, world.ann, f"{first} "))[0]
    third = (await offered(world, world.ann, second))[0]
    assert "three to pass" in refusal(await type_move(world, world.ann, second))
    await type_move(world, world.ann, third.lower())
    (table,) = world.public()
    played = (await world.bot.sessions.get(1)).position.view(None).plays()
    hidden = set(third.split()) - {card for _, card in played}
    assert not any(format_card(card) in text(table) for card in hidden)
    heard = ""
    while cards := await offered(world, world.ann):
        await type_move(world, world.ann, format_card(cards[0]))
        heard += text(world.private(world.ann))
        assert not parts(world.private(world.ann), GALLERY) and not parts(world.board(), GALLERY)
    assert "Last trick: " in heard and "Ember" in heard and "took it" in heard
    assert "🏆" in text(world.board()) and len(world.public()) == 1


@pytest.mark.parametrize("typed", ["F5", " f 5", "5f", "ｆ５"])
async def test_a_square_is_read_however_it_is_typed(world, typed):
    await challenge(world, "othello")
    assert await offered(world, world.ann, "F") == ["f5"]
    assert "made" in refusal(await type_move(world, world.ann, typed))
    assert "**Ann** played f5" in text(world.board())


async def test_a_typed_move_that_cannot_be_made_says_why(world):
    assert "not in a game" in refusal(await type_move(world, world.ann, "b2"))
    await challenge(world)
    assert "not your turn" in refusal(await type_move(world, world.bob, "b2"))
    assert await offered(world, world.bob) == []
    assert "could mean several" in refusal(await type_move(world, world.ann, "5"))
    await type_move(world, world.ann, "b2")
    assert "b2 is taken" in refusal(await type_move(world, world.bob, "centre"))


async def test_a_move_that_two_games_could_mean_is_never_guessed(world):
    await challenge(world)
    await challenge(world, "othello")
    assert "Several games" in refusal(await type_move(world, world.ann, "b2"))
    await type_move(world, world.ann, "f5")
    await type_move(world, world.ann, "b2", game="noughts")
    noughts, othello = world.public()
    assert "X" in labels(noughts) and "played f5" in text(othello) and ids(othello, ":move:")
