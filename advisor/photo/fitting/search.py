"""The likeliest way in which faces make a chain.

A beam search grows a tree from one face, a tile at a time, and names each tile as it goes. A join
earns a reward. An unlikely reading, a crooked join, halves that differ and an arm that the rules do
not have all cost something, so a clear tile that does not match is kept, and an unclear one mended.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from advisor.game import Doubles, Halves, Tile
from advisor.photo.fitting.joins import Join, Port, joins_of
from advisor.photo.reader import Face

JOIN_REWARD = 8.0
MISFIT_COST = 6.5
BRANCH_COST = 4.0
MOST_READING_COST = 7.0  # a half that is clearer than this is never changed
MOST_READINGS = 10
BEAM = 24
MOST_ROOTS = 30


class Link(NamedTuple):
    """A face in the tree. `halves` follow its box, and `join` leads to it from its parent."""

    face: int
    halves: Halves
    parent: "Link | None" = None
    join: Join | None = None

    @property
    def is_double(self) -> bool:
        return self.halves[0] == self.halves[1]

    def number_at(self, port: Port) -> int:
        return self.halves[port.half or 0]

    def halves_from(self, port: Port) -> Halves:
        return self.halves[::-1] if port.half else self.halves

    @property
    def fits(self) -> bool:
        """Whether it matches its parent. Across a gap anything does."""
        if not self.parent or not self.join or self.join.is_gap:
            return True
        return self.parent.number_at(self.join.port) == self.number_at(self.join.other_port)


class Tree(NamedTuple):
    score: float
    regret: float  # what the ends that were passed over would have added
    links: tuple[Link, ...]
    ends: tuple[tuple[Link, tuple[Join, ...]], ...]  # each with the joins that could go on from it
    tiles: frozenset[Tile]


def likeliest_tree(faces: list[Face], chances: list[np.ndarray], doubles: Doubles) -> Tree | None:
    """The best tree of two or more faces, if any is likelier than their lying apart."""
    search = _Search(faces, chances, doubles)
    trees: list[Tree] = []
    covered: set[int] = set()
    for root in sorted(range(len(faces)), key=lambda index: -faces[index].odds):
        if root not in covered and search.joins[root] and len(trees) < MOST_ROOTS:
            trees.append(search.grown_from(root))
            covered |= _soundly_joined(trees[-1])
    chains = [tree for tree in trees if _is_a_chain(tree)]
    return max(chains, key=lambda tree: tree.score, default=None)


def _soundly_joined(tree: Tree) -> set[int]:
    """The faces before any gap or misfit. Those beyond may make a better tree without the root."""
    faces = {tree.links[0].face}
    for link in tree.links:
        if link.parent and link.parent.face in faces and link.join and not link.join.is_gap:
            faces |= {link.face} if link.fits else set()
    return faces


def _is_a_chain(tree: Tree) -> bool:
    """A hand laid end to end also makes a tree, but few of its halves match."""
    touching = [link.fits for link in tree.links if link.join and not link.join.is_gap]
    return tree.score > 0 and sum(touching) > len(touching) / 2


class _Search:
    def __init__(self, faces: list[Face], chances: list[np.ndarray], doubles: Doubles) -> None:
        self.joins = joins_of(faces)
        self._readings = list(map(_readings, faces, chances))
        self._doubles = doubles

    def grown_from(self, root: int) -> Tree:
        beam = []
        for halves, cost in self._readings[root]:
            link = Link(root, halves)
            beam.append(Tree(-cost, 0, (link,), self._ends(link), frozenset([Tile.of(*halves)])))
        best = beam[0]
        while beam:
            best = max(best, *beam, key=lambda growth: growth.score)
            grown = [later for growth in beam for later in self._with_one_more(growth)]
            beam = _most_promising(grown)
        return best

    def _with_one_more(self, growth: Tree) -> Iterator[Tree]:
        """A tile on any end. The ends before it are closed, so no tree is made twice."""
        regret, used = growth.regret, {link.face for link in growth.links}
        for at, (parent, joins) in enumerate(growth.ends):
            branching, best_gain = self._branching_cost(growth, parent), 0.0
            for join in joins:
                for halves, cost in self._readings[join.other] if join.other not in used else ():
                    link, tile = Link(join.other, halves, parent, join), Tile.of(*halves)
                    needs_double = join.other_port.half is None
                    if tile in growth.tiles or (needs_double and not tile.is_double):
                        continue
                    gain = JOIN_REWARD - join.cost - cost - branching
                    gain -= 0 if link.fits else MISFIT_COST
                    if gain > -JOIN_REWARD:
                        best_gain = max(best_gain, gain)
                        links, tiles = (*growth.links, link), growth.tiles | {tile}
                        ends = self._ends(link) + growth.ends[at + 1 :]
                        yield Tree(growth.score + gain, regret, links, ends, tiles)
            regret += best_gain

    def _ends(self, link: Link) -> tuple[tuple[Link, tuple[Join, ...]], ...]:
        """A double may have a neighbour on each of its sides, and another tile one at each half."""

        def end_at(port: Port) -> object:
            return port.side if link.is_double else port.half

        ends: dict[object, list[Join]] = {}
        for join in self.joins[link.face]:
            end = end_at(join.port)
            if end is not None and not (link.join and end == end_at(link.join.other_port)):
                ends.setdefault(end, []).append(join)
        return tuple((link, tuple(joins)) for joins in ends.values())

    def _branching_cost(self, growth: Tree, parent: Link) -> float:
        """In most games only the spinner has a third neighbour."""
        if not parent.is_double or _neighbours(growth, parent) < 2:
            return 0
        others = (link for link in growth.links if link.is_double and link is not parent)
        is_first = all(_neighbours(growth, link) < 3 for link in others)
        may_branch = self._doubles == "branching" or (self._doubles == "spinner" and is_first)
        return 0.5 if may_branch else BRANCH_COST


def _most_promising(grown: list[Tree]) -> list[Tree]:
    """Of trees that have the same faces and the same ends, only the best is worth going on with."""
    kept: dict[object, Tree] = {}
    for growth in sorted(grown, key=lambda growth: growth.regret - growth.score):
        ends = tuple((link.face, link.number_at(joins[0].port)) for link, joins in growth.ends)
        kept.setdefault((frozenset(link.face for link in growth.links), ends), growth)
        if len(kept) == BEAM:
            break
    return list(kept.values())


def _neighbours(growth: Tree, link: Link) -> int:
    return (link.parent is not None) + sum(other.parent is link for other in growth.links)


def _readings(face: Face, chances: np.ndarray) -> list[tuple[Halves, float]]:
    """What a face may be, likeliest first, with what that costs against leaving it out."""
    unlikely = max(0, -face.odds)
    costs = {
        (first, second): math.log(chances.max() / chance)
        for (first, second), chance in np.ndenumerate(chances)
    }
    likeliest = sorted(costs, key=costs.__getitem__)[:MOST_READINGS]
    return [(h, costs[h] + unlikely) for h in likeliest if costs[h] < MOST_READING_COST]
