"""Round robins between any players."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from advisor.analysis import Progress, no_progress
from advisor.analysis.levels import checked_rules, checked_seed, checked_threads, whole_number
from advisor.display import Charted, DataFrame, csv_text, frame
from advisor.errors import AdvisorError
from advisor.game import FORMAT, Rules, json_of
from advisor.messages import say
from advisor.study.arena.play import MatchRow, Pair, RecordFolder, play_deal, record_of
from advisor.study.arena.players import Entrant, Player, Team, own_code, player_for, simulates
from advisor.study.arena.ratings import Pairing, pairing_of, ratings_of
from advisor.study.runs.batches import described, run_batches
from advisor.study.runs.folder import Folder

MAX_MATCHES = 1_000_000


class _Batch(NamedTuple):
    number: int
    pair: Pair
    deals: range


_Played = tuple[list[MatchRow], list[str]]  # a batch's matches, and their records if asked for
_Play = Callable[[Sequence[_Batch]], Iterator[tuple[_Batch, _Played]]]


@dataclass(frozen=True)
class Tournament(Charted, view="study:tournament_blocks", chart="tournament_figure"):
    """The results of a round robin. Get one from `tournament`."""

    rules: Rules
    seed: int
    results: tuple[Pairing, ...]
    matches: tuple[MatchRow, ...]

    def table(self) -> DataFrame:
        """A row for each pair of players."""
        return frame(self.results)

    def ratings(self) -> DataFrame:
        """A row for each player, strongest first."""
        return frame(ratings_of(self.results))

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `znif arena`."""
        ratings = ratings_of(self.results)
        return {"format": FORMAT} | json_of(self, "rules seed results", ratings=ratings)

    def to_csv(self) -> str:
        """`table` up to `margin`, as CSV. Programs rely on its header, so it gains no column."""
        return csv_text(self.table().loc[:, :"margin"])

    def __repr__(self) -> str:
        players = ", ".join(dict.fromkeys(name for pair in self.results for name in pair[:2]))
        return f"<Tournament of {self.rules.name}: {players}; {len(self.matches):,} matches>"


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
    rules, seed, threads = checked_rules(rules), checked_seed(seed), checked_threads(threads)
    entered = _entered(players, rules)
    deals = (whole_number("commands.wrong.matches", matches, 1, MAX_MATCHES) + 1) // 2
    job = partial(_play, rules, seed, records is not None)
    threads = threads if any(map(simulates, entered)) else 1  # Python gains nothing from more
    inputs = {f"The strategy {player.name}": player for player in entered}
    play = partial(run_batches, job, threads=threads, scheduler=scheduler, inputs=inputs)
    folder = None if out is None else _open_folder(out, entered, 2 * deals, rules, seed, play)
    kept = None if records is None else RecordFolder(records, entered, rules, seed)
    batches = _batches(entered, folder.sizes if folder else [2 * deals])
    wanted = {  # the numbers of each one's matches, as a folder may hold more than are wanted
        b: range(2 * b.deals[0], 2 * min(b.deals.stop, deals))
        for b in batches
        if b.deals[0] < deals
    }
    stored = {}
    if folder:
        folder.report_strays(len(batches))
        missing = {*folder.missing(batch.number for batch in wanted)}
        stored = {b: _stored(folder, entered, b) for b in wanted if b.number not in missing}
    played = {b: rows for b, rows in stored.items() if not kept or kept.has(b.pair, wanted[b])}
    done, total = (sum(len(wanted[batch]) for batch in each) for each in (played, wanted))
    progress(done, total)
    for batch, (rows, texts) in play([batch for batch in wanted if batch not in played]):
        if stored.get(batch, rows) != rows:
            raise AdvisorError("commands.arena.other-ends", path=out)
        if kept:
            for number, text in zip(wanted[batch], texts, strict=False):
                kept.keep(batch.pair, number, text)
        if folder and batch not in stored:
            folder.save(batch.number, frame(rows))
        played[batch] = rows
        done += len(wanted[batch])
        progress(done, total)
    in_order = sorted(wanted, key=lambda batch: batch.pair)
    rows = [row for batch in in_order for row in played[batch][: len(wanted[batch])]]
    pairings = (pairing_of(list(pair)) for _, pair in groupby(rows, lambda row: row[:2]))
    return Tournament(rules, seed, tuple(pairings), tuple(rows))


