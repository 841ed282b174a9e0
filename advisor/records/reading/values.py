"""The values of a record's keys: scores, tiles, and the lists that go seat by seat."""

import re
from collections.abc import Sequence

from advisor.errors import AmbiguousError, IllegalError, NotationError
from advisor.game import HALF, SEAT, TILE, Halves, Rules, Seat, Tile, check_score, read_plays, tidy
from advisor.game.notation import distinct, halves_of, numbers_in, read_halves, read_seat, scan
from advisor.records.game import Ending, Typed, Variation
from advisor.records.reading.cleaning import ENDING
from advisor.records.reading.keys import Entry, Section
from advisor.records.snapshot import Lack, Row
from advisor.records.written import Word
from advisor.text.grammar import listed, quoted
from advisor.text.typed import respelled

_Group = tuple[Entry, list[str], list[str]]  # the names of seats, and the items after them

_MISTYPED = "<[^<>]{1,20}>"  # what was typed into a field for a number


def word_of(section: Section, key: str, choices: Sequence[Word]) -> Word | None:
    for _, text, line in section.given(key):
        if text.rstrip(".") not in choices:
            words = listed(choices, "or")
            raise NotationError("reading.value.word", line, key, text=quoted(text), words=words)
        return choices[choices.index(text.rstrip("."))]
    return None


def _typed(text: str) -> Typed:
    return text[1:-1] if text.startswith("<") else read_number(text)


def read_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}\.?", text):
        raise NotationError("reading.value.number", text=quoted(text))
    return int(text.rstrip("."))


def _in_order_of_sides(text: str, rules: Rules, seat: Seat) -> str:
    """From `them 20, us 23` or `23 me, 20 top`, the numbers alone."""
    side = rf"(?:{SEAT}(?: ?(?:and|[+&]) ?{SEAT})?|us|we|them|they|opponents)"
    points = "(?P<points>[0-9]{1,9})"
    item = rf"{points} (?:for |to )?{side}" if text[0].isdigit() else rf"{side} ?[:=]? ?{points}"
    by_side: dict[int, str] = {}
    for found in scan(f"{item}|[/|]", text, "reading.score.item"):
        if not found["points"]:
            continue
        name, own = re.findall(f"{SEAT}|us|we|the[my]|opponents", found[0])[0], rules.side_of(seat)
        if name in ("them", "they", "opponents") and rules.sides > 2:
            raise AmbiguousError("reading.score.which-side", name=name)
        named = {"us": own, "we": own, **dict.fromkeys(("them", "they", "opponents"), 1 - own)}
        number = named[name] if name in named else rules.side_of(read_seat(name, rules))
        if by_side.setdefault(number, found["points"]) != found["points"]:
            raise IllegalError("reading.score.twice", text=quoted(text))
    return " ".join(points for _, points in sorted(by_side.items()))


def read_score(text: str, rules: Rules, seat: Seat) -> tuple[int, ...]:
    text = respelled(tidy(text), "score", "words") or text
    if re.search("(?<![0-9])-[0-9]", text):
        raise IllegalError("reading.score.negative", text=quoted(text))
    if re.search("[a-z]", re.sub(r"(?<![a-z])(?:to|and)(?![a-z])", "", text)):
        text = _in_order_of_sides(text, rules, seat)
    parts = re.split("(?:[ ,;:/|-]|to|and)+", text.strip("[]()."))
    if not all(re.fullmatch("[0-9]{1,9}", part) for part in parts):
        raise NotationError("reading.score.numbers", text=quoted(text))
    score = tuple(map(int, parts))
    check_score(rules, score)
    return score


def read_extra(text: str, rules: Rules, seat: Seat) -> tuple[int, ...]:
    """Written as a score is, but each number may have a sign."""
    text, minus = text.replace("+", " ").strip(), "(?<![0-9])-([0-9]+)"
    sizes, gains = (read_score(re.sub(minus, new, text), rules, seat) for new in (r"\1", "0"))
    return tuple(gain or -size for size, gain in zip(sizes, gains, strict=True))


def score_of(section: Section, key: str, rules: Rules, seat: Seat) -> tuple[Typed, ...]:
    """Empty if it is not given. `seat` is the one that says "us"."""

    def read(text: str) -> tuple[Typed, ...]:
        parts = re.findall(f"{_MISTYPED}|[^ ]+", text)
        if len(parts) == rules.sides and any(re.fullmatch(_MISTYPED, part) for part in parts):
            return tuple(map(_typed, parts))
        return read_score(text, rules, seat)

    return section.value(key, read) or ()


def seat_of(section: Section, key: str, rules: Rules) -> Seat | None:
    return section.value(key, lambda text: read_seat(text.rstrip("."), rules))


def halves_under(section: Section, *keys: str) -> list[tuple[Halves, Entry]]:
    """The tiles of these keys as written, none of them twice. A hand may end in a `?`."""
    mark = "?" if "hand" in keys else ""
    lists = (section.items(key, lambda text: read_halves(text.removesuffix(mark))) for key in keys)
    items = [item for each in lists for item in each]
    seen: tuple[Tile, ...] = ()
    for halves, entry in items:
        with entry.located():
            seen = distinct((*seen, Tile.of(*halves)))
    return items


def tiles_under(section: Section, *keys: str) -> tuple[Tile, ...]:
    return tuple(Tile.of(*halves) for halves, _ in halves_under(section, *keys))


def row_under(section: Section, key: str) -> Row:
    """Tiles as they are written, with None for each `?`."""
    items = section.items(key, lambda text: scan(rf"{TILE}|\?", text, "reading.board.tile"))
    return tuple(None if item[0] == "?" else halves_of(item[0]) for item, _ in items)


