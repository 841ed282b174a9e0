"""From matches to win rates with intervals, and from those to one rating scale."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from advisor.analysis import Z95
from advisor.study.arena.play import MatchRow

_ELO = 400 / math.log(10)
_MEAN_RATING = 1500


class Pairing(NamedTuple):
    a: str
    b: str
    matches: int
    win_rate: float  # a's share; a tie is half
    win_rate_ci: float  # the half-width of its 95% interval
    margin: float  # a's mean score difference a round
    wins: int  # the matches that a won outright
    ties: int
    losses: int
    margin_ci: float


class Rating(NamedTuple):
    player: str
    rating: float  # Elo; the field's mean is 1500
    rating_ci: float


def pairing_of(rows: Sequence[MatchRow]) -> Pairing:
    """Sum up two players' matches, which come in pairs on the same deal."""
    by_deal = np.array([row.won for row in rows]).reshape(-1, 2).mean(axis=1)
    # One added win and one added loss keep the interval of a one-sided run above zero.
    padded = np.append(by_deal, (0, 1))
    wins, losses = (sum(row.won == share for row in rows) for share in (1, 0))
    leads, rounds = np.array([row[-2:] for row in rows]).reshape(-1, 2, 2).sum(axis=1).T
    margin = sum(row.lead for row in rows) / sum(row.rounds for row in rows)
    spread = np.sum((leads - margin * rounds) ** 2) * len(leads) / max(len(leads) - 1, 1)
    return Pairing(
        a=rows[0].a,
        b=rows[0].b,
        matches=len(rows),
        win_rate=float(by_deal.mean()),
        win_rate_ci=float(Z95 * padded.std(ddof=1) / math.sqrt(len(padded))),
        margin=margin,
        wins=wins,
        ties=len(rows) - wins - losses,
        losses=losses,
        margin_ci=float(Z95 * math.sqrt(spread) / rounds.sum()),
    )


def ratings_of(pairings: Sequence[Pairing]) -> list[Rating]:
    """Strongest first: the ratings whose differences best fit the log odds of all pairings."""
    players = list(dict.fromkeys(name for pairing in pairings for name in pairing[:2]))
    design, odds = np.zeros((len(pairings), len(players))), np.zeros(len(pairings))
    for row, pairing in enumerate(pairings):
        rate = (pairing.win_rate * pairing.matches + 0.5) / (pairing.matches + 1)
        precision = rate * (1 - rate) / (pairing.win_rate_ci / Z95)
        design[row, [players.index(pairing.a), players.index(pairing.b)]] = precision, -precision
        odds[row] = precision * math.log(rate / (1 - rate))
    solver = np.linalg.pinv(design, rcond=1e-10)
    values = _MEAN_RATING + _ELO * solver @ odds
    errors = Z95 * _ELO * np.sqrt((solver**2).sum(axis=1))
    rated = map(Rating, players, values.tolist(), errors.tolist())
    return sorted(rated, key=lambda rating: -rating.rating)
