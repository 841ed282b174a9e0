"""Warnings on titles, comments and notes that look like data which the record does not have."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from advisor.errors import AdvisorError
from advisor.game.notation import HALF, SEAT, TILE, numbers_in, read_plays, read_seat, tidy
from advisor.game.position import Position
from advisor.game.rules import PRESETS, SETTINGS, Seat
from advisor.records.reading import keys
from advisor.records.reading.sections import Aside
from advisor.records.reading.settings import write_value
from advisor.records.reading.sorting import Record
from advisor.text.grammar import quoted

_MOST = 5
_MOST_WORDS = 8  # in a comment; a longer one is prose
_PAIR = (  # of numbers, and not part of a date
    r"(?<![0-9.:/-])([0-9]{1,3})(?: ?[-:/,] ?| to | )(?:(?:them|they|us|we):? )?"
    r"([0-9]{1,3})(?![0-9.:/-]*[0-9])"
)
_SCORE_WORD = r"\b(?:score|us|we|them|they|ahead|behind|leading|losing|winning)\b"
_GAMES = {name: name.replace("-", "[- ]?") for name in PRESETS} | {
    "block": "block (?:dominoe?s|game|rules)|(?:game|rules):? block",  # alone, it is an ending
    "puerto-rico": "puerto[- ]?ric(?:o|an)",
    "fives-and-threes": "(?:fives|5s|threes|3s)[- ](?:and|&)[- ](?:fives|5s|threes|3s)",
}
_OTHER_GAMES = (
    r"(?:five|5)[- ]?up|sniff|all[- ]threes|mexican train|chicken ?foot|matador"
    r"|texas (?:42|forty)|draw (?:dominoe?s|game)|double[- ](?:nine|twelve|fifteen|9|12|15)s?"
)
_SETTING_WORDS = {  # that name a setting without its key
    "(?:counter|anti)[- ]?clockwise": ("direction", "counter-clockwise"),
    "(?:no|without(?: a)?) spinners?": ("doubles", "plain"),
    "(?:no|without) (?:teams|partners)|cut[- ]?throat": ("teams", "no"),
    "draw(?:s|ing)? at will": ("drawing", "at will"),
    "winner (?:leads|starts)": ("next lead", "winner"),
}
_DOUBTS = {
    "draws": "was not taken as a number of draws; if it is one, write it as in 'draw x3'",
    "arm": "gave its arm to the tile before; write each arm right after its own tile, as in 4-2R",
}
_PLAYERS = {"two": 2, "three": 3, "four": 4, "2": 2, "3": 3, "4": 4}


def warnings_for(record: Record, position: Position) -> list[str]:
    read, warnings = _Read(record, position), [*position.warnings]
    notes = [aside for aside in record.asides if aside.kind == "note"]
    for aside in record.asides:
        if len(warnings) == _MOST:
            break
        if aside.kind == "note":
            warnings += [_on_notes(notes)] if aside is notes[0] else []
        elif aside.kind in _DOUBTS:
            warnings.append(f"Line {aside.line}: {quoted(aside.text)} {_DOUBTS[aside.kind]}.")
        elif aside.kind == "title" or len(aside.text.split()) <= _MOST_WORDS:
            with suppress(AdvisorError, StopIteration):  # it only looked like data
                remedy = next(read.remedies(tidy(aside.text[:200]), aside.kind == "title"))
                warnings.append(
                    f"Line {aside.line}: {quoted(aside.text, 40)} was taken as a {aside.kind} and "
                    f"not used; if it is {remedy}."
                )
    return warnings


def early_ending_warnings(record: Record, position: Position) -> list[str]:
    """For what counts only at the end of a round that has not ended."""
    section = record.sections[len(position.earlier)]
    return [
        f"Line {entry.line}: '{key}' was not used, as the round is not over and it is "
        f"{position.turn.title()}'s turn; add the missing plays, or use '{instead}'."
        for key, instead in (("laid down", "shown"), ("final score", "score"))
        for entry in section.given(key)[:1]
        if position.turn
    ]


def _on_notes(notes: list[Aside]) -> str:
    (_, text, line), digits = notes[0], re.sub("[^0-9]", "", notes[0].text)
    more = f", like {len(notes) - 1} more," if notes[1:] else ""
    meant = f"a tile, write {'-'.join(digits)}" if len(digits) == 2 else "data, drop the brackets"
    return (
        f"Line {line}: {quoted(text)}{more} was taken as a note in brackets and not used; "
        f"if it is {meant}."
    )


class _Read:
    """What a record was read as, against which its other text is held."""

    def __init__(self, record: Record, position: Position) -> None:
        self.given = {key for section in record.sections for key in section.entries}
        self.rules, self.ends = position.rules, (*position.earlier, position)

    @cached_property
    def scores(self) -> set[frozenset[int]]:
        steps = (step.before for end in self.ends for step in end.round.steps)
        rounds = (*steps, *(end.round for end in self.ends))
        return {*(frozenset(r.score) for r in rounds), *(frozenset(e.score) for e in self.ends)}

    def has_passed(self, seat: Seat, numbers: tuple[int, ...]) -> bool:
        for end in self.ends:
            is_stuck = any(s.seat == seat and s.action.kind != "play" for s in end.round.steps)
            lacks = end.lacks.get(seat, ())
            if is_stuck or (lacks and set(numbers) <= set(lacks)):
                return True
        return False

    def remedies(self, text: str, is_title: bool) -> Iterator[str]:
        """For each thing that the text seems to say and the record does not: how to write it."""
        found = keys.keyed(text)
        if found and found[1] and found[0] not in keys.FREE_TEXT and found[0] not in self.given:
            is_value = keys.runs_on(found[0], found[1]) or not keys.can_be_title(f"a: {found[1]}")
            if is_value and not is_title:
                yield "data, remove the #"
        pair = (re.search if re.search(_SCORE_WORD, text) else re.fullmatch)(_PAIR, text)
        is_tile = pair and re.fullmatch(TILE, pair[0]) and not re.search(r"\bscore:", text)
        if pair and not is_tile and frozenset(map(int, pair.groups())) not in self.scores:
            yield f"the score, write 'score: {pair[1]} {pair[2]}', with your side's first"
        yield from self._on_rules(text)
        yield from self._on_settings(text) if is_title else ()
        yield from self._on_seats(text)
        plays = read_plays(re.sub("^[0-9]{1,3}[.)]? ", "", text), self.rules)
        if [play for play in plays if play.tile][is_title:]:
            yield "part of the game, write it after a key such as 'plays:', without a #"

    def _on_rules(self, text: str) -> Iterator[str]:
        for name, pattern in _GAMES.items():
            is_other = "rules" not in self.given and name != self.rules.name
            if is_other and re.search(rf"\b(?:{pattern})\b", text):
                yield f"the game, write 'rules: {name}'"
        if "rules" not in self.given and re.search(rf"\b(?:{_OTHER_GAMES})\b", text):
            yield "the game, it has no preset, so give the nearest under 'rules', with any settings"
        target = re.search(r"\b(?:(?:first|game|match|play|playing|znif) to|target) ([0-9]+)", text)
        if target and int(target[1]) != self.rules.target:
            yield f"the target, write 'target: {target[1]}'"
        players = re.search(rf"\b({'|'.join(_PLAYERS)})[- ](?:players?|handed)\b", text)
        if players and _PLAYERS[players[1]] != self.rules.players:
            yield f"the number of players, write 'players: {_PLAYERS[players[1]]}'"

    def _on_settings(self, text: str) -> Iterator[str]:
        named = [
            pair for words, pair in _SETTING_WORDS.items() if re.search(rf"\b(?:{words})\b", text)
        ]
        for key, values in SETTINGS.items():
            value = "|".join(map(write_value, values))
            pattern = (
                rf"\b{key}(?: ?[:=]| is| of| in)? ?({value})\b|\b((?![0-9])(?:{value})) {key}\b"
            )
            named += [(key, after or before) for after, before in re.findall(pattern, text)]
        targets = re.findall(
            r"(?<![0-9] )\bto ([0-9]{2,3})\b(?![:./-][0-9])|\b([0-9]{2,3})[- ](?:points?|up)\b",
            text,
        )
        named += [("target", to or up) for to, up in targets]
        for key, value in named:
            if key not in self.given and value != write_value(self.rules.settings[key]):
                yield f"a setting, write '{key}: {value}'"

    def _on_seats(self, text: str) -> Iterator[str]:
        stuck = "(?:has |had )?(?:passe[sd]|knock(?:s|ed)|lacks|(?:has|holds) no)"
        if found := re.search(rf"\b({SEAT}) {stuck}\b(.*)", text):
            seat = read_seat(found[1], self.rules)
            numbers = numbers_in(" ".join(re.findall(rf"\b({HALF})s?\b", found[2])))
            if not self.has_passed(seat, numbers):
                yield f"a pass, write 'passed: {seat} {' '.join(map(str, numbers)) or '?'}'"
        if found := re.search(rf"\b({SEAT}) (?:leads|led|starts|started|opens|opened)\.?$", text):
            seat = read_seat(found[1], self.rules)
            if all(end.round.leader != seat for end in self.ends):
                yield f"the leader, write 'leader: {seat}'"
        if found := re.search(rf"\b({SEAT}) (?:has|holds) ([0-9]) tiles?", text):
            seat = read_seat(found[1], self.rules)
            if "plays" not in self.given and self.ends[-1].tiles[seat] != int(found[2]):
                yield f"a count, write 'tiles: {seat} {found[2]}', with the other seats'"
