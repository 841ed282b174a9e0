"""Where the tiles of a scene lie.

A place on the table is a complex number in widths of a tile, and a direction is one of length 1.
The camera looks from the negative imaginary side.
"""

import cmath
import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from numpy.random import Generator

Halves = tuple[int, int]
Pose = Literal["face up", "face down", "on its side", "on its end"]


class Piece(NamedTuple):
    """A tile on the table.

    `direction` runs from its first half to its second or, on its end, along its width. A standing
    tile shows its face to the right of that direction.
    """

    halves: Halves
    place: complex
    direction: complex
    pose: Pose = "face up"

    @property
    def stands(self) -> bool:
        return self.pose in ("on its side", "on its end")

    @property
    def footprint(self) -> tuple[complex, complex]:
        """The centres of two circles that roughly cover it."""
        reach = 0 if self.pose == "on its end" else self.direction / 2
        return self.place - reach, self.place + reach


@dataclass
class Arrangement:
    """The pieces, and the position that they make. Arms run outward from the spinner."""

    pieces: list[Piece] = field(default_factory=list)
    line: list[Halves] = field(default_factory=list)
    up: list[Halves] = field(default_factory=list)
    down: list[Halves] = field(default_factory=list)
    spinner: Halves | None = None
    hand: list[Halves] = field(default_factory=list)

    @property
    def in_play(self) -> list[Piece]:
        """The pieces of the chain and the hand, which are put down first."""
        return self.pieces[: len(self.line + self.up + self.down + self.hand)]

    def add(self, piece: Piece, clearance: float = 0.93, touching: Piece | None = None) -> bool:
        """Put the piece down if there is room for it."""
        for other in self.pieces:
            if other is touching or abs(other.place - piece.place) > 1 + clearance:
                continue
            if any(abs(a - b) < clearance for a in piece.footprint for b in other.footprint):
                return False
        self.pieces.append(piece)
        return True


@dataclass
class _End:
    """An open end: the centre of the half to be matched, and the way that the arm is heading."""

    arm: str
    number: int
    place: complex
    heading: complex
    piece: Piece


def game_in_play(random: Generator, length: int, held: int, highest: int = 6) -> Arrangement:
    """A legal chain of up to `length` tiles, `held` tiles in front of it, and others' backs."""
    table, stock = Arrangement(), _shuffled_set(random, highest)
    hand, stock = stock[:held], stock[held:]
    if length:
        _lay_chain(random, table, stock, length)
    places = [piece.place for piece in table.pieces] or [0j]
    left, right = min(p.real for p in places), max(p.real for p in places)
    near, far = min(p.imag for p in places), max(p.imag for p in places)
    middle = complex(left + right, near + far) / 2
    poses: list[Pose] = ["on its side", "on its side", "on its end", "face up"]
    pose = poses[random.integers(4)]
    front = complex(middle.real, near - random.uniform(3.2, 4.5))
    table.hand = _lay_row(random, table, hand, front, 1, pose)
    seats = [
        (complex(left - random.uniform(2, 4), middle.imag), -1j),
        (complex(middle.real, far + random.uniform(2, 4)), -1),
        (complex(right + random.uniform(2, 4), middle.imag), 1j),
    ]
    for place, direction in seats:
        hidden = _shuffled_set(random, highest)[: random.integers(0, 7)]
        _lay_row(
            random, table, hidden, place, direction, "face down" if pose == "face up" else pose
        )
    for _ in range(random.integers(0, 9)):
        place = middle + complex(*random.normal(0, 3.5, 2))
        table.add(Piece((0, 0), place, _any_direction(random), "face down"), clearance=1.1)
    return table


def jumble(random: Generator, highest: int = 6) -> Arrangement:
    """Rows and loose tiles in every pose, close together."""
    table = Arrangement()
    poses: list[Pose] = ["face up", "face up", "on its side", "on its side", "on its end"]
    for _ in range(random.integers(0, 5)):
        direction = _turn(random, 0.25) if random.random() < 0.6 else _any_direction(random)
        tiles = _shuffled_set(random, highest)[: random.integers(2, 8)]
        place = complex(*random.normal(0, 2.5, 2))
        _lay_row(random, table, tiles, place, direction, poses[random.integers(5)])
    for halves in _shuffled_set(random, highest)[: random.integers(1, 28)]:
        pose: Pose = "face up" if random.random() < 0.65 else "face down"
        place = complex(*random.normal(0, 2.8, 2))
        table.add(Piece(halves, place, _any_direction(random), pose), clearance=1.05)
    return table


