"""A record's rounds, read one after another, each in the form it was given in."""

from dataclasses import replace

from advisor.errors import AdvisorError, IllegalError, NotationError
from advisor.game import setup
from advisor.game.house_rules import untried
from advisor.game.position import Position
from advisor.game.rules import SETTINGS
from advisor.records.plays import read_played_round, read_sequel
from advisor.records.sections import Entry, Section
from advisor.records.settings import rules_of
from advisor.records.snapshot.reader import read_snapshot
from advisor.records.values import read_number, seat_of

_BOARD = ("line", "left", "right", "up", "down")
_ENDS = ("ends", "played")
_SNAPSHOT = (*_BOARD, *_ENDS, "passed", "lacks")


def read_match(sections: list[Section]) -> Position:
    if not sections:
        raise NotationError(
            "The record is empty",
            remedy="begin with your tiles, as in 'hand: 6-4 5-0 3-3'",
            key="hand",
        )
    try:
        position = _read_rounds(sections)
    except IllegalError as error:
        raise _naming_a_cure(error, sections) from None
    for entry in (entry for section in sections for entry in section.given("styles")):
        with entry.located():
            position = position.with_styles(entry.text)
    return position


def _naming_a_cure(error: IllegalError, sections: list[Section]) -> IllegalError:
    """The refusal with the house rule, if there is one, that gets the record past it."""
    first = sections[0]
    if error.key in SETTINGS:
        return error
    for key, value in untried(rules_of(first)):
        if key in first or (key, value) == error.house_rule:
            continue
        entries = first.entries | {key: [Entry(key, str(value), first.line)]}
        try:
            _read_rounds([replace(first, entries=entries), *sections[1:]])
        except AdvisorError as other:
            if (other.line or 0) <= (error.line or 0):
                continue
        remedy = f"add '{key}: {value}' if your table plays so, or else {error.remedy}"
        return IllegalError(error.cause, error.line, error.key, remedy=remedy)
    return error


def _read_rounds(sections: list[Section]) -> Position:
    rounds: tuple[Position, ...] = ()
    for section in sections:
        with section.locating():
            rounds = (*rounds, _read_round(section, rounds))
    return rounds[-1]


def _read_round(section: Section, earlier: tuple[Position, ...]) -> Position:
    previous = earlier[-1] if earlier else None
    rules = rules_of(section, previous.rules if previous else None)
    if previous:
        setup.check_goes_on(previous, rules)
    if "hand" not in section.entries:
        raise NotationError(
            "The hand is missing", remedy="add a line such as 'hand: 6-4 5-0'", key="hand"
        )
    _refuse_mixed_forms(section)
    seat = seat_of(section, "seat", rules) or (previous.seat if previous else "bottom")
    number = setup.round_number(section.value("round", read_number), previous)
    if any(key in section for key in _SNAPSHOT):
        return read_sequel(section, read_snapshot(section, rules, seat, number, earlier))
    if "then" in section:
        raise IllegalError(
            "'then' follows a board or its ends", remedy="use 'plays' here", key="then"
        )
    return read_played_round(section, rules, seat, number, earlier)


def _refuse_mixed_forms(section: Section) -> None:
    for key in _SNAPSHOT:
        if key in section and "plays" in section:
            raise NotationError(
                f"'{key}' belongs to a snapshot and 'plays' to a round from its first tile",
                remedy="keep one, or put the plays made since the snapshot under 'then'",
                key=key,
            )
    for key in _BOARD:
        for other in _ENDS:
            if key in section and other in section:
                raise NotationError(
                    f"'{key}' gives the whole board and '{other}' only its ends",
                    remedy="keep one",
                    key=other,
                )
    for key in ("left", "right"):
        if key in section and ("line" in section or "spinner" not in section):
            raise NotationError(
                f"'{key}' is an arm from the spinner",
                remedy="give it with 'spinner' and without 'line', or put its tiles in 'line'",
                key=key,
            )
    if "played" in section and "ends" not in section:
        raise NotationError(
            "'played' needs the board's 'ends'",
            remedy="add them, or use 'plays' for the tiles in order",
            key="played",
        )
