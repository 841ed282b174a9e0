"""A tournament's matches in batches, and those batches in a folder."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import TYPE_CHECKING, NamedTuple

from advisor.game.rules import Rules
from advisor.study.arena.play import MatchRow, play_deal
from advisor.study.arena.players import Player
from advisor.study.runs.folder import Folder

if TYPE_CHECKING:
    from pandas import DataFrame


class MatchBatch(NamedTuple):
    number: int
    pair: tuple[int, int]  # places in the list of players
    deals: range


def batches_of(players: Sequence[Player], sizes: Sequence[int]) -> list[MatchBatch]:
    """The batches of a run that has had each of `sizes`, in matches a pair."""
    batches: list[MatchBatch] = []
    for start, stop in pairwise([0, *(size // 2 for size in sizes)]):
        for a, b in combinations(range(len(players)), 2):
            step = 4 if players[a].simulates or players[b].simulates else 50
            for first in range(start, stop, step):
                batches.append(
                    MatchBatch(len(batches), (a, b), range(first, min(first + step, stop)))
                )
    return batches


def play_batch(rules: Rules, seed: int, batch: MatchBatch, *players: Player) -> list[MatchRow]:
    a, b = (players[place] for place in batch.pair)
    return [row for deal in batch.deals for row in play_deal(rules, a, b, seed, deal)]


def stored_rows(folder: Folder, players: Sequence[Player], batch: MatchBatch) -> list[MatchRow]:
    a, b = (players[place].name for place in batch.pair)
    expected = [(a, b, deal) for deal in batch.deals for _ in range(2)]

    def fits(rows: "DataFrame") -> bool:
        has_columns = tuple(rows) == MatchRow._fields
        return has_columns and [row[:3] for row in rows.itertuples(index=False)] == expected

    return [MatchRow(*row) for row in folder.read(batch.number, fits).itertuples(index=False)]
