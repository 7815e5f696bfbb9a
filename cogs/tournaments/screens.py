"""A tournament's message, from sign-up to its end."""

from bot.screens.paging import at_most
from bot.screens.questions import question
from bot.screens.screen import (
    Accent,
    Button,
    ButtonStyle,
    Divider,
    Screen,
    component_id,
    row,
    screen,
)
from bot.words.text import (
    Text,
    Words,
    bold,
    heading,
    joined,
    lines,
    literal,
    markup,
    plural,
    say,
    say_as,
    small,
)
from cogs.tournaments import changes, scoring, words
from cogs.tournaments.scoring import Tally
from engines.tournaments.pairing import all_play_all_rounds
from engines.tournaments.standings import Score, Standing
from storage.tables.tournaments import Pairing, Stage, Tournament

_AT_A_GLANCE = 12
_PAIRS_LISTED, _TABLES_LISTED = 8, 4
_CALLED_OFF = {
    Stage.CANCELLED: say("This tournament was cancelled."),
    Stage.TOO_FEW: say("Fewer than two people joined, so this tournament did not take place."),
    Stage.MISSED: say("I was offline when this tournament should have started, so it did not."),
    Stage.KEPT_OUT: say("This tournament is off, as `/settings` no longer allows games here."),
}
_LEAVE = say_as("a tournament", "Leave")


def button_id(tournament: Tournament, action: str, *more: object) -> str:
    return component_id("tournament", action, tournament.id, *more)


def note(said: Words) -> Screen:
    return screen(said, accent=Accent.OVER)


def too_many_rounds(tournament: Tournament) -> Screen | None:
    """The question for a moderator who starts it with too few people for the rounds chosen."""
    people, wanted = len(tournament.entrants), tournament.plan.rounds
    most = all_play_all_rounds(people)
    if scoring.at_tables(tournament.plan) or people < 2 or not wanted or wanted <= most:
        return None
    asked = plural(
        "{tournament} has too few people for {wanted} rounds: everyone will have played everyone "
        "after {count} round. Start with that, or wait for more to tap **Join**.",
        "{tournament} has too few people for {wanted} rounds: everyone will have played everyone "
        "after {count} rounds. Start with that, or wait for more to tap **Join**.",
        most,
        tournament=words.title(tournament.plan),
        wanted=wanted,
    )
    label = plural("Start with {count} round", "Start with {count} rounds", most)
    return question(asked, label, button_id(tournament, "start"))


def heading_of(tournament: Tournament) -> Text:
    title = heading(words.title(tournament.plan))
    if tournament.stage is not Stage.RUNNING:
        return title
    now, last = tournament.round, scoring.rounds_of(tournament)
    return markup("{}\n**{}**", title, say("Round {number} of {total}", number=now, total=last))


def main(tournament: Tournament) -> Screen:
    if tournament.stage is Stage.SIGN_UP:
        return _sign_up(tournament)
    if tournament.stage is Stage.RUNNING:
        return _running(tournament)
    if tournament.stage is Stage.FINISHED:
        won = words.who_won(scoring.tally(tournament))
        address = words.link(tournament, tournament.final_id)
        link = markup("[{}]({})", say("Final standings"), address)
        return screen(lines(heading_of(tournament), won, link), accent=Accent.OVER)
    idle = tournament.idle_weeks + 1 >= changes.MOST_IDLE_WEEKS
    last = tournament.plan.weekly and (
        idle or tournament.stage in (Stage.CANCELLED, Stage.KEPT_OUT)
    )
    stops = say("It no longer repeats each week.") if last else None
    said = lines(heading_of(tournament), _CALLED_OFF[tournament.stage], stops)
    return screen(said, accent=Accent.OVER)


