"""A record's title, date and other free text, and the players' names, which can stand for seats."""

import re
from collections import Counter
from collections.abc import Iterator

from advisor.errors import AdvisorError
from advisor.game.notation import PLAY, SEAT, read_seat, tidy
from advisor.game.rules import Rules, Seat
from advisor.records.reading.cleaning import ENDING
from advisor.records.reading.keys import ARM_FIRST, PLAYS, SCORES, Entry, Record
from advisor.text.grammar import quoted

Names = tuple[tuple[Seat, str], ...]

_LONGEST = 200  # characters of a title, a date or a name
_CUT = ("title", "date", "name")
SEATED_LISTS = (*PLAYS, "passed", "lacks", "tiles", "shown", "laid down", "styles")
_SEATED = (*SEATED_LISTS, "leader", "seat", "turn", *SCORES)
_ITEM = re.compile(rf" ?[:=]| (?:plays|played|leads|led) | (?:{ARM_FIRST})?{PLAY}")


def read_names(text: str, rules: Rules) -> Names:
    """Empty if they cannot be given to seats."""
    parts = [part.strip()[:_LONGEST].strip() for part in re.split("[,;\u060c]", text)]
    parts = list(filter(None, parts))
    seated = [
        re.fullmatch(rf"({SEAT})(?: [:=] |[:=] ?| )(.+)", part, re.IGNORECASE) for part in parts
    ]
    if not all(seated):
        is_whole = len(parts) == rules.players
        return tuple(zip(rules.clockwise, parts, strict=True)) if is_whole else ()
    try:
        names = {read_seat(found[1].lower(), rules): found[2] for found in seated if found}
    except AdvisorError:
        return ()
    in_order = tuple((seat, names[seat]) for seat in rules.clockwise if seat in names)
    return in_order if len(names) == len(parts) else ()


def seats_by_name(names: Names) -> dict[str, Seat]:
    """Longest first. A name that two players share, or that is a seat or a number, is left out."""
    uses = Counter(tidy(name) for _, name in names)
    seats = {tidy(name): seat for seat, name in sorted(names, key=lambda pair: -len(pair[1]))}
    return {
        name: seat
        for name, seat in seats.items()
        if uses[name] == 1 and not re.fullmatch(rf"{SEAT}|[\W0-9]*", name)
    }


def with_seats(key: str | None, text: str, seats: dict[str, Seat]) -> str:
    """A key's value with a seat for each name. Among plays a name may be an arm too, like East."""

    def seated(found: re.Match[str]) -> str:
        seat, rest = seats[found[0]], text[found.end() : found.end() + 80]
        if key not in PLAYS or ENDING.match(seat + rest):
            return seat
        item = _ITEM.match(rest)
        if not item:
            return found[0]
        return f"{seat}:" if item["tile"] or item["pass"] or item["draw"] else seat

    if not seats or key not in _SEATED:
        return text
    return re.sub(rf"(?<!\w)(?:{'|'.join(map(re.escape, seats))})(?!\w)", seated, text)


def _texts(record: Record) -> Iterator[Entry]:
    asides = (aside for section in record.sections for aside in section.asides)
    untitled = [Entry("title", text, line) for kind, text, line in asides if kind == "title"]
    is_titled = any(entry.key == "title" for entry in record.heading)
    for key, typed, line in [*([] if is_titled else untitled), *record.heading]:
        if text := "".join(c for c in typed if c.isprintable() or c in "\u200c\u200d").strip():
            yield Entry(key, " ".join(text.split()), line)


def given_in(record: Record) -> dict[str, str]:
    """The first text of each key."""
    return {
        key: text[:_LONGEST].strip() if key in _CUT else text
        for key, text, _ in reversed([*_texts(record)])
    }


def heading_warnings(record: Record, rules: Rules) -> list[str]:
    """One for each key whose text was not kept whole."""
    first: dict[str, str] = {}
    warnings = {}
    for key, text, line in _texts(record):
        if first.setdefault(key, text) != text:
            warnings[key] = f"Line {line}: {quoted(text)} was not kept; give '{key}' once."
        elif key in _CUT and len(text) > _LONGEST:
            warnings[key] = f"Line {line}: The {key} was cut to {_LONGEST} characters."
        elif key == "names" and not read_names(text, rules):
            warnings[key] = (
                f"Line {line}: The names were not used; give {rules.players} clockwise from "
                "Bottom with commas between, or each after its seat, as in 'names: top NAME'."
            )
    return list(warnings.values())
