"""A tree of faces as a line, with the spinner's two other arms."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from advisor.game import Doubles, Halves, Tile
from advisor.photo.fitting.joins import Join, Port
from advisor.photo.fitting.search import Link
from advisor.photo.reader import Face
from advisor.records import snapshot


class Laid(NamedTuple):
    """A face in its place, with its halves in the order in which the row runs."""

    face: int
    halves: Halves


Row = tuple[Laid | None, ...]  # None is a tile that must be there, but was not found


@dataclass(frozen=True)
class Chain:
    """The line runs from left to right, and the arms outward from the spinner."""

    line: Row = ()
    up: Row = ()
    down: Row = ()
    spinner: Laid | None = None
    is_spinner_guessed: bool = False
    branches: tuple[Laid, ...] = ()  # in a game where every double branches, the other tiles
    ends: tuple[int, ...] = ()  # in such a game, the open numbers

    @property
    def laid(self) -> list[Laid]:
        return [laid for laid in (*self.line, *self.up, *self.down, *self.branches) if laid]

    @property
    def tips(self) -> list[int]:
        """The faces that end the arms."""
        last = *self.line[:1], *self.line[-1:], *self.up[-1:], *self.down[-1:]
        return [laid.face for laid in last if laid]

    @property
    def as_entered(self) -> tuple[snapshot.Row, Tile | None, snapshot.Row, snapshot.Row]:
        """The line, the spinner and the two other arms, as a game has them."""
        rows = self.line, self.up, self.down
        line, up, down = (tuple(laid.halves if laid else None for laid in row) for row in rows)
        return line, Tile.of(*self.spinner.halves) if self.spinner else None, up, down

    def with_likeliest_spinner(self) -> "Chain":
        """A chain grows at both ends, so its first double is probably near its middle."""
        doubles = [
            (abs(2 * at + 1 - len(self.line)), laid)
            for at, laid in enumerate(self.line)
            if laid and laid.halves[0] == laid.halves[1]
        ]
        if self.spinner or not doubles:
            return self
        return Chain(self.line, spinner=min(doubles)[1], is_spinner_guessed=len(doubles) > 1)


def chain_of(links: Sequence[Link], faces: list[Face], doubles: Doubles) -> Chain:
    """As much of a tree as the rules have arms for."""
    if not links:
        return Chain()
    link_of = {link.face: link for link in links}
    joins: dict[int, list[Join]] = {face: [] for face in link_of}  # each is there from both sides
    for face, _, parent, join in links:
        if parent and join:
            joins[parent.face].append(join)
            back = Join(join.other_port, parent.face, join.port, join.cost, join.is_gap)
            joins[face].append(back)

    def arm(start: int, join: Join) -> Row:
        """The longest way on from a face."""
        onward = [arm(join.other, on) for on in joins[join.other] if on.other != start]
        laid = Laid(join.other, link_of[join.other].halves_from(join.other_port))
        return (*([None] if join.is_gap else []), laid, *max(onward, key=len, default=()))

    def around(middle: Link) -> Chain:
        arms = [(join.port, arm(middle.face, join)) for join in joins[middle.face]]
        return _joined(middle, arms, faces, doubles == "spinner")

    chain = max(map(around, links), key=lambda chain: len(chain.laid))
    if doubles == "branching":
        return _branching(links, chain.line)
    return chain.with_likeliest_spinner() if doubles == "spinner" else chain


def _branching(links: Sequence[Link], line: Row) -> Chain:
    """Every double has four sides to play on, except a led one. The heaviest tile is the lead."""
    ends, neighbours = Counter[int](), Counter[int]()
    for link in links:
        ends.update(link.halves * 2 if link.is_double else link.halves)
        if link.parent and link.join:
            ends.subtract([link.parent.number_at(link.join.port)])
            ends.subtract([link.number_at(link.join.other_port)])
            neighbours.update([link.face, link.parent.face])
    leads = [link for link in links if neighbours[link.face] <= 2]
    lead = max(leads, key=lambda link: sum(link.halves))
    ends.subtract(lead.halves if lead.is_double else ())
    in_line = {laid.face for laid in line if laid}
    branches = tuple(Laid(link.face, link.halves) for link in links if link.face not in in_line)
    return Chain(line, branches=branches, ends=tuple(sorted(ends.elements())))


def _joined(
    middle: Link, arms: list[tuple[Port, Row]], faces: list[Face], has_spinner: bool
) -> Chain:
    def suitability(pair: tuple[tuple[Port, Row], ...]) -> tuple[float, ...]:
        """For the line: two arms that are opposite, and that run across the photograph."""
        (port, row), (other_port, other_row) = pair
        if not has_spinner:
            return (len(row + other_row),)
        x, y = port.side @ faces[middle.face].box[1:]
        return -np.dot(port.side, other_port.side), abs(x) / np.hypot(x, y)

    def place(row: Row) -> np.ndarray:
        last = row[-1] if row else None
        return faces[last.face if last else middle.face].box[0]

    if not arms:
        return Chain((Laid(middle.face, middle.halves),))
    in_line = list(max(combinations(arms, 2), key=suitability, default=arms))
    (port, first), *rest = in_line
    centre = Laid(middle.face, middle.halves_from(port))
    second = rest[0][1] if rest else ()
    line = (*_reversed(first), centre, *second)
    if place(first)[0] > place(second)[0]:
        line = _reversed(line)
    crossing = [row for each, row in arms if (each, row) not in in_line]
    if not crossing or not has_spinner:
        return Chain(line)
    up, down = sorted([*crossing, ()][:2], key=lambda row: place(row)[1])
    return Chain(line, up, down, centre)


def _reversed(row: Row) -> Row:
    return tuple(laid and Laid(laid.face, laid.halves[::-1]) for laid in reversed(row))
