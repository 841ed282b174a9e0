"""Titles, comments and notes that seem to state what the record does not have.

None of them is ever read as data. Typed text is refused for them, as the advice would be for
another position than its writer meant.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import zip_longest

from advisor.errors import AdvisorError, AmbiguousError
from advisor.game import HALF, SEAT, TILE, Position, Tile, read_plays, tidy
from advisor.game.names import GAMES
from advisor.game.notation import halves_of, numbers_in, read_seat
from advisor.game.rules import PRESETS, SETTINGS, Rules
from advisor.messages import say
from advisor.records.reading import keys
from advisor.records.reading.keys import Aside, Record
from advisor.records.reading.settings import write_value
from advisor.text.grammar import nearest, quoted
from advisor.text.typed import respelled, without_accents

Claim = tuple[str, str, str]  # a key, the id of its refusal, and the value to give it

_MOST_ASIDES = 1000  # that are looked at in a round
_MOST_WORDS = 8  # in a comment; a longer one is prose
_NO_STATEMENT = r"^(?:note|nota):|^znif {|\?|\b(?:if|maybe|perhaps|probably|[cw]ould|should|si)\b"
_SETTINGS = {  # words in a title that give a setting without its key
    "(?:counter|anti) ?clockwise|antihorario": ("direction", "counter-clockwise"),
    "(?:no|without(?: a)?|sin) spinners?": ("doubles", "plain"),
    "(?:no|without|sin) (?:teams|partners|parejas)|cut ?throat": ("teams", "no"),
    "draw(?:s|ing)? at will": ("drawing", "at will"),
    "winner (?:leads|starts)|sale el ganador": ("next lead", "winner"),
    "1 ?vs? ?1|one on one|mano a mano": ("players", "2"),
}
_SPELLED_ODDLY = ("muggins", "diederich")  # so a word that is nearly one of these means it
_COUNTS = {"two": 2, "three": 3, "four": 4, "dos": 2, "tres": 3, "cuatro": 4}
_COUNT = f"({'|'.join(_COUNTS)}|[234])"
_PLAYERS = (
    rf"(?<!top )(?<!best )\b{_COUNT} (?:players?|handed|jugadores)\b"
    rf"|\b(?:znif|dominoe?s?|game|partida) (?:for|para) {_COUNT}$"
)
_TARGET = r"\b(?:(?:first|race|game|match|play|playing|znif) to|target:?|meta:?) ([0-9]{1,4})\b"
_TITLE_TARGET = (
    r"|(?<![0-9] )\bto ([0-9]{2,3})(?=$|[,;)]|[.!]$| (?:at|on|in|with|for)\b)"
    r"|(?<![0-9] )\b(?:al?|hasta) (?:los )?(50|[56]1|[1-9][05]0)(?=$|[,;)]|[.!]$| (?:en|con|por)\b)"
    r"|(?<!by )(?<!por )\b([0-9]{2,3}) ?(?:points?|pts|up|puntos|tantos)\b"
)
_PAIR = (  # of numbers, and not a date or a time
    r"(?<![0-9.:/-])(?<!\bat )(?<!\bon )(?<!\blas )(?<!from )([0-9]{1,3})(?: ?[-:/,] ?| to | a | )"
    r"(?:(?:them|they|us|we|ellos|nosotros):? )?([0-9]{1,3})(?![0-9.:/-]*[0-9])"
)
_HIGH = "(?:3[2-9]|[4-9][0-9])"  # too high for a day or a season
_LAST_PAIR = f" (?:{_HIGH}-[0-9]{{1,2}}|[0-9]{{1,2}}-{_HIGH})$"
_SCORE_WORD = r"\b(?:score|marcador|tanteo|puntuacion)\b"
_SIDE_WORD = (
    r"\b(?:us|we|them|they|ahead|behind|leading|trailing|losing|winning"
    r"|nosotros|ellos|vamos|gana(?:mos|ndo)|perd(?:emos|iendo))\b"
)
_OTHER_SEATS = {"i": "me", "izquierda": "left", "derecha": "right", "companero": "partner"}
_OF_A_SEAT = (
    r"(?:(?P<passed>(?:has |had )?(?:passe[sd]|knock(?:s|ed))|pas[oae])"
    r"|(?P<lacks>lacks|(?:has|holds) no|no (?:tiene|lleva)))\b(?P<rest>.*)"
    r"|(?P<led>leads|led|starts|started|opens|opened|sal(?:e|io|go|i))\.?$"
    r"|(?:has|holds|tiene) (?P<size>[0-9]) (?:tile|ficha)"
)


def statements_in(
    record: Record, rules: Rules, position: Position | None
) -> Iterator[AmbiguousError]:
    """Each has the key that the text seems to give. `position` is the record as far as it fits."""
    read, prose_goes_on = _Read(record, rules, position), 0
    for section, end in zip_longest(record.sections, read.ends):
        for aside in section.asides[:_MOST_ASIDES]:
            text = without_accents(tidy(aside.text[:200]))
            if not re.search("[a-z]", text):  # Spanish has its own patterns here
                text = respelled(text, "remarks", "words")
            if aside.kind == "title":
                yield from read.refusal(aside, text)
            elif aside.kind != "comment":
                if end and (remedy := _other_reading(aside, end)):
                    note = quoted(aside.text)
                    yield AmbiguousError("reading.note", aside.line, remedy=remedy, text=note)
            elif len(text.split()) > _MOST_WORDS or aside.line == prose_goes_on:
                goes_on = len(text.split()) > _MOST_WORDS and not text.endswith(".")
                prose_goes_on = aside.line + 1 if goes_on else 0
            elif not re.search(_NO_STATEMENT, text):
                yield from read.of_comment(aside, text)
        for key, instead in (("laid down", "shown"), ("final score", "score")):
            for entry in section.given(key)[:1] if end and end.turn else ():
                yield AmbiguousError("reading.round.not-over", entry.line, key, name=instead)


def _other_reading(aside: Aside, end: Position) -> str:
    """How to write a note, a number of draws or an arm that need not mean what it was read as."""
    if aside.kind == "arm":
        return say("reading.either.arm")
    digits = re.findall("[0-9]+", aside.text)[-1]
    if aside.kind == "passed":
        return say("reading.either.passed")
    if aside.kind == "draws" and int(digits) > end.rules.boneyard:
        return ""
    tile = "-".join(digits)
    if aside.kind == "draws" and aside.text[-1] not in ")]":
        return say("reading.either.draws-or-tile", digits=digits, tile=tile)
    steps, before = end.round.steps, re.match(TILE, aside.text)
    noted = before and Tile.of(*halves_of(before[0]))
    rounds = [*(step.before for step in steps), end.round]
    agreeing = {end.count, *(step.before.layout.count for step in steps if not step.action.tile)}
    for step, after in zip(steps, rounds[1:], strict=True):
        if noted and step.action.tile == noted:
            agreeing = {after.layout.count, step.before.points_of(step.action), *after.score}
    if int(digits) in agreeing or (noted and int(digits) == noted.pips):
        return ""
    if aside.kind == "draws":
        return say("reading.either.draws", digits=digits)
    is_on_board = Tile.of(*halves_of(digits)) in end.played
    return "" if is_on_board else say("reading.either.tile", tile=tile)


class _Read:
    """What a record was read as, against which its other text is held."""

    def __init__(self, record: Record, rules: Rules, position: Position | None) -> None:
        self.given, self.first_line = record.keys, record.sections[0].line or 0
        self.rules, self.ends = rules, (*position.earlier, position) if position else ()

    @cached_property
    def scores(self) -> set[frozenset[int]]:
        steps = (step.before for end in self.ends for step in end.round.steps)
        rounds = (*steps, *(end.round for end in self.ends))
        return {*(frozenset(r.score) for r in rounds), *(frozenset(e.score) for e in self.ends)}

    def of_comment(self, aside: Aside, text: str) -> Iterator[AmbiguousError]:
        key, value = keys.keyed(text) or ("", "")
        is_value = value in PRESETS or not keys.can_be_title(f"a: {value}")
        if value and (is_value or keys.runs_on(key, value)):
            is_unused = key not in (*keys.FREE_TEXT, *self.given)
        elif not (is_unused := self._is_plays(text)):
            yield from self.refusal(aside, text)
        if is_unused:
            yield AmbiguousError("reading.unused", aside.line, key, text=quoted(aside.text, 40))

    def refusal(self, aside: Aside, text: str) -> Iterator[AmbiguousError]:
        """For the first thing that is stated, if any is."""
        with suppress(AdvisorError, StopIteration):  # it only looked like data
            key, fault, value = next(self._stated(aside, text))
            id, said = f"reading.stated.{aside.kind}.{fault}", quoted(aside.text, 40)
            yield AmbiguousError(id, aside.line, key, text=said, entry=f"'{key}: {value}'")

    def _is_plays(self, text: str) -> bool:
        with suppress(AdvisorError):
            return any(play.tile for play in list(read_plays(text, self.rules)))
        return False

    def _stated(self, aside: Aside, text: str) -> Iterator[Claim]:
        """Each thing that the text seems to say and the record does not."""
        is_title = aside.kind == "title"
        words = re.sub("(?<=[a-z])-|-(?=[a-z])", " ", text)
        if is_title or aside.line < self.first_line or len(words.split()) <= 3:
            yield from self._game(words, is_title)  # but not `# all fives are out`, among plays
        for key, value in self._settings(words, is_title):
            if value.replace("-", " ") != write_value(self.rules.settings[key]).replace("-", " "):
                yield key, "setting", value
        is_score = re.search(_SCORE_WORD, text)
        ends_title = is_title and re.search(_LAST_PAIR, text)
        is_marked = is_score or re.search(_SIDE_WORD, text) or ends_title
        pair = (re.search if is_marked else re.fullmatch)(_PAIR, text)
        score = frozenset(map(int, pair.groups())) if pair else frozenset()
        if pair and self.ends and score not in self.scores and (is_score or max(score) > 6):
            yield "score", "score", f"{pair[1]} {pair[2]}"
        yield from self._seats(text) if self.ends else ()
        numbered = re.match("[0-9]{1,3}[.)]? ", text)
        if numbered and self._is_plays(text[numbered.end() :]):
            yield "plays", "play", ""

    def _game(self, text: str, is_title: bool) -> Iterator[Claim]:
        """A game agrees with any `rules` that score as it does, as names are used loosely."""
        text = " ".join(nearest(w, _SPELLED_ODDLY, 0.9) or w for w in text.split())
        named = [game for game in GAMES if game.is_in(text, is_title)]
        if not named or any(g.is_preset and g.preset == self.rules.name for g in named):
            return
        game, scoring = named[0], (self.rules.scoring, self.rules.unit)
        like = self.rules if game.is_vague else Rules.preset(game.preset)
        if self.given & {"rules", "scoring"} and (like.scoring, like.unit) == scoring:
            return
        yield "rules", "game" if game.is_preset else "other-game", game.preset

    def _settings(self, text: str, is_title: bool) -> Iterator[tuple[str, str]]:
        for found in re.finditer(_TARGET + _TITLE_TARGET * is_title, text):
            yield "target", "".join(found.groups(""))
        for count in map("".join, re.findall(_PLAYERS, text)):
            yield "players", str(_COUNTS.get(count, count))
        if not is_title:
            return
        said = (words for words in _SETTINGS if re.search(rf"\b(?:{words})\b", text))
        yield from (_SETTINGS[words] for words in said)
        for key, values in SETTINGS.items():
            value = "|".join(map(write_value, values)).replace("-", " ")
            key_first = rf"\b{key}(?: ?[:=]| is| of| in)? ?({value})\b"
            pattern = rf"{key_first}|\b((?![0-9])(?:{value})) {key}\b"
            yield from ((key, after or before) for after, before in re.findall(pattern, text))

    def _seats(self, text: str) -> Iterator[Claim]:
        last, has_plays = self.ends[-1], "plays" in self.given
        others = _OTHER_SEATS | {without_accents(tidy(n)): seat for seat, n in last.names.items()}
        who = "|".join([SEAT, *map(re.escape, others)])
        for found in re.finditer(rf"(?<!\w)({who}) (?:{_OF_A_SEAT})", text):
            seat = read_seat(others.get(found[1], found[1]), self.rules)
            halves = re.findall(rf"\b({HALF})(?:e?s)?\b", found["rest"] or "")
            numbers = numbers_in(" ".join(halves))
            is_known = any(
                any(step.seat == seat and step.action.kind != "play" for step in end.round.steps)
                or (end.lacks.get(seat) and {*numbers} <= {*end.lacks[seat]})
                for end in self.ends
            )
            if found["led"] and all(end.round.leader != seat for end in self.ends):
                yield "leader", "seat", seat
            elif has_plays:  # they tell all that is known of a hand, and the rest is opinion
                if found["passed"] and not is_known:
                    yield "plays", "pass", ""
            elif found["rest"] is not None and not is_known and seat != last.seat:
                key = "passed" if found["passed"] else "lacks"
                yield key, "seat", f"{seat} {' '.join(map(str, numbers)) or '?'}"
            elif found["size"] and last.tiles[seat] != int(found["size"]):
                yield "tiles", "tiles", f"{seat} {found['size']}"
