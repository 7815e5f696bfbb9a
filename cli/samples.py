"""One of each kind of screen, for `parlour doctor --live`.

They are drawn by the real cogs, in a bot that never logs in and whose database is thrown away. So
a new game is included by being in the registry.
"""

from collections.abc import AsyncIterator
from datetime import date
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.client import Parlour
from bot.screens.questions import question
from bot.screens.screen import ChannelMenu, Download, PeopleMenu, Picture, RoleMenu, Screen, screen
from bot.sessions import actions
from bot.sessions.automatic import settle
from bot.sessions.scene import scene_for
from bot.sessions.session import Session
from bot.words.text import english, literal
from bot.workers import Workers
from cogs.daily import screens as daily_screens
from cogs.daily.stock import Stock
from cogs.groups.pages import Address, PageKind
from cogs.groups.screens import tutor_screen
from cogs.groups.tutor.lookup import look_up
from cogs.help import page as help_page
from cogs.lobby import screens as lobby_screens
from cogs.play.declaration import TournamentFormat
from cogs.play.game_cog import GameCog, game_cogs
from cogs.preferences.languages import language_menu
from cogs.puzzles.frames import frame_of
from cogs.puzzles.screens import Solving, playing
from cogs.puzzles.showing import puzzle_kinds
from cogs.stats.charts import rating_chart
from cogs.tournaments import changes
from cogs.tournaments import screens as tournament_screens
from cogs.tournaments.rounds import draw_next
from engines.groups.options import Labels
from storage.tables import fixtures, tournaments
from storage.tables.fixtures import Report
from storage.tables.games import Clock, EventKind, Origin, Place
from storage.tables.group_tables import Submission
from storage.tables.puzzles import Attempt, Status
from storage.tables.tournaments import Plan, Tournament

_PLAYER = actions.Person(1, "Amber")
_ENTRANTS = (_PLAYER.name, "Basil", "Coral", "Dill")
_MOVES_IN = 6
_A_MONDAY = date(2024, 1, 1).toordinal()
"""The day with the smallest puzzles."""
_TABLE = "* e a b c; e e a b c; a a e ? ?; b b ? e ?; c c ? ? ?"


class _OfflineBot(Parlour):
    @property
    def application_id(self) -> int:
        """Only a login gives the real id, and a temporary database accepts any."""
        return 0


async def samples(workers: Workers) -> dict[str, Screen]:
    """Every sample screen, by the name under which `doctor` reports it."""
    with TemporaryDirectory() as folder:
        async with _OfflineBot(Path(folder)) as bot:
            await bot.load_cogs()
            screens = {"Help": help_page(bot, "home"), "Lobby": _lobby(bot)}
            for cog in game_cogs(bot).values():
                title = english(cog.game.title)
                screens |= {f"{title}, {name}": one async for name, one in game_screens(cog)}
            screens |= {f"Tournament, {name}": one async for name, one in _tournament(bot)}
            screens |= await _daily_puzzles(bot, workers)
    return screens | await _group_tables(workers) | _other_parts()


def _lobby(bot: Parlour) -> Screen:
    cogs = game_cogs(bot)
    empty = Session.empty(next(iter(cogs.values())).game, {}, Place(1, 1, 1))
    return lobby_screens.lobby(cogs, [actions.join(empty, _PLAYER)], [], None)


async def game_screens(cog: GameCog) -> AsyncIterator[tuple[str, Screen]]:
    rng, options = Random(0), {"level": next(iter(cog.game.levels))}
    lobby = actions.join(Session.empty(cog.game, options, Place(1, 1, 1)), _PLAYER, 0)
    yield "lobby", cog.lobby(scene_for(lobby))

    game = settle(actions.fill_and_start(lobby), rng)
    while len(game.moves) < _MOVES_IN or 0 not in game.decisions:
        if (later := _after_any_move(game, rng)).ending:
            break
        game = later
    yield "board", cog.board(scene_for(game))
    if cog.game.has_secrets:
        yield "hand", cog.private(scene_for(game, 0))

    while not game.ending:
        game = _after_any_move(game, rng)
    yield "result", cog.board(scene_for(game))
    yield "replay", screen(*cog.moment(game, cog.moments(game) - 1))


