"""Every record that cannot be gets one sentence, placed at its line and key."""

import pickle
import re
from gettext import NullTranslations

import pytest

from advisor import AdvisorError, AmbiguousError, IllegalError, NotationError, load, parse
from advisor.game.rules import PRESETS, SETTINGS
from advisor.messages import speaking, translations
from advisor.records.reading.keys import KEYS
from tests.wording import case_id, refused

HAND = "hand: 6-4 5-0 3-3 2-1 6-1 4-1 4-0\n"
FIVE = "hand: 5-5 2-0 6-2 1-0 5-0\n"
BOARD = FIVE + "line: 0-0 0-4 4-3 3-3 3-0\nup: 3-6 6-0\ndown: 3-2\n"
COUNTS = "tiles: left 5, top 5, right 5\n"
DRAWING = "rules: all-fives\n" + HAND + "leader: top\n"
SHORT = "hand size: 3\nkeep: 22\n"  # nobody draws, and rounds are soon over
OUT = SHORT + "hand: 6-5 4-3 2-1\nleader: me\nplays: 6-5 5-4 pass pass 4-3 3-2 pass pass 2-1\n"

# The record, then the line and the key of its refusal. The words are in the snapshot.
UNREADABLE = [
    ("", None, "hand"),
    ("# nothing\n\n", None, "hand"),
    ("score: 1 2", 1, "hand"),
    ("hnad: 6-4", 1, "hand"),
    ("tagret: 100\n" + HAND, 1, "target"),
    ("target 100\n" + HAND, 1, "target"),
    ("game: at once\n" + HAND, 1, None),
    ("6-4 5-0\n" + HAND, 1, None),
    ("Friday\nat the cafe\n" + HAND, 2, None),
    (HAND + "start scor: 1 2", 2, "start score"),
    (HAND + "score: 1 2\nscore: 2 1", 3, "score"),
    ("hand: 6-4 7-1", 1, "hand"),
    ("hand: 6-4\n 5-0 six", 2, "hand"),
    ("hand: 6-4-3", 1, "hand"),
    ("hand: " + "6-4 " * 501, 1, "hand"),
    ("hand: 645", 1, "hand"),
    ("hand: 6²", 1, "hand"),
    ("hand: \x1b[2J" + "x" * 999, 1, "hand"),
    (HAND + "score: lots", 2, "score"),
    (HAND + "score: 4.5 2", 2, "score"),
    (HAND + "score: 1 " + "9" * 5000, 2, "score"),
    (HAND + "round: " + "9" * 5000, 2, "round"),
    ("rules: mugins\n" + HAND, 1, "rules"),
    (HAND + "leader: north", 2, "leader"),
    ("rules: bones\n" + HAND + "leader: partner", 3, "leader"),
    ("players: 3\n" + HAND + "leader: top", 3, "leader"),
    (HAND + "plays: 4-4 top 4-3", 2, "plays"),
    (HAND + "plays: 4-4 4-3X", 2, "plays"),
    (BOARD + "plays: 4-4", 2, "line"),
    (BOARD + "ends: 0 0", 5, "ends"),
    (HAND + "played: 4-4", 2, "played"),
    (BOARD + "passed: 0 2", 5, "passed"),
    (BOARD + "passed: right", 5, "passed"),
    (BOARD + "tiles: left 5 5", 5, "tiles"),
    (FIVE + "ends: 3 x\n" + COUNTS, 2, "ends"),
    ("rules: diederich\n" + FIVE + "ends: 3-3 1\ntiles: top 5", 3, "ends"),
    (OUT + "shown: left 27", 6, "shown"),
    (OUT + "shown: left+right 1-0 1-1", 6, "shown"),
]

AMBIGUOUS = [
    ("hand: 6-4 5-0 3-3 6-1 4-4 1-0 0-0\nplays: 4-4 4-1 4-2 2-1L", 2, "plays"),
    (FIVE + "line: 1-1 1-3 3-3 3-4\n" + COUNTS, 2, "spinner"),
    (FIVE + "ends: 6-3 1\n" + COUNTS, 2, "ends"),
    (FIVE + "ends: 6 1\nplayed: 3-3\n" + COUNTS, 2, "ends"),
    (OUT + "shown: right 23", 6, "shown"),
]

