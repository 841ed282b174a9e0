"""Why the advisor believes that a seat holds a tile, or does not: the plays that point to it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from advisor.analysis.advice import Advice
from advisor.analysis.simulation.inference import Inference
from advisor.analysis.simulation.styles import priors_for
from advisor.game.dealing import some_deals
from advisor.game.moves import Move
from advisor.game.rules import Rules, Seat
from advisor.game.tiles import Tile

_LONG_WAY = 0.15  # a change in the chance of holding a tile
_TELLING = 1.5  # a play is evidence if it is so many times likelier with the tile, or without it
_DEALS = 1000
_FEWEST_DEALS = 20  # with the tile, and without it
_MOST_CLUES = 2


class Clue(NamedTuple):
    """A play that says something about whether its player held a tile."""

    seat: Seat
    play: int  # its number in the round, as `Position.at` counts
    move: Move
    passed_up: Move | None  # the best-scoring move with the tile at that moment, if it fitted
    ratio: float  # how many times likelier the play is with the tile than without it
    is_plain: bool  # a person could draw it too: with the tile, the seat had a more tempting move


class Belief(NamedTuple):
    tile: Tile
    seat: Seat
    chance: float
    unread_chance: float  # before reading the plays
    clues: tuple[
        Clue, ...
    ]  # plain ones first, then the strongest; none if no single play stands out

    def to_dict(self) -> dict[str, Any]:
        plays = [{"seat": c.seat, "play": c.play, "move": str(c.move)} for c in self.clues]
        return self._asdict() | {"tile": str(self.tile), "clues": plays}


def _change(advice: Advice, tile: Tile, seat: Seat) -> float:
    unread = advice.unread_holdings or advice.holdings
    return round(advice.holdings[tile][seat] - unread[tile][seat], 9)


def moved_tiles(advice: Advice) -> list[tuple[Tile, Seat]]:
    """Each unseen tile with the seat at which inference moved it most, the furthest moved first."""

    def distance(pair: tuple[Tile, Seat]) -> tuple[float, float]:
        return abs(change := _change(advice, *pair)), change

    seats = advice.position.lacks
    pairs = [max(((tile, seat) for seat in seats), key=distance) for tile in advice.holdings]
    return sorted(pairs, key=distance, reverse=True)


def beliefs_about(advice: Advice, pairs: Iterable[tuple[Tile, Seat]]) -> tuple[Belief, ...]:
    """For those of the tiles and seats that inference moved a long way."""
    moved = [pair for pair in dict.fromkeys(pairs) if abs(_change(advice, *pair)) >= _LONG_WAY]
    if not moved or not advice.unread_holdings:
        return ()
    dealer = advice.supposed.dealer
    deals = some_deals(dealer, advice.seed, _DEALS)
    priors, choices = priors_for(advice.supposed), advice.supposed.constraints.choices
    by_style = Inference(advice.supposed, priors, threads=1).play_chances(deals)
    likelihoods = [
        np.einsum("s,sd->d", priors[choice.table.turn], chances)
        for choice, chances in zip(choices, by_style, strict=True)
    ]
    beliefs = []
    for tile, seat in moved:
        chance, unread = advice.holdings[tile][seat], advice.unread_holdings[tile][seat]
        strongest: dict[Seat, Clue] = {}
        clues = _clues(advice, tile, deals, likelihoods, is_all=len(deals) == dealer.total)
        for clue in sorted(clues, key=lambda clue: (not clue.is_plain, -abs(np.log(clue.ratio)))):
            points_to_seat = (clue.ratio > 1) == (clue.seat == seat)
            if points_to_seat == (chance > unread):
                strongest.setdefault(clue.seat, clue)
        beliefs.append(Belief(tile, seat, chance, unread, (*strongest.values(),)[:_MOST_CLUES]))
    return tuple(beliefs)


def _clues(
    advice: Advice, tile: Tile, deals: np.ndarray, likelihoods: list[np.ndarray], is_all: bool
) -> Iterator[Clue]:
    position = advice.supposed
    for choice, likelihood in zip(position.constraints.choices, likelihoods, strict=True):
        groups = [group for group in range(deals.shape[1] - 1) if (choice.groups >> group) & 1]
        held = (deals[:, groups] & tile.mask).any(axis=1)
        if min(held.sum(), (~held).sum()) < (1 if is_all else _FEWEST_DEALS):
            continue
        ratio = float(likelihood[held].mean() / likelihood[~held].mean())
        if max(ratio, 1 / ratio) >= _TELLING:
            step = position.round.steps[choice.step]
            best = max(step.before.moves(tile.mask), key=lambda move: move.points, default=None)
            move, rules = step.before.move_of(choice.move), position.rules
            is_plain = bool(best and ratio < 1 and _appeal(rules, best) > _appeal(rules, move))
            yield Clue(step.seat, choice.step + 1, move, best, ratio, is_plain)


def _appeal(rules: Rules, move: Move) -> tuple[int, ...]:
    """Where no play scores, people get rid of doubles first, and then of pips."""
    return (move.points,) if rules.scores_plays else (move.tile.is_double, move.tile.pips)
