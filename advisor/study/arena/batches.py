"""A tournament's matches in batches, and the folder that keeps them for the same strategies."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from advisor.errors import AdvisorError
from advisor.game.rules import Rules
from advisor.study.arena.play import MatchRow, play_deal
from advisor.study.arena.players import LevelPlayer, Player, StrategyPlayer, members_of
from advisor.study.arena.records import record_of
from advisor.study.runs.batches import described
from advisor.study.runs.folder import Folder

if TYPE_CHECKING:
    from pandas import DataFrame

_log = logging.getLogger(__name__)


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


Play = Callable[[Sequence[MatchBatch]], Iterable[tuple[MatchBatch, BatchResult]]]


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


def open_folder(
    out: str | Path, players: Sequence[Player], matches: int, rules: Rules, seed: int, play: Play
) -> Folder:
    """The folder for this run, grown to `matches` if it was smaller."""
    names = [player.name for player in players]
    digests = {player.name: _fingerprint(player) for player in players if _users(player)}
    settings = {
        "kind": "arena",
        "rules": rules.to_dict(),
        "players": names,
        "strategies": digests,
        "matches": matches,
        "seed": seed,
    }
    folder = Folder.for_run(out, settings, checked=("players", "strategies"))
    stored, batches = folder.settings, batches_of(players, folder.sizes)
    # An earlier release's folder has no fingerprints, but a digest of the source after each name.
    entries = [
        re.fullmatch("(.*?)(?: ([0-9a-f]{12,}))?", str(e), re.S)
        for e in stored.get("players") or ()
    ]
    sources = {entry[1]: entry[2] for entry in entries if entry}
    if [*sources] != names:
        raise AdvisorError(
            f"{folder.path} holds a run with players {[*sources]}, not {names}",
            remedy="use the same settings to resume it, or choose another folder",
        )
    for place, player in ((n, each) for n, each in enumerate(players) if each.name in digests):
        played = [batch for batch in batches if place in batch.pair and folder.has(batch.number)]
        digest, source = digests[player.name], "".join(each.source for each in _users(player))
        is_same = digest == stored.get("strategies", {}).get(player.name) and (digest or not played)
        is_same = is_same or source == sources[player.name]
        if not is_same or (played and not _plays_as_stored(folder, players, played[0], play)):
            raise AdvisorError(
                f"{folder.path} may hold results of another version of the strategy {player.name}",
                remedy="restore its code, values, files and Python, or choose another folder",
            )
    folder.grow(matches)
    return folder


def _users(player: Player) -> list[StrategyPlayer]:
    """Its members that play by a user's own code."""
    return [
        each for each in members_of(player) if not isinstance(each, LevelPlayer) and each.source
    ]


def _fingerprint(player: Player) -> str | None:
    from advisor.study.runs.pickling import fingerprint

    try:
        return fingerprint([each.strategy for each in _users(player)])
    except Exception as error:
        _log.warning(
            f"A run of the strategy {player.name} cannot be resumed or extended, "
            f"as pickling it raised {described(error)}."
        )
        return None


def _plays_as_stored(
    folder: Folder, players: Sequence[Player], batch: MatchBatch, play: Play
) -> bool:
    """This finds what no fingerprint covers, such as a changed file of weights.

    It proves nothing under another engine, or of a strategy that plays differently each time.
    """
    if not folder.is_current:
        return True
    ((_, again),) = play([batch])
    is_same = again.rows == stored_rows(folder, players, batch)
    return is_same or any(third.rows != again.rows for _, third in play([batch]))
