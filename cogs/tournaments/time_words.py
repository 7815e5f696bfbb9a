"""Putting a start time that was typed in any of our languages into the reader's few words."""

import re
from functools import cache

from bot.words.languages import spoken
from engines.text import normalised

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

_WORDS = {
    "": "el, le, ce, este, na, no, nesta, neste, の, に, から",
    "in": "en, dentro de, dans, em, daqui a, через",
    "later": "後",
    "at": "um, a las, a la, à, às, as, в, во",
    "and": "und, y, et, e, и",
    "today": "heute, hoy, aujourd'hui, aujourd’hui, hoje, сегодня, 今日, 本日",
    "today evening": "esta noche, ce soir, esta noite, 今夜, 今晩",
    "tomorrow": "morgen, mañana, demain, amanhã, amanha, завтра, 明日, あした",
    "morning": "morgens, vormittags, früh, de la mañana, matin, du matin, da manhã, утра, 午前, 朝",
    "afternoon": "nachmittags, de la tarde, de l'après-midi, da tarde, часа дня, 午後",
    "evening": "abend, abends, de la noche, soir, du soir, à noite, da noite, вечера, вечером, 夜",
    "oclock": "o'clock, o’clock, uhr, 時",
    "30": "半",
    # These words serve both for a time of day and for a length of time.
    "h": "hora, horas, hs, heure, heures, ч, час, часа, часов",
    "hours": "stunde, stunden, std, std., 時間",
    "min": "minuten, minuto, minutos, мин, минута, минуту, минуты, минут, 分",
    "days": "tag, tage, tagen, día, días, jour, jours, dia, dias, день, дня, дней, 日",
    # Babel has the days' names, but not these forms of them.
    "wednesday": "среду",
    "friday": "пятницу",
    "saturday": "субботу",
}
_LETTER = "[a-zà-ÿа-яё]"
"""Japanese is left out, because it has no spaces to mark the ends of a word."""


def in_english(typed: str) -> str:
    text = re.sub(r"(\d{4})[年/](\d\d?)[月/](\d\d?)日?", _iso_date, tidied(typed))
    text = re.sub(r"\b(\d\d?)\.(\d\d?)\.(\d{4})\b", _iso_date, text)
    text = re.sub(r"^am (?=\w)", "", text)  # As in "am Freitag".
    words = "|".join(map(re.escape, sorted(_meanings(), key=len, reverse=True)))
    whole_word = f"(?<!{_LETTER})({words})(?!{_LETTER})"
    text = re.sub(whole_word, lambda word: f" {_meanings()[word[0]]} ", text)
    return tidied(re.sub(r"(.*) later $", r"in \1", text))


def tidied(typed: str) -> str:
    """People copy our examples, with the quotation marks around them."""
    return " ".join(normalised(typed).casefold().split()).strip('`"“”„«» ')


def _iso_date(found: re.Match[str]) -> str:
    year, month, day = found.groups() if len(found[1]) == 4 else found.groups()[::-1]
    return f"{year}-{month:0>2}-{day:0>2} "


@cache
def _meanings() -> dict[str, str]:
    meanings = {word: meaning for meaning, words in _WORDS.items() for word in words.split(", ")}
    for language in spoken().values():
        names = language.locale.days["format"]
        for day, meaning in enumerate(WEEKDAYS):
            full, short = names["wide"][day].casefold(), names["abbreviated"][day].casefold()
            for name in (full, re.sub("(-feira|日)$", "", full), short, short.rstrip(".")):
                meanings.setdefault(name, meaning)
    return meanings
