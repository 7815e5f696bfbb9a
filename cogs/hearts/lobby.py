"""The lobby, and the screens for joining and leaving a game under way."""

from bot.screens.questions import question
from bot.screens.screen import Accent, Button, ButtonStyle, Choice, Menu, Screen, row, screen
from bot.sessions.scene import Scene
from bot.words.text import heading, joined, lines, listing, markup, plural, say, small
from cogs.hearts import house_rules, scores
from cogs.hearts.table_text import LEAVE, plain_name
from cogs.play import clock_options, notices
from cogs.play.guests import door_line, guests_button
from cogs.play.notices import name_of, steady_id
from engines.hearts.options import Rules
from engines.hearts.view import View
from storage.tables.games import Participant


def lobby(scene: Scene[View]) -> Screen:
    rules, level = Rules.from_options(scene.options), scene.game.levels[scene.level]
    seated = [
        say("{name} (host)", name=name_of(scene, seat))
        if one == scene.host
        else name_of(scene, seat)
        for seat, one in scene.people.items()
    ]
    empty = len(scene.seats) - len(seated)
    bots = plural("{count} bot ({level})", "{count} bots ({level})", empty, level=level.name)
    terms = [
        house_rules.full_title(rules),
        *house_rules.in_force(rules),
        bots if empty else None,
        clock_options.limit(scene) if len(seated) > 1 else None,
        say("Casual") if scene.casual else say("Rated"),
    ]
    return screen(
        lines(
            heading(scene.game.title),
            say("At the table: {names}", names=listing(seated)),
            door_line(scene),
            small(joined(" · ", terms)),
            small(visiting) if (visiting := clock_options.visiting_line(scene)) else None,
        ),
        row(
            _start_button(scene),
            Button(say("Join"), steady_id(scene, "join"), ButtonStyle.primary),
            Button(say("Options"), steady_id(scene, "options")),
            _leave_button(scene) if len(seated) > 1 else None,
        ),
        accent=Accent.WAIT,
    )


def options(scene: Scene[View], user_id: int) -> Screen:
    """The rules in full, in private. The host can change them here."""
    rules = Rules.from_options(scene.options)
    about = lines(
        heading(house_rules.full_title(rules)),
        house_rules.scoring(rules),
        house_rules.goal(rules),
        house_rules.short_deck(rules),
        notices.small_print(scene),
    )
    if scene.host.user_id != user_id:
        house = (markup("- {}", name) for name in house_rules.in_force(rules))
        by_host = small(say("The host picks the rules, and starts."))
        return screen(lines(about, *house, by_host), accent=Accent.WAIT)
    levels = [
        Choice(say("{level} bots", level=level.name), name, chosen=name == scene.level)
        for name, level in scene.game.levels.items()
    ]
    return screen(
        about,
        house_rules.players_menu(rules, steady_id(scene, "rules", "players")),
        *house_rules.menus(rules, lambda menu: steady_id(scene, "rules", menu)),
        Menu(steady_id(scene, "level"), say("Bots"), tuple(levels)),
        row(_start_button(scene), guests_button(scene), _leave_button(scene)),
        accent=Accent.WAIT,
    )


def _start_button(scene: Scene[View]) -> Button:
    return Button(say("Start"), steady_id(scene, "start"), ButtonStyle.success)


def _leave_button(scene: Scene[View]) -> Button:
    return Button(LEAVE, steady_id(scene, "leave"))


def free_seats(scene: Scene[View]) -> Screen:
    buttons = [
        Button(
            markup("{}: {}", plain_name(scene, seat), scores.standing(scene.view, seat)),
            steady_id(scene, "seat", seat),
        )
        for seat in scene.view.rules.seats
        if seat not in scene.people
    ]
    text = say("Whose seat will you take? You inherit its cards and its score, and are not rated.")
    return screen(text, *map(row, buttons), accent=Accent.WAIT)


def leaving(scene: Scene[View], person: Participant) -> Screen:
    counts = scene.is_tournament_game or scene.counts_for(person)
    if len(scene.people) > 1:
        asked = say(
            "Leave this table? A bot plays your cards, and your seat is kept for five minutes."
        )
        cost = say("Unless you come back, you finish last.") if counts else None
        return question(joined(" ", [asked, cost]), LEAVE, steady_id(scene, "quit"))
    asked = say("You are the last person here, so leaving ends the game.")
    cost = say("It counts as a loss.") if counts else None
    return question(joined(" ", [asked, cost]), say("Leave and end it"), steady_id(scene, "quit"))