def spinner_of(section: Section, rules: Rules) -> Tile | None:
    def read(text: str) -> Tile:
        if rules.doubles != "spinner":
            raise IllegalError("reading.board.no-spinners", doubles=rules.doubles)
        tiles = [halves_of(text)] if re.fullmatch(HALF, text) else list(read_halves(text))
        if len(tiles) != 1 or tiles[0][0] != tiles[0][1]:
            raise IllegalError("reading.board.not-double", text=quoted(text))
        return Tile(*tiles[0])

    return section.value("spinner", lambda text: read(text.rstrip("? ")))


def _by_seat(section: Section, key: str, item: str, example: str) -> list[_Group]:
    name, model = rf"(?:{SEAT}|boneyard)", f"{key}: {example}"
    pattern = rf"(?P<names>{name}(?: ?(?:[+&]|and) ?{name}){{0,3}})(?: ?[:=]| on\b)?|{item}"
    groups: list[_Group] = []
    items = section.items(key, lambda text: scan(pattern, text, "reading.seats.item", model=model))
    for found, entry in items:
        if found["names"]:
            groups.append((entry, re.findall(name, found["names"]), []))
        elif groups:
            groups[-1][2].append(found[0])
        else:
            raise NotationError("reading.seats.missing", entry.line, key, model=model)
    return groups


def lacks_under(section: Section, key: str, rules: Rules) -> tuple[Lack, ...]:
    lacks = []
    for entry, names, items in _by_seat(section, key, rf"{HALF}s?|[-|:/_?]|and|or", "right 0 2"):
        with entry.located():
            numbers = tuple(number for item in items for number in numbers_in(item))
            if not numbers and "?" not in items:
                raise NotationError("reading.seats.no-numbers", text=quoted(names[-1]))
            lacks += [Lack(read_seat(name, rules), numbers) for name in names]
    return tuple(lacks)


def sizes_of(section: Section, rules: Rules) -> tuple[dict[str, int], set[str]]:
    """What `tiles` gives, by seat or for the boneyard, and whose counts are guesses."""
    sizes, guessed = dict[str, int](), set[str]()
    item = r"[0-9]+(?: tiles?)?(?: ?\?)?"
    for entry, names, items in _by_seat(section, "tiles", item, "left 5, top 5, right 5"):
        with entry.located():
            if len(items) != 1 or len(names) != 1:
                raise NotationError("reading.seats.one-count")
            holder = "boneyard" if names == ["boneyard"] else read_seat(names[0], rules)
            size = read_number(items[0].rstrip("?").split()[0])
            guessed |= {holder} if items[0].endswith("?") else set()
            if sizes.setdefault(holder, size) != size:
                raise IllegalError("reading.seats.two-counts", name=holder)
    return sizes, guessed


def shown_in(
    section: Section, rules: Rules
) -> tuple[dict[Seat, int], dict[tuple[Seat, ...], Typed], dict[Seat, str]]:
    """The masks of the tiles shown, the totals, and any lone tile written as two digits."""
    if "shown" in section and "laid down" in section:
        raise NotationError("reading.shown.both", key="shown")
    masks, totals, bare = dict[Seat, int](), dict[tuple[Seat, ...], Typed](), dict[Seat, str]()
    key = "laid down" if "laid down" in section else "shown"
    item = rf"(?:[0-9]+|{_MISTYPED}) ?pips?|{TILE}|none|-"
    for entry, names, items in _by_seat(section, key, item, "left 6-5 2-0; top 23 pips"):
        with entry.located():
            named = {read_seat(name, rules) for name in names}
            seats = tuple(seat for seat in rules.clockwise if seat in named)
            if len(items) == 1 and (text := items[0]).isdigit():
                if max(text) > "6" or len(seats) > 1:
                    raise NotationError("reading.shown.not-tile", digits=text)
                bare[seats[0]] = text
            for text in items:
                if "pip" in text:
                    pips = _typed(text.rpartition("pip")[0].strip())
                    if totals.setdefault(seats, pips) != pips:
                        raise IllegalError("reading.shown.two-totals")
                elif text not in ("none", "-"):
                    if len(seats) > 1:
                        raise NotationError("reading.shown.shared")
                    tile = Tile.of(*halves_of(text))
                    if masks.get(seats[0], 0) & tile.mask:
                        distinct((tile, tile))
                    masks[seats[0]] = masks.get(seats[0], 0) | tile.mask
    return masks, totals, bare


def read_turn(text: str, rules: Rules) -> Seat:
    """Also as `znif show` has it, with a colon before the seat or a bonus after it."""
    pattern = rf"(?:: )?({SEAT})(?: to (?:play|lead))?(?:\. [^:]+: [+-]?[0-9]+ .*)?\.?"
    if not (found := re.fullmatch(pattern, text)):
        raise NotationError("reading.value.turn", text=quoted(text))
    return read_seat(found[1], rules)


def read_ending(text: str, rules: Rules) -> Ending:
    found = ENDING.match(text)
    assert found
    if name := found["seat"] or found["winner"]:
        return read_seat("me" if name == "i" else name, rules)
    return "blocked" if found["blocked"] else "out"


def read_variation(text: str, rules: Rules) -> Variation:
    found = re.fullmatch(r"([1-9][0-9]{0,2})[.)] ?(.{1,2000})", text)
    plays = tuple(read_plays(found[2], rules)) if found else ()
    if not found or not plays:
        raise NotationError("reading.value.variation", text=quoted(text))
    return Variation(int(found[1]) - 1, plays)
