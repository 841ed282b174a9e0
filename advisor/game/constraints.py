"""What a round proves about the hidden tiles, as constraints for the dealer.

A pass or a draw says something only about the tiles held at that moment. So a hand is a list of
batches (the deal, then each run of draws), and each batch has its own barred tiles. A tile that a
seat has played could have come from several of its batches, so the dealer places it too.
That makes every shuffle that fits the record equally likely.

The dealer's work doubles with each batch. Drawing at will or under a limit can make so many that
neighbouring ones are joined, which forgets a little and never rules out the true deal.

The user can add a supposition, as in "left holds 5-5", to see how the advice changes.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from math import prod
from typing import NamedTuple

import numpy as np

from advisor.core.game.table import Table
from advisor.core.game.tiles import ALL
from advisor.core.search.dealing import BONEYARD, TABLE, Places
from advisor.errors import AmbiguousError, IllegalError, NotationError
from advisor.game.layout import Layout
from advisor.game.legality import KnownTiles, check_not_removed
from advisor.game.notation import HALF, SEAT, TILE, halves_of, numbers_in, read_seat, scan, tidy
from advisor.game.round import Round, Step
from advisor.game.rules import Rules, Seat
from advisor.game.tiles import Tile, suits_of, tiles_in
from advisor.text.grammar import quoted, seat_word

_MOST_STATES = 1 << 14  # of the dealer, before batches are joined


class Supposition(NamedTuple):
    """A seat holds a tile now, or lacks a tile or a number. No other player knows of it."""

    seat: Seat
    holds: bool
    what: Tile | int

    @property
    def mask(self) -> int:
        return self.what.mask if isinstance(self.what, Tile) else suits_of([self.what])

    def __str__(self) -> str:
        return f"{self.seat} {'holds' if self.holds else 'lacks'} {self.what}"


class Choice(NamedTuple):
    """A play that another seat chose freely from its hand."""

    table: Table
    move: int
    groups: int  # a bit for each group of places that the seat had received by then
    step: int  # its index in the round's steps


class Constraints(NamedTuple):
    places: Places
    choices: tuple[Choice, ...]
    arrivals: tuple[range, ...]  # by group: the steps from its first draw to its last


@dataclass
class _TileGroup:
    owner: int
    size: int
    barred: int
    arrival: range = range(0)


def _joined(groups: int, first: int, second: int) -> int:
    """The bits of some groups, after `second` has become part of the earlier `first`."""
    groups |= ((groups >> second) & 1) << first
    return (groups & ((1 << second) - 1)) | (groups >> (second + 1) << second)


class _Tracker:
    """The batches of the other seats, followed through a round."""

    def __init__(self, start: Round, seat: int) -> None:
        table = start.table
        self.batches = [
            _TileGroup(other, table.sizes[other], table.lacks[other])
            for other in range(start.rules.players)
            if other != seat
        ]
        self.played: dict[int, int] = {}  # tile: the groups it can have come from
        self.choices: list[Choice] = []

    def groups(self, tile: int, owner: int | None = None) -> int:
        return sum(
            1 << group
            for group, batch in enumerate(self.batches)
            if owner in (None, batch.owner) and not (batch.barred >> tile) & 1
        )

    def bar(self, tiles: int, owner: int | None = None) -> None:
        for batch in self.batches:
            if owner in (None, batch.owner):
                batch.barred |= tiles

    def receive(self, owner: int, arrival: range) -> None:
        if arrival:
            self.batches.append(_TileGroup(owner, len(arrival), 0, arrival))

    def end_draws(self, round_: Round, is_last_played: bool) -> None:
        """Take in the mover's draws of this turn, of which the last may fit the board."""
        table, now = round_.table, len(round_.steps)
        if round_.rules.drawing == "at will":
            self.receive(table.turn, range(now - table.drawn, now))
            return
        self.receive(table.turn, range(now - table.drawn, now - 1))
        self.bar(table.board.fits, table.turn)
        if not is_last_played:
            self.receive(table.turn, range(now - 1, now))

    def follow(self, step: Step) -> None:
        before, action, table = step.before, step.action, step.before.table
        now = len(before.steps)
        if action.kind == "pass":
            self.receive(table.turn, range(now - table.drawn, now))
            self.bar(table.board.fits, table.turn)
        elif action.tile:
            if table.drawn:
                self.end_draws(before, is_last_played=True)
                if before.rules.drawing != "at will":
                    return
            self.played[action.tile.code] = self.groups(action.tile.code, table.turn)
            if not before.lead_is_forced:
                move = before.layout.move_for(action.tile, action.arm, action.number)
                held = sum(1 << g for g, b in enumerate(self.batches) if b.owner == table.turn)
                self.choices.append(Choice(table, move, held, now))

    def join_two(self) -> bool:
        """Join a seat's two oldest batches of draws, if any seat has two."""
        firsts: dict[int, int] = {}
        for second, later in enumerate(self.batches):
            if later.arrival and (first := firsts.setdefault(later.owner, second)) != second:
                break
        else:
            return False
        older = self.batches[first]
        older.size, older.barred = older.size + later.size, older.barred & later.barred
        older.arrival = range(older.arrival.start, self.batches.pop(second).arrival.stop)
        self.played = {tile: _joined(g, first, second) for tile, g in self.played.items()}
        self.choices = [  # the hand behind a choice between the two can no longer be told
            choice._replace(groups=_joined(choice.groups, first, second))
            for choice in self.choices
            if ((choice.groups >> first) & 1) == ((choice.groups >> second) & 1)
        ]
        return True


