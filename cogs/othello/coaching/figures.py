"""Scores as people read them. A tilde marks an estimate, here as on the board."""

from bot.words.text import Text, plural, say, signed

ESTIMATE_KEY = say("~ marks an estimate.")


def discs(amount: float, *, exact: bool) -> str:
    return f"{'' if exact else '~'}{round(amount)}"


def lead(score: float, *, exact: bool) -> str:
    return f"{'' if exact else '~'}{signed(round(score)) if round(score) else 0}"


def standing(black_lead: float, *, exact: bool) -> Text:
    by = round(black_lead)
    if exact and by:
        if by > 0:
            return plural(
                "With perfect play, Black wins by {count} disc.",
                "With perfect play, Black wins by {count} discs.",
                by,
            )
        return plural(
            "With perfect play, White wins by {count} disc.",
            "With perfect play, White wins by {count} discs.",
            -by,
        )
    if by > 0:
        return plural(
            "By my estimate, Black should win by {count} disc.",
            "By my estimate, Black should win by {count} discs.",
            by,
        )
    if by < 0:
        return plural(
            "By my estimate, White should win by {count} disc.",
            "By my estimate, White should win by {count} discs.",
            -by,
        )
    return say("With perfect play, it is a draw.") if exact else say("By my estimate, it is level.")
