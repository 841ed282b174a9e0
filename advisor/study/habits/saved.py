"""The matches of a library of saved games."""

from advisor.records import last_position
from advisor.storage.library import Library
from advisor.study.habits.matches import Played, has_plays
from advisor.study.habits.running import date_of


def played_games(library: Library) -> list[Played]:
    """The matches with plays, the oldest first. A position that was only looked at is none."""
    changed, found = {each.id: each.changed for each in library.games()}, []
    for saved in library.readable(sorted(library.games(), key=lambda each: each.changed)):
        record = last_position(saved.game) if saved.game.kind == "match" else None
        if record and has_plays(record):
            day = date_of(record, changed.get(saved.id))
            found.append(Played(saved.id, saved.game.label, day, record))
    return found
