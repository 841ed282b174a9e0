"""What one photograph shows: every tile, the chain, the hand, and what is doubtful."""

from collections.abc import Collection, Set
from dataclasses import dataclass, replace
from enum import StrEnum, auto

import numpy as np

from advisor.game import Doubles, Halves, Tile
from advisor.photo import boxes
from advisor.photo.fitting.chain import Chain, chain_of
from advisor.photo.fitting.chances import compared, shared_chances
from advisor.photo.fitting.hand import hand_alone, hand_among, lone_lead
from advisor.photo.fitting.search import Link, likeliest_tree
from advisor.photo.reader import LEAST_ODDS, Face

SURE = 0.9  # a lower confidence is a doubt
TINY = 12  # pixels to a tile's width, below which most drawn games are misread
SUSPECT_ODDS = -1.0  # of a face that is left out, but pointed at


class Doubt(StrEnum):
    """Why a tile is marked, the gravest first."""

    ELSEWHERE = auto()  # it is known to be in another place, so it is left out
    BRANCH = auto()  # it lies on an arm that the rules do not have
    APART = auto()  # it is in neither the chain nor the hand
    MISFIT = auto()  # it does not match its neighbour
    CUT_OFF = auto()  # by the edge of the photograph
    CORRECTED = auto()  # it looked more like another tile, which the rules do not allow there
    UNCLEAR = auto()
    AT_EDGE = auto()  # it ends an arm, which may go on outside the photograph


@dataclass(frozen=True)
class Sighting:
    """A face with its name."""

    face: Face
    tile: Tile
    confidence: float
    doubt: Doubt | None


@dataclass(frozen=True, eq=False)
class Table:
    """`chain` and `hand` refer to `sightings` by key. `suspects` may be tiles, but are left out."""

    sightings: dict[int, Sighting]
    chain: Chain
    hand: list[int]
    suspects: list[Face]

    @property
    def held(self) -> tuple[Tile, ...]:
        return tuple(self.sightings[index].tile for index in self.hand)

    def without_hand(self, held: Collection[Tile]) -> "Table":
        """For a photograph of the board, when the tiles that are `held` are known without it."""
        sightings = dict(self.sightings)
        for index in self.hand:
            doubt = None if sightings[index].tile in held else Doubt.APART
            sightings[index] = replace(sightings[index], doubt=doubt)
        return replace(self, sightings=sightings, hand=[])


def fit(faces: list[Face], size: tuple[int, int], doubles: Doubles = "spinner") -> Table:
    """The likeliest table for the faces in a picture of this size."""
    faces = [face for face in compared(faces) if face.odds > LEAST_ODDS]
    chances = shared_chances(faces)
    tree = likeliest_tree(faces, chances, doubles)
    links = tree.links if tree else ()
    named = _all_named(faces, chances, {link.face: link.halves for link in links})
    links = links or tuple(Link(index, named[index]) for index in lone_lead(faces, list(named)))
    joined = [link.face for link in links]
    free = [index for index in named if index not in joined]
    hand = hand_among(faces, free, joined) if joined else hand_alone(faces, free)
    chain = chain_of(links, faces, doubles)

    placed = {*hand, *(laid.face for laid in chain.laid)}
    misfits = {each.face for link in links if not link.fits for each in (link, link.parent) if each}
    sightings = {}
    for index, halves in named.items():
        face = faces[index]
        doubts = {
            Doubt.MISFIT: index in misfits,
            Doubt.BRANCH: index in joined and index not in placed,
            Doubt.APART: bool(placed) and index not in placed,
            Doubt.AT_EDGE: index in chain.tips and _room(face, size) < 0.15,
        }
        confidence = _confidence(face, index, halves, chances[index], links)
        sightings[index] = _sighting(face, size, halves, confidence, doubts)
    return Table(sightings, chain, hand, _suspects(faces, named))


def fit_hand(faces: list[Face], size: tuple[int, int], elsewhere: Set[Tile]) -> Table:
    """For a photograph of a hand, however it lies. It may show tiles that are `elsewhere` too."""
    chain = fit(faces, size).chain.laid
    is_the_board = sum(Tile.of(*laid.halves) in elsewhere for laid in chain) > len(chain) / 2
    board = {laid.face: laid.halves for laid in chain if is_the_board}
    faces = [face for face in compared(faces) if face.odds > LEAST_ODDS]
    chances = shared_chances(faces)
    free = np.array([[Tile.of(a, b) not in elsewhere for b in range(7)] for a in range(7)])
    named = _all_named(faces, [each * np.where(free, 1, 0.02) for each in chances], board)
    sightings = {}
    for index, halves in named.items():
        doubts = {Doubt.ELSEWHERE: index not in board and not free[halves]}
        confidence = _confidence(faces[index], index, halves, chances[index], ())
        sightings[index] = _sighting(faces[index], size, halves, confidence, doubts)
    hand = [index for index, halves in named.items() if index not in board and free[halves]]
    hand.sort(key=lambda index: faces[index].box[0, 0])
    return Table(sightings, Chain(), hand, _suspects(faces, named))


def _sighting(
    face: Face, size: tuple[int, int], halves: Halves, confidence: float, doubts: dict[Doubt, bool]
) -> Sighting:
    """With the gravest of these doubts and of those about its name."""
    tile = Tile.of(*halves)
    doubts = {
        **doubts,
        Doubt.CORRECTED: tile != Tile.of(*face.numbers.argmax(axis=1).tolist()),
        Doubt.CUT_OFF: _room(face, size) < -0.15,
        Doubt.UNCLEAR: confidence < SURE or boxes.tile_width(face.box) < TINY,
    }
    return Sighting(face, tile, confidence, next((d for d in Doubt if doubts.get(d)), None))


def _suspects(faces: list[Face], named: dict[int, Halves]) -> list[Face]:
    return [face for at, face in enumerate(faces) if at not in named and face.odds > SUSPECT_ODDS]


def _all_named(
    faces: list[Face], chances: list[np.ndarray], named: dict[int, Halves]
) -> dict[int, Halves]:
    """Name the likely faces outside the chain, surest first, each as a tile that is still free."""
    named = dict(named)
    for index in sorted(range(len(faces)), key=lambda i: -faces[i].chance * chances[i].max()):
        if index in named or faces[index].odds < 0:
            continue
        free = chances[index].copy()
        for first, second in named.values():
            free[first, second] = free[second, first] = 0
        first, second = divmod(int((free if free.any() else chances[index]).argmax()), 7)
        named[index] = first, second
    return named


def _confidence(
    face: Face, index: int, halves: Halves, shared: np.ndarray, links: tuple[Link, ...]
) -> float:
    """The chance that the name is right. A neighbour that matches makes its half much likelier."""
    chances, odds = shared.copy(), face.odds
    for link in links:
        if not link.parent or not link.join or link.join.is_gap or not link.fits:
            continue
        for each, port in ((link, link.join.other_port), (link.parent, link.join.port)):
            if each.face == index:
                support = np.where(np.arange(7) == each.number_at(port), 30, 1)
                chances *= support if port.half else support[:, None]
                odds += 2
    return float(chances[halves] / chances.sum() / (1 + np.exp(-odds))) * (1 - face.more_than_six)


def _room(face: Face, size: tuple[int, int]) -> float:
    """Between a face and the picture's nearest edge, in widths of a tile."""
    corners = boxes.corners(face.box)
    return float(min(corners.min(), (size - corners).min())) / boxes.tile_width(face.box)