IMPOSSIBLE = [
    ("rules: diederich\n" + FIVE + "line: 4-3\ntiles: top 5", 3, "line"),
    (OUT + "shown: left 9 pips; left 8 pips", 6, "shown"),
    ("hand: 0-0 6-4\n 0-0", 2, "hand"),
    ("hand: 6-4 4-6", 1, "hand"),
    ("hand: 6-4 5-0", 1, "hand"),
    ("score: 3 4\nhand: 6-4 5-0", 2, "hand"),
    (HAND + "score: 3 4\nround: 1", 1, "leader"),
    (HAND + "score: -3 5", 2, "score"),
    (HAND + "score: 3 -5", 2, "score"),
    (HAND + "score: 3 5 7", 2, "score"),
    (HAND + "score: 3 50000", 2, "score"),
    (HAND + "score: 55 20", 2, "score"),
    (HAND + "round: 0", 2, "round"),
    (HAND + "then: 6-4", 2, "then"),
    (HAND + COUNTS, 2, "tiles"),
    (HAND + "passed: left 3", 2, "passed"),
    # Settings
    (HAND + "players: 5", 2, "players"),
    (HAND + "target: -5", 2, "target"),
    (HAND + "first score: 7", 2, "first score"),
    (HAND + "players: 3\nteams: yes", 3, "teams"),
    (HAND + "hand size: 8", 2, "hand size"),
    # The board as it lies
    (FIVE + "line: 0-4 4-3\n 6-1", 3, "line"),
    (FIVE + "line: 0-4 4-3 3-3 3-0\nup: 6-1", 3, "up"),
    (FIVE + "line: 0-4 4-3 3-3\nup: 3-6", 3, "up"),
    (FIVE + "line: 0-4 4-3\ndown: 3-6", 3, "down"),
    (FIVE + "line: 0-4 4-3 3-3 3-0\nup: 3-4", 3, "up"),
    (FIVE + "line: 0-4 4-3\nspinner: 3-3", 3, "spinner"),
    (BOARD + "spinner: 4-3", 5, "spinner"),
    (BOARD + "doubles: plain\nspinner: 3-3", 6, "spinner"),
    (FIVE + "line: 5-5 5-4", 1, "hand"),
    ("hand:\nline: 5-5", 1, "hand"),
    (HAND + " 1-1\nline: 5-5", 1, "hand"),
    (BOARD + "tiles: left 5, top 5, right 4", 5, "tiles"),
    (BOARD + "tiles: left 5, top 5", 5, "tiles"),
    (BOARD + "tiles: left 8, top 2, right 5", 5, "tiles"),
    (BOARD + COUNTS + "tiles: me 4", 5, "tiles"),
    (BOARD + COUNTS + "tiles: left 4", 6, "tiles"),
    (BOARD + "leader: left", 1, "tiles"),
    (BOARD + COUNTS + "passed: me 5", 6, "passed"),
    (BOARD + COUNTS + "passed: left 2\npassed: top 2\nlacks: right 2", 8, "lacks"),
    (BOARD + COUNTS + "start score: 4 2", 6, "start score"),
    (BOARD + COUNTS + "start score: 4 2\nscore: 3 9", 7, "score"),
    (BOARD + COUNTS + "round: 1", 6, "round"),
    (BOARD + COUNTS + "stuck: end\npassed: left 0", 7, "passed"),
    ("rules: bones\n" + BOARD, 1, "tiles"),
    ("rules: bones\n" + BOARD + "tiles: top 5\nscore: 150 0", 7, "score"),
    ("rules: bones\n" + HAND + "line: 6-4\ntiles: top 7", 2, "hand"),
    # The ends only
    (FIVE + "ends: 3 4", 1, "tiles"),
    (FIVE + "ends: 3\n" + COUNTS, 2, "ends"),
    (FIVE + "ends: 3 - 4\n" + COUNTS, 2, "ends"),
    (FIVE + "ends: 3-3 4 1\nspinner: 3-3\n" + COUNTS, 2, "ends"),
    (FIVE + "ends: 3-3 3-3\n" + COUNTS, 2, "ends"),
    (FIVE + "ends: 3-3 3-3 1\nspinner: 44\n" + COUNTS, 2, "ends"),
    (HAND + "ends: 6 2\nplayed: 6-5\ntiles: left 7, top 7, right 6", 2, "ends"),
    (HAND + "ends: 2 2\nplayed: 65 63 53\ntiles: left 6, top 6, right 6", 2, "ends"),
    ("rules: diederich\n" + FIVE + "ends: 3 1 1\ntiles: top 5", 3, "ends"),
    ("rules: bones\n" + FIVE + "ends: 3 1\ntiles: top 5, boneyard 15", 4, "tiles"),
    # Play by play
    (HAND + "plays: 4-4 4-3L 3-4R", 2, "plays"),
    (HAND + "plays: 4-4 6-5", 2, "plays"),
    (HAND + "plays: 4-2 4-3R", 2, "plays"),
    (HAND + "plays: 4-4 4-3L\n 4-2U", 3, "plays"),
    (HAND + "plays: 4-4L", 2, "plays"),
    (HAND + "plays: pass", 2, "plays"),
    (HAND + "plays: 4-4 4-1", 2, "plays"),
    (HAND + "leader: right\nplays: 4-4 4-3 3-2 2-2 2-0 6-4L", 3, "plays"),
    (HAND + "leader: right\nplays: 4-4 pass", 3, "plays"),
    (HAND + "leader: top\nplays: 4-4 left: 4-3", 3, "plays"),
    (HAND + "leader: left\nplays: 4-4 pass 4-3 4-1R 3-2\n 4-2U", 4, "plays"),
    (HAND + "leader: me\nplays: 3-3 pass pass\n pass", 4, "plays"),
    (HAND + "plays: 4-4 draw", 2, "plays"),
    (HAND + "leader: left\nplays: 4-4 draw", 3, "plays"),
    ("hand: 6-4 5-0 3-3 2-1 6-1\nleader: me\nplays: 6-4", 1, "hand"),
    (HAND + "plays: 5-5\nscore: 0 1", 3, "score"),
    (HAND + "plays: 5-5\nstart score: 1 1\nscore: 1 1", 4, "score"),
    (HAND + "plays: 5-5\nspinner: 4-4", 3, "spinner"),
    (HAND + "round: 1\nplays: 5-5", 3, "plays"),
    (HAND + "round: 1", 1, "leader"),
    (HAND.replace("3-3", "6-6") + "round: 1\nleader: top", 3, "leader"),
    (DRAWING + "round: 1\nplays: 2-2", 5, "plays"),
    (DRAWING + "plays: 4-4 draw=5-4", 4, "plays"),
    (DRAWING + "plays: 4-4 4-1 pass", 4, "plays"),
    (DRAWING + "plays: 4-4 4-1 draw=1-1", 4, "plays"),
    (DRAWING.replace("2-1", "1-1") + "plays: 2-2 draw", 4, "plays"),
    (DRAWING.replace("2-1", "1-1") + "plays: 2-2 draw=1-1", 4, "plays"),
    (DRAWING.replace("2-1", "1-1") + "plays: 2-2 draw=2-0 draw=5-5", 4, "plays"),
    ("rules: diederich\n" + HAND + "plays: 6-6 6-1L 6-2", 3, "plays"),
    (OUT + " 1-1", 6, "plays"),
    (OUT + "target: 1\nfinish: at once", 5, "plays"),
    # Shown hands, and the next round
    (HAND + "shown: left 6-4", 2, "shown"),
    (HAND + "shown: left 6-6; top 6-6", 2, "shown"),
    (HAND + "shown: left 6-6 6-6", 2, "shown"),
    (HAND + "shown: me 6-6", 2, "shown"),
    (HAND + "shown: left 20 pips", 2, "shown"),
    (OUT + "shown: left 6-5", 6, "shown"),
    (OUT + "shown: left 1-0 1-1", 6, "shown"),
    (OUT + "shown: top 4-0", 6, "shown"),
    (OUT + "shown: left 13 pips", 6, "shown"),
    (HAND + "---\n" + HAND, 3, None),
    (OUT + "---\nhand: 11 22 33", 7, "start score"),
    (OUT + "---\nhand: 11 22 33\nstart score: 0 40", 8, "start score"),
    (OUT + "---\nhand: 11 22 33\nstart score: 4 2\nleader: top", 9, "leader"),
    (OUT + "---\nhand: 11 22 33\ntarget: 61", 8, "target"),
    (OUT + "target: 0\nfirst lead: any\n---\nhand: 11 22 33", 9, None),
    (OUT + "round: 2\n---\nround: 4\nhand: 11 22 33", 8, "round"),
    (OUT + "start score: 50 0\nshown: left+right 10 pips\n---\nhand: 11 22 33", 9, None),
]