def _sign_up(tournament: Tournament) -> Screen:
    plan, at = tournament.plan, tournament.starts_at
    when = say("It starts when a moderator uses `/tournament start`.")
    if at:
        date, soon = f"<t:{at:.0f}:F>", f"<t:{at:.0f}:R>"
        # Translators: Discord shows {date} as a day and time, and {soon} as "in 3 hours".
        when = say("It starts on {date}, {soon}.", date=date, soon=soon)
    names = joined(", ", [literal(words.name(tournament, one)) for one in tournament.entrants])
    count = plural("{count} player", "{count} players", len(tournament.entrants))
    consent = say(
        "If you join, I seat you and ping you for each round. Miss one and you forfeit it. Miss "
        "two and you are withdrawn."
    )
    return screen(
        lines(heading_of(tournament), small(words.terms(plan)), words.how_it_runs(plan)),
        markup("🕗 {}", joined(" ", [when, say("It repeats each week.") if plan.weekly else None])),
        Divider(),
        lines(bold(count), names) if names else say("Nobody has joined yet."),
        row(
            Button(say("Join"), button_id(tournament, "join"), ButtonStyle.success),
            Button(_LEAVE, button_id(tournament, "leave")),
        ),
        small(consent),
        accent=Accent.WAIT,
    )


def _running(tournament: Tournament) -> Screen:
    tally = scoring.tally(tournament)
    playing = [_pairing_line(tally, one) for one in tournament.this_round if one.playing]
    most = _TABLES_LISTED if scoring.at_tables(tournament.plan) else _PAIRS_LISTED
    byes = [
        small(_bye_line(tournament, score))
        for score in tally.scores
        if score.round == tournament.round and score.player not in tally.out
        if score.opponent is None and not scoring.at_tables(tournament.plan)
    ]
    last_to_join = scoring.last_round_to_join(tournament)
    join = Button(say("Join"), button_id(tournament, "join"), ButtonStyle.success)
    late_entry = say(
        "You can still join until round {number} ends, with no points for the rounds missed.",
        number=last_to_join,
    )
    is_open = tournament.round <= last_to_join
    return screen(
        lines(heading_of(tournament), small(words.terms(tournament.plan))),
        *((Divider(), leaders(tally)) if tally.scores else ()),
        Divider(),
        lines(bold(say("Playing now")) if playing else None, at_most(most, playing), *byes),
        row(
            Button(say("My game"), button_id(tournament, "game"), ButtonStyle.primary),
            Button(say("Standings"), button_id(tournament, "standings")),
            join if is_open else None,
            Button(_LEAVE, button_id(tournament, "leave")),
        ),
        small(late_entry) if is_open else None,
    )


def _bye_line(tournament: Tournament, bye: Score) -> Text:
    name = literal(words.name(tournament, bye.player))
    if not bye.points or bye.points.denominator > 1:
        return say("{name} has a bye.", name=name)
    return plural(
        "{name} has a bye, worth {count} point.",
        "{name} has a bye, worth {count} points.",
        int(bye.points),
        name=name,
    )


def _pairing_line(tally: Tally, pairing: Pairing) -> Text:
    tournament, between = tally.tournament, " – "
    there = [one for one in pairing.seats if one is not None and one not in tally.out]
    if scoring.at_tables(tournament.plan):
        between = ", "
        if pairing.games[0].game_id:  # A player may leave a table but stay in the tournament.
            there = [one for one in there if one in tournament.seated]
    names = joined(between, [literal(words.name(tournament, one)) for one in there])
    return say("Table {number}: {names}", number=pairing.number, names=names)


def leaders(tally: Tally) -> Words:
    return at_most(_AT_A_GLANCE, [standing_line(tally, one) for one in tally.standings])


def standing_line(tally: Tally, standing: Standing) -> Text:
    name = literal(words.name(tally.tournament, standing.player))
    if standing.player in tally.out:
        name = say("{name} (withdrawn)", name=name)
    if tally.tournament.stage is Stage.FINISHED and standing.player in tally.champions:
        name = markup("{} 🏆", name)
    place = str(standing.place).rjust(len(str(len(tally.standings))), "\u2007")
    return markup("`{}` {} · {}", place, name, bold(words.points(standing.points)))


def corrected(tournament: Tournament) -> Text | None:
    count = sum(bool(one.corrections) for one in tournament.pairings)
    note = plural(
        "A moderator has corrected {count} result.",
        "A moderator has corrected {count} results.",
        count,
    )
    return small(note) if count else None
