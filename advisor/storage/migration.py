"""Upgrading the database.

Format 1 held games as JSON, 2 had undated answers, and 3 no identities for games and puzzles.

Format 1 left much to be worked out by its editor. Its classes are frozen here, but for `Action` and
`LaidBoard`, which are still as they were. The working is that of `records/positions.py`. The
released files in the tests hold both to what they meant. Tile counts that it did not store are
guessed as they are today, and marked as guesses.
"""

import hashlib
import sqlite3
import zlib
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache, reduce
from typing import Any, Literal

import msgspec

from advisor.errors import AdvisorError
from advisor.game import Action, Heading, Match, Play, Rules, Seat, Style, Tile
from advisor.records import Replayed, entry_of, with_guesses
from advisor.records.game import Game, Kind, Plays, RoundEnd, RoundEntry, Typed, Variation, typed
from advisor.records.positions import following, refitted, with_hands_that_fit
from advisor.records.practice import after_move
from advisor.records.replay.rounds import replay_round
from advisor.records.snapshot import Ends, Lack, LaidBoard, Snapshot
from advisor.storage.history import fingerprint, keep_lineage, packed


def migrate(db: sqlite3.Connection, found: int) -> None:
    """From the format `found` to the present one, within the caller's transaction."""
    if found < 2:
        _games_as_text(db)
    if found < 3:
        _dated_answers(db)
    if found < 4:
        _identities(db)
        _puzzle_ids(db)


def _identities(db: sqlite3.Connection) -> None:
    """A game's id becomes its identity, as that is what the names of its downloads have."""
    db.create_function("fingerprint_of", 1, _fingerprint_of)
    for statement in (
        "ALTER TABLE versions ADD COLUMN fingerprint TEXT NOT NULL DEFAULT ''",
        "UPDATE versions SET fingerprint = fingerprint_of(CAST(text AS BLOB))",
        "CREATE INDEX versions_by_fingerprint ON versions (fingerprint)",
        "ALTER TABLE games ADD COLUMN identity TEXT NOT NULL DEFAULT ''",
        "UPDATE games SET identity = id",
        "ALTER TABLE games ADD COLUMN lineage TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN sitting TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN counted BLOB",
        "CREATE INDEX games_by_identity ON games (library, identity)",
    ):
        db.execute(statement)
    query = "SELECT id, fingerprint FROM games LEFT JOIN versions ON game = id AND number = version"
    for game_id, mark in db.execute(query).fetchall():
        keep_lineage(db, game_id, {mark or "damaged": 0})


def _fingerprint_of(data: bytes) -> str:
    try:
        return fingerprint(zlib.decompress(data).decode())
    except (zlib.error, UnicodeError):
        return "damaged"


def _puzzle_ids(db: sqlite3.Connection) -> None:
    """A puzzle's answers were kept under its record. Its id is made from that text."""
    for row, record in db.execute("SELECT rowid, record FROM answers WHERE is_kept").fetchall():
        key = f"puzzle {hashlib.sha256(record.encode()).hexdigest()[:8]}"
        db.execute("UPDATE answers SET record = ? WHERE rowid = ?", [key, row])


def _dated_answers(db: sqlite3.Connection) -> None:
    """Each counts as given today, so a miss that has been solved since comes back tomorrow."""
    db.execute("ALTER TABLE answers RENAME COLUMN is_learned TO streak")
    db.execute("ALTER TABLE answers ADD COLUMN is_missed INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE answers ADD COLUMN day TEXT NOT NULL DEFAULT ''")
    db.execute("ALTER TABLE answers ADD COLUMN is_kept INTEGER NOT NULL DEFAULT 0")
    change = "UPDATE answers SET is_missed = NOT (is_right AND streak), day = ?"
    db.execute(change, [date.today().isoformat()])


