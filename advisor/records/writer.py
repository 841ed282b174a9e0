"""A game's text, which `read_written` turns back into an equal game."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

from advisor.game import Position, Rules, tiles_in
from advisor.game.notation import write_play
from advisor.records.game import Game, RoundEntry, Typed
from advisor.records.positions import game_of
from advisor.records.reading.settings import write_value
from advisor.records.snapshot import Ends, LaidBoard, Row, Snapshot
from advisor.text.grammar import spaced

Keyed = Iterator[tuple[str, object]]  # a key whose value is empty is left out

_WIDTH = 78
_NO_BREAK = "\u00a0"  # keeps a mark on the line of its play


def write(game: Game) -> str:
    lines, seat = list[str](), "bottom"
    for index, entry in enumerate(game.rounds):
        lines += ["---"] if index else []
        lines += [f"# {text}" for step, text in entry.notes.comments if not step]
        lines += [] if index else _lines(_heading(game))
        lines += _lines(_start(entry, game.rules, entry.seat != seat))
        lines += _plays(entry)
        lines += ["blocked"] if entry.stated.ending == "blocked" else []
        lines += _lines(_end(entry))
        seat = entry.seat
    return "\n".join(lines) + "\n"


def write_position(position: Position) -> str:
    """Quiz answers are kept under this text, so a position must always be written the same."""
    return write(game_of(position))


def _lines(keyed: Keyed) -> list[str]:
    """One for each key, whatever a title or a name holds."""
    given = ((key, str(value or "").split()) for key, value in keyed)
    return [f"{key}: {spaced(words)}" for key, words in given if words]


def _number(typed: Typed) -> str:
    return f"<{typed}>" if isinstance(typed, str) else str(typed)


def _heading(game: Game) -> Keyed:
    yield "title", game.heading.title
    yield "date", game.heading.date
    names = ((seat, ":" * (name[0] in ":="), name) for seat, name in game.heading.names)
    yield "names", ", ".join(f"{seat}{colon} {name}" for seat, colon, name in names)
    yield "rules", game.rules.name
    yield from ((key, write_value(value)) for key, value in game.rules.changes.items())
    yield "styles", ", ".join(f"{seat} {style}" for seat, style in game.styles)
    yield "name", game.name
    yield "kind", game.kind != "match" and game.kind
    yield "against", game.against
    yield "warn", game.warns and "yes"
    yield "advice", game.hides_advice and "hidden"
    yield "seed", game.seed is not None and (quote(game.seed) or '""')


def _start(entry: RoundEntry, rules: Rules, has_new_seat: bool) -> Keyed:
    stated = entry.stated
    yield "seat", has_new_seat and entry.seat
    yield "round", entry.number
    start, now = (stated.score, entry.score) if entry.snapshot else (entry.score, stated.score)
    yield "start score", spaced(map(_number, start))
    yield "score", spaced(map(_number, now))
    is_open = entry.looks_held(rules) and not stated.is_hand_as_held
    yield "hand", spaced([*entry.hand, "?"] if is_open else entry.hand) or "-"
    if entry.snapshot:
        yield from _board(entry.snapshot, rules)
        yield from _seats(entry.snapshot)
    yield "leader", entry.leader or (not (entry.snapshot or stated.has_no_leader) and "?")
    yield "turn", stated.turn


def write_row(row: Row) -> str:
    return spaced(f"{halves[0]}-{halves[1]}" if halves else "?" for halves in row)


def _board(snapshot: Snapshot, rules: Rules) -> Keyed:
    laid, is_line = snapshot.laid, snapshot.form == "line"
    has_both = snapshot.ends != Ends() if is_line else bool(laid.tiles)
    mark = "?" if "spinner" in snapshot.guessed else ""
    if has_both or (is_line and (laid.tiles or not snapshot.lacks)):
        line, spinner, (up, down) = laid.line, laid.spinner(rules), laid.arms[2:]
        is_plain = not laid.fault(rules) and laid == LaidBoard.of(line, spinner, up, down)
        yield from (("line", write_row(line)), ("up", write_row(up)), ("down", write_row(down)))
        yield "spinner", not has_both and spinner and f"{spinner}{mark}"
        yield "middle", (has_both or not is_plain) and len(laid.row("L")) + 1
    if has_both or not is_line:
        yield from ends_lines(snapshot.ends, mark)
    yield "use", has_both and snapshot.form


def ends_lines(board: Ends, spinner_mark: str = "") -> Iterator[tuple[str, str]]:
    yield "ends", spaced("-" if end is None else end for end in board.ends) or "?"
    yield "spinner", f"{board.spinner}{spinner_mark}" if board.spinner else ""
    yield "played", spaced(board.played)


def _seats(snapshot: Snapshot) -> Keyed:
    for key, lacks in (("passed", snapshot.passed), ("lacks", snapshot.lacks)):
        yield key, "; ".join(f"{seat} {spaced(numbers) or '?'}" for seat, numbers in lacks)
    marks = dict.fromkeys(snapshot.guessed, "?")
    yield "tiles", ", ".join(f"{who} {size}{marks.get(who, '')}" for who, size in snapshot.sizes)


def _plays(entry: RoundEntry) -> Iterator[str]:
    """Wrapped, with each comment under the play that it follows."""
    begun, comments = 0, groupby(entry.notes.comments, key=lambda comment: comment.step)
    breaks = {step: [text for _, text in texts] for step, texts in comments if step}
    for end, texts in (breaks | {len(entry.plays): breaks.get(len(entry.plays), [])}).items():
        for line in textwrap.wrap(
            spaced(write_play(play).replace(" ", _NO_BREAK) for play in entry.plays[begun:end]),
            _WIDTH,
            initial_indent="  " if begun else f"{entry.plays_key}: ",
            subsequent_indent="  ",
            break_on_hyphens=False,
        ):
            yield line.replace(_NO_BREAK, " ")
        yield from (f"  # {text}" for text in texts)
        begun = end


def _end(entry: RoundEntry) -> Keyed:
    shown = [f"{seat} {spaced(tiles_in(tiles))}" for seat, tiles in entry.end.shown]
    shown += [f"{'+'.join(seats)} {_number(pips)} pips" for seats, pips in entry.end.pips]
    yield "laid down" if entry.end.is_laid_down else "shown", "; ".join(shown)
    yield "extra", spaced(entry.extra)
    yield "final score", spaced(map(_number, entry.end.score))
    yield "doubts", spaced(tile or "?" for tile in entry.notes.doubts)
    for step, plays in entry.notes.variations:
        yield "variation", f"{step + 1}. {spaced(map(write_play, plays))}"
