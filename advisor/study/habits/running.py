"""Reviewing the matches behind a report, except those whose review has been kept."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial
from itertools import chain
from os import PathLike
from typing import cast

from advisor import disk
from advisor.analysis import Progress, analyse, as_position, family_of, no_progress
from advisor.analysis.levels import DEFAULT_LEVEL, checked_rules, level_for
from advisor.errors import AdvisorError
from advisor.game import Position, Rules
from advisor.messages import say
from advisor.records import open_to_review
from advisor.records.files import bytes_of, decode, examine, record_files
from advisor.storage.library import Library
from advisor.storage.transfer import stamp_in
from advisor.study.habits import matches
from advisor.study.habits.club import Club, club_in, named_seats, once
from advisor.study.habits.matches import Played, Reviewed, ReviewedMatch, Store, kept
from advisor.study.habits.report import Habits, habits_in

_log = logging.getLogger(__name__)


class FileStore:
    """For records that are not in the games database: beside the compiled engine."""

    def review(self, key: str, stamp: str) -> bytes | None:
        return disk.recalled("review", stamp)

    def keep_review(self, key: str, stamp: str, review: bytes) -> None:
        disk.keep("review", review, stamp)


def date_of(record: Position, seconds: float | None = None) -> str:
    """The record's own, if it is written like 2026-03-14, or else the day of `seconds`."""
    if written := re.match("[0-9]{4}-[0-9]{2}-[0-9]{2}", record.date):
        return written[0]
    return "" if seconds is None else date.fromtimestamp(seconds).isoformat()


def played_in(paths: Iterable[str | PathLike[str]]) -> list[Played]:
    """The matches among these files. One that cannot be read is reported, and the rest go on.

    Of several downloads of one game, the latest counts.
    """
    found: dict[object, tuple[tuple[float, float], Played]] = {}
    for path in record_files(paths):
        try:
            read = examine(text := decode(bytes_of(path)))
            if read.game.kind != "match":
                continue
            record = read.position
        except AdvisorError as error:
            _log.warning(f"{path}: {error}")
            continue
        for warning in record.warnings:
            _log.warning(f"{path}: Warning: {warning}")
        stamp, written = stamp_in(text), path.stat().st_mtime
        game, changed = (stamp.id, stamp.changed) if stamp else (path.resolve(), written)
        if game not in found or found[game][0] < (changed, written):
            name, day = read.game.label or path.stem, date_of(record, changed)
            found[game] = (changed, written), Played(str(path), name, day, record)
    return [played for _, played in found.values()]


def played_games(library: Library) -> list[Played]:
    """The matches with plays, the oldest first. Of two versions of one, the later counts."""
    latest = {each.identity: each for each in sorted(library.games(), key=lambda g: g.changed)}
    found = []
    for listed in sorted(latest.values(), key=lambda each: each.changed):
        for saved in library.readable([listed]):
            record = open_to_review(saved.game) if saved.game.kind == "match" else None
            if record and matches.has_plays(record):
                day = date_of(record, listed.changed)
                found.append(Played(saved.id, listed.label, day, record))
    return found


def reviews_so_far(
    played: Iterable[Played], library: Library, review: Callable[[Played], Reviewed | None]
) -> tuple[list[ReviewedMatch], int]:
    """The saved matches whose review is ready, and how many are not.

    `review` is asked for those that have none kept, until it gives None for one that takes time.
    """
    ready, waiting = [], 0
    for match in played:
        if found := kept(match, DEFAULT_LEVEL, library) or (None if waiting else review(match)):
            ready.append(match.with_review(found))
        waiting += not found
    return ready, waiting


def habits_of(
    played: Sequence[Played],
    store: Store,
    level: str = DEFAULT_LEVEL,
    family: str | None = None,
    threads: int | None = None,
    progress: Progress = no_progress,
    player: str | None = None,
    is_club: bool = False,
) -> Habits | Club:
    """Of the records' own seats, unless it is for a club or for a player who kept none."""
    if not level_for(level).rollouts:
        raise AdvisorError("habits.error.no-rollouts")
    level, seats = level_for(level).name, [p for p in played if matches.has_plays(p.record)]
    named, wanted = named_seats(seats), (player or "").casefold()
    if is_club and not (seats := named.get(family or next(iter(named), ""), [])):
        raise AdvisorError("habits.error.no-names")
    if player and all(each.player.casefold() != wanted for each in seats):
        seats = [s for s in chain(*named.values()) if s.player.casefold() == wanted] or seats
    advise = partial(analyse, level=level, threads=threads)
    reviews = [kept(each, level, store) for each in seats]
    missing = [index for index, found in enumerate(reviews) if found is None]
    for done, index in enumerate(missing):
        # It is told the same at each of the match's choices, as that is where it can cancel.
        told = partial(lambda done, *_: progress(done, len(missing)), done)
        reviews[index] = made = matches.review_of(seats[index], level, advise, told)
        matches.keep(seats[index], level, store, made)
        progress(done + 1, len(missing))
    ready = [each.with_review(found) for each, found in zip(seats, reviews, strict=True) if found]
    if is_club:
        return club_in(ready, level, played)
    return habits_in(once(ready) if any(s.other for s in seats) else ready, level, family, player)


def habits(
    records: str | PathLike[str] | Iterable[Position | str | PathLike[str]],
    level: str = DEFAULT_LEVEL,
    *,
    rules: str | Rules | None = None,
    player: str | None = None,
    threads: int | None = None,
    progress: Progress = no_progress,
) -> Habits:
    """What the own seat's choices lose in many matches: a folder, or a list of files or positions.

    It takes one `player`, by the name of the own seat, and the one game that `rules` names: by
    default those with the most matches. Reviews are kept, so that the next call is quick.
    """
    given = [records] if isinstance(records, str | PathLike | Position) else list(records)
    played, paths = [], []
    for number, each in enumerate(given, 1):
        if isinstance(each, PathLike) or (isinstance(each, str) and "\n" not in each):
            paths.append(each)
        else:
            record = as_position(each)
            name = record.title or say("habits.example.numbered", number=number)
            played.append(Played(str(number), name, date_of(record), record))
    played += played_in(paths) if paths else []
    family = None if rules is None else family_of(checked_rules(rules))
    player = player and str(player)
    return cast("Habits", habits_of(played, FileStore(), level, family, threads, progress, player))
