"""The adviser's conversation with someone who is playing real cards."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Final

from rich.console import Console
from rich.text import Text

from cli.hearts import display
from cli.hearts.refusals import PLACES, WAYS, reason
from cli.stdin import BadLineLimit
from engines.faults import Fault
from engines.hearts import notebook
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
_LONGEST_ANSWER: Final = 400


class _Unexpected(ValueError):
    """The line does not answer the question asked."""


def converse(
    start: View, adviser: Callable[[View], Advice], lines: Iterator[str | ValueError]
) -> None:
    """Prompt and answer until the person quits or the input ends."""
    conversation = Conversation(start, adviser, Console(markup=False, highlight=False, emoji=False))
    conversation.prompt()
    bad_lines = BadLineLimit(200)
    for line in lines:
        before = conversation.view
        if isinstance(line, ValueError):
            conversation.refuse(str(line))
        elif line.strip().lower() in ("quit", "exit"):
            break
        else:
            conversation.hear(line)
        bad_lines.note(was_used=conversation.view != before)
        conversation.prompt()
    conversation.close()


class Conversation:
    def __init__(self, start: View, adviser: Callable[[View], Advice], console: Console) -> None:
        self._views, self._adviser, self._console = [start], adviser, console
        self._shown: View | None = None
        self._advice: Advice | None = None
        self._say(HELP, "dim")

    @property
    def view(self) -> View:
        return self._views[-1]

    def prompt(self) -> None:
        if self.view is not self._shown:
            self._shown = self.view
            self._show_situation()
        self._say(f"{_question(self.view)} › ", "bold cyan", end="")

    def hear(self, line: str) -> None:
        words = re.findall(r"[^\s,;]+", line.replace("\ufeff", ""))
        command = " ".join(words).lower()
        if len(command) > _LONGEST_ANSWER:
            self.refuse(f"That line is over {_LONGEST_ANSWER:,} characters, which no hand needs.")
        elif command in ("undo", "u"):
            self._undo()
        elif command == "odds":
            self._show_odds()
        elif command in ("score", "scores"):
            self._show(display.scores(self.view))
        elif command in ("help", "?"):
            self._say(HELP, "dim")
        elif words:
            try:
                self._take(words)
            except (Fault, _Unexpected) as problem:
                self.refuse(reason(problem))

    def refuse(self, reason: str) -> None:
        self._say(reason, "bold red")

    def close(self) -> None:
        self._say("")
        self._show(display.scores(self.view))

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
            self._views.append(notebook.open_play(view, _read_seat(words[0], view)))
            self._take_plays(_spelt_out(words[1:]))
        elif view.phase is Phase.CHOOSING:
            choice = _pick(words, [ADD, SUBTRACT], "Answer add or subtract.")
            self._advance(notebook.score(view, subtract=choice == SUBTRACT))
        else:
            raise _Unexpected("The game is over. You can still undo, or quit.")

    def _take_hand(self, words: list[str]) -> None:
        """Keep every good card, so that one slip does not mean typing them all again."""
        view, size = self.view, self.view.rules.hand_size
        # In a list of cards a slip spoils one word. Among grouped ranks it may spoil any of them.
        is_list = 2 * sum(map(_is_card, words)) > len(words)
        words = _spelt_out(words) if is_list else read_cards(" ".join(words))
        if len(words) > size:
            raise Fault(notebook.Impossible.HAND_SIZE, size=size, count=len(words))
        cards: list[Card] = [] if len(words) == size else list(view.hand)
        for word in words:
            try:
                notebook.check_in_deck(view, card := read_card(word))
            except Fault as problem:
                self.refuse(reason(problem))
                continue
            if card in cards:
                self.refuse(f"You have already listed {format_card(card)}.")
            else:
                cards.append(card)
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
            except (Fault, _Unexpected) as problem:
                self.refuse(reason(problem))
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
            self.refuse("There is nothing to undo.")
        else:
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
            self.refuse("There are no odds to show until the play begins.")
        else:
            odds = self._advice.odds if self._advice else counted_odds(self.view)
            self._show(display.odds(odds, self.view.rules.players))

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
            way = WAYS.get(view.direction, view.direction)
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


def _read_seat(word: str, view: View) -> int:
    seats = {name.lower(): seat for seat, name in enumerate(PLACES[view.rules.players])}
    seats |= {"me": 0} | {name[0] + "2": seat for name, seat in seats.items() if "2" in name}
    # The nearer seats first, so that "r" and "right" are not taken for the start of "right2".
    names = sorted(seats, key=lambda name: "2" in name)
    return seats[_pick([word], names, f"Answer {_other_seats(view)}.")]


def _pick(words: list[str], choices: list[str], refusal: str) -> str:
    """The choice that the words name, or begin to."""
    for choice in choices:
        if choice.startswith(" ".join(words).lower()):
            return choice
    raise _Unexpected(refusal)
