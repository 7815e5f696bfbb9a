"""Record a release: `pytest tests/released/record.py`. An existing record is never rewritten."""

from importlib.metadata import version
from pathlib import Path

from storage.backups import back_up
from tests.cogs.playing import (
    ann_beats_bob,
    challenge,
    hearts_move,
    play,
    sit_down_to_hearts,
    take_turns,
)
from tests.released.interface import interface


async def test_record_this_release(world):
    folder = Path(__file__).with_name(version("parlour"))
    folder.mkdir()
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
    back_up(world.data_dir, folder / "parlour.db")
    (folder / "interface.txt").write_text("\n".join(sorted(interface(world.bot))) + "\n")
