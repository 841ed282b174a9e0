"""The game that replays to a position, with everything spelled out."""

from dataclasses import replace

from advisor.game.moves import Action
from advisor.game.notation import Play
from advisor.game.position import Position
from advisor.game.tiles import tiles_in, whole_suits
from advisor.records.game import Game, Plays, RoundEntry, Stated
from advisor.records.laid import LaidBoard
from advisor.records.replay.counts import likely_leader
from advisor.records.snapshot import Ends, Lack, Snapshot


def game_of(position: Position) -> Game:
    first, *later = (*position.earlier, position)
    # Without the blocked round before it, only a first round has a forced lead.
    opening = replace(entry_of(first), number=1) if first.round.opens_as_first else entry_of(first)
    rounds = (opening, *map(entry_of, later))
    return Game(position.rules, rounds, position.heading, tuple(position.styles.items()))


def plays_of(position: Position) -> Plays:
    """The round's plays, with the tiles that the own seat drew."""
    drawn = iter(position.drawn)
    return tuple(
        Play.of(Action("draw", next(drawn)))
        if step.action.kind == "draw" and step.seat == position.seat
        else Play.of(step.action, step.before.layout.is_empty)
        for step in position.round.steps
    )


def entry_of(end: Position) -> RoundEntry:
    start, order = end.round.start, end.rules.clockwise
    entry = RoundEntry(
        seat=end.seat,
        number=start.number,
        hand=tiles_in(end.dealt),
        plays=plays_of(end),
        shown=tuple((seat, end.shown[seat]) for seat in order if end.shown.get(seat)),
        pips=tuple(sorted(end.shown_pips.items(), key=lambda pair: [*map(order.index, pair[0])])),
        final_score=end.final_score,
    )
    would_close = end.round.is_dead and entry.plays and entry.plays[-1].kind != "pass"
    if start.layout.is_empty and not any(start.table.lacks):
        stated = Stated(end.turn if would_close else None)
        return replace(entry, leader=start.leader, start_score=start.score, stated=stated)
    is_likely = start.layout.is_empty or start.leader == likely_leader(
        end.rules, end.seat, start.sizes
    )
    return replace(
        entry,
        leader=None if is_likely else start.leader,
        score=start.score,
        snapshot=_snapshot_of(end),
        stated=Stated(start.turn if would_close else None),
    )


def _snapshot_of(end: Position) -> Snapshot:
    start, rules = end.round.start, end.rules
    layout, table = start.layout, start.table
    snapshot = Snapshot("ends", ends=Ends.of(layout, tiles_in(table.played)))
    if layout.line or layout.is_empty:
        laid = LaidBoard.of(layout.line, layout.spinner, layout.up, layout.down)
        snapshot = Snapshot("line", laid)
    just_passed = [rules.seats[table.turn - back - 1] for back in range(table.passes)]
    lacks = [Lack(s, whole_suits(table.lacks[rules.seats.index(s)])) for s in rules.clockwise]
    sizes: list[tuple[str, int]] = [pair for pair in start.sizes.items() if pair[0] != end.seat]
    return replace(
        snapshot,
        passed=tuple(lack for lack in lacks if lack.numbers and lack.seat in just_passed),
        lacks=tuple(lack for lack in lacks if lack.numbers and lack.seat not in just_passed),
        sizes=(*sizes, ("boneyard", table.boneyard_size)) if rules.has_draws else tuple(sizes),
    )
