"""`/tournament`."""

from collections.abc import Iterable
from dataclasses import replace

import discord
from discord import app_commands

from bot.client import Parlour
from bot.refusals import Refusal
from bot.screens.questions import is_this_meant, question
from bot.words.text import bold, joined, lines, listing, markup, say, say_as
from cogs.common.checks import require_allowed_channel, require_moderator, require_postable
from cogs.common.feature import Feature, answered
from cogs.common.looks import language_code
from cogs.common.replies import Interaction, defer, may_attach, reply, server_of
from cogs.common.router import route
from cogs.common.zone_picker import suggest_zones
from cogs.play import clock_options
from cogs.play.declaration import DEFAULT_HANDS, RANDOM_OPENINGS
from cogs.play.opening import Command
from cogs.registry import games
from cogs.tournaments import changes, choosing, screens, starts, words
from cogs.tournaments.buttons import TournamentButtons
from cogs.tournaments.director import Director
from cogs.tournaments.final import final_standings
from storage.tables import tournaments
from storage.tables.games import Clock, Origin
from storage.tables.tournaments import Plan, Stage

_LIVE = (Stage.SIGN_UP, Stage.RUNNING)
_NONE_ON = say("No such tournament is on. A moderator can make one with `/tournament create`.")


def _choices(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=value, value=value) for value in dict.fromkeys(values)]


def _takes_a_tournament(command: Command) -> Command:
    describe = app_commands.describe(tournament="Which tournament; needed only when several fit")
    return describe(app_commands.autocomplete(tournament=choosing.suggest)(command))


def plan_for(
    interaction: Interaction,
    kind: str,
    clock: str | None = None,
    rules: str | None = None,
    hands: int | None = None,
    *,
    rated: bool = True,
) -> Plan:
    """What is not chosen is as the server has it. Refuses a choice that does not suit the game."""
    game, settings = games()[kind], interaction.client.servers.settings(server_of(interaction))
    timed = clock_options.chosen(clock, for_two=True) if clock else Clock(settings.turn_seconds)
    played, every = game.tournament, games().values()
    if rules and rules not in played.variants:
        suited = listing(one.title for one in every if rules in one.tournament.variants)
        raise Refusal(say("Those `rules` are for {games}. Leave them out.", games=suited))
    if hands and not played.at_tables:
        suited = listing(one.title for one in every if one.tournament.at_tables)
        raise Refusal(say("`hands` is for {games}. Leave it out.", games=suited))
    if timed.total and played.at_tables:
        raise Refusal(
            say(
                "{game} is timed by the turn. Pick a `clock` like “5 minutes a turn”.",
                game=game.title,
            )
        )
    options = played.options(settings.house_rules.get(kind, {}), rules, hands)
    options = {**options, "level": game.game_class.default_level, "rated": rated}
    origin = Origin(language_code(interaction), interaction.id)
    return Plan(kind, None, options, timed, origin, random_openings=rules == RANDOM_OPENINGS)


