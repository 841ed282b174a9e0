"""A tournament's matches in batches, and those batches in a folder."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import TYPE_CHECKING, NamedTuple

from advisor.game.rules import Rules
from advisor.study.arena.play import MatchRow, play_deal
from advisor.study.arena.players import Player
from advisor.study.arena.records import record_of
from advisor.study.runs.folder import Folder

if TYPE_CHECKING:
    from pandas import DataFrame


class MatchBatch(NamedTuple):
    number: int
    pair: tuple[int, int]  # places in the list of players
    deals: range

    def matches(self, deals: int) -> range:
        """The numbers of its matches among the pair's, in a run of so many deals."""
        return range(2 * self.deals.start, 2 * min(self.deals.stop, deals))


class BatchResult(NamedTuple):
    rows: list[MatchRow]
    records: list[str]  # if they were asked for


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


def play_batch(
    rules: Rules, seed: int, with_records: bool, batch: MatchBatch, *players: Player
) -> BatchResult:
    (a, b), result = (players[place] for place in batch.pair), BatchResult([], [])
    matches = (match for deal in batch.deals for match in play_deal(rules, a, b, seed, deal))
    for number, match in enumerate(matches, 2 * batch.deals.start):
        result.rows.append(match.row)
        if with_records:
            result.records.append(record_of(match, number, seed))
    return result


def stored_rows(folder: Folder, players: Sequence[Player], batch: MatchBatch) -> list[MatchRow]:
    a, b = (players[place].name for place in batch.pair)
    expected = [(a, b, deal) for deal in batch.deals for _ in range(2)]

    def fits(rows: "DataFrame") -> bool:
        has_columns = tuple(rows) == MatchRow._fields
        return has_columns and [row[:3] for row in rows.itertuples(index=False)] == expected

    return [MatchRow(*row) for row in folder.read(batch.number, fits).itertuples(index=False)]
