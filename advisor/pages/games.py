"""The Games page: the ways to start a game, and what is said of the ones that are kept."""

from dataclasses import replace
from datetime import datetime, tzinfo

from advisor.pages.request import Request
from advisor.records import write_rules
from advisor.storage.history import Saved
from advisor.storage.library import Library, Listed
from advisor.text.samples import sample_names
from advisor.views.blocks import Link
from advisor.views.words.games import hand_line, summary_line, version_line

STARTS = {
    "photo": ("From a photo", "Photograph the table and your hand."),
    "plays": ("Follow a game", "Tap each tile as it is played."),
    "line": ("Set up a position", "Your hand, the board, and who passed."),
    "ends": ("Just the ends", "In a hurry: your hand and the open ends."),
}


def starts(request: Request) -> list[Link]:
    rules = write_rules(request.latest_rules())
    return [
        replace(request.link("analyse", title, new=start, game=rules), remark=hint)
        for start, (title, hint) in STARTS.items()
    ]


def samples() -> dict[str, str]:
    return {name: name.replace("-", " ").capitalize() for name in sample_names()}


def link_to(request: Request, listed: Listed) -> Link:
    return request.link("play" if listed.kind == "practice" else "analyse", "Open", id=listed.id)


def described(
    listed: Listed, saved: Saved | None, zone: tzinfo | None, is_deleted: bool = False
) -> str:
    """`saved` is None for a game that is damaged."""
    when = f"{datetime.fromtimestamp(listed.changed, zone):%d %b %Y, %H:%M}"
    summary = summary_line(saved.game) if saved else "Damaged, and cannot be opened"
    more = saved and hand_line(saved.game) if is_deleted else version_line(listed)
    return f"{when}. {summary}. {more or ''}".strip()


def count_in_habits(library: Library, saved: Saved, counts: bool) -> None:
    with library.editing(saved) as history:
        history.revise(replace(history.saved.game, kind="match" if counts else "position"))
