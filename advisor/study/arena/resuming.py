"""Opening a tournament's folder, which must hold the results of the very same strategies."""

import logging
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from advisor.errors import AdvisorError
from advisor.game.rules import Rules
from advisor.study.arena.batches import BatchResult, MatchBatch, batches_of, stored_rows
from advisor.study.arena.players import LevelPlayer, Player, members_of, source_of
from advisor.study.arena.strategies import STRATEGIES
from advisor.study.runs.fingerprint import Fingerprint, fingerprint
from advisor.study.runs.folder import Folder

Play = Callable[[Sequence[MatchBatch]], Iterable[tuple[MatchBatch, BatchResult]]]

_REPLAYED_DEALS = 50

_log = logging.getLogger(__name__)


def open_folder(
    out: str | Path, players: Sequence[Player], matches: int, rules: Rules, seed: int, play: Play
) -> Folder:
    """The folder for this run, grown to `matches` if it was smaller."""
    prints = {place: found for place, p in enumerate(players) if (found := _fingerprint(p))}
    digests = {players[place].name: found.digest for place, found in prints.items()}
    settings = {
        "kind": "arena",
        "rules": rules.to_dict(),
        "players": [player.identity for player in players],
        "fingerprints": digests,
        "matches": matches,
        "seed": seed,
    }
    levels = [m.level for p in players for m in members_of(p) if isinstance(m, LevelPlayer)]
    learned = any(level.learned or level.reads_plays for level in levels)
    folder = Folder.for_run(out, settings, learned, checked=("players", "fingerprints"))
    edited = _edited(folder, players)
    for name in edited:
        if name not in digests or name not in folder.settings.get("fingerprints", ()):
            raise _changed(folder, name, "its source has changed")
    stored = [batch for batch in batches_of(players, folder.sizes) if folder.has(batch.number)]
    for place, found in prints.items():
        if own := [batch for batch in stored if place in batch.pair]:
            # An edit that leaves the fingerprint alone may still have side effects.
            if not _is_known(folder, players[place], found) or players[place].name in edited:
                _check_by_replay(folder, players, players[place].name, own, play)
        elif found.obstacle:
            _log.warning(
                f"This run cannot be resumed or extended: {_unknown(players[place], found)}."
            )
    if digests:
        folder.update({"players": settings["players"], "fingerprints": digests})
    folder.grow(matches)
    return folder


def _fingerprint(player: Player) -> Fingerprint | None:
    """Of the user's own code in it, if there is any."""
    own = [
        member.strategy
        for member in members_of(player)
        if not isinstance(member, LevelPlayer) and member.identity not in STRATEGIES
    ]
    return fingerprint(own if own[1:] else own[0]) if own else None


def _changed(folder: Folder, name: str, evidence: str) -> AdvisorError:
    return AdvisorError(
        f"{folder.path} holds results of another version of the strategy {name} ({evidence})",
        remedy="restore that version to resume the run, or choose another folder",
    )


def _unknown(player: Player, found: Fingerprint) -> str:
    return (
        f"the strategy {player.name} uses {found.obstacle}, which cannot be compared between runs"
    )


def _edited(folder: Folder, players: Sequence[Player]) -> list[str]:
    """The names of the players whose source differs from the folder's. Raises for other names."""

    def names(identities: Iterable[object]) -> list[str]:
        return [str(identity).rsplit(" ", 1)[0] for identity in identities]

    stored, wanted = folder.settings.get("players") or [], [player.identity for player in players]
    if names(stored) != names(wanted):
        raise AdvisorError(
            f"{folder.path} holds a run with players {names(stored)}, not {names(wanted)}",
            remedy="use the same settings to resume it, or choose another folder",
        )
    return [
        player.name for player, old in zip(players, stored, strict=True) if player.identity != old
    ]


def _is_known(folder: Folder, player: Player, found: Fingerprint) -> bool:
    """Whether it is surely the folder's strategy. Raises, unless a replay could still tell."""
    if "fingerprints" not in folder.settings:  # the first release stored only a digest of source
        function = getattr(player, "strategy", None)
        return bool(
            function
            and found.self_contained
            and not (found.reads_outside or found.obstacle)
            and function.__name__ != "<lambda>"  # its source is a line, which may hold several
            and source_of(function)
        )
    if found.obstacle:
        raise AdvisorError(
            f"{folder.path} cannot be resumed, as {_unknown(player, found)}",
            remedy="choose another folder, and do without that if the run is to resume",
        )
    if found.digest != folder.settings["fingerprints"].get(player.name):
        evidence = "its code, a value that it uses or fills in as it plays, or Python has changed"
        raise _changed(folder, player.name, evidence)
    return not found.reads_outside


def _check_by_replay(
    folder: Folder, players: Sequence[Player], name: str, stored: Sequence[MatchBatch], play: Play
) -> None:
    sample, deals = [], 0
    for batch in sorted(stored, key=lambda b: any(players[place].simulates for place in b.pair)):
        if deals < _REPLAYED_DEALS:
            sample.append(batch)
            deals += len(batch.deals)
    _log.warning(f"Replaying {2 * deals} stored matches to check that {name} plays as it did.")
    for batch, (rows, _) in play(sample):
        if rows != stored_rows(folder, players, batch):
            raise _changed(folder, name, "stored matches end differently when played again")
