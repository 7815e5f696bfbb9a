"""One of each kind of screen, for `parlour doctor --live`.

They are drawn by the real cogs, in a bot that never logs in and whose database is thrown away. So
a new game is included by being in the registry.
"""

from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TypeAlias

from bot.screens.screen import Screen, component_id, screen
from bot.sessions import actions
from bot.sessions.actions import Person
from bot.sessions.automatic import settle
from bot.sessions.scene import scene_for
from bot.sessions.session import Session
from bot.words.text import english
from cli.offline import CHANNEL_ID, MANAGER, SERVER_ID, OfflineBot
from cogs.daily import days
from cogs.daily import screens as daily_screens
from cogs.lobby import screens as lobby_screens
from cogs.lobby.welcome import welcome
from cogs.play.declaration import TournamentFormat
from cogs.play.game_cog import GameCog, game_cogs
from cogs.puzzles.showing import puzzle_kinds
from cogs.tournaments import changes
from cogs.tournaments import screens as tournament_screens
from cogs.tournaments.final import final_standings
from cogs.tournaments.rounds import draw_next
from storage.tables import fixtures, games, tournaments
from storage.tables.fixtures import Report
from storage.tables.games import Clock, EventKind, Origin, Place
from storage.tables.puzzles import Attempt, Status
from storage.tables.tournaments import Plan, Tournament

Samples: TypeAlias = AsyncIterator[tuple[str, Screen]]

_PLACE = Place(SERVER_ID, CHANNEL_ID, CHANNEL_ID)
_ENTRANTS = MANAGER, Person(2, "Basil"), Person(3, "Coral"), Person(4, "Dill")
_MOVES_IN = 6
_TABLE = "* e a b c; e e a b c; a a e ? ?; b b ? e ?; c c ? ? ?"


async def samples() -> dict[str, Screen]:
    """Every sample screen, by the name under which `doctor` reports it."""
    with TemporaryDirectory() as folder:
        async with OfflineBot(Path(folder)) as bot:
            await bot.load_cogs()
            parts = _club, _games, _tournament, _puzzles, _group_tables
            return {name: one for part in parts async for name, one in part(bot)}


async def _club(bot: OfflineBot) -> Samples:
    yield "Welcome", welcome(bot)
    yield "Set-up", await bot.tap(component_id("setup", "start"))
    cogs = game_cogs(bot)
    waiting = [_waiting(cog) for cog in cogs.values()]
    yield "Lobby", lobby_screens.lobby(cogs, waiting, [], None)
    yield "Lobby, a game's menu", await bot.tap(lobby_screens.menu_id(next(iter(cogs))))
    for name in ("help", "settings", "me", "forget-me"):
        yield f"/{name}", await bot.slash(name)


async def _games(bot: OfflineBot) -> Samples:
    for kind, cog in game_cogs(bot).items():
        title = english(cog.game.title)
        yield f"{title}, rules", await bot.tap(component_id("help", "page", kind))
        async for name, one in game_screens(cog):
            yield f"{title}, {name}", one
        if cog.given_away:
            ended = await bot.sessions.open(_played_out(_begun(cog)))
            await bot.store.write(games.end_game, ended.id, bot.clock(), None)
            bot.sessions.unload_all()
            yield f"{title}, review", await bot.tap(component_id(kind, "review", ended.id))
        if cog.brain_id:
            yield f"{title}, brain", await bot.tap(cog.brain_id)


async def game_screens(cog: GameCog) -> Samples:
    yield "lobby", cog.lobby(scene_for(_waiting(cog)))
    game, rng = _begun(cog), Random(0)
    if cog.game.has_secrets:
        yield "first hand", cog.private(scene_for(game, 0))

    while len(game.moves) < _MOVES_IN or 0 not in game.decisions:
        if (later := _after_any_move(game, rng)).ending:
            break
        game = later
    yield "board", cog.board(scene_for(game))
    if cog.game.has_secrets:
        yield "hand", cog.private(scene_for(game, 0))

    game = _played_out(game)
    yield "result", cog.board(scene_for(game))
    yield "replay", screen(*cog.moment(game, cog.moments(game) - 1))


def _waiting(cog: GameCog) -> Session:
    options = {"level": next(iter(cog.game.levels))}
    return actions.join(Session.empty(cog.game, options, _PLACE), MANAGER, 0)


def _begun(cog: GameCog) -> Session:
    lobby = _waiting(cog)
    if not cog.game.seating.for_two:  # One person among bots gets no public table.
        lobby = actions.join(lobby, _ENTRANTS[1])
    return settle(actions.fill_and_start(lobby), Random(0))


def _played_out(game: Session) -> Session:
    rng = Random(0)
    while not game.ending:
        game = _after_any_move(game, rng)
    return game


def _after_any_move(game: Session, rng: Random) -> Session:
    seat = min(game.decisions)
    move = rng.choice(game.position.legal_moves(seat))
    return settle(game.record(EventKind.MOVE, seat, game.player(seat), move), rng)


def _in_single_games(played: TournamentFormat) -> bool:
    return played.games_each == 1 and not played.at_tables


async def _tournament(bot: OfflineBot) -> Samples:
    """The screens of a one-round tournament, in which the first mover wins each game."""
    game = next(cog.game for cog in game_cogs(bot).values() if _in_single_games(cog.tournament))
    rng = Random(0)
    plan = Plan(game.name, None, {"rated": True}, Clock(), Origin(), rounds=1)
    number = await bot.store.write(changes.create, SERVER_ID, CHANNEL_ID, plan, None)

    async def stored() -> Tournament:
        tournament = await bot.store.read(tournaments.load, number)
        assert tournament is not None
        return tournament

    async def advance() -> Tournament:
        before = await stored()
        draw = draw_next(before, game, rng)
        await changes.apply(bot.store, number, changes.advance, before.revision, draw, bot.clock())
        return await stored()

    for entrant in _ENTRANTS:
        await changes.apply(bot.store, number, changes.join, entrant)
    yield "Tournament, sign-up", tournament_screens.main(await stored())

    await changes.apply(bot.store, number, changes.start, rng)
    running = await advance()
    yield "Tournament, round", tournament_screens.main(running)

    for table in running.this_round:
        await bot.store.write(fixtures.file_report, table.games[0].id, Report(places=(1, 2)))
    yield "Tournament, final standings", final_standings(await advance(), may_attach=True)


async def _puzzles(bot: OfflineBot) -> Samples:
    kinds, today = puzzle_kinds(bot), days.day_at(bot.clock())
    solver = MANAGER.name, dict.fromkeys(kinds, Attempt(Status.SOLVED))
    yield "Daily post", daily_screens.post(today, [solver], yesterday=True)
    yield "/daily", await bot.slash("daily")
    yield "/learn", await bot.slash("learn")
    for name, kind in kinds.items():
        title = english(kind.title)
        if kind.grades:
            yield f"{title}, puzzle", await bot.tap(component_id("daily", "open", today, name))
            await bot.follow("ask")
            yield f"{title}, solution", await bot.follow("give-up")
        if kind.lessons:
            yield f"{title}, lessons", await bot.tap(component_id("learn", "game", name))
            yield f"{title}, first lesson", await bot.follow("lesson")


async def _group_tables(bot: OfflineBot) -> Samples:
    yield "Group table, empty", await bot.slash("group complete", order=8)
    yield "Group table, keypad", await bot.follow("start")
    yield "Group table, answer", await bot.slash("group complete", table=_TABLE)
    for page in ("explain", "about", "export"):
        await bot.slash("group complete", table=_TABLE)
        yield f"Group table, {page}", await bot.follow(page)