def name_of(record):
    """With the records above by their names, so that a case is short in the snapshot."""
    for name in ("OUT", "DRAWING", "COUNTS", "BOARD", "FIVE", "HAND"):
        record = record.replace(globals()[name], f"{name} ")
    return case_id(record.replace("\n", " / ").strip() or "empty")


CASES = [
    pytest.param(kind, *case, id=name_of(case[0]))
    for kind, cases in (
        (NotationError, UNREADABLE),
        (AmbiguousError, AMBIGUOUS),
        (IllegalError, IMPOSSIBLE),
    )
    for case in cases
]


@pytest.mark.parametrize(("kind", "record", "line", "key"), CASES)
def test_refusal(kind, record, line, key):
    with refused(kind) as caught:
        parse(record)
    error = caught.value
    assert (error.line, error.key) == (line, key)
    assert str(error) == (f"Line {line}: " if line else "") + error.message
    assert str(error).isprintable()
    assert len(str(error)) < 220
    assert "; " in error.message, "the remedy follows the cause"


class Blanked(NullTranslations):
    """A language in which only the gaps are left."""

    def pgettext(self, context, message):
        return " ".join(re.findall("{.*?}", message))

    def npgettext(self, context, singular, plural, count):
        return self.pgettext(context, plural)


@pytest.mark.slow
def test_a_kept_refusal_is_worded_for_each_reader(monkeypatch):
    english = f"{KEYS} {SETTINGS} {PRESETS} bottom top yes"  # what a record is written in
    monkeypatch.setitem(translations, "xx", Blanked())
    for record, _, _ in (*UNREADABLE, *AMBIGUOUS, *IMPOSSIBLE):
        with pytest.raises(AdvisorError) as caught:
            parse(record)
        with speaking("xx"):
            left = re.findall("[A-Za-z]{2,}", str(caught.value))
        assert [word for word in left if word not in english + record.lower()] == [], record