def _games_as_text(db: sqlite3.Connection) -> None:
    """Quiz answers stay, as positions are written as before."""
    db.execute("ALTER TABLE versions RENAME COLUMN log TO text")
    db.execute("ALTER TABLE games ADD COLUMN warnings TEXT NOT NULL DEFAULT ''")
    games = db.execute("SELECT id, kind, name, version FROM games").fetchall()
    for game_id, kind, name, current in games:
        query = "SELECT number, text FROM versions WHERE game = ? ORDER BY number"
        for number, data in db.execute(query, [game_id]).fetchall():
            # A damaged version stays as it is, and so is still reported as damaged.
            with suppress(zlib.error, msgspec.MsgspecError, AdvisorError, TypeError):
                game, warnings = converted(zlib.decompress(data), kind, name)
                change = "UPDATE versions SET text = ? WHERE game = ? AND number = ?"
                db.execute(change, [packed(game)[0], game_id, number])
                if number == current:
                    change = "UPDATE games SET warnings = ? WHERE id = ?"
                    db.execute(change, ["\n".join(warnings), game_id])


class _Draft(msgspec.Struct, frozen=True):
    form: Literal["line", "ends"]
    chain: LaidBoard
    ends: tuple[Tile | int | None, ...]
    spinner: Tile | None
    played: tuple[Tile, ...]
    passed: tuple[tuple[Seat, int], ...]
    lacks: tuple[tuple[Seat, int], ...]
    sizes: tuple[tuple[str, int], ...]  # the counts entered; the others were guessed


class _Round(msgspec.Struct, frozen=True):
    seat: Seat
    number: int | None
    hand: tuple[Tile, ...]
    leader: Seat | None  # the one that the rules implied came first
    score: tuple[int | str, ...]  # at the start; a later round's followed, unless it had a draft
    draft: _Draft | None
    plays: tuple[Action, ...]  # each moved to another arm if it no longer fitted its own
    shown: tuple[tuple[Seat, int], ...]
    is_shown_early: bool
    pips: tuple[tuple[tuple[Seat, ...], int | str], ...]
    bonus: tuple[int | str, ...]  # by side; it counted only if the hands left the score open


class _GameLog(msgspec.Struct):
    rules: dict[str, Any]
    rounds: tuple[_Round, ...]
    variations: tuple[tuple[tuple[int, int], tuple[Action, ...]], ...]  # by round and step
    heading: tuple[str, str, tuple[tuple[Seat, str], ...]] = ("", "", ())
    warnings: tuple[str, ...] = ()
    styles: tuple[tuple[Seat, Style], ...] = ()


class _PracticeLog(msgspec.Struct):
    rules: dict[str, Any]
    seed: str
    against: str
    warns: bool
    moves: tuple[str, ...]


def converted(data: bytes, kind: str, name: str) -> tuple[Game, tuple[str, ...]]:
    if kind == "practice":
        match = msgspec.json.decode(data, type=_PracticeLog)
        return replace(_practice(match), name=name), ()
    log = msgspec.json.decode(data, type=_GameLog)
    rules, heading = Rules(**log.rules), Heading(*log.heading)
    rounds, previous, is_reached = [], None, True
    for index, old in enumerate(log.rounds):
        entry = _entry(rules, old, previous) if is_reached else _unreached(rules, old)
        if is_reached:
            previous = replay_round(rules, entry, previous)
            is_reached = previous.is_over and not previous.problem
        tried = [(step, plays) for (number, step), plays in log.variations if number == index]
        variations = (Variation(at, _plays(rules, old, plays, at)) for at, plays in tried)
        rounds.append(entry.with_notes(variations=tuple(variations)))
    styles = tuple(pair for pair in log.styles if pair[0] != rounds[-1].seat)
    name, what = "" if name == heading.title else name, _kind(log, name)
    return Game(rules, tuple(rounds), heading, styles, name, what), log.warnings


def _practice(log: _PracticeLog) -> Game:
    match = reduce(after_move, log.moves, Match.begin(Rules(**log.rules), log.seed))
    rounds = tuple(entry_of(end.position("bottom")) for end in (*match.earlier, match))
    return Game(match.round.rules, rounds, seed=log.seed, against=log.against, warns=log.warns)