def _entered(players: Iterable[Entrant], rules: Rules) -> list[Player]:
    """A name that is entered again gets a number."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise AdvisorError("commands.arena.no-list")
    entered: list[Player] = []
    seen: Counter[str] = Counter()
    for player in map(player_for, players):
        if isinstance(player, Team) and not rules.teams:
            raise AdvisorError("commands.arena.team", name=player.name)
        seen[player.name] += 1
        again = seen[player.name]
        entered.append(player if again == 1 else replace(player, name=f"{player.name} ({again})"))
    if len(entered) < 2:
        raise AdvisorError("commands.arena.too-few")
    return entered


def _batches(players: Sequence[Player], sizes: Sequence[int]) -> list[_Batch]:
    """Those of a run that has had each of `sizes`, in matches a pair."""
    found: list[_Batch] = []
    for start, stop in pairwise([0, *(size // 2 for size in sizes)]):
        for a, b in combinations(range(len(players)), 2):
            step = 4 if simulates(players[a]) or simulates(players[b]) else 50
            for first in range(start, stop, step):
                found.append(_Batch(len(found), (a, b), range(first, min(first + step, stop))))
    return found


def _play(rules: Rules, seed: int, with_records: bool, batch: _Batch, *players: Player) -> _Played:
    (a, b), rows, records = (players[place] for place in batch.pair), [], []
    matches = (match for deal in batch.deals for match in play_deal(rules, a, b, seed, deal))
    for number, match in enumerate(matches, 2 * batch.deals.start):
        rows.append(match.row)
        if with_records:
            records.append(record_of(match, number, seed))
    return rows, records


def _stored(folder: Folder, players: Sequence[Player], batch: _Batch) -> list[MatchRow]:
    a, b = (players[place].name for place in batch.pair)
    expected = [(a, b, deal) for deal in batch.deals for _ in range(2)]

    def fits(rows: DataFrame) -> bool:
        has_columns = tuple(rows) == MatchRow._fields
        return has_columns and [row[:3] for row in rows.itertuples(index=False)] == expected

    return [MatchRow(*row) for row in folder.read(batch.number, fits).itertuples(index=False)]


def _open_folder(
    out: str | Path, players: Sequence[Player], matches: int, rules: Rules, seed: int, play: _Play
) -> Folder:
    """The folder for this run, grown to `matches` if it was smaller."""
    names = [player.name for player in players]
    digests = {player.name: _fingerprint(player) for player in players if own_code(player)}
    settings = {"kind": "arena", "rules": rules.to_dict(), "matches": matches, "seed": seed}
    folder = Folder.for_run(out, settings, {"players": names, "strategies": digests})
    stored, batches = folder.settings, _batches(players, folder.sizes)
    # An earlier release's folder has no fingerprints, but a digest of the source after each name.
    name_and_digest = re.compile("(.*?)(?: ([0-9a-f]{12,}))?", re.S)
    entries = [name_and_digest.fullmatch(str(each)) for each in stored.get("players") or ()]
    sources = {entry[1]: entry[2] for entry in entries if entry}
    if [*sources] != names:
        id = "commands.arena.other-players"
        raise AdvisorError(id, path=folder.path, stored=[*sources], given=names)

    def plays_as_stored(batch: _Batch) -> bool:
        """This finds what no fingerprint covers, such as a changed file of weights.

        It proves nothing under another engine, or of a strategy that plays differently each time.
        """
        if not folder.is_current:
            return True
        [(_, again)] = play([batch])
        return again[0] == _stored(folder, players, batch) or [*play([batch])] != [(batch, again)]

    for name, digest in digests.items():
        place = names.index(name)
        played = [batch for batch in batches if place in batch.pair and folder.has(batch.number)]
        is_same = digest == stored.get("strategies", {}).get(name) and (digest or not played)
        is_same = is_same or sources[name] == "".join(e.source for e in own_code(players[place]))
        if not is_same or (played and not plays_as_stored(played[0])):
            raise AdvisorError("commands.arena.other-strategy", path=folder.path, name=name)
    folder.grow(matches)
    return folder


def _fingerprint(player: Player) -> str | None:
    from advisor.study.runs.pickling import fingerprint

    try:
        return fingerprint([each.strategy for each in own_code(player)])
    except Exception as error:
        said = say("commands.notice.not-resumable", name=player.name, error=described(error))
        logging.getLogger(__name__).warning(said)
        return None
