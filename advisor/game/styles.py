"""How another seat plays, where the user says so."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from advisor.errors import IllegalError, NotationError
from advisor.game.moves import Move
from advisor.game.notation import SEAT, read_seat, tidy
from advisor.game.rules import Rules, Seat
from advisor.text.grammar import listed, quoted, unknown
from advisor.text.typed import respelled

Style = Literal["skilled", "heuristic", "club", "greedy", "random"]
Styles = tuple[tuple[Seat, Style], ...]  # clockwise, for the seats that have one
GivenStyles = str | Iterable[str] | Mapping[str, str]

STYLES: tuple[Style, ...] = get_args(Style)
WHO = rf"(?:{SEAT}|(?:opponents|others|all)(?![a-z]))"

_UNSET = "auto"
_LONGEST = 1000  # characters


def with_styles(styles: Styles, given: GivenStyles, rules: Rules, own: Seat) -> Styles:
    """`styles` with some changed, as in "opponents greedy, partner auto". The last word counts."""
    by_seat = dict(styles)
    for names, word in _clauses(given):
        style = next((style for style in STYLES if style == word), None)
        if style is None and word != _UNSET:
            raise unknown("game.style.unknown", word, (*STYLES, _UNSET))
        for seat in (seat for name in names for seat in _seats(name, rules, own)):
            by_seat.pop(seat, None)
            by_seat |= {seat: style} if style else {}
    return tuple((seat, by_seat[seat]) for seat in rules.clockwise if seat in by_seat)


def _clauses(given: GivenStyles) -> list[tuple[list[str], str]]:
    if isinstance(given, Mapping):
        given = [f"{who}={style}" for who, style in given.items()]
    texts = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    clauses = []
    for text in texts:
        if not isinstance(text, str) or len(text) > _LONGEST:
            raise NotationError("game.style.unreadable", text=quoted(text))
        for part in filter(None, map(tidy, re.split("[,;]", text))):
            pattern = rf"({WHO}(?: ?(?:and|[+&]) ?{WHO})*)(?: ?[:=] ?| is | are | )([a-z]+)\.?"
            if not (found := re.fullmatch(pattern, respelled(part, "styles", "words"))):
                raise NotationError("game.style.unreadable", text=quoted(part))
            clauses.append((re.findall(WHO, found[1]), found[2]))
    return clauses


def opponents_of(rules: Rules, own: Seat) -> list[Seat]:
    return [seat for seat in rules.clockwise if rules.side_of(seat) != rules.side_of(own)]


def _seats(name: str, rules: Rules, own: Seat) -> list[Seat]:
    others = [seat for seat in rules.clockwise if seat != own]
    if name in ("others", "all"):
        return others
    if name == "opponents" or (name == "opponent" and rules.players == 2):
        return opponents_of(rules, own)
    if name == "partner" and rules.teams:
        return [seat for seat in others if seat not in opponents_of(rules, own)]
    if name == "partner" or (seat := read_seat(name, rules)) == own:
        id = "game.style.no-partner" if name == "partner" else "game.style.own-seat"
        raise IllegalError(id, seats=listed([*others, "opponents"], "or"))
    return [seat]


def greed(rules: Rules, move: Move) -> int:
    """What a greedy player wants most of: points, or where no play scores, pips off the hand."""
    return move.points if rules.scores_plays else move.tile.pips
