"""The lobby, and the screens for joining and leaving a game under way."""

from bot.screens.questions import question
from bot.screens.screen import Accent, Button, ButtonStyle, Choice, Menu, Screen, row, screen
from bot.sessions.scene import Scene
from bot.words.text import joined, lines, listing, markup, plural, say
from cogs.hearts import house_rules, scores
from cogs.hearts.table_text import LEAVE, plain_name
from cogs.play import notices
from cogs.play.guests import door_line, guests_button
from cogs.play.notices import heading, name_of, small, steady_id
from engines.hearts.options import Rules
from engines.hearts.view import View
from storage.tables.games import Participant


def lobby(scene: Scene[View]) -> Screen:
    rules = Rules.from_options(scene.options)
    seated = [
        say("{name} (host)", name=name_of(scene, seat))
        if one == scene.host
        else name_of(scene, seat)
        for seat, one in scene.people.items()
    ]
    empty = len(scene.seats) - len(seated)
    bots = plural("A bot takes the empty seat.", "Bots take the {count} empty seats.", empty)
    levels = [
        Choice(say("{level} bots", level=level.name), name, chosen=name == scene.level)
        for name, level in scene.game.levels.items()
    ]
    quick = plural(
        "Quick game: {count} hand", "Quick game: {count} hands", house_rules.QUICK_GAME_HANDS
    )
    return screen(
        lines(
            heading(house_rules.full_title(rules)),
            house_rules.scoring(rules),
            house_rules.goal(rules),
            house_rules.short_deck(rules),
            *(markup("- {}", name) for name in house_rules.in_force(rules)),
        ),
        lines(
            say("At the table: {names}", names=listing(seated)),
            door_line(scene),
            small(bots) if empty else None,
            notices.small_print(scene),
        ),
        row(
            Button(say("Join"), steady_id(scene, "join"), ButtonStyle.primary),
            Button(LEAVE, steady_id(scene, "leave")),
            guests_button(scene),
        ),
        small(say("The host picks the rules, and starts.")),
        house_rules.players_menu(rules, steady_id(scene, "rules", "players")),
        *house_rules.menus(rules, lambda menu: steady_id(scene, "rules", menu)),
        Menu(steady_id(scene, "level"), say("Bots"), tuple(levels)),
        row(
            Button(say("Start"), steady_id(scene, "start"), ButtonStyle.success),
            Button(quick, steady_id(scene, "quick"), ButtonStyle.success),
        ),
        accent=Accent.WAIT,
    )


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
    counts = scene.arranged or scene.counts_for(person)
    if len(scene.people) > 1:
        asked = say(
            "Leave this table? A bot plays your cards, and your seat is kept for five minutes."
        )
        cost = say("Unless you come back, you finish last.") if counts else None
        return question(joined(" ", [asked, cost]), LEAVE, steady_id(scene, "quit"))
    asked = say("You are the last person here, so leaving ends the game.")
    cost = say("It counts as a loss.") if counts else None
    return question(joined(" ", [asked, cost]), say("Leave and end it"), steady_id(scene, "quit"))