def _after_any_move(game: Session, rng: Random) -> Session:
    seat = min(game.decisions)
    move = rng.choice(game.position.legal_moves(seat))
    return settle(game.record(EventKind.MOVE, seat, game.player(seat), move), rng)


def _in_single_games(played: TournamentFormat) -> bool:
    return played.games_each == 1 and not played.at_tables


async def _tournament(bot: Parlour) -> AsyncIterator[tuple[str, Screen]]:
    """The screens of a one-round tournament, in which the first mover wins each game."""
    game = next(cog.game for cog in game_cogs(bot).values() if _in_single_games(cog.tournament))
    rng = Random(0)
    plan = Plan(game.name, None, {"rated": True}, Clock(), Origin(), rounds=1)
    number = await bot.store.write(changes.create, 1, 1, plan, None)

    async def stored() -> Tournament:
        tournament = await bot.store.read(tournaments.load, number)
        assert tournament is not None
        return tournament

    async def advance() -> Tournament:
        before = await stored()
        draw = draw_next(before, game, rng)
        await changes.apply(bot.store, number, changes.advance, before.revision, draw, bot.clock())
        return await stored()

    for user_id, name in enumerate(_ENTRANTS, 1):
        await changes.apply(bot.store, number, changes.join, actions.Person(user_id, name))
    yield "sign-up", tournament_screens.main(await stored())

    await changes.apply(bot.store, number, changes.start, rng)
    running = await advance()
    yield "round", tournament_screens.main(running)

    for table in running.this_round:
        await bot.store.write(fixtures.file_report, table.games[0].id, Report(places=(1, 2)))
    yield "final standings", tournament_screens.final(await advance(), may_attach=True)


async def _daily_puzzles(bot: Parlour, workers: Workers) -> dict[str, Screen]:
    puzzles, screens = await Stock(bot.store, workers, Random(0), bot.clock).puzzles(_A_MONDAY), {}
    for name, stored in puzzles.items():
        kind = puzzle_kinds(bot)[name]
        frame = await bot.store.read(frame_of, 0, stored, kind, 0)
        solving = Solving(stored, kind.load(stored.content), Attempt())
        screens[f"Daily puzzle, {name}"] = playing(solving, frame)
    solver = _PLAYER.name, dict.fromkeys(puzzles, Attempt(Status.SOLVED))
    return screens | {"Daily post": daily_screens.post(_A_MONDAY + 1, [solver], yesterday=True)}


async def _group_tables(workers: Workers) -> dict[str, Screen]:
    table = Submission(0, None, _TABLE)
    screens = {}
    for section in (PageKind.ANSWER, PageKind.EXPLAIN, PageKind.ABOUT, PageKind.EXPORT):
        page = await workers.solve.run(look_up, _TABLE, Labels.PLAIN, Address(section))
        screens[f"Group table, {section}"] = tutor_screen(0, table, page, may_attach=True)
    return screens


def _other_parts() -> dict[str, Screen]:
    """The components that appear only on screens that need a real server or person."""
    ratings = ((1000, 1040, 1025, 1080),)
    return {
        "Chart": screen(Picture(rating_chart, (ratings,), "Ratings", "1000 to 1080", chart=True)),
        "Menus": screen(
            ChannelMenu("settings:channels", "Every channel", ()),
            language_menu("settings:language", None, literal("Automatic")),
            RoleMenu("settings:role", "No role", None),
            PeopleMenu("sample:guests", "Invite people…"),
        ),
        "Download": screen("A file", Download("sample.json", b"{}")),
        "Confirmation": question("Are you sure?", "Yes", "question:cancel"),
    }
