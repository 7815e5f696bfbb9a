"""Requests that are turned down, as opposed to bugs."""

from bot.words.text import Words, english, say


class Refusal(Exception):
    """The words are shown privately to whoever asked, and say what to do next."""

    def __init__(self, words: Words) -> None:
        super().__init__(words)  # Pickling uses these arguments, so a worker can raise one.
        self.words = words

    def __str__(self) -> str:
        return english(self.words)


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(
            say("Parlour is very busy just now. Nothing is lost: try again in a moment.")
        )


class Restarting(Refusal):
    def __init__(self) -> None:
        super().__init__(
            say("Parlour is restarting, and the clocks are stopped. Try again in a moment.")
        )


class Stale(Refusal):
    """A click on a decision that is past. It changes nothing, and the board is redrawn."""

    def __init__(self) -> None:
        super().__init__(
            say("The game has moved on since then. `/game show` brings it up to date.")
        )


class NoSuchGame(Refusal):
    """The game was erased, or is set aside because its log does not replay."""

    def __init__(self) -> None:
        super().__init__(say("That game can no longer be opened, sorry. `/help` starts a new one."))


class Sealed(Refusal):
    def __init__(self) -> None:
        super().__init__(
            say("Other tables have the same deals. Try again once every table has finished.")
        )


class UnknownComponent(Refusal):
    def __init__(self) -> None:
        super().__init__(
            say("That button is not one that this Parlour knows. `/help` starts afresh.")
        )
