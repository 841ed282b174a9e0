"""Other ways of writing a round's plays, turned into the usual one."""

import re

from advisor.game.notation import DRAW, PLAY, SEAT, TILE
from advisor.records.reading.keys import ARM_FIRST, PLAYS
from advisor.records.reading.sections import Aside, Section

ENDING = re.compile(
    r"(?<![a-z])[(\[]?(?:(?P<blocked>(?:(?:the )?(?:game|round|board) (?:is |was )?)?"
    r"(?:block(?:ed)?|locked))"
    rf"|(?:(?P<seat>{SEAT}|i)(?:'m| am| is| are| goes| go| went) out"
    rf"|(?P<winner>{SEAT}|i) dominoe[sd]|domino(?:ed)?|(?:goes |went )?out))[.!)\] ]*+$"
)

_MOST_DRAWS = 22
_NOTED_DRAW = re.compile(rf"({DRAW}) ?[\[(]\+?([1-9][0-9]?)[\])]")
_NOTED_TILE = re.compile(
    rf"{TILE}(?: ?[a-z]{{1,5}}(?<!draw)(?<!draws)(?<!drew))? ?[\[(][0-9]+[\])]"
)
_TILE_OR_COUNT = re.compile(
    rf"(?<![^ ,;])(?:1[0-6]|2[01]) draws\b|{DRAW} (?:1[0-6]|2[01])(?![^ ,;])(?! t)"
)


def has_noted_counts(text: str) -> bool:
    return bool(_NOTED_TILE.search(text))


def with_draws_counted(items: str, has_notes: bool) -> tuple[str, list[str]]:
    """With `draw (3)` as `draw x3`, and what could be a number of draws but is not taken for one.

    Where tiles have such a number too, it is a note.
    """
    doubtful = _TILE_OR_COUNT.findall(items) if re.search(r"[0-9][-|:/][0-9]", items) else []

    def counted(found: re.Match[str]) -> str:
        if int(found[2]) > _MOST_DRAWS:
            return found[0]
        if has_notes:
            doubtful.append(found[0])
        return found[0] if has_notes else f"{found[1]} x{found[2]} "

    return _NOTED_DRAW.sub(counted, items), doubtful


def put_arms_last(section: Section) -> None:
    """Turn `R4-2` into `4-2R`, in a round where some arm cannot belong to the tile before it."""
    for key in PLAYS:
        entries = section.entries.get(key, [])
        text = " / ".join(entry.text for entry in entries)
        if not re.search(ARM_FIRST, text):
            continue
        items = list(re.finditer(rf"(?:{ARM_FIRST})?{PLAY}", text))
        follows_lead = key == "plays" and re.compile(ARM_FIRST).match(text, items[0].end() - 1)
        if follows_lead or any(item["letter"] for item in items):
            entries[:] = [
                entry._replace(text=re.sub(rf"{ARM_FIRST}({TILE})", r"\2\1", entry.text))
                for entry in entries
            ]
            continue
        for _, typed, line in entries:
            if found := re.search(rf"(?<=[ ,;])[lrud]{TILE}", typed):
                section.asides.append(Aside("arm", found[0], line or 0))
                break
