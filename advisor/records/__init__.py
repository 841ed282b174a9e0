"""A game as it was entered, and its text. `docs/records.md` describes the format.

`read` makes a `Game` of what people type, `write` a text of a `Game`, and `read_written` the same
`Game` of that text. `replay` gives a game's positions and its first problem. `parse` is `read` and
`replay`, and raises the problem.
"""

from advisor.game.notation import read_tiles
from advisor.records.files import decode, load, parse, sample
from advisor.records.game import Game
from advisor.records.reading.reader import read
from advisor.records.reading.settings import read_rules, write_rules
from advisor.records.replay.rounds import last_position, replay
from advisor.records.writer import write
from advisor.records.written import read_written

__all__ = [
    "Game",
    "decode",
    "last_position",
    "load",
    "parse",
    "read",
    "read_rules",
    "read_tiles",
    "read_written",
    "replay",
    "sample",
    "write",
    "write_rules",
]
