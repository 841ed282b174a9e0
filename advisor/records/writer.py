"""The canonical text of a position, which reads back to an equal one."""

import textwrap
from collections.abc import Iterable, Iterator

from advisor.display import as_record
from advisor.game.layout import Chain
from advisor.game.moves import Action
from advisor.game.notation import write_action
from advisor.game.position import Position
from advisor.game.round import Round
from advisor.game.rules import Seat
from advisor.game.setup import write_score
from advisor.game.tiles import tiles_in, whole_suits
from advisor.records.settings import write_value
from advisor.records.snapshot.counts import likely_leader
from advisor.records.snapshot.ends import ends_shown

Lines = Iterator[tuple[str, str]]

_WIDTH = 78
_NO_BREAK = "\u00a0"  # keeps a mark on the line of its play


@as_record.register(Position)
def write(position: Position) -> str:
    rules = position.rules
    names = ", ".join(f"{seat} {name}" for seat, name in position.names.items())
    heading = {"title": position.title, "date": position.date, "names": names}
    lines = [f"{key}: {value}" for key, value in heading.items() if value]
    lines += [f"rules: {rules.name}"]
    lines += [f"{key}: {write_value(value)}" for key, value in rules.changes.items()]
    lines += [f"styles: {write_styles(position)}"] if position.styles else []
    previous = None
    for current in (*position.earlier, position):
        lines += ["---"] if previous else []
        for key, value in _round(current, previous):
            if key in ("plays", "then") and value:
                wrapped = textwrap.wrap(
                    f"{key}: {value}", _WIDTH, subsequent_indent="  ", break_on_hyphens=False
                )
                lines += [line.replace(_NO_BREAK, " ") for line in wrapped]
            elif value:
                lines.append(f"{key}: {value}")
        previous = current
    return "\n".join(lines) + "\n"


def write_styles(position: Position) -> str:
    return ", ".join(f"{seat} {style}" for seat, style in position.styles.items())


def _spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def _round(position: Position, previous: Position | None) -> Lines:
    start = position.round.start
    if position.seat != (previous.seat if previous else "bottom"):
        yield "seat", position.seat
    # Without the blocked round before it, only a first round has a forced lead.
    yield "round", str(1 if start.opens_as_first and not previous else start.number or "")
    is_snapshot = not start.layout.is_empty or any(start.table.lacks)
    yield "score" if is_snapshot else "start score", write_score(start.score)
    yield "hand", _spaced(tiles_in(position.dealt))
    if is_snapshot:
        yield from _board(start)
        yield from _seats(start, position.seat)
    else:
        yield "leader", start.leader
    yield "then" if is_snapshot else "plays", _spaced(_plays(position))
    yield "shown", "; ".join(_shown(position))


def plays_of(position: Position) -> tuple[Action, ...]:
    """The round's plays, with the tiles that the own seat drew."""
    drawn = iter(position.drawn)
    return tuple(
        Action("draw", next(drawn))
        if step.action.kind == "draw" and step.seat == position.seat
        else step.action
        for step in position.round.steps
    )


def _plays(position: Position) -> Iterator[str]:
    for step, action in zip(position.round.steps, plays_of(position), strict=True):
        yield write_action(action, step.before.layout.is_empty).replace(" ", _NO_BREAK)


def _shown(position: Position) -> Iterator[str]:
    order = position.rules.clockwise
    for seat in order:
        if position.shown.get(seat):
            yield f"{seat} {_spaced(tiles_in(position.shown[seat]))}"
    for seats in sorted(position.shown_pips, key=lambda seats: [*map(order.index, seats)]):
        yield f"{'+'.join(seats)} {position.shown_pips[seats]} pips"


def _chain(chain: Chain) -> str:
    return _spaced(f"{inner}-{outer}" for inner, outer in chain)


def _board(start: Round) -> Lines:
    layout = start.layout
    if layout.line or layout.is_empty:
        yield from (("line", _chain(layout.line)), ("up", _chain(layout.up)))
        yield from (("down", _chain(layout.down)), ("spinner", str(layout.spinner or "")))
    else:
        yield from ends_lines(start)


def ends_lines(round_: Round) -> Lines:
    """A board in the form that gives its ends only."""
    layout = round_.layout
    ends = ends_shown(layout)
    yield "ends", _spaced("-" if end is None else end for end in ends)
    yield "spinner", str(layout.spinner or "")
    played = tiles_in(round_.table.played)
    yield "played", _spaced(tile for tile in played if tile not in (*ends, layout.spinner))


def _seats(start: Round, seat: Seat) -> Lines:
    rules, table = start.rules, start.table
    just_passed = [rules.seats[table.turn - back - 1] for back in range(table.passes)]
    lacked = {s: whole_suits(table.lacks[rules.seats.index(s)]) for s in rules.clockwise}
    entries = {s: f"{s} {_spaced(numbers)}" for s, numbers in lacked.items() if numbers}
    yield "passed", "; ".join(text for s, text in entries.items() if s in just_passed)
    yield "lacks", "; ".join(text for s, text in entries.items() if s not in just_passed)
    sizes = [f"{s} {size}" for s, size in start.sizes.items() if s != seat]
    yield (
        "tiles",
        ", ".join([*sizes, f"boneyard {table.boneyard_size}"] if rules.has_draws else sizes),
    )
    if not start.layout.is_empty and start.leader != likely_leader(rules, seat, start.sizes):
        yield "leader", start.leader
