"""Tiles, seats and plays as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, cast

from advisor.errors import IllegalError, NotationError
from advisor.game.layout import ARMS
from advisor.game.moves import Action, Arm, Call, NoArm
from advisor.game.rules import Rules, Seat
from advisor.game.tiles import Tile
from advisor.text.grammar import listed, quoted

Halves = tuple[int, int]  # a tile in the order it was written

_WORDS = {"blank": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_FIRST_DOMINOES = (0x1F031, 0x1F063)  # Unicode's 0-0, lying and standing; 48 more follow each
_OTHER_PUNCTUATION = {
    "\N{MINUS SIGN}": "-",
    "\N{MULTIPLICATION SIGN}": "x",
    "\N{RIGHTWARDS ARROW}": "->",
    "\N{BROKEN BAR}": "|",
    "\N{ARABIC COMMA}": ",",
    "\N{ARABIC SEMICOLON}": ";",
    "\N{ARABIC QUESTION MARK}": "?",
}

# These patterns are for text that has been through `tidy`.
HALF = rf"(?:[0-9]|{'|'.join(_WORDS)})"
_JOIN = "[-|:/_x]"
_WHOLE = rf"(?![0-9]|{_JOIN}[0-9])"  # `6-4-3` and `643` are not a tile and a rest
TIGHT_TILE = (
    rf"(?:[\[({{] ?{HALF} ?(?:[-|:/_x,;] ?)?{HALF} ?[\])}}]"
    rf"|(?:double[- ]?{HALF}|{HALF}{_JOIN}{HALF}|[0-9][0-9]){_WHOLE})"
)
TILE = rf"(?:{TIGHT_TILE}|{HALF} ?{_JOIN} ?{HALF}{_WHOLE})"
SEAT = r"(?:bottom|left|top|right|me|you|partner|opponent)(?![a-z])"
DRAW = r"(?:draws?|drew)(?:(?![a-z])|(?=x[0-9]))"
# An atomic group, as `*+` after a group matches wrongly before Python 3.11.5.
GAP = r"""(?>(?:[ ,;.'"\])]|(?!""" + TIGHT_TILE + r")[\[(])*)"

_ARMS: dict[str, Arm] = {
    spelling: arm
    for arm, words in zip(ARMS, ("left west", "right east", "up north", "down south"), strict=True)
    for spelling in (*words.split(), *(word[0] for word in words.split()))
}
_ARM = rf"(?:{'|'.join(_ARMS)})(?![a-z])"
# `left` and `right` name arms too. They are seats before a colon or a verb, and where they open
# a clause, as in `4-3, left 5-1`.
_VERB = r"(?: ?[:=] ?| (?:plays|played|leads|led) | (?=passe[sd]|knock(?:s|ed)|draws|drew))"
_CLAUSE = r"(?:^|(?<=[,;])|(?<=[,;] )|(?<=and )|(?<=then ))"
_COUNTS = {"once": 1, "twice": 2} | {word: number for word, number in _WORDS.items() if number}
_COUNT = rf"(?:[1-9][0-9]?(?![0-9])|{'|'.join(_COUNTS)})"
_TIMES = r" ?(?:x|times|tiles?|bones?)(?![a-z])"
# A number that can be a tile is one, and `7.` before another item numbers that item.
_NO_TILE = rf"(?:(?!{TILE})|(?={_COUNT}{_TIMES}(?! ?{HALF}{_WHOLE})))"
_DRAWS = (
    rf"(?:{_NO_TILE}(?P<before>{_COUNT})(?:{_TIMES})? ?)?(?P<draw>{DRAW})"
    rf"(?: ?[=:] ?(?P<drawn>{TILE})"
    rf"|(?(before)(?!))(?: ?\(?[x*] ?| {_NO_TILE}(?![0-9]+[.):] ?[^ ])| \((?={_COUNT}{_TIMES}))"
    rf"(?P<after>{_COUNT})(?:{_TIMES}|(?![a-z]|{_JOIN})))?"
)
_PLAYER = (
    rf"(?:(?={SEAT}{_VERB})"
    rf"|{_CLAUSE}(?={SEAT} (?:{TILE}|pass|knock|(?:{_COUNT}(?:{_TIMES})? ?)?draw)))"
)
PLAY = (
    rf"(?:{_PLAYER}(?P<seat>{SEAT})(?:{_VERB}| ))?"
    r"(?:(?P<pass>pass(?:e[sd])?|knock(?:s|ed)?)(?![a-z])"
    rf"|{_DRAWS}"
    rf"|(?P<tile>{TILE})"
    rf"(?:(?: ?@ ?| on (?:the |a )?)(?P<number>{HALF})(?:-(?P=number)(?: spinner)?)?(?![0-9]))?"
    rf"(?:[ ,;]*+(?:on the |[\[(])?(?!{_PLAYER})(?P<arm>{_ARM})(?! ?[:=])"
    rf"(?:(?:, {_ARM})* or {_ARM})?)?"  # as the advice names equal arms
    r"(?:[ ,;\])]*+\(?(?P<call>uncalled|muggins)(?![a-z]))?)"
)
_GAP = re.compile(GAP)
_BETWEEN = re.compile(r"(?:-++>?|>)(?![0-9])|(?:and|then)(?![a-z])|&")


class Play(NamedTuple):
    """One item of `plays` as it was written, which may leave out where its tile goes."""

    kind: Literal["play", "pass", "draw"]
    halves: Halves | None = None
    arm: Arm | NoArm = ""
    number: int | None = None  # the number matched
    seat: Seat | None = None
    call: Call | Literal[""] = ""

    @property
    def tile(self) -> Tile | None:
        return Tile.of(*self.halves) if self.halves else None

    @staticmethod
    def of(action: Action, is_lead: bool = False) -> "Play":
        """An action as it is written."""
        kind, tile, arm, number, call = action
        if kind != "play" or not tile:
            return Play(kind, tile)
        if is_lead:
            return Play(kind, (number, tile.other(number)), call=call)
        return Play(kind, tile, arm, None if arm else number, call=call)


def _plain(character: str) -> str:
    code, category = ord(character), unicodedata.category(character)
    for first in _FIRST_DOMINOES:
        if first <= code < first + 49:
            return "[{}|{}]".format(*divmod(code - first, 7))
    if category == "Cf" or 0xFE00 <= code <= 0xFE0F:  # direction marks and glyph selectors
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if 0xFF01 <= code <= 0xFF5E:  # full-width forms
        return unicodedata.normalize("NFKC", character)
    by_category = {"Pd": "-", "Pi": '"', "Pf": '"'}
    return _OTHER_PUNCTUATION.get(character) or by_category.get(category, character)


def tidy(text: str) -> str:
    """Text in lower case, with single spaces and plain digits, dashes and dominoes."""
    if not text.isascii():
        text = text.translate({ord(character): _plain(character) for character in set(text)})
    return " ".join(text.lower().split())


def scan(pattern: str, text: str, id: str, /, **gaps: object) -> Iterator[re.Match[str]]:
    """The items of a list that has been through `tidy`. Any other `word` raises the error `id`."""
    item, at = re.compile(pattern), 0
    while True:
        gap = _GAP.match(text, at)
        at = gap.end() if gap else at
        if at == len(text):
            return
        found = item.match(text, at)
        if not found and (between := _BETWEEN.match(text, at)):
            at = between.end()
            continue
        if not found:
            word = text[text.rfind(" ", 0, at) + 1 :].split(" ", 1)[0]
            raise NotationError(id, None, None, "", word=quoted(word), **gaps)
        yield found
        at = found.end()


def numbers_in(text: str) -> tuple[int, ...]:
    """The numbers in a piece of text that one of the patterns has matched."""
    numbers = tuple(_WORDS[h] if h in _WORDS else int(h) for h in re.findall(HALF, text))
    if any(number > 6 for number in numbers):
        raise NotationError("game.tile.too-high", tile=quoted(text))
    return numbers


def halves_of(text: str) -> Halves:
    numbers = numbers_in(text)
    return numbers[0], numbers[-1]


def read_halves(text: str) -> Iterator[Halves]:
    return (halves_of(found[0]) for found in scan(TILE, text, "game.tile.unreadable"))


def distinct(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    seen: list[Tile] = []
    for tile in tiles:
        if tile in seen:
            raise IllegalError("game.tile.twice", tile=tile)
        seen.append(tile)
    return tuple(seen)


def read_tiles(text: str) -> tuple[Tile, ...]:
    """A list of different tiles, in the order written."""
    return distinct(Tile.of(*halves) for halves in read_halves(tidy(text)))


def read_seat(name: str, rules: Rules) -> Seat:
    """A seat of this game, by any of its names."""
    names = {"me": "bottom", "you": "bottom"}
    if rules.players != 3:
        names["opponent" if rules.players == 2 else "partner"] = "top"
    seat = next((seat for seat in rules.seats if seat == names.get(name, name)), None)
    if seat is None:
        name, seats = quoted(name), listed(rules.clockwise, "or")
        raise NotationError("game.unknown-seat", players=rules.players, name=name, seats=seats)
    return seat


def read_plays(text: str, rules: Rules) -> Iterator[Play]:
    for found in scan(PLAY, text, "game.play.unreadable"):
        tile = found["tile"] or found["drawn"]
        play = Play(
            kind="pass" if found["pass"] else "draw" if found["draw"] else "play",
            halves=halves_of(tile) if tile else None,
            arm=_ARMS[found["arm"]] if found["arm"] else "",
            number=numbers_in(found["number"])[0] if found["number"] else None,
            seat=read_seat(found["seat"], rules) if found["seat"] else None,
            call=cast(Call, found["call"] or ""),
        )
        count = found["before"] or found["after"] or "1"
        yield from [play] * (_COUNTS.get(count) or int(count))


def read_play(text: str, rules: Rules) -> Play:
    plays = list(read_plays(tidy(text), rules))
    if len(plays) != 1:
        raise NotationError("game.play.not-one", text=quoted(text))
    return plays[0]


def read_moment(moment: int | str, rounds: int) -> tuple[int, int]:
    """The round and the play, both from 1, of "2.7" or of a play in the last of `rounds`."""
    if isinstance(moment, float):
        raise NotationError("commands.api.moment", moment=moment)
    found = re.fullmatch(r"(?:([0-9]{1,9})[.:,])?([-+]?[0-9]{1,9})", tidy(str(moment)))
    if not found:
        raise NotationError("game.moment.unreadable", text=quoted(moment))
    number = int(found[1] or rounds)
    if not 1 <= number <= rounds:
        raise IllegalError("game.moment.no-round", count=rounds)
    return number, int(found[2])


def write_play(play: Play) -> str:
    """As an item of `plays`."""
    if play.halves is None:
        return play.kind
    tile, number = "{}-{}".format(*play.halves), "" if play.number is None else f"@{play.number}"
    placed = f"{tile}{number}{play.arm} {play.call}".strip()
    return f"draw={tile}" if play.kind == "draw" else placed


def write_action(action: Action, is_lead: bool = False) -> str:
    return write_play(Play.of(action, is_lead))
