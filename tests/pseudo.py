"""A generated language, bracketed and 40% longer, in which every journey's screens are checked.

Its messages have no plain letters, so a plain word that is left has missed the catalogues.
The same screens are measured against Discord's limits in every real language too.
"""

import gettext
import json
import math
import re
from functools import lru_cache

from babel import Locale

from bot.screens import components, render
from bot.screens.screen import Beside, ChannelMenu, Menu, PeopleMenu, Picture, RoleMenu, Row
from bot.words.languages import ENGLISH, Language, spoken
from bot.words.text import Text, lines, resolve
from cogs.common import forms
from engines.othello import openings

_PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_ACCENTS = str.maketrans(_PLAIN, "áƀçďéƒğĥíĵķĺɱñóþʠŕšťúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓÞǪŔŠŤÚṼŴẊÝŽ")
_KEPT = re.compile(r"(\{[^}]*\}|`[^`]*`)")
_NOT_PROSE = re.compile(r"```.*?```|`[^`]*`|https://\S+|<[@#t][^>]*>", re.DOTALL)
_WORD = re.compile(r"(?<![^\W\d_])[A-Za-z][a-z]{2,}(?![^\W\d_])")
_PROPER_NAMES = {"Nutmeg", "Ember", "Saffron", "Willow", "Pepper", "English", "Windows"}
_MATHEMATICS = {"Dic", "mod", "Hol", "Aut", "Dih", "ijk"}


def pseudo(message):
    parts = _KEPT.split(message)
    parts[::2] = [part.translate(_ACCENTS) for part in parts[::2]]
    return f"⟦{''.join(parts)}{'~' * max(0, math.ceil(0.4 * len(message)) - 2)}⟧"


class _Catalogue(gettext.NullTranslations):
    def gettext(self, message):
        return pseudo(message)

    def pgettext(self, context, message):
        return pseudo(message)

    def ngettext(self, one, many, count):
        return pseudo(one if count == 1 else many)


# Discord must know its code. Japanese joins a list with no word, so Babel adds no "and".
PSEUDO = Language("ja", Locale("ja"), _Catalogue())

TRANSLATED = tuple(one for one in spoken().values() if one != ENGLISH)


def plain_words(text):
    return set(_WORD.findall(_NOT_PROSE.sub(" ", text)))


@lru_cache(4096)
def outgrown(words, limit, markdown, languages):
    """The translations that Discord would cut short."""
    english = resolve(words, ENGLISH, markdown=markdown)
    if components.text_length(english) > limit:
        return []  # It is someone's own long text.
    texts = (resolve(words, language, markdown=markdown) for language in languages)
    return [text for text in texts if components.text_length(text) > limit]


class Proofreader:
    """Reads over the bot's shoulder, and keeps what would be wrong in another language."""

    def __init__(self, monkeypatch):
        self.untranslated = {}
        self.too_long = []
        real_render, real_for_form = render.render, forms.for_form

        async def reading_render(screen, workers, look):
            self.read_screen(screen)
            return await real_render(screen, workers, look)

        def reading_resolve(words, language, **how):
            self.read(words, 2000, **how)
            return resolve(words, language, **how)

        def reading_for_form(interaction, words, limit):
            # A form's 45 characters leave no room for 40%, so translators must be brief there.
            self.too_long += outgrown(words, limit, False, TRANSLATED)
            return real_for_form(interaction, words, limit)

        monkeypatch.setattr(render, "render", reading_render)
        for module in ("cogs.common.forms", "cogs.groups.forms"):
            monkeypatch.setattr(f"{module}.for_form", reading_for_form)
        for module in ("cogs.common.responder", "cogs.common.forms", "cogs.play.pings"):
            monkeypatch.setattr(f"{module}.resolve", reading_resolve)

    def read(self, words, limit, *, markdown=False):
        text = resolve(words, PSEUDO, markdown=markdown)
        self.untranslated |= dict.fromkeys(plain_words(text), text)
        if limit < math.inf:
            self.too_long += outgrown(words, limit, markdown, (PSEUDO, *TRANSLATED))

    def read_screen(self, screen):
        texts = {"with pictures": [], "typed": [], "described": []}
        for block in screen.blocks:
            if isinstance(block, str | Text):
                for kind in texts.values():
                    kind.append(block)
            elif isinstance(block, Beside):
                self.read(block.button.label, 80)
                for kind in texts.values():
                    kind.append(block.words)
            elif isinstance(block, Picture):
                self.read(block.alt, math.inf)  # It leads with what matters, and may be cut.
                texts["with pictures"].append(block.caption)
                texts["typed"].append(block.instead)
                texts["described"].append(block.description or block.instead or block.alt)
            else:
                self._read_controls(block)
        for kind in texts.values():
            self.read(lines(*kind), components.TEXT_LIMIT - 40, markdown=True)

    def _read_controls(self, block):
        for button in block.buttons if isinstance(block, Row) else ():
            self.read(button.label or "", 80)
        if isinstance(block, Menu | ChannelMenu | RoleMenu | PeopleMenu):
            self.read(block.placeholder, 150)
        for choice in block.choices if isinstance(block, Menu) else ():
            self.read(choice.label, 100)
            self.read(choice.description or "", 100)

    def check(self, theirs):
        """`theirs` is the text that came from people: their names, and all that they typed."""
        allowed = _PROPER_NAMES | _MATHEMATICS | set(_WORD.findall(f"{theirs} {_opening_names()}"))
        left = {word: text for word, text in self.untranslated.items() if word not in allowed}
        assert not left, f"not in the catalogues: {left}"
        assert not self.too_long, f"too long once translated: {self.too_long}"


def _opening_names():
    return json.dumps(list(openings.NAMED))