def _lay_chain(random: Generator, table: Arrangement, stock: list[Halves], length: int) -> None:
    gap = random.choice([0, 0, 0.03, 0.08, 0.2])
    heading = _turn(random, 0.15) if random.random() < 0.5 else _any_direction(random)
    first, second = halves = stock.pop()
    lead = Piece(halves, 0j, heading * 1j if first == second else heading)
    table.add(lead)
    table.line.append(halves)
    reach = 0 if first == second else heading / 2
    ends = [
        _End("left", first, -reach, -heading, lead),
        _End("right", second, reach, heading, lead),
    ]
    spinner = lead if first == second else None
    for _ in range(length * 6):
        if len(table.pieces) == length:
            break
        if spinner and len(ends) == 2 and spinner.halves in table.line[1:-1]:
            for arm, outward in (("up", spinner.direction), ("down", -spinner.direction)):
                place = spinner.place + outward / 2
                ends.append(_End(arm, spinner.halves[0], place, outward, spinner))
        end = ends[random.integers(len(ends))]
        tile = next((tile for tile in stock if end.number in tile), None)
        if tile is None:
            continue
        halves = (end.number, sum(tile) - end.number)
        piece, place, heading = _next_piece(random, end, halves, gap, spinner is None)
        if not table.add(piece, touching=end.piece):
            continue
        stock.remove(tile)
        if end.arm == "left":
            table.line.insert(0, halves[::-1])
        else:
            {"right": table.line, "up": table.up, "down": table.down}[end.arm].append(halves)
        end.number, end.place, end.heading, end.piece = halves[1], place, heading, piece
        if spinner is None and halves[0] == halves[1]:
            spinner = piece
    table.spinner = spinner.halves if spinner else None


def _next_piece(
    random: Generator, end: _End, halves: Halves, gap: float, no_spinner_yet: bool
) -> tuple[Piece, complex, complex]:
    """A piece laid against an end, with the new end's place and heading."""
    heading = end.heading * _turn(random, 0.04)
    slip = complex(*random.normal(0, 0.02, 2))
    inner = end.place + heading * (1 + gap) + slip
    if halves[0] == halves[1] and (no_spinner_yet or random.random() < 0.8):
        return Piece(halves, inner, heading * 1j), inner, heading
    after_double = end.piece.halves[0] == end.piece.halves[1]
    if not after_double and random.random() < (0.1 if abs(end.place) < 4 else 0.45):
        heading *= random.choice([1j, -1j])
        if random.random() < 0.5:  # against the side of the last tile, not its end
            inner = end.place + heading * (1 + gap) + slip
    return Piece(halves, inner + heading / 2, heading), inner + heading, heading


def _lay_row(
    random: Generator,
    table: Arrangement,
    tiles: list[Halves],
    middle: complex,
    direction: complex,
    pose: Pose,
) -> list[Halves]:
    """Set out a hand, and return the tiles that there was room for."""
    pitch = (2 if pose == "on its side" else 1) + random.choice([0.02, 0.05, 0.15, 0.5])
    untidy, curve = (
        random.choice([0.01, 0.04, 0.15]) * min(1, pitch % 1 * 5),
        random.normal(0, 0.02),
    )
    laid = []
    for index, halves in enumerate(tiles):
        along = (index - (len(tiles) - 1) / 2) * pitch
        place = middle + direction * complex(along, curve * along**2 / 2 + random.normal(0, untidy))
        facing = direction * cmath.rect(1, curve * along) * _turn(random, untidy)
        if pose in ("face up", "face down"):
            facing *= 1j
        if table.add(Piece(halves, place, facing, pose)):
            laid.append(halves)
    return laid


def _shuffled_set(random: Generator, highest: int) -> list[Halves]:
    tiles = [(high, low) for high in range(highest + 1) for low in range(high + 1)]
    return [tiles[index][:: random.choice([1, -1])] for index in random.permutation(len(tiles))]


def _turn(random: Generator, spread: float) -> complex:
    return cmath.rect(1, random.normal(0, spread))


def _any_direction(random: Generator) -> complex:
    return cmath.rect(1, random.uniform(0, math.tau))