def test_an_error_keeps_its_place_across_processes():
    error = pickle.loads(pickle.dumps(IllegalError("replay.ends.twice", 3, "ends", tile="3-3")))
    assert (error.id, error.line, error.key) == ("replay.ends.twice", 3, "ends")
    assert str(error).startswith("Line 3: 3-3 ")


@pytest.mark.parametrize(
    "content",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        HAND.encode() + b"#" * 1_000_000,
    ],
    ids=["binary", "huge"],
)
def test_a_file_that_is_no_record(tmp_path, content):
    path = tmp_path / "record.txt"
    path.write_bytes(content)
    with refused():
        load(path)


def test_a_path_that_is_no_file(tmp_path):
    with refused():
        load(tmp_path)
    with refused():
        load(tmp_path / "missing.txt")
    with refused():
        load("a\0b")
    with refused():
        parse(tmp_path)


def test_text_over_the_limit_is_refused_unread():
    with refused():
        parse(HAND + "#" + "é" * 500_000)


@pytest.mark.parametrize(
    ("first", "between"),
    [(OUT, "round: 2\n"), (OUT, ""), (BOARD, "round: 2\n"), (DRAWING + "plays: 6-6\n", "")],
)
def test_a_second_round_with_no_line_before_it_is_told_so(first, between):
    with pytest.raises(NotationError) as caught:
        parse(first + between + "hand: 6-5 5-5 4-4 3-1 2-2 1-1 0-0\n")
    line = (first + between).count("\n") + 1
    assert (caught.value.id, caught.value.line) == ("reading.key.twice", line)


def test_one_hand_may_still_be_given_in_two_parts():
    parts = "hand: 6-4 5-0 3-3\nleader: me\nhand: 2-1 6-1 4-1 4-0"
    assert parse(parts) == parse(HAND + "leader: me")
