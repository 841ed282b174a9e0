"""The forgiving reader: a record as people type it, as a game."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import pairwise, product
from typing import get_args

from advisor.errors import AdvisorError, AmbiguousError, IllegalError, NotationError
from advisor.game import Chain, Heading, Rules, Seat, Styles, Tile, read_plays, tidy, with_styles
from advisor.game.notation import HALF, TIGHT_TILE, Halves, distinct, halves_of, numbers_in, scan
from advisor.records.game import Comment, Game, Notes, RoundEnd, RoundEntry, Stated
from advisor.records.reading import sorting, values
from advisor.records.reading.cleaning import CleanLine, lines_of
from advisor.records.reading.keys import Entry, Record, Section
from advisor.records.reading.respelling import in_english
from advisor.records.reading.settings import rules_of
from advisor.records.reading.sorting import Names, heading_of, read_names
from advisor.records.reading.values import read_number
from advisor.records.snapshot import End, Ends, Form, LaidBoard, Snapshot
from advisor.records.written import SCORES, WORDS, as_spelled, settings_in
from advisor.text.grammar import listed, quoted
from advisor.text.typed import respelled


def read(text: str) -> Game:
    return record_and_game(text)[1]


Written = list[tuple[Halves, Entry]]

_ARMS = ("left", "right", "up", "down")
_BOARD = ("line", *_ARMS)
_ENDS = ("ends", "played")
_SNAPSHOT = (*_BOARD, *_ENDS, "passed", "lacks")


@lru_cache(maxsize=2)  # a text is often read again at once, to be examined or imported
def record_and_game(text: str) -> tuple[Record, Game]:
    lines = list(lines_of(text))
    names = _names_in(lines)
    try:
        return _with_names(list(in_english(lines, [tidy(name) for _, name in names])), names)
    except AdvisorError:
        with suppress(AdvisorError):  # what looked like another language's key began a title
            return _with_names(lines, names)
        raise


def _with_names(lines: list[CleanLine], names: Names) -> tuple[Record, Game]:
    """Names stand for seats only if the text cannot be read otherwise, as one can be any word."""
    try:
        record = sorting.sorted_record(lines, {})
        return record, _game(record)
    except NotationError:
        if names:
            record = sorting.sorted_record(lines, sorting.seats_by_name(names))
            if (game := _game(record)).heading.names == names:
                return record, game
        raise


def _names_in(lines: list[CleanLine]) -> Names:
    """Before the rules are known, so for whichever number of players they fit."""
    named = (line for line in lines if re.match("names ?[:=]", respelled(line.text[:20], "keys")))
    given = next(map(sorting.free_text, named), "")
    readings = (read_names(given, Rules.preset(players=n)) for n in (2, 3, 4) if given)
    return max(readings, key=len, default=())


def _game(record: Record) -> Game:
    if not record.sections:
        raise NotationError("reading.round.empty", key="hand")
    first, rounds, rules = record.sections[0], list[RoundEntry](), None
    for section in record.sections:
        try:
            rules = rules_of(section, rules)
            rounds.append(_round(section, rules, rounds[-1].seat if rounds else "bottom"))
        except AdvisorError as error:
            section.locate(error)
            raise
    assert rules
    given, _ = heading_of(record, rules)
    names = read_names(given.get("names", ""), rules)
    heading = Heading(given.get("title", ""), given.get("date", ""), names)
    given["against"] = first.value("against", str) or ""
    given |= {key: values.word_of(first, key, words) or words[0] for key, words in WORDS.items()}
    styles: Styles = ()
    for entry in (entry for section in record.sections for entry in section.given("styles")):
        with entry.located():
            styles = with_styles(styles, entry.text, rules, rounds[-1].seat)
    return Game(rules, tuple(rounds), heading, styles, **settings_in(given))


def _round(section: Section, rules: Rules, seat: Seat) -> RoundEntry:
    if "hand" not in section.entries:
        raise NotationError("reading.round.no-hand", key="hand")
    _refuse_second_hand(section, rules)
    seat = values.seat_of(section, "seat", rules) or seat
    turn = section.value("turn", partial(values.read_turn, rules=rules))
    snapshot = snapshot_in(section, rules)
    if "then" in section and not snapshot:
        raise IllegalError("reading.round.then", key="then")
    plays = section.items("then" if snapshot else "plays", partial(read_plays, rules=rules))
    shown, pips, bare = values.shown_in(section, rules)
    repeats: dict[str, object] = {
        "count": section.value("count", lambda text: read_number(text.rpartition("=")[2].strip())),
        "open": section.value("open", lambda text: re.sub("[ ,;]", "", text)),
    }
    if not snapshot:
        repeats |= values.sizes_of(section, rules)[0]
        repeats["spinner"] = values.spinner_of(section, rules)
    variations = section.items("variation", lambda text: [values.read_variation(text, rules)])
    number, hand = section.value("round", read_number), values.tiles_under(section, "hand")
    is_open = section.is_unknown("leader")
    leader = None if is_open else values.seat_of(section, "leader", rules)
    leader = leader or (None if snapshot or plays or is_open else turn)
    start, now, final = (values.score_of(section, key, rules, seat) for key in SCORES)
    stated = Stated(
        is_hand_as_held=not any(item.text.endswith("?") for item in section.given("hand")),
        has_no_leader=not (leader or is_open),
        score=now,
        turn=turn,
        repeats=tuple(pair for pair in repeats.items() if pair[1] is not None),
        bare=tuple(bare.items()),
        ending=section.value("ending", partial(values.read_ending, rules=rules)),
    )
    comments = tuple(
        Comment(sum((item.line or 0) <= line for _, item in plays), text)
        for kind, text, line in section.asides
        if kind == "comment" and text
    )
    doubts = tuple(each and Tile.of(*each) for each in values.row_under(section, "doubts"))
    notes = Notes(tuple(variation for variation, _ in variations), comments, doubts)
    end = RoundEnd(tuple(shown.items()), tuple(pips.items()), "laid down" in section, final)
    made = tuple(play for play, _ in plays)
    extra = section.value("extra", partial(values.read_extra, rules=rules, seat=seat)) or ()
    entry = RoundEntry(seat, number, hand, leader, start, snapshot, made, end, notes, stated, extra)
    return as_spelled(entry, rules)


def _refuse_second_hand(section: Section, rules: Rules) -> None:
    """Too many tiles, with other keys among them, are the hands of two rounds."""
    hands = section.given("hand")
    lines = [e.line or 0 for key in section.entries.keys() - {"hand"} for e in section.entries[key]]
    most = 2 * rules.hand_size - 1 if rules.has_draws else rules.hand_size
    if sum(len(re.findall(TIGHT_TILE, entry.text)) for entry in hands) > most:
        for one, other in pairwise(hands):
            if any((one.line or 0) < line < (other.line or 0) for line in lines):
                a, b = quoted(hands[0].text), quoted(other.text)
                raise NotationError("reading.key.twice", other.line, "hand", a=a, b=b)


def snapshot_in(section: Section, rules: Rules) -> Snapshot | None:
    """None for a round that is given from its first tile."""
    _refuse_mixed_forms(section)
    if not any(key in section for key in _SNAPSHOT):
        return None
    used = values.word_of(section, "use", get_args(Form))
    has_ends = "ends" in section
    sizes, guessed = values.sizes_of(section, rules)
    if section.value("spinner", lambda text: text.endswith("?")):
        guessed.add("spinner")
    laid, ends = _board_in(section, rules) if used or not has_ends else LaidBoard(), Ends()
    if has_ends:
        tips = [] if section.is_unknown("ends") else section.items("ends", _read_ends)
        spinner, played = values.spinner_of(section, rules), values.tiles_under(section, "played")
        ends = Ends(tuple(end for end, _ in tips), spinner, played)
    passed, lacks = (values.lacks_under(section, key, rules) for key in ("passed", "lacks"))
    form: Form = used or ("ends" if has_ends else "line")
    return Snapshot(form, laid, ends, passed, lacks, tuple(sizes.items()), frozenset(guessed))


def _refuse_mixed_forms(section: Section) -> None:
    def first(*keys: str) -> str:
        return next((key for key in keys if key in section), "")

    board = "" if "use" in section else first(*_BOARD)
    if (key := first(*_SNAPSHOT)) and "plays" in section:
        raise NotationError("reading.round.snapshot-and-plays", key=key)
    if board and (key := first(*_ENDS)):
        raise NotationError("reading.round.board-and-ends", key=key, name=board)
    if (key := first("left", "right")) and ("line" in section or "spinner" not in section):
        raise NotationError("reading.round.arm", key=key)
    if "played" in section and "ends" not in section:
        raise NotationError("reading.round.played", key="played")


def _read_ends(text: str) -> Iterator[End]:
    pattern = rf"(?P<tile>{TIGHT_TILE})|(?P<number>{HALF})(?![-0-9])|-"
    for found in scan(pattern, text, "reading.board.end"):
        if not found["tile"]:
            yield numbers_in(found["number"])[0] if found["number"] else None
        elif (tile := Tile.of(*halves_of(found["tile"]))).is_double:
            yield tile
        else:
            raise AmbiguousError("reading.board.which-end", tile=tile, a=tile.high, b=tile.low)


def _board_in(section: Section, rules: Rules) -> LaidBoard:
    """An arm is read from the spinner outward, or towards it if only that fits."""
    has_gap = any("?" in entry.text for key in _BOARD for entry in section.given(key))
    if "line" in section and (has_gap or "middle" in section):
        return _as_written(section, rules)
    values.tiles_under(section, *_BOARD)  # refuses a tile that is entered twice
    written = {key: values.halves_under(section, key) for key in _BOARD}
    named, refusals = values.spinner_of(section, rules) or _marked_spinner(section, rules), []
    for steps in product((1, -1), repeat=len(_ARMS)):
        turned = {key: written[key][::step] for key, step in zip(_ARMS, steps, strict=True)}
        try:
            return _board(written | turned, named, rules)
        except IllegalError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _as_written(section: Section, rules: Rules) -> LaidBoard:
    """With no tile turned, whether or not they match."""
    line, up, down = (values.row_under(section, key) for key in ("line", "up", "down"))
    distinct(Tile.of(*halves) for halves in (*line, *up, *down) if halves)
    spinner, middle = values.spinner_of(section, rules), section.value("middle", values.read_number)
    if middle is None:
        return LaidBoard.of(line, spinner if spinner in line else None, up, down)
    if not 1 <= middle <= len(line):
        raise IllegalError("reading.board.middle", key="middle", place=middle, last=len(line))
    return LaidBoard.around(line, middle - 1, up, down)


def _marked_spinner(section: Section, rules: Rules) -> Tile | None:
    """The one double of the line that stands in braces."""
    marked = re.findall("{([0-6]).?([0-6])}", " ".join(e.text for e in section.given("line")))
    is_marked = rules.doubles == "spinner" and len(marked) == 1 and len(set(marked[0])) == 1
    return Tile(*map(int, marked[0])) if is_marked else None


def _board(written: dict[str, Written], named: Tile | None, rules: Rules) -> LaidBoard:
    line = _line(written, named)
    doubles = [Tile(a, b) for a, b in line if a == b and rules.doubles == "spinner"]
    if named and named not in doubles:
        raise IllegalError("reading.board.spinner-absent", key="spinner", tile=named)
    doubles = [named] if named else doubles
    for key in filter(written.get, ("up", "down")):
        doubles = _bearing([halves for halves, _ in written[key]], key, doubles, line)
    if len(doubles) > 1:
        at, tiles = written["line"][0][1].line, listed(doubles, "or")
        raise AmbiguousError("reading.board.which", at, "spinner", tiles=tiles, one=doubles[0])
    up, down = (_chain(written[key], doubles[0].high) if doubles else () for key in ("up", "down"))
    return LaidBoard.of(line, doubles[0] if doubles else None, up, down)


def _line(written: dict[str, Written], named: Tile | None) -> Chain:
    """From left to right, whether it is given whole or as two arms."""
    if named and (written["left"] or written["right"]):
        left, right = (_chain(written[key], named.high) for key in ("left", "right"))
        return (*((outer, inner) for inner, outer in reversed(left)), named, *right)
    if not written["line"]:
        return ()
    (first, last), *rest = (halves for halves, _ in written["line"])
    is_turned = rest and last not in rest[0] and first in rest[0]
    return _chain(written["line"], last if is_turned else first)


def _bearing(arm: list[Halves], key: str, doubles: list[Tile], line: Chain) -> list[Tile]:
    """The doubles that this arm can start from. Its second tile tells how its first lies."""
    matching = [double for double in doubles if double.high in arm[0]] or doubles[:1]
    if covered := [double for double in matching if double in line[1:-1]]:
        return [d for d in covered if not arm[1:] or sum(arm[0]) - d.high in arm[1]] or covered[:1]
    if doubles:
        raise IllegalError(f"reading.board.not-open.{key}", key=key, tile=matching[0])
    raise IllegalError(f"reading.board.no-start.{key}", key=key)


def _chain(written: Written, number: int) -> Chain:
    """The tiles turned so that each touches the last, starting from `number`."""
    chain = []
    for halves, entry in written:
        if number not in halves:
            with entry.located():
                raise IllegalError("reading.board.misfit", tile="{}-{}".format(*halves), end=number)
        chain.append((number, sum(halves) - number))
        number = chain[-1][1]
    return tuple(chain)
