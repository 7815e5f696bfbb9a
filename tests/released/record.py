"""Record a release: `pytest tests/released/record.py`. An existing record is never rewritten."""

import json
import shutil
import tomllib
from pathlib import Path

from cogs.stats import debriefing
from engines.noughts.ultimate.rules import MOVE_NAMES
from storage import files, schema
from storage.backups import back_up
from storage.tables import daily, privacy
from storage.tables.puzzles import PuzzleSource
from tests.cogs.competing import WIPEOUT, Competition
from tests.cogs.playing import (
    ann_beats_bob,
    challenge,
    hearts_move,
    play,
    play_out,
    play_out_hearts,
    sit_down_to_hearts,
    take_turns,
)
from tests.journeys import ids
from tests.released.interface import interface
from tests.released.recordings import second_channel, skip_slow_chores
from tests.solving import solution

ULTIMATE_WIN = (1, 9, 4, 36, 7, 63, 28, 12, 31, 39, 34, 66, 55, 15, 58, 42, 61)
MAY_BE_EMPTY = {
    *("conquerors", "medals", "reminders", "unshown", "noughts_past", "noughts_victors"),
    *("othello_book", "othello_homework", "othello_lost_moves"),
    *("ultimate_backlog", "ultimate_games_by_person", "ultimate_games_by_server"),
}
"""Every other table must have rows, so a new table fails the recording until it is used here."""


def this_version():
    """From the source, since an installed copy keeps the number that it was installed with."""
    project = Path(__file__).parents[2] / "pyproject.toml"
    return tomllib.loads(project.read_text("utf-8"))["project"]["version"]


def button(message, move):
    (found,) = [one for one in ids(message, ":move:") if one.endswith(f":{move}")]
    return found


async def first_games(world):
    """What every release has had. Ann and Bob play them."""
    await world.mod.slash(world.channel, "settings")
    await world.pick(world.mod, world.private(world.mod), "turn", "3600")
    await ann_beats_bob(world)
    await challenge(world)
    await take_turns(world, [4, 0])
    await world.ann.slash(world.channel, "othello play", level="greedy")
    await play(world, world.ann, "f5")
    await sit_down_to_hearts(world, world.ann, world.bob, rules="complex", hands=2)
    for person in (world.ann, world.bob) * 4:
        await hearts_move(world, person)
    await world.ann.slash(
        world.channel, "group complete", table="* e a b; e e a b; a a ? ?; b b ? ?"
    )


async def later_games(world):
    """Cat and Mod leave each game for two one move from its end. Returns the buttons to tap."""
    cat, mod, buttons = world.cat, world.mod, {}

    await challenge(world, "noughts", cat, mod, board="ultimate", clock="3m-each")
    for turn, move in enumerate(ULTIMATE_WIN):
        person = (cat, mod)[turn % 2]
        if not ids(world.board(), ":move:"):
            await world.tap(person, world.board(), MOVE_NAMES[move][:2])
        buttons["ultimate"] = button(world.board(), MOVE_NAMES[move])
        if move != ULTIMATE_WIN[-1]:
            await person.click(world.board(), custom_id=buttons["ultimate"])

    await challenge(world, "othello", cat, mod, clock="1d")
    await take_turns(world, WIPEOUT[:-1], cat, mod)
    buttons["slow"] = button(world.board(), WIPEOUT[-1])

    await sit_down_to_hearts(world, cat, players=3, hands=1)
    buttons["hearts for three"] = ids(world.board(), ":hand:")[0]
    for _ in range(4):
        await hearts_move(world, cat)

    await cat.slash(world.channel, "noughts play", anyone=True)
    buttons["seek"] = ids(world.board(), ":join:")[0]

    match = Competition(world, [cat, mod])
    await match.command("create", game="othello")
    for person in match.people:
        await world.tap(person, await match.message(), "Join")
    await match.command("start")
    (game,) = [one for one in await match.games() if one.is_tournament_game]
    await match.play(game, WIPEOUT[:-1])
    buttons["tournament"] = button(match.board(game), WIPEOUT[-1])
    return buttons


