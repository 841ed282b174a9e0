"""Between logs and records."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from advisor.editing.exercises.practice import PracticeLog
from advisor.editing.followed import Followed
from advisor.editing.log import GameLog, RoundEntry
from advisor.editing.position.chain import ChainDraft
from advisor.editing.position.draft import Draft, Numbers
from advisor.errors import NotationError
from advisor.game.moves import Action
from advisor.game.notation import read_plays, write_action
from advisor.game.position import Position
from advisor.game.rules import Rules, Seat
from advisor.game.tiles import tiles_in, whole_suits
from advisor.records import parse, values
from advisor.records.sections import Section
from advisor.records.settings import rules_of
from advisor.records.snapshot.chains import layout_of_chains
from advisor.records.snapshot.ends import ends_of
from advisor.records.sorting import sorted_record
from advisor.records.writer import plays_of


def log_of(position: Position) -> GameLog:
    """The log that replays to this position."""
    ends = (*position.earlier, position)
    entries = [_entry_of(end) for end in ends]
    for index, (end, following) in enumerate(pairwise(ends)):
        if end.result and not end.result.score and not entries[index + 1].draft:
            scores = zip(following.round.start.score, end.round.score, strict=True)
            entries[index] = replace(entries[index], bonus=tuple(a - b for a, b in scores))
    given = position.heading, position.warnings, position.seated
    return GameLog(position.rules, tuple(entries), (), *given)


def _entry_of(end: Position) -> RoundEntry:
    start = end.round.start
    is_snapshot = not start.layout.is_empty or any(start.table.lacks)
    return RoundEntry(
        seat=end.seat,
        number=start.number,
        hand=tiles_in(end.dealt),
        leader=start.leader,
        score=start.score,
        draft=_draft_of(end) if is_snapshot else None,
        plays=plays_of(end),
        shown=tuple((seat, tiles) for seat, tiles in end.shown.items() if tiles),
        is_shown_early=any(end.shown.values()) and not end.round.is_over,
        pips=tuple(end.shown_pips.items()),
    )


def _draft_of(end: Position) -> Draft:
    start, rules = end.round.start, end.rules
    layout, table = start.layout, start.table
    draft = Draft("line", ChainDraft.of(layout))
    if not layout.line and not layout.is_empty:
        draft = Draft("ends").with_ends_of(layout, frozenset(tiles_in(table.played)))
    just_passed = [rules.seats[table.turn - back - 1] for back in range(table.passes)]
    pairs = [
        (s, n) for s, mask in zip(rules.seats, table.lacks, strict=False) for n in whole_suits(mask)
    ]
    sizes: list[tuple[str, int]] = [pair for pair in start.sizes.items() if pair[0] != end.seat]
    sizes += [("boneyard", table.boneyard_size)] if rules.has_draws and draft.form == "ends" else []
    return replace(
        draft,
        passed=tuple(pair for pair in pairs if pair[0] in just_passed),
        lacks=tuple(pair for pair in pairs if pair[0] not in just_passed),
        sizes=tuple(sizes),
    )


def log_of_unfinished(text: str) -> GameLog:
    """From a record whose last round may be incomplete, as released links carry one in `draft`."""
    sections = sorted_record(text).sections
    if not sections:
        raise NotationError("The position being entered is empty", remedy="start a new one")
    last, rules = sections[-1], rules_of(sections[0])
    with suppress(ValueError):
        if "plays" in last or "then" in last:
            return log_of(parse(text))
    before = parse(text.rpartition("---\n")[0]) if len(sections) > 1 else None
    rounds = list(log_of(before).rounds) if before else []
    entry = _unfinished_entry(last, rules, before.seat if before else "bottom")
    if before and entry.score and not entry.draft:
        scores = zip(entry.score, before.round.score, strict=True)
        rounds[-1] = replace(rounds[-1], bonus=tuple(int(a) - b for a, b in scores))
    return GameLog(rules, (*rounds, entry))


def _unfinished_entry(section: Section, rules: Rules, seat: Seat) -> RoundEntry:
    def numbers(key: str) -> Numbers:
        return tuple(
            (e.seat, n) for e in values.lacks_under(section, key, rules) for n in e.numbers
        )

    draft = None
    if "ends" in section.entries:
        ends, played = ends_of(section, rules), values.tiles_under(section, "played")
        draft = Draft("ends", ends=ends.ends, spinner=ends.spinner, played=played)
    elif section.entries.keys() & {"line", "lacks", "passed"}:
        draft = Draft("line", ChainDraft.of(layout_of_chains(section, rules)))
    if draft:
        sizes = tuple(values.sizes_of(section, rules).items())
        draft = replace(draft, passed=numbers("passed"), lacks=numbers("lacks"), sizes=sizes)
    plays = section.items("then" if draft else "plays", lambda text: read_plays(text, rules))
    score = values.score_of(section, "score" if draft else "start score", rules, seat)
    return RoundEntry(
        seat=values.seat_of(section, "seat", rules) or seat,
        number=section.value("round", values.read_number),
        hand=values.tiles_under(section, "hand"),
        leader=values.seat_of(section, "leader", rules),
        score=score,
        draft=draft,
        plays=tuple(
            Action(p.kind, p.tile, p.arm, (p.halves or (0,))[0] if p.number is None else p.number)
            for p, _ in plays
        ),
    )


def record_of(log: GameLog | PracticeLog) -> Position | None:
    """The game as far as it fits together; None while its first round is being entered."""
    return log.match.record("bottom") if isinstance(log, PracticeLog) else Followed(log).record


def record_text(log: GameLog | PracticeLog) -> str | None:
    """The record, with what a record cannot hold in comments: misfits and variations."""
    position = record_of(log)
    if position is None or isinstance(log, PracticeLog):
        return position.to_text() if position else None
    done, lines = len(position.earlier), []
    for index, entry in enumerate(log.rounds[done:], done):
        hand = "" if index == done else f" Hand {' '.join(map(str, entry.hand))}."
        plays = entry.plays[len(position.round.steps) if index == done else 0 :]
        if plays or entry.hand[: index - done]:
            lines.append(f"# Round {index + 1}, not yet fitted in.{hand} {_written(plays)}".strip())
    lines += [f"# A variation at {place}: {_written(plays)}" for place, plays in log.variations]
    return position.to_text() + "".join(f"{line}\n" for line in lines)


def _written(plays: tuple[Action, ...]) -> str:
    return " ".join(map(write_action, plays))