class Tournaments(Feature):
    prefix = "tournament"
    group = app_commands.Group(
        name="tournament",
        description="Tournaments that run themselves",
        # Every flag is given, since discord.py fills a missing one from the tree, which allows DMs.
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )

    def __init__(self, bot: Parlour) -> None:
        super().__init__(bot)
        self.director = Director(bot)
        self.helpers = [TournamentButtons(bot, self.director)]

    async def cog_load(self) -> None:
        self.bot.housekeeping.add(self.director.sweep)
        self.bot.sessions.on_fixture_ended(self.director.sweep)

    async def cog_unload(self) -> None:
        self.director.close()

    @Feature.listener("on_guild_channel_delete")
    @Feature.listener("on_guild_channel_update")
    @Feature.listener("on_guild_role_update")
    async def _wake_all(self, changed: discord.abc.GuildChannel | discord.Role, *_: object) -> None:
        """A tournament ends with its channel, and loses its event if that has become private."""
        for live in await self.bot.store.read(tournaments.live_in, changed.guild.id):
            self.director.wake(live.id)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for live in await self.bot.store.read(tournaments.live_in, guild.id):
            await changes.apply(self.bot.store, live.id, changes.cancel)

    @group.command(description="Open a tournament for people to join (moderators)")
    @app_commands.describe(
        game="What to play",
        name="What to call it",
        rules="Which rules, in a game that has several",
        clock="How long people have; hours or days a turn make it a league",
        rounds="By default as many as suit the number who join",
        start="Such as: in 30 minutes, or Friday 20:00. By default when you say",
        zone="The time zone of the start, such as London. By default your own, from /me",
        weekly="Hold it again each week at the same time",
        hands=f"In a card game, the hands in a round; {DEFAULT_HANDS} by default",
        rated="True by default. In a casual tournament no rating changes",
    )
    @app_commands.choices(
        game=_choices(games()),
        rules=_choices(
            one for name in sorted(games()) for one in games()[name].tournament.variants
        ),
        clock=clock_options.choices(for_two=True),
    )
    @app_commands.autocomplete(start=starts.suggest, zone=suggest_zones)
    @answered
    async def create(
        self,
        interaction: Interaction,
        game: str,
        name: app_commands.Range[str, 1, 60] | None = None,
        rules: str | None = None,
        clock: str | None = None,
        rounds: app_commands.Range[int, 1, 15] | None = None,
        start: app_commands.Range[str, 1, 60] | None = None,
        zone: app_commands.Range[str, 1, 60] | None = None,
        weekly: bool = False,
        hands: app_commands.Range[int, 1, 16] | None = None,
        rated: bool = True,
    ) -> None:
        server_id = choosing.require_home(interaction)
        require_moderator(interaction)
        require_allowed_channel(interaction)
        channel = require_postable(interaction, interaction.channel_id)
        if (weekly or zone) and not start:
            raise Refusal(say("`weekly` and `zone` go with a `start`. Add one."))
        starts_at, where = starts.read(interaction, start, zone) if start else (None, None)
        plan = plan_for(interaction, game, clock, rules, hands, rated=rated)
        name, zone = (name or "").strip() or None, where.key if where else "UTC"
        plan = replace(plan, name=name, rounds=rounds, weekly=weekly, zone=zone)
        await defer(interaction, private=True)
        made = await self.bot.store.write(changes.create, server_id, channel.id, plan, starts_at)
        said = [say("It is open for people to join. To play yourself, tap **Join** too.")]
        if not channel.permissions_for(channel.guild.me).create_public_threads:
            said.append(say("With Create Public Threads, I would give each table a thread."))
        await reply(interaction, screens.note(lines(*said)))
        self.director.wake(made)

    @group.command(description="Begin the first round (moderators)")
    @_takes_a_tournament
    @answered
    async def start(self, interaction: Interaction, tournament: str | None = None) -> None:
        require_moderator(interaction)
        none = say("No such tournament is waiting to start. `/tournament create` makes one.")
        found = await choosing.meant(interaction, tournament, [Stage.SIGN_UP], none)
        asking, confirm = screens.too_many_rounds(found), screens.button_id(found, "start")
        if not asking and choosing.is_guess(interaction, tournament, found):
            asking = is_this_meant(words.title(found.plan), say("Start"), confirm)
        await (reply(interaction, asking) if asking else route(interaction, confirm))

    @group.command(description="See a tournament's standings, or join it")
    @_takes_a_tournament
    @answered
    async def show(self, interaction: Interaction, tournament: str | None = None) -> None:
        found = await choosing.meant(interaction, tournament, list(Stage), _NONE_ON)
        if found.stage is Stage.FINISHED:
            await reply(interaction, final_standings(found, may_attach=may_attach(interaction)))
            return
        await reply(interaction, screens.main(found))
        if found.stage.live:
            self.director.wake(found.id, redraw=True)

    @group.command(description="Call a tournament off, and stop its games (moderators)")
    @_takes_a_tournament
    @answered
    async def cancel(self, interaction: Interaction, tournament: str | None = None) -> None:
        require_moderator(interaction)
        found = await choosing.meant(interaction, tournament, _LIVE, _NONE_ON)
        asked = say(
            "Cancel {tournament}? Its games stop unrated, and nobody takes the title.",
            tournament=words.title(found.plan),
        )
        weekly = say("It will no longer repeat each week.") if found.plan.weekly else None
        label, confirm = say("Call it off"), screens.button_id(found, "cancel")
        await reply(interaction, question(joined(" ", [asked, weekly]), label, confirm))

    @group.command(description="Take a player out of a tournament (moderators)")
    @app_commands.describe(player="Who")
    @_takes_a_tournament
    @answered
    async def withdraw(
        self, interaction: Interaction, player: discord.User, tournament: str | None = None
    ) -> None:
        require_moderator(interaction)
        found = await choosing.meant(interaction, tournament, _LIVE, _NONE_ON)
        entrant = choosing.entrant_of(found, player.id)
        named = {"name": bold(entrant.name), "tournament": words.title(found.plan)}
        if found.stage is Stage.SIGN_UP:
            await changes.apply(self.bot.store, found.id, changes.leave_sign_up, entrant)
            self.director.wake(found.id)
            done = say(
                "{name} is off the list for {tournament}, but can tap **Join** again.", **named
            )
            await reply(interaction, screens.note(done))
            return
        asked = say(
            "Withdraw {name} from {tournament}? They forfeit the games that they have not "
            "finished. They keep their points, unless you use `/tournament correct`.",
            **named,
        )
        label = say_as("someone else, from a tournament", "Withdraw")
        confirm = screens.button_id(found, "withdraw", entrant.id)
        await reply(interaction, question(asked, label, confirm))

    @group.command(description="Change the points that a player got for a round (moderators)")
    @app_commands.describe(
        player="Whose. In a game for two, their opponent gets the rest",
        points="1 for a win, 0.5 for a draw, 0 for a loss; in a round of two games, for both "
        "together",
        round="By default the latest in which they have a result",
    )
    @_takes_a_tournament
    @answered
    async def correct(
        self,
        interaction: Interaction,
        player: discord.User,
        points: app_commands.Range[float, 0, 2],
        round: app_commands.Range[int, 1, 15] | None = None,
        tournament: str | None = None,
    ) -> None:
        require_moderator(interaction)
        none = say("No such tournament has results to correct.")
        found = await choosing.meant(interaction, tournament, (Stage.RUNNING, Stage.FINISHED), none)
        entrant = choosing.entrant_of(found, player.id)
        number, given = await changes.apply(
            self.bot.store, found.id, changes.correct, entrant, round, points
        )
        self.director.wake(found.id)
        listed = [
            markup("{} {}", bold(words.name(found, one)), words.points(new))
            for one, new in given.items()
        ]
        done = say(
            "Round {number} of {tournament} now gives: {points}. Ratings stay as they were.",
            number=number,
            tournament=choosing.label(found),
            points=joined(" · ", listed),
        )
        await reply(interaction, screens.note(done))
