"""The forgiving reader: a record as people type it, as a game."""

import re
from functools import partial

from advisor.errors import IllegalError, NotationError
from advisor.game.notation import read_plays
from advisor.game.position import Heading
from advisor.game.rules import Rules, Seat
from advisor.game.styles import Styles, with_styles
from advisor.game.tiles import Tile
from advisor.records.game import (
    Comment,
    Game,
    Notes,
    RoundEnd,
    RoundEntry,
    Stated,
)
from advisor.records.reading import values
from advisor.records.reading.cleaning import lines_of
from advisor.records.reading.keys import Record, Section, keyed
from advisor.records.reading.settings import rules_of
from advisor.records.reading.snapshots import snapshot_in
from advisor.records.reading.sorting import (
    Names,
    free_text,
    heading_of,
    read_names,
    seats_by_name,
    sorted_record,
)
from advisor.records.reading.values import read_number
from advisor.records.written import SCORES, WORDS, as_spelled, settings_in


def read(text: str) -> Game:
    return record_and_game(text)[1]


def record_and_game(text: str) -> tuple[Record, Game]:
    """Names stand for seats only if the text cannot be read otherwise, as one can be any word."""
    try:
        record = sorted_record(text, {})
        return record, _game(record)
    except NotationError:
        if names := _names_in(text):
            record = sorted_record(text, seats_by_name(names))
            if (game := _game(record)).heading.names == names:
                return record, game
        raise


def _names_in(text: str) -> Names:
    """Before the rules are known, so for whichever number of players they fit."""
    lines = (line for line in lines_of(text) if (keyed(line.text) or ("",))[0] == "names")
    given = next(map(free_text, lines), "")
    return max((read_names(given, Rules.preset(players=n)) for n in (2, 3, 4)), key=len)


def _game(record: Record) -> Game:
    if not record.sections:
        remedy = "begin with your tiles, as in 'hand: 6-4 5-0 3-3'"
        raise NotationError("The record is empty", remedy=remedy, key="hand")
    first, rounds = record.sections[0], list[RoundEntry]()
    with first.locating():
        rules = rules_of(first)
    for section in record.sections:
        with section.locating():
            rules_of(section, rules)
            rounds.append(_round(section, rules, rounds[-1].seat if rounds else "bottom"))
    given, _ = heading_of(record, rules)
    names = read_names(given.get("names", ""), rules)
    heading = Heading(given.get("title", ""), given.get("date", ""), names)
    given["against"] = first.value("against", str) or ""
    given |= {key: values.word_of(first, key, words) or words[0] for key, words in WORDS.items()}
    styles = _styles(record, rules, rounds[-1].seat)
    return Game(rules, tuple(rounds), heading, styles, **settings_in(given))


def _styles(record: Record, rules: Rules, seat: Seat) -> Styles:
    styles: Styles = ()
    for entry in (entry for section in record.sections for entry in section.given("styles")):
        with entry.located():
            styles = with_styles(styles, entry.text, rules, seat)
    return styles


def _round(section: Section, rules: Rules, seat: Seat) -> RoundEntry:
    if "hand" not in section.entries:
        remedy = "add a line such as 'hand: 6-4 5-0'"
        raise NotationError("The hand is missing", remedy=remedy, key="hand")
    seat = values.seat_of(section, "seat", rules) or seat
    turn = section.value("turn", partial(values.read_turn, rules=rules))
    snapshot = snapshot_in(section, rules)
    if "then" in section and not snapshot:
        cause = "'then' follows a board or its ends"
        raise IllegalError(cause, remedy="use 'plays' here", key="then")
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
    entry = RoundEntry(seat, number, hand, leader, start, snapshot, made, end, notes, stated)
    return as_spelled(entry, rules)