def _kind(log: _GameLog, name: str) -> Kind:
    """Trying a move in a practice match made a copy of it, which Habits then counted."""
    is_copy = name.startswith("From Practice against ")
    is_set_up = log.rounds[0].draft and not log.rounds[0].plays
    return "position" if is_copy or is_set_up else "match"


def _typed(values: tuple[int | str, ...]) -> tuple[Typed, ...]:
    return tuple(typed(value) if isinstance(value, str) else value for value in values)


def _plays(rules: Rules, old: _Round, actions: tuple[Action, ...], first: int = 0) -> Plays:
    has_board = old.draft and (old.draft.form == "ends" or old.draft.chain.middle)
    return tuple(
        Play.of(each, not each.arm and (rules.doubles != "branching" or not (step or has_board)))
        for step, each in enumerate(actions, first)
    )


def _snapshot(rules: Rules, draft: _Draft) -> Snapshot:
    def by_seat(pairs: tuple[tuple[Seat, int], ...]) -> tuple[Lack, ...]:
        seats = dict.fromkeys(seat for seat, _ in pairs)
        return tuple(Lack(seat, tuple(n for s, n in pairs if s == seat)) for seat in seats)

    snapshot = Snapshot(
        draft.form,
        draft.chain,
        Ends(draft.ends, draft.spinner, draft.played),
        by_seat(draft.passed),
        by_seat(draft.lacks),
        draft.sizes,
    )
    if snapshot.is_empty or (rules.stuck == "end" and not rules.has_draws):
        return replace(snapshot, passed=(), lacks=by_seat(draft.passed + draft.lacks))
    return snapshot


def _start(rules: Rules, old: _Round) -> RoundEntry:
    """Without what was entered at its end."""
    snapshot = _snapshot(rules, old.draft) if old.draft else None
    if snapshot and snapshot.is_empty and len(old.hand) == rules.hand_size:
        snapshot = replace(snapshot, sizes=())  # a lead, where counts were ignored
    entry = RoundEntry(old.seat, old.number, old.hand, old.leader, _typed(old.score), snapshot)
    entry = replace(entry, plays=_plays(rules, old, old.plays))
    return with_guesses(rules, entry, are_apart=False)


def _ended(rules: Rules, entry: RoundEntry, old: _Round, previous: Replayed | None) -> RoundEntry:
    shown = tuple(pair for pair in old.shown if pair[1])
    pips = tuple((seats, _typed((pips,))[0]) for seats, pips in old.pips)
    end = RoundEnd(shown, pips, bool(old.pips) or not old.is_shown_early)
    alone = replay_round(rules, replace(entry, end=end), None)
    entry = with_hands_that_fit(alone, end.is_laid_down)
    round_ = replay_round(rules, entry, previous)
    if not old.bonus or not round_.position or round_.final_score:
        return entry
    bonuses = zip(round_.position.round.score, _typed(old.bonus), strict=True)
    final = (more if isinstance(more, str) else max(now + more, 0) for now, more in bonuses)
    return entry.with_end(score=tuple(final))


@lru_cache(maxsize=1024)  # most rounds are the same from one version to the next
def _entry(rules: Rules, old: _Round, previous: Replayed | None) -> RoundEntry:
    entry = refitted(rules, following(rules, _start(rules, old), previous), previous)
    return _ended(rules, entry, old, previous)


@lru_cache(maxsize=1024)
def _unreached(rules: Rules, old: _Round) -> RoundEntry:
    """A round after one that needs a repair. Its leader is the one under whom most plays fit."""
    entry = _start(rules, old)
    if not entry.leader and not entry.snapshot and entry.plays:
        led = (replace(entry, leader=seat) for seat in rules.seats)
        entry = max(led, key=lambda each: replay_round(rules, each, None).steps)
    return _ended(rules, entry, old, None)
