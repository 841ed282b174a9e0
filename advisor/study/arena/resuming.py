"""Opening a tournament's folder, which must hold the results of the very same strategies."""

import logging
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from advisor.errors import AdvisorError
from advisor.game.rules import Rules
from advisor.study.arena.batches import BatchResult, MatchBatch, batches_of, stored_rows
from advisor.study.arena.players import LevelPlayer, Player, members_of
from advisor.study.arena.strategies import STRATEGIES
from advisor.study.runs.batches import described
from advisor.study.runs.folder import Folder

Play = Callable[[Sequence[MatchBatch]], Iterable[tuple[MatchBatch, BatchResult]]]

_log = logging.getLogger(__name__)


def open_folder(
    out: str | Path, players: Sequence[Player], matches: int, rules: Rules, seed: int, play: Play
) -> Folder:
    """The folder for this run, grown to `matches` if it was smaller."""
    digests = {player.name: _fingerprint(player) for player in players if _own_code(player)}
    settings = {
        "kind": "arena",
        "rules": rules.to_dict(),
        "players": [player.identity for player in players],
        "strategies": digests,
        "matches": matches,
        "seed": seed,
    }
    folder = Folder.for_run(out, settings, checked=("players", "strategies"))
    stored, batches = folder.settings, batches_of(players, folder.sizes)
    names, wanted = (
        [str(identity).rsplit(" ", 1)[0] for identity in each.get("players") or ()]
        for each in (stored, settings)
    )
    if names != wanted:
        raise AdvisorError(
            f"{folder.path} holds a run with players {names}, not {wanted}",
            remedy="use the same settings to resume it, or choose another folder",
        )
    for place, player in enumerate(players):
        played = [batch for batch in batches if place in batch.pair and folder.has(batch.number)]
        if player.name not in digests:
            continue
        if "strategies" not in stored:  # an earlier release's folder has a digest of the source
            is_same = player.identity == stored["players"][place]
        else:
            digest = digests[player.name]
            is_same = digest == stored["strategies"].get(player.name) and (digest or not played)
        if not is_same or (played and not _plays_as_stored(folder, players, played[0], play)):
            raise AdvisorError(
                f"{folder.path} may hold results of another version of the strategy {player.name}",
                remedy="restore its code, its values and its files, or choose another folder",
            )
    folder.grow(matches)
    return folder


def _own_code(player: Player) -> list[object]:
    members = (member for member in members_of(player) if not isinstance(member, LevelPlayer))
    return [member.strategy for member in members if member.identity not in STRATEGIES]


def _fingerprint(player: Player) -> str | None:
    from advisor.study.runs.pickling import fingerprint

    try:
        return fingerprint(_own_code(player))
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
