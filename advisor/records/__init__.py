"""A game as it was entered, and its text. `docs/records.md` describes the format.

`read` makes a `Game` of what people type, `write` a text of a `Game`, and `read_written` the same
`Game` of that text. `replay` gives a game's positions and its first problem. `parse` is `read` and
`replay`, and raises the problem.
"""

from advisor.game.notation import read_tiles
from advisor.records.files import MAX_BYTES, bytes_of, decode, load, parse, sample
from advisor.records.game import Game, Plays, RoundEnd, RoundEntry, Stated, Variation, typed
from advisor.records.positions import as_first_round, entry_of, spelled_out, with_guesses
from advisor.records.practice import match_of
from advisor.records.reading.reader import read
from advisor.records.reading.settings import read_rules, write_rules
from advisor.records.reading.values import read_score
from advisor.records.replay.candidates import after_fitting
from advisor.records.replay.plays import leader_implied
from advisor.records.replay.rounds import Replayed, last_position, open_to_review, replay
from advisor.records.snapshot import Ends, Form, LaidBoard, Row, Snapshot
from advisor.records.writer import ends_lines, write, write_row
from advisor.records.written import read_written
