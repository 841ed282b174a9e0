"""All text for people, by id, in the reader's language.

`english/` has each message's wording, and each other language is a gettext catalogue beside it.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Any

from advisor.disk import kept

CATALOGUES = Path(__file__).parent
ENGLISH = CATALOGUES / "english"

language: ContextVar[str] = ContextVar("language", default="en")
translations: dict[str, NullTranslations] = {"en": NullTranslations()}  # those that are loaded

# What must not turn round: a record's text in quotes, an option, a grade, and gaps and figures.
_ITEM = r"(?:\{[^{}]+\}|(?<![A-Za-z])[0-9]+)"
_LEFT_TO_RIGHT = re.compile(
    rf"(?<!\w)'[a-z#0-9{{][ -&(-~]*'|--[a-z]+|(?<!\w)\?!"
    rf"|(?:(?<![^\s(])[-+±−])?{_ITEM}(?:(?:[-–:/.,@]|%? ?± ?){_ITEM})*[%A-Z]?"
)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")  # the letters of Hebrew, Arabic and the like
# A Hebrew prefix takes a hyphen before a figure or a foreign name, but not before its own letters.
_PREFIX_HYPHEN = re.compile("(?<=[\u05d0-\u05ea])-(?=[\u2068\u200f]+[\u05d0-\u05ea])")
# In Spanish, `y` is `e` before the sound i, and `o` is `u` before the sound o, as of 8 and 11.
_CONJUNCTION = re.compile(r"\b[yo](?= \{(\w+))")
_SAME_SOUND = re.compile(r"y '?(?:[ií]|h[ií](?![aeou]))|o '?(?:h?[oó]|8|11(?![0-9]))", re.I)
_ISOLATED = "\u2068\\g<0>\u2069"


class Message(str):
    """A text that knows its id and its gaps, so that it can be kept for a later reader."""

    id: str
    gaps: Mapping[str, Any]
    language: str


def say(id: str, /, **gaps: object) -> Message:
    """The message with its gaps filled. One with plural forms goes by the gap `count`."""
    text, filled = _template(id, gaps.get("count")), {n: said_again(g) for n, g in gaps.items()}
    if language.get() == "es":
        text = _CONJUNCTION.sub(lambda word: _conjunction(word[0], filled[word[1]]), text)
    text = text.format_map(filled)
    message = Message(_PREFIX_HYPHEN.sub("", text) if "\u2068" in text else text)
    message.id, message.gaps, message.language = id, gaps, language.get()
    return message


def _conjunction(word: str, following: object) -> str:
    return {"y": "e", "o": "u"}[word] if _SAME_SOUND.match(f"{word} {following}") else word


def _template(id: str, count: Any = None) -> str:
    english, catalogue = messages_of(id.partition(".")[0])[id], _catalogue(language.get())
    if isinstance(english, str):
        text = catalogue.pgettext(id, english)
    else:
        text = catalogue.npgettext(id, english[0], english[1], count)
    if direction() == "ltr":
        return text
    # As a gap of another, it takes the direction of its first letter outside its own gaps.
    return "\u200f" * (not _RIGHT_TO_LEFT.match(text)) + _LEFT_TO_RIGHT.sub(_ISOLATED, text)


def said_again(text: Any) -> Any:
    """A message in the present reader's language. Any other value is left as it is."""
    is_foreign = isinstance(text, Message) and text.language != language.get()
    return say(text.id, **text.gaps) if is_foreign else text


def in_english(text: str) -> str:
    """For a name that must be the same in every language."""
    with speaking("en"):
        return str(said_again(text))


def shown(value: object) -> str:
    """As text for the present reader, with figures that do not turn round."""
    text = value if isinstance(value, str) else str(value)
    if isinstance(text, Message) or not (direction() == "rtl" and re.search("[0-9!]", text)):
        return said_again(text)
    figures = _LEFT_TO_RIGHT if _RIGHT_TO_LEFT.search(text) else r"\S(?:.*\S)?"
    return re.sub(figures, _ISOLATED, text)


def unmarked(text: str) -> str:
    """Without the marks of direction, for what is stored or typed over."""
    return re.sub("[\u200f\u2066-\u2069]", "", str(said_again(text)))


def for_scripts(code: str) -> dict[str, str]:
    """What JavaScript says, with the gaps left open."""
    with speaking(code):
        words = {id.partition(".")[2]: _template(id) for id in messages_of("scripts")}
        return words | {"lang": code, "dir": direction()}


def languages() -> list[str]:
    return ["en", *sorted(path.stem for path in CATALOGUES.glob("*.[pm]o"))]


@cache
def name_of(code: str) -> str:
    """A language's name for itself, which is read without compiling its catalogue."""
    path, entry = CATALOGUES / f"{code}.po", '"scripts.name"\nmsgid .*\nmsgstr "(.+)"'
    found = path.exists() and re.search(entry, path.read_text("utf-8"))
    return found[1] if found else for_scripts(code)["name"]


def direction() -> str:
    return _catalogue(language.get()).pgettext("text.direction", "ltr")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Say everything in this block in one language. Other threads keep their own."""
    _catalogue(code)
    before = language.set(code)
    try:
        yield
    finally:
        language.reset(before)


def is_message(id: str) -> bool:
    return id in messages_of(id.partition(".")[0])


@cache
def messages_of(area: str) -> dict[str, str | list[str]]:
    """A file of `english/`, by id: its name and the message's keys, with dots between."""

    def flat(id: str, value: Any) -> Iterator[tuple[str, Any]]:
        if not isinstance(value, dict):
            yield id, value
            return
        for key, inner in value.items():
            yield from flat(f"{id}.{key}", inner)

    return dict(flat(area, tomllib.loads((ENGLISH / f"{area}.toml").read_text("utf-8"))))


def compiled(code: str) -> bytes:
    """A language's catalogue as a .mo file. The phone fetches it ready made."""
    if (fetched := CATALOGUES / f"{code}.mo").exists():
        return fetched.read_bytes()
    source = (CATALOGUES / f"{code}.po").read_bytes()

    def make() -> bytes:
        from babel.messages import mofile, pofile  # slow to import, and not on the phone

        mofile.write_mo(made := BytesIO(), pofile.read_po(BytesIO(source)))
        return made.getvalue()

    return kept(f"catalogue-{code}", make, source)


def _catalogue(code: str) -> NullTranslations:
    if code not in translations:
        if code not in languages():
            raise ValueError(f"There is no language {code!r}; choose from {', '.join(languages())}")
        translations[code] = GNUTranslations(BytesIO(compiled(code)))
    return translations[code]