def _began_with_forced_lead(round_: Round) -> bool:
    return replace(round_, layout=Layout.empty(round_.rules.mode)).lead_is_forced


def constraints_of(
    round_: Round, known: KnownTiles, lacked: Mapping[Seat, int], barred: int
) -> Constraints:
    """`lacked` has, by seat, tiles that it does not hold now. Nobody was dealt any of `barred`."""
    number, table = round_.rules.seats.index, round_.table
    tracker = _Tracker(round_.start, seat := number(known.seat))
    tracker.bar(barred)
    for step in round_.steps:
        if step.before.lead_is_forced and step.action.tile:
            tracker.bar(round_.rules.leads_before(step.action.tile))
        if step.before.table.turn != seat:
            tracker.follow(step)
    if table.drawn and table.turn != seat:
        tracker.end_draws(round_, is_last_played=False)
    if round_.guessed and not round_.rules.boneyard and _began_with_forced_lead(round_):
        tracker.bar(round_.rules.opening_tile.mask)  # every tile was dealt, so it was led
    for owner, size in ((BONEYARD, table.boneyard_size), (TABLE, round_.guessed)):
        if size:
            tracker.batches.append(_TileGroup(owner, size, 0))
    if round_.rules.drawing == "at will" or round_.rules.draw_limit != "none":
        while prod(b.size + 1 for b in tracker.batches) > _MOST_STATES and tracker.join_two():
            pass

    allowed = tracker.played
    for tile in (each.code for each in reversed(tiles_in(ALL & ~table.played & ~known.held))):
        holder = next((number(s) for s, mask in known.shown.items() if (mask >> tile) & 1), None)
        allowed[tile] = tracker.groups(tile, holder)
        for other, mask in lacked.items():
            allowed[tile] &= ~tracker.groups(tile, number(other)) if (mask >> tile) & 1 else -1
    places = Places(
        sizes=np.array([batch.size for batch in tracker.batches], np.int64),
        owners=np.array([batch.owner for batch in tracker.batches], np.int64),
        tiles=np.array(list(allowed), np.int64),
        allowed=np.array(list(allowed.values()), np.int64),
    )
    assert places.sizes.sum() == len(allowed), "the tile counts were checked when they were read"
    arrivals = tuple(batch.arrival for batch in tracker.batches)
    return Constraints(places, tuple(tracker.choices), arrivals)


def supposed_tiles(suppositions: Iterable[Supposition], holds: bool) -> dict[Seat, int]:
    """By seat, the mask of the tiles that it is supposed to hold, or to lack."""
    masks: dict[Seat, int] = {}
    for each in suppositions:
        if each.holds == holds:
            masks[each.seat] = masks.get(each.seat, 0) | each.mask
    return masks


def check_supposition(round_: Round, known: KnownTiles, supposition: Supposition) -> None:
    """Raise if the tiles in view rule it out. `known.shown` includes earlier suppositions."""
    seat, tile = supposition.seat, supposition.what
    name = seat_word(seat)
    if seat == known.seat:
        raise IllegalError("game.suppose.own-hand", seat=name)
    if not supposition.holds:
        return
    check_not_removed(round_.rules, supposition.mask)
    for place, other, tiles in known.places(round_.table.played):
        if tiles & supposition.mask & ~known.shown.get(seat, 0):
            raise IllegalError(f"game.suppose.already-{place}", seat=name, tile=tile, other=other)


_LACKS = r"lacks?|(?:has|holds) no|(?:does not|doesn['\"]?t) (?:hold|have)"
_ITEM = (
    rf"(?P<seat>{SEAT}):? (?:(?P<lacks>{_LACKS})|holds?|has)\b"
    rf"|(?P<tile>{TILE})|(?P<number>{HALF})(?:e?s)?\b|(?:and|or|an?|any|the|if|my)\b"
)
_LONGEST = 1000  # characters


def read_suppositions(texts: str | Iterable[str], rules: Rules) -> tuple[Supposition, ...]:
    """From one text or several. Each may hold several, as in "left holds 5-5 6-4; top lacks 4"."""
    texts = [texts] if isinstance(texts, str) or not isinstance(texts, Iterable) else list(texts)
    for text in texts:
        if not isinstance(text, str) or len(text) > _LONGEST:
            raise NotationError("game.suppose.unreadable", text=quoted(text))
    return tuple(dict.fromkeys(each for text in texts for each in _read(text, rules)))


def _read(text: str, rules: Rules) -> Iterator[Supposition]:
    clauses: list[tuple[re.Match[str], list[re.Match[str]]]] = []
    for found in scan(_ITEM, tidy(text), "game.suppose.unknown-word"):
        if found["seat"]:
            clauses.append((found, []))
        elif found["tile"] or found["number"]:
            if not clauses:
                raise NotationError("game.suppose.no-seat", text=quoted(text))
            clauses[-1][1].append(found)
    if not clauses or not all(items for _, items in clauses):
        raise NotationError("game.suppose.no-tile", text=quoted(text))
    for head, items in clauses:
        for item in items:
            yield _supposition(read_seat(head["seat"], rules), not head["lacks"], item)


def _supposition(seat: Seat, holds: bool, item: re.Match[str]) -> Supposition:
    if item["number"]:
        (number,) = numbers_in(item["number"])
        if holds:
            raise NotationError("game.suppose.any-number", number=number, typed_seat=seat)
        return Supposition(seat, holds, number)
    one, other = halves_of(item["tile"])
    if not holds and item["tile"].isdigit() and one != other:
        raise AmbiguousError("game.suppose.ambiguous", digits=item["tile"], one=one, other=other)
    return Supposition(seat, holds, Tile.of(one, other))