async def puzzles_and_study(world):
    cat, mod, buttons = world.cat, world.mod, {}

    await mod.slash(world.channel, "daily-post", hour=18, zone="UTC")
    await cat.slash(world.channel, "daily")
    await world.tap(cat, world.private(cat), ":othello")
    (today,) = await world.bot.store.read(daily.days_stocked)
    puzzles = await world.bot.store.read(daily.puzzles_of, today)
    for step, move in enumerate(solution(puzzles["othello"].content["tree"])):
        await world.tap(cat, world.private(cat), f":{step}.{move}")

    await cat.slash(world.channel, "group puzzle", order=4, difficulty="easy")
    await world.tap(mod, world.board(), "puzzle:open")
    await world.tap(mod, world.private(mod), "Hint")

    await cat.slash(world.channel, "othello analyse", game="f5d6c3d3c4")
    buttons["analysis"] = ids(world.private(cat))[0]
    await mod.slash(world.channel, "me", pings=False)
    return buttons


async def lobby_and_lessons(world):
    """Dan does it all, so that the others' records stay as in earlier releases."""
    dan = world.dan

    async def tap(*buttons):
        for one in buttons:
            await world.tap(dan, world.private(dan), one)

    await world.mod.slash(world.hall, "lobby")
    await world.tap(dan, world.board(world.hall), "Hearts")
    await world.tap(dan, world.private(dan, world.hall), "Tell me")

    await sit_down_to_hearts(world, dan, hands=1)
    await play_out_hearts(world, dan)
    await dan.slash(world.channel, "othello play", level="greedy")
    await play_out(world, dan)
    await world.wait(20)  # The learner and the reviews take ended games at a sweep.

    await world.tap(dan, world.board(), "Review")

    await dan.slash(world.channel, "learn")
    await tap("Othello", "First lesson")
    while ids(world.private(dan), ":tap:"):
        await tap(":tap:")
    await tap("Menu", "Puzzles", "Give up", "Give up")

    await dan.slash(world.channel, "group complete", order=4)
    await tap("Start", "e")
    return {"keypad": ids(world.private(dan))[0]}


def check_coverage(database):
    with files.read_only(database) as db:
        found = {table for table in schema.tables(db) if any(db.execute(f"SELECT 1 FROM {table}"))}
        assert schema.tables(db).keys() - found - MAY_BE_EMPTY == set()
        sources = {source for (source,) in db.execute("SELECT source FROM puzzles")}
        assert sources == set(PuzzleSource)
        for rows in (
            "results WHERE loss IS NOT NULL",
            "puzzle_attempts WHERE solves > 0",
            "puzzle_attempts WHERE gain IS NOT NULL",
            "puzzle_attempts WHERE due_at IS NOT NULL",
        ):
            assert any(db.execute(f"SELECT 1 FROM {rows}")), rows


async def test_record_this_release(world, monkeypatch, tmp_path):
    folder = Path(__file__).with_name(this_version())
    assert not folder.exists(), "Raise the version in pyproject.toml first."
    skip_slow_chores(monkeypatch)
    monkeypatch.setattr(debriefing, "_OLDEST_SECONDS", 3600)
    club = second_channel(world)
    await first_games(world)
    world.channel = club
    buttons = await later_games(world) | await puzzles_and_study(world)
    buttons |= await lobby_and_lessons(world)
    await world.bot.store.write(privacy.begin_erasure, world.dan.id + 2)

    back_up(world.data_dir, database := tmp_path / "recorded.db")
    check_coverage(database)
    folder.mkdir()
    shutil.copyfile(database, folder / "parlour.db")
    (folder / "buttons.json").write_text(json.dumps(buttons, indent=2) + "\n")
    (folder / "interface.txt").write_text("\n".join(sorted(interface(world.bot))) + "\n")
