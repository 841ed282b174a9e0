"""A position: a drawing, or in a terminal its facts."""

from collections.abc import Iterator

from advisor.game import Chain, Move, Position
from advisor.messages import said_again, say
from advisor.records import Ends, ends_lines
from advisor.records.reading.sorting import seats_by_name
from advisor.text.grammar import seat_word
from advisor.views.blocks import Blocks, Picture, Section, Table, Text, note
from advisor.views.html.table import held_html, table_html
from advisor.views.words import position as words
from advisor.views.words.names import seat_name


def _chain(position: Position, chain: Chain) -> str:
    spinner = position.round.layout.spinner
    return " ".join(f"{{{a}|{b}}}" if (a, b) == spinner else f"[{a}|{b}]" for a, b in chain)


def _facts(position: Position) -> Iterator[tuple[str, str]]:
    """Labelled with a record's keys, so that what is printed can be read again."""
    layout, ends = position.round.layout, position.open_ends
    yield "title", position.title
    yield "date", position.date
    yield "names", ", ".join(f"{seat_word(seat)} {name}" for seat, name in position.names.items())
    plain = tuple((seat, name) for seat, name in position.heading.names if name[0].isalpha())
    if len(seats_by_name(plain)) < len(position.names):
        position = position.named(())  # such a name could not be read back as its seat
    yield "rules", words.rules_line(position.rules)
    yield "round", str(position.round.number or "")
    yield "seat", "" if position.seat == "bottom" else seat_word(position.seat)
    yield "line", _chain(position, layout.line)
    yield "up", _chain(position, layout.up)
    yield "down", _chain(position, layout.down)
    if not layout.line and not layout.is_empty:
        yield from ends_lines(Ends.of(layout, position.played))
    else:
        yield "spinner", str(layout.spinner or "")
    if isinstance(ends, dict):
        yield "open", ", ".join(f"{arm} {number}" for arm, number in ends.items())
    has_count = position.rules.scores_plays and not layout.is_empty
    yield "count", words.count_as_sum(layout) * has_count
    yield "hand", " ".join(map(str, position.hand))
    sizes = [f"{seat_name(position, seat)} {size}" for seat, size in position.tiles.items()]
    if boneyard_size := position.round.table.boneyard_size:
        sizes.append(say("position.boneyard", tiles=boneyard_size))
    yield "tiles", ", ".join(sizes)
    lacks = {seat_name(position, s): " ".join(map(str, n)) for s, n in position.lacks.items()}
    yield "lacks", "; ".join(f"{name} {text}" for name, text in lacks.items() if text)
    if position.rules.minds_passes and position.turn:
        numbers, seats = " ".join(map(str, layout.numbers)), position.round.just_passed
        yield "passed", "; ".join(f"{seat_name(position, seat)} {numbers}" for seat in seats)
    styles = (say(f"position.style.{s}", seat=seat_word(at)) for at, s in position.styles.items())
    yield "styles", ", ".join(styles)
    yield "score", words.score_line(position)
    yield "turn", words.turn_line(position)


def about(position: Position, has_title: bool = True) -> Blocks:
    """What stands above any result. A terminal has the heading among the facts."""
    if heading := words.heading_line(position.heading._replace(title=position.title * has_title)):
        yield Picture(lambda: Text(lead=heading))
    for warning in position.warnings:
        yield Text(said_again(warning), say("position.warning"), "warning")


def board(position: Position, best: Move | None = None, instead: Blocks = ()) -> Picture:
    """The table and the hand, with the best move marked."""
    mark = best.action if best else None
    return Picture(lambda: table_html(position, mark) + held_html(position), instead)


def described(position: Position, best: Move | None = None) -> Blocks:
    facts = ((say(f"position.fact.{key}"), text) for key, text in _facts(position) if text)
    yield board(position, best, [Section("", [Table("", (), facts)])])
    yield Picture(lambda: note(f"{words.turn_line(position)} {words.rules_line(position.rules)}."))


def position_blocks(position: Position) -> Blocks:
    return about(position), described(position)
