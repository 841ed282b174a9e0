"""Playing whole matches between players."""

import random
from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

from advisor.errors import AdvisorError
from advisor.game.match import Match
from advisor.game.rules import Rules, Seat
from advisor.study.arena.players import LevelPlayer, Player, SinglePlayer, members_of

Seating = dict[Seat, SinglePlayer]

_MOST_ROUNDS = 5000


class MatchRow(NamedTuple):
    a: str
    b: str
    deal: int
    seats: str  # where a sat
    won: float  # a's share of the match
    lead: float  # a's points less b's; the mean of each one's sides, where it has several
    rounds: int


class PlayedMatch(NamedTuple):
    row: MatchRow
    end: Match
    seating: Seating


def _seating(rules: Rules, by_side: Sequence[Player], shift: int) -> Seating:
    """Clockwise from Bottom. An odd `shift` exchanges the seats of a mixed team."""
    players = {}
    for place, seat in enumerate(rules.clockwise):
        members = members_of(by_side[rules.side_of(seat)])
        players[seat] = members[(place // 2 + shift) % len(members)]
    return players


def turns(match: Match, by_side: Sequence[Player], shift: int = 0) -> Iterator[Match]:
    """The match after each step, to the end of the match.

    Random choices are seeded by the deal and the round, never by the players' names.
    """
    seated = {seat: copy(each) for seat, each in _seating(match.rules, by_side, shift).items()}
    for _ in range(_MOST_ROUNDS):
        rng = random.Random(f"{match.seed}/{match.round.number}/play")
        while seat := match.round.turn:
            if match.held(seat) & match.round.table.board.fits:
                player = seated[seat]
                remembers = isinstance(player, LevelPlayer) and player.level.learns_styles
                position = match.record(seat) if remembers else match.position(seat)
                match = match.play_unchecked(player.choose(position, rng).action)
            else:
                match = match.play_unchecked(match.when_stuck)
            yield match
        if match.winners:
            return
        match = match.next_round()
    raise AdvisorError(f"No side won within {_MOST_ROUNDS} rounds", remedy="lower the target")


def play_deal(rules: Rules, a: Player, b: Player, seed: int, deal: int) -> Iterator[PlayedMatch]:
    """One match, and the same tiles again with the players' places swapped."""
    for swapped in (0, 1):
        # Three sides cannot be shared equally, so the single seat moves on with each deal.
        a_sides = [s for s in range(rules.sides) if (s + deal) % rules.sides % 2 == swapped]
        by_side = [a if side in a_sides else b for side in range(rules.sides)]
        for match in turns(Match.begin(rules, f"{seed}/{deal}"), by_side, deal // 2):  # noqa: B007
            pass
        score, winners = match.score, match.winners
        ours = sum(score[side] for side in a_sides)
        row = MatchRow(
            a=a.name,
            b=b.name,
            deal=deal,
            seats=" ".join(seat for seat in rules.clockwise if rules.side_of(seat) in a_sides),
            won=sum(side in a_sides for side in winners) / len(winners),
            lead=ours / len(a_sides) - (sum(score) - ours) / (rules.sides - len(a_sides)),
            rounds=len(match.earlier) + 1,
        )
        yield PlayedMatch(row, match, _seating(rules, by_side, deal // 2))
