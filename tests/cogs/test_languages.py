"""Who is shown which language."""

import pytest

from bot.screens.screen import Button, row, screen
from bot.words.languages import spoken
from bot.words.text import bold, say
from tests.cogs.playing import challenge, play, take_turns
from tests.journeys import labels, refusal, text
from tests.pseudo import PSEUDO, Proofreader, plain_words, pseudo


@pytest.fixture(autouse=True)
def pseudo_is_spoken(english_only, monkeypatch):
    monkeypatch.setitem(spoken(), PSEUDO.code, PSEUDO)


def is_pseudo(said):
    return "⟦" in said and plain_words(said) <= {"Ann", "Bob"}


async def test_a_game_is_in_its_openers_language_and_a_refusal_in_the_clickers(world):
    world.locales[world.ann.id] = PSEUDO.code
    await world.ann.slash(world.channel, "noughts play", opponent=world.bob)
    await world.tap(world.bob, world.board(), pseudo("Accept"))
    assert "not your turn" in refusal(await play(world, world.bob, 0))
    await take_turns(world, [0])
    assert is_pseudo(refusal(await play(world, world.ann, 1)))
    await world.restart()
    await world.wait(130)
    assert is_pseudo(world.pings()[-1][1])
    await take_turns(world, [3, 1, 4, 2], world.bob, world.ann)
    assert is_pseudo(text(world.board())) and pseudo("Rematch") in labels(world.board())


async def test_a_servers_language_is_for_public_messages_only(world):
    await world.mod.slash(world.channel, "settings")
    await world.pick(world.mod, world.private(world.mod), "language", PSEUDO.code)
    assert "Allowed channels" in text(world.private(world.mod))
    await world.ann.slash(world.channel, "noughts play")
    await world.ann.slash(world.channel, "stats")
    assert all(is_pseudo(text(message)) for message in world.public())
    await world.pick(world.mod, world.private(world.mod), "language", "None")
    await play(world, world.ann, 4, board=world.public()[0])
    assert "**Ann** to move" in text(world.public()[0])


async def test_me_overrides_discords_language_everywhere_until_it_is_forgotten(world):
    assert "does not speak" in refusal(await world.ann.slash(world.channel, "me", language="Orc"))
    await world.ann.slash(world.channel, "me", language=" japanese")
    assert is_pseudo(text(world.private(world.ann)))
    await world.restart()
    assert is_pseudo(refusal(await world.ann.slash(world.channel, "game resign")))
    await world.ann.slash(world.channel, "forget-me")
    await world.tap(world.ann, world.private(world.ann), "erase")
    assert "not in a game" in refusal(await world.ann.slash(world.channel, "game resign"))
    await world.restart()
    assert "not in a game" in refusal(await world.ann.slash(world.channel, "game resign"))


async def test_someone_who_wants_no_pings_gets_none(world):
    await world.bob.slash(world.channel, "me")
    await world.pick(world.bob, world.private(world.bob), "pings", "False")
    await challenge(world)
    await take_turns(world, [4])
    await world.wait(200)
    assert [ping for _, ping in world.pings() if ping] == []


async def test_descriptions_are_translated_and_a_change_to_them_is_synced(world, monkeypatch):
    def syncs():
        return [call.json for call in world.env.http_requests if call.method == "PUT"]

    await world.restart()
    (othello,) = [command for command in syncs()[-1] if command["name"] == "othello"]
    (play_command,) = [one for one in othello["options"] if one["name"] == "play"]
    assert play_command["description_localizations"] == {PSEUDO.code: pseudo("Play Othello")}
    assert not play_command.get("name_localizations")
    (on_a_member,) = [one for one in syncs()[-1] if one["name"] == "Challenge"]
    assert on_a_member["name_localizations"] == {PSEUDO.code: pseudo("Challenge")}
    assert len(syncs()) == 1
    monkeypatch.delitem(spoken(), PSEUDO.code)
    await world.restart()
    assert len(syncs()) == 2


@pytest.mark.parametrize(
    ("block", "complaint"),
    [
        ("Game over.", "not in the catalogues"),
        (say("{name} to move.", name=bold("Somebody")), "not in the catalogues"),
        (row(Button(say("x" * 60), "id")), "too long"),
        (say("x" * 3000), "too long"),
    ],
)
def test_the_proofreader_notices(monkeypatch, block, complaint):
    proofreader = Proofreader(monkeypatch)
    proofreader.read_screen(screen(block))
    with pytest.raises(AssertionError, match=complaint):
        proofreader.check("Ann")


@pytest.mark.parametrize("typed", [pseudo("centre"), "Centre", "B2"])
async def test_a_move_is_suggested_from_its_name_in_the_persons_language(world, typed):
    world.locales[world.ann.id] = PSEUDO.code
    await world.ann.slash(world.channel, "noughts play")
    offered = await world.ann.autocomplete(world.channel, "game move", "move", typed)
    assert [one["value"] for one in offered] == ["b2"]
