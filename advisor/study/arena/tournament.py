"""Round robins between any players."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from advisor.analysis.checks import checked_rules, checked_seed, checked_threads, whole_number
from advisor.analysis.simulation.simulator import Progress, no_progress
from advisor.display import Blocks, Displayed
from advisor.errors import AdvisorError
from advisor.game.position import FORMAT
from advisor.game.rules import Rules
from advisor.study.arena.batches import (
    BatchResult,
    MatchBatch,
    batches_of,
    open_folder,
    play_batch,
    stored_rows,
)
from advisor.study.arena.play import MatchRow
from advisor.study.arena.players import Entrant, Player, Team, player_for
from advisor.study.arena.ratings import Pairing, pairing_of, ratings_of
from advisor.study.arena.records import RecordFolder
from advisor.study.runs.batches import run_batches
from advisor.text.spreadsheet import csv_text

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

MAX_MATCHES = 1_000_000


@dataclass(frozen=True)
class Tournament(Displayed):
    """The results of a round robin. Get one from `tournament`."""

    rules: Rules
    seed: int
    results: tuple[Pairing, ...]
    matches: tuple[MatchRow, ...]

    def table(self) -> "DataFrame":
        """A row for each pair of players."""
        return _frame(self.results)

    def ratings(self) -> "DataFrame":
        """A row for each player, strongest first."""
        return _frame(ratings_of(self.results))

    def plot(self) -> "Figure":
        """The cross-table."""
        from advisor.views.charts.study import tournament_figure

        return tournament_figure(self)

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `znif arena`."""
        return {
            "format": FORMAT,
            "rules": self.rules.to_dict(),
            "seed": self.seed,
            "results": [pairing._asdict() for pairing in self.results],
            "ratings": [rating._asdict() for rating in ratings_of(self.results)],
        }

    def to_csv(self) -> str:
        """`table` up to `margin`, as CSV. Programs rely on its header, so it gains no column."""
        return csv_text(self.table().loc[:, :"margin"])

    def __repr__(self) -> str:
        players = ", ".join(
            dict.fromkeys(name for pair in self.results for name in (pair.a, pair.b))
        )
        return f"<Tournament of {self.rules.name}: {players}; {len(self.matches):,} matches>"

    def _blocks(self) -> Blocks:
        from advisor.views.results.study import tournament_blocks

        return tournament_blocks(self)


def tournament(
    players: Iterable[Entrant],
    matches: int = 200,
    rules: str | Rules = "znif",
    seed: int | None = 0,
    *,
    threads: int | None = None,
    out: str | Path | None = None,
    records: str | Path | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Tournament:
    """Play every pair of players for `matches` matches: each deal twice, with places swapped.

    A player is a level, "random", "greedy", "blocker6", "FILE.py:FUNCTION", a function of a
    position and a move that returns its score, or a generator function that is sent positions
    and yields moves. "champion+greedy", or a pair of players, is a mixed team.

    With `out`, the results are kept in that folder, where a run resumes or, with more matches,
    grows. With `records`, each match is written to that folder, play by play. `scheduler` is the
    address of a Dask cluster.
    """
    entered, rules, seed = _entered(players), checked_rules(rules), checked_seed(seed)
    for team in (player for player in entered if isinstance(player, Team) and not rules.teams):
        raise AdvisorError(
            f"{team.name} is a team, and this game has none", remedy="name one player"
        )
    deals = (whole_number("Matches", matches, 1, MAX_MATCHES) + 1) // 2
    threads = checked_threads(threads)
    if not any(player.simulates for player in entered):
        threads = 1  # all the work is in Python, where threads only get in each other's way
    inputs = {f"The strategy {player.name}": player for player in entered}

    def play(batches: Sequence[MatchBatch]) -> Iterator[tuple[MatchBatch, BatchResult]]:
        job = partial(play_batch, rules, seed, records is not None)
        return run_batches(job, batches, threads, scheduler, inputs)

    folder = None if out is None else open_folder(out, entered, 2 * deals, rules, seed, play)
    kept = None if records is None else RecordFolder(records, entered, rules, seed)
    batches = batches_of(entered, folder.sizes if folder else [2 * deals])
    # A folder may hold more matches than are wanted.
    wanted = {batch: numbers for batch in batches if (numbers := batch.matches(deals))}
    stored = {}
    if folder:
        folder.report_strays(len(batches))
        missing = {*folder.missing(batch.number for batch in wanted)}
        stored = {b: stored_rows(folder, entered, b) for b in wanted if b.number not in missing}
    played = {b: rows for b, rows in stored.items() if not kept or kept.has(b.pair, wanted[b])}
    done, total = (sum(len(wanted[batch]) for batch in each) for each in (played, wanted))
    progress(done, total)
    for batch, (rows, texts) in play([batch for batch in wanted if batch not in played]):
        if stored.get(batch, rows) != rows:
            raise AdvisorError(
                f"The matches in {out} end differently when played again for their records",
                remedy="keep the results in a new folder",
            )
        if kept:
            for number, text in zip(wanted[batch], texts, strict=False):
                kept.keep(batch.pair, number, text)
        if folder and batch not in stored:
            folder.save(batch.number, _frame(rows))
        played[batch] = rows
        done += len(wanted[batch])
        progress(done, total)
    in_order = sorted(wanted, key=lambda batch: batch.pair)
    rows = [row for batch in in_order for row in played[batch][: len(wanted[batch])]]
    pairings = (pairing_of(list(pair)) for _, pair in groupby(rows, lambda row: row[:2]))
    return Tournament(rules, seed, tuple(pairings), tuple(rows))


def _entered(players: Iterable[Entrant]) -> list[Player]:
    """A name that is entered again gets a number."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise AdvisorError("Players come as a list, such as ['greedy', 'novice'].")
    entered: list[Player] = []
    seen: Counter[str] = Counter()
    for player in map(player_for, players):
        seen[player.name] += 1
        again = seen[player.name]
        entered.append(player if again == 1 else replace(player, name=f"{player.name} ({again})"))
    if len(entered) < 2:
        raise AdvisorError(
            "A match needs two players", remedy="name at least two, such as greedy novice"
        )
    return entered


def _frame(rows: Sequence[tuple[object, ...]]) -> "DataFrame":
    import pandas as pd

    return pd.DataFrame(list(rows))
