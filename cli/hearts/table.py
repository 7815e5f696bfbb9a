"""The adviser's conversation with someone who is playing real cards."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Final

from rich.console import Console
from rich.text import Text

from cli.hearts import display, notebook
from cli.hearts.notebook import PLACES, reason
from cli.stdin import BadLineLimit
from engines.faults import Fault
from engines.hearts.advice import Advice, counted_odds
from engines.hearts.cards import Card, format_card, in_order
from engines.hearts.reading import read_card, read_cards
from engines.hearts.scoring import ADD, SUBTRACT
from engines.hearts.view import Phase, View

HELP: Final = (
    "Type cards as QS, qs, Q♠, 10c or TC, one or several to a line.\n"
    "A hand can also be ♠AKQ ♥T9 ♦753 ♣J8642 or AKQ.T9.753.J8642.\n"
    "At any time: undo, odds, score, help, quit."
)
_LONGEST_LINE: Final = 400
_SECOND_SEAT: Final = re.compile(r"^(?:(?:two|2) (?:to the )?([lr])\w*|([lr])\w* ?(?:two|2))\b")


class Conversation:
    def __init__(self, start: View, adviser: Callable[[View], Advice]) -> None:
        self._views, self._adviser = [start], adviser
        self._console = Console(markup=False, highlight=False, emoji=False)
        self._advice: Advice | None = None

    @property
    def view(self) -> View:
        return self._views[-1]

    def run(self, lines: Iterator[str | ValueError]) -> None:
        """Prompt and answer until the person quits or the input ends."""
        bad_lines = BadLineLimit(200)
        self._say(HELP, "dim")
        while True:
            before = self.view
            self._say(f"{_question(before)} › ", "bold cyan", end="")
            line = next(lines, "quit")
            if str(line).strip().lower() in ("quit", "exit"):
                break
            try:
                self._hear(line)
            except ValueError as problem:
                self._refuse(problem)
            bad_lines.note(was_used=self.view != before)
            if self.view is not before:
                self._show_situation()
        self._say("")
        self._show(display.scores(self.view))

    def _hear(self, line: str | ValueError) -> None:
        if isinstance(line, ValueError):
            raise line
        words = re.findall(r"[^\s,;]+", line.replace("\ufeff", ""))
        command = " ".join(words).lower()
        if len(command) > _LONGEST_LINE:
            raise ValueError(f"That line is over {_LONGEST_LINE} characters, which no hand needs.")
        if command in ("undo", "u"):
            self._undo()
        elif command == "odds":
            self._show_odds()
        elif command in ("score", "scores"):
            self._show(display.scores(self.view))
        elif command in ("help", "?"):
            self._say(HELP, "dim")
        elif words:
            self._take(words)

    def _take(self, words: list[str]) -> None:
        view = self.view
        if view.trick:
            self._take_plays(_spelt_out(words))
        elif view.phase is Phase.DEALING:
            self._take_hand(words)
        elif view.phase is Phase.PASSING:
            step = notebook.receive if view.gave else notebook.give
            self._views.append(step(view, read_cards(" ".join(words))))
        elif view.phase is Phase.PLAYING:
            seat, cards = _read_opener(words, view)
            self._views.append(notebook.open_play(view, seat))
            self._take_plays(_spelt_out(cards))
        elif view.phase is Phase.CHOOSING:
            choice = _pick(" ".join(words), [ADD, SUBTRACT], "Answer add or subtract.")
            self._advance(notebook.score(view, subtract=choice == SUBTRACT))
        else:
            raise ValueError("The game is over. You can still undo, or quit.")

    def _take_hand(self, words: list[str]) -> None:
        """Keep every good card, so that one slip does not mean typing them all again."""
        view, size = self.view, self.view.rules.hand_size
        # In a list of cards a slip spoils one word. Among grouped ranks it may spoil any of them.
        is_list = 2 * sum(map(_is_card, words)) > len(words)
        words = _spelt_out(words) if is_list else read_cards(" ".join(words))
        if len(words) > size:
            raise ValueError(f"A hand is {size} cards, not {len(words)}.")
        cards: list[Card] = [] if len(words) == size else list(view.hand)
        for word in words:
            try:
                notebook.check_in_deck(view, card := read_card(word))
                if card in cards:
                    raise ValueError(f"You have already listed {format_card(card)}.")
                cards.append(card)
            except ValueError as problem:
                self._refuse(problem)
        if len(cards) >= size:
            self._views.append(notebook.pick_up(view, cards))
        elif cards and in_order(cards) != view.hand:
            self._views.append(replace(view, hand=in_order(cards)))

    def _take_plays(self, words: list[str]) -> None:
        for done, word in enumerate(words):
            if not self.view.trick:
                self._say("The rest of that line is not needed.", "dim")
                return
            try:
                view = notebook.play(self.view, read_card(word))
            except ValueError as problem:
                self._refuse(problem)
                if len(words) > 1:
                    self._say(f"Took {done} of the {len(words)} cards on that line.", "dim")
                return
            if len(view.tricks) > len(self.view.tricks):
                self._show(display.trick_taken(view))
            self._advance(notebook.end_play(view))

    def _advance(self, view: View) -> None:
        before = self.view
        self._views.append(view)
        if view.phase in (Phase.DEALING, Phase.OVER):
            self._say("No scoring card is left, so the hand is over.", "bold")
            self._show(display.score_sheet(before, view))

    def _undo(self) -> None:
        if len(self._views) == 1:
            raise ValueError("There is nothing to undo.")
        self._views.pop()
        self._say("Undone.", "dim")

    def _show_situation(self) -> None:
        view = self.view
        self._advice = self._adviser(view) if view.seat in view.to_act else None
        if view.phase is Phase.OVER:
            self._show(display.result(view))
        elif self._advice:
            if len(view.legal) > 1 and view.trick:
                self._show_odds()
            self._show(display.position(view))
            self._show(display.recommendation(view, self._advice))
        elif view.phase is Phase.DEALING and view.hand:
            self._show(display.position(view))

    def _show_odds(self) -> None:
        if not self.view.trick:
            raise ValueError("There are no odds to show until the play begins.")
        odds = self._advice.odds if self._advice else counted_odds(self.view)
        self._show(display.odds(odds, self.view.rules.players))

    def _refuse(self, problem: ValueError) -> None:
        self._say(reason(problem), "bold red")

    def _say(self, words: str, style: str = "", end: str = "\n") -> None:
        self._show(Text(words, style), end)

    def _show(self, text: Text, end: str = "\n") -> None:
        self._console.print(display.fit(text, self._console.encoding), end=end, soft_wrap=True)


def _question(view: View) -> str:
    places, size = PLACES[view.rules.players], view.rules.hand_size
    if view.trick:
        who = places[view.trick.turn]
        verb = "play" if view.trick.cards else "lead"
        return f"Trick {len(view.tricks) + 1}: {who} {verb}{'' if who == 'You' else 's'}"
    match view.phase:
        case Phase.DEALING if view.hand:
            return f"{size - len(view.hand)} more for your hand"
        case Phase.DEALING:
            return f"Hand {view.hand_number}: your {size} cards"
        case Phase.PASSING:
            way = notebook.way_passed(view)
            return "The 3 you received" if view.gave else f"The 3 you pass {way}"
        case Phase.PLAYING:
            return f"Who leads {format_card(view.rules.opening_card)}: {_other_seats(view)}?"
        case Phase.CHOOSING:
            return f"{places[min(view.to_act)]} shot the moon: add or subtract?"
    return "undo or quit"


def _spelt_out(words: list[str]) -> list[str]:
    """A word for each card if the line can be read as a whole, and otherwise as it was typed."""
    try:
        return read_cards(" ".join(words))
    except Fault:
        return words


def _is_card(word: str) -> bool:
    try:
        return bool(read_card(word))
    except Fault:
        return False


def _other_seats(view: View) -> str:
    *first, last = (name.lower() for name in PLACES[view.rules.players][1:])
    return f"{', '.join(first)} or {last}"


def _read_opener(words: list[str], view: View) -> tuple[int, list[str]]:
    """The seat that a line names first, and the rest of its words."""
    seats = {name.lower(): seat for seat, name in enumerate(PLACES[view.rules.players])}
    seats["me"] = 0
    if view.rules.players == 5:
        # There is no 2♣ to lead, so the two in "left 2" belongs to the seat.
        words = _SECOND_SEAT.sub(r"\1\g<2>2", " ".join(words).lower()).split()
        seats |= {"l2": seats["left2"], "r2": seats["right2"]}
    # The nearer seats first, so that "r" and "right" are not taken for the start of "right2".
    names = sorted(seats, key=lambda name: "2" in name)
    return seats[_pick(words[0], names, f"Answer {_other_seats(view)}.")], words[1:]


def _pick(typed: str, choices: list[str], refusal: str) -> str:
    """The choice that was typed, or begun."""
    for choice in choices:
        if choice.startswith(typed.lower().rstrip(".:!") or typed):
            return choice
    raise ValueError(refusal)
