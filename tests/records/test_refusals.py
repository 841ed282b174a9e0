"""Every record that cannot be gets one sentence, placed at its line and key."""

import pickle

import pytest

from advisor import AdvisorError, AmbiguousError, IllegalError, NotationError, load, parse

HAND = "hand: 6-4 5-0 3-3 2-1 6-1 4-1 4-0\n"
FIVE = "hand: 5-5 2-0 6-2 1-0 5-0\n"
BOARD = FIVE + "line: 0-0 0-4 4-3 3-3 3-0\nup: 3-6 6-0\ndown: 3-2\n"
COUNTS = "tiles: left 5, top 5, right 5\n"
DRAWING = "rules: all-fives\n" + HAND + "leader: top\n"
SHORT = "hand size: 3\nkeep: 22\n"  # nobody draws, and rounds are soon over
OUT = SHORT + "hand: 6-5 4-3 2-1\nleader: me\nplays: 6-5 5-4 pass pass 4-3 3-2 pass pass 2-1\n"

# The record, then the line, the key and some words of its refusal.
UNREADABLE = [
    ("", None, "hand", "empty"),
    ("# nothing\n\n", None, "hand", "empty"),
    ("score: 1 2", 1, "hand", "hand is missing"),
    ("hnad: 6-4", 1, "hand", "did you mean 'hand'"),
    ("tagret: 100\n" + HAND, 1, "target", "did you mean 'target'"),
    ("target 100\n" + HAND, 1, "target", "begin it with 'target:'"),
    ("game: at once\n" + HAND, 1, None, "no key 'game'"),
    ("6-4 5-0\n" + HAND, 1, None, "key: value"),
    ("Friday\nat the cafe\n" + HAND, 2, None, "key: value"),
    (HAND + "start scor: 1 2", 2, "start score", "did you mean 'start score'"),
    (HAND + "score: 1 2\nscore: 2 1", 3, "score", "given twice"),
    ("hand: 6-4 7-1", 1, "hand", "'7-1' is not in a double-six set"),
    ("hand: 6-4\n 5-0 six", 2, "hand", "'six' is not a tile"),
    ("hand: 6-4-3", 1, "hand", "'6-4-3' is not a tile"),
    ("hand: " + "6-4 " * 501, 1, "hand", "more than a round can have"),
    ("hand: 645", 1, "hand", "not a tile"),
    ("hand: 6²", 1, "hand", "not a tile"),
    ("hand: \x1b[2J" + "x" * 999, 1, "hand", "not a tile"),
    (HAND + "score: lots", 2, "score", "not a score"),
    (HAND + "score: 4.5 2", 2, "score", "not a score"),
    (HAND + "score: 1 " + "9" * 5000, 2, "score", "not a score"),
    (HAND + "round: " + "9" * 5000, 2, "round", "not a number"),
    ("rules: mugins\n" + HAND, 1, "rules", "did you mean 'muggins'"),
    (HAND + "leader: north", 2, "leader", "no seat 'north'"),
    ("rules: bones\n" + HAND + "leader: partner", 3, "leader", "no seat 'partner'"),
    ("players: 3\n" + HAND + "leader: top", 3, "leader", "no seat 'top'"),
    (HAND + "plays: 4-4 top 4-3", 2, "plays", "'top' is not a play"),
    (HAND + "plays: 4-4 4-3X", 2, "plays", "'4-3x' is not a play"),
    (BOARD + "plays: 4-4", 2, "line", "keep one"),
    (BOARD + "ends: 0 0", 5, "ends", "keep one"),
    (HAND + "played: 4-4", 2, "played", "needs the board's 'ends'"),
    (BOARD + "passed: 0 2", 5, "passed", "seat is missing"),
    (BOARD + "passed: right", 5, "passed", "? if they are forgotten"),
    (BOARD + "tiles: left 5 5", 5, "tiles", "its own count"),
    (FIVE + "ends: 3 x\n" + COUNTS, 2, "ends", "not an end"),
    ("rules: diederich\n" + FIVE + "ends: 3-3 1\ntiles: top 5", 3, "ends", "plain numbers"),
    (OUT + "shown: left 27", 6, "shown", "write '27 pips'"),
    (OUT + "shown: left+right 1-0 1-1", 6, "shown", "one seat"),
]

AMBIGUOUS = [
    ("hand: 6-4 5-0 3-3 6-1 4-4 1-0 0-0\nplays: 4-4 4-1 4-2 2-1L", 2, "plays", "4-1L"),
    (FIVE + "line: 1-1 1-3 3-3 3-4\n" + COUNTS, 2, "spinner", "1-1 or 3-3"),
    (FIVE + "ends: 6-3 1\n" + COUNTS, 2, "ends", "a 6 or a 3"),
    (FIVE + "ends: 6 1\nplayed: 3-3\n" + COUNTS, 2, "ends", "3-3 or a double not entered"),
    (OUT + "shown: right 23", 6, "shown", "2-3 or '23 pips'"),
]

IMPOSSIBLE = [
    ("rules: diederich\n" + FIVE + "line: 4-3\ntiles: top 5", 3, "line", "has no line"),
    (OUT + "shown: left 9 pips; left 8 pips", 6, "shown", "two different totals"),
    ("hand: 0-0 6-4\n 0-0", 2, "hand", "0-0 is entered twice"),
    ("hand: 6-4 4-6", 1, "hand", "6-4 is entered twice"),
    ("hand: 6-4 5-0", 1, "hand", "has 2 tiles, but 7 are dealt"),
    ("score: 3 4\nhand: 6-4 5-0", 2, "hand", "2 tiles, but 7 are dealt"),
    (HAND + "score: 3 4\nround: 1", 1, "leader", "Bottom cannot lead"),
    (HAND + "score: -3 5", 2, "score", "negative"),
    (HAND + "score: 3 -5", 2, "score", "negative"),
    (HAND + "score: 3 5 7", 2, "score", "needs 2 numbers"),
    (HAND + "score: 3 50000", 2, "score", "above 9999"),
    (HAND + "score: 55 20", 2, "score", "already over"),
    (HAND + "round: 0", 2, "round", "from 1 to"),
    (HAND + "then: 6-4", 2, "then", "use 'plays'"),
    (HAND + COUNTS, 2, "tiles", "Left has 7 tiles"),
    (HAND + "passed: left 3", 2, "passed", "before the lead"),
    # Settings
    (HAND + "players: 5", 2, "players", "2, 3 or 4"),
    (HAND + "target: -5", 2, "target", "from 0 to 1000"),
    (HAND + "first score: 7", 2, "first score", "multiple of 5"),
    (HAND + "players: 3\nteams: yes", 3, "teams", "four players"),
    (HAND + "hand size: 8", 2, "hand size", "28 tiles"),
    # The board as it lies
    (FIVE + "line: 0-4 4-3\n 6-1", 3, "line", "6-1 does not match the 3"),
    (FIVE + "line: 0-4 4-3 3-3 3-0\nup: 6-1", 3, "up", "does not match the 3"),
    (FIVE + "line: 0-4 4-3 3-3\nup: 3-6", 3, "up", "tile on both sides"),
    (FIVE + "line: 0-4 4-3\ndown: 3-6", 3, "down", "no spinner"),
    (FIVE + "line: 0-4 4-3 3-3 3-0\nup: 3-4", 3, "up", "4-3 is entered twice"),
    (FIVE + "line: 0-4 4-3\nspinner: 3-3", 3, "spinner", "not in the line"),
    (BOARD + "spinner: 4-3", 5, "spinner", "first double"),
    (BOARD + "doubles: plain\nspinner: 3-3", 6, "spinner", "no spinner"),
    (FIVE + "line: 5-5 5-4", 1, "hand", "both in the hand and on the board"),
    ("hand:\nline: 5-5", 1, "hand", "no tile left"),
    (HAND + " 1-1\nline: 5-5", 1, "hand", "only 7 are dealt"),
    (BOARD + "tiles: left 5, top 5, right 4", 5, "tiles", "27 tiles, not 28"),
    (BOARD + "tiles: left 5, top 5", 5, "tiles", "held by Right"),
    (BOARD + "tiles: left 8, top 2, right 5", 5, "tiles", "from 1 to 7"),
    (BOARD + COUNTS + "tiles: me 4", 5, "tiles", "holds 5 tiles by 'hand'"),
    (BOARD + COUNTS + "tiles: left 4", 6, "tiles", "two different counts"),
    (BOARD + "leader: left", 1, "tiles", "add the others' counts"),
    (BOARD + COUNTS + "passed: me 5", 6, "passed", "Bottom holds 5-5"),
    (BOARD + COUNTS + "passed: left 2\npassed: top 2\nlacks: right 2", 8, "lacks", "No deal fits"),
    (BOARD + COUNTS + "start score: 4 2", 6, "start score", "give 'score'"),
    (BOARD + COUNTS + "start score: 4 2\nscore: 3 9", 7, "score", "cannot fall"),
    (BOARD + COUNTS + "round: 1", 6, "round", "opens with 6-6"),
    (BOARD + COUNTS + "stuck: end\npassed: left 0", 7, "passed", "ends the round"),
    ("rules: bones\n" + BOARD, 1, "tiles", "held by Top"),
    ("rules: bones\n" + BOARD + "tiles: top 5\nscore: 150 0", 7, "score", "already over"),
    ("rules: bones\n" + HAND + "line: 6-4\ntiles: top 7", 2, "hand", "held now"),
    # The ends only
    (FIVE + "ends: 3 4", 1, "tiles", "held by Left, Top and Right"),
    (FIVE + "ends: 3\n" + COUNTS, 2, "ends", "left, right, up and down"),
    (FIVE + "ends: 3 - 4\n" + COUNTS, 2, "ends", "left, right, up and down"),
    (FIVE + "ends: 3-3 4 1\nspinner: 3-3\n" + COUNTS, 2, "ends", "not open"),
    (FIVE + "ends: 3-3 3-3\n" + COUNTS, 2, "ends", "the one tile played"),
    (FIVE + "ends: 3-3 3-3 1\nspinner: 44\n" + COUNTS, 2, "ends", "on two ends"),
    (HAND + "ends: 6 2\nplayed: 6-5\ntiles: left 7, top 7, right 6", 2, "ends", "cannot leave"),
    (HAND + "ends: 2 2\nplayed: 65 63 53\ntiles: left 6, top 6, right 6", 2, "ends", "with a 2"),
    ("rules: diederich\n" + FIVE + "ends: 3 1 1\ntiles: top 5", 3, "ends", "cannot have 3 ends"),
    ("rules: bones\n" + FIVE + "ends: 3 1\ntiles: top 5, boneyard 15", 4, "tiles", "boneyard"),
    # Play by play
    (HAND + "plays: 4-4 4-3L 3-4R", 2, "plays", "4-3 is entered twice"),
    (HAND + "plays: 4-4 6-5", 2, "plays", "the ends show 4"),
    (HAND + "plays: 4-2 4-3R", 2, "plays", "right arm, which shows 2"),
    (HAND + "plays: 4-4 4-3L\n 4-2U", 3, "plays", "tile on both sides"),
    (HAND + "plays: 4-4L", 2, "plays", "first tile"),
    (HAND + "plays: pass", 2, "plays", "Right leads"),
    (HAND + "plays: 4-4 4-1", 2, "plays", "4-1 is in Bottom's hand"),
    (HAND + "leader: right\nplays: 4-4 4-3 3-2 2-2 2-0 6-4L", 3, "plays", "not in that hand"),
    (HAND + "leader: right\nplays: 4-4 pass", 3, "plays", "cannot pass while holding 6-4"),
    (HAND + "leader: top\nplays: 4-4 left: 4-3", 3, "plays", "Right's turn here, not Left's"),
    (HAND + "leader: left\nplays: 4-4 pass 4-3 4-1R 3-2\n 4-2U", 4, "plays", "shown no 4s"),
    (HAND + "leader: me\nplays: 3-3 pass pass\n pass", 4, "plays", "every deal"),
    (HAND + "plays: 4-4 draw", 2, "plays", "Bottom cannot draw while holding"),
    (HAND + "leader: left\nplays: 4-4 draw", 3, "plays", "no tile left"),
    ("hand: 6-4 5-0 3-3 2-1 6-1\nleader: me\nplays: 6-4", 1, "hand", "7 dealt or the 6 held"),
    (HAND + "plays: 5-5\nscore: 0 1", 3, "score", "alone has made 0 2"),
    (HAND + "plays: 5-5\nstart score: 1 1\nscore: 1 1", 4, "score", "make the score 1 3"),
    (HAND + "plays: 5-5\nspinner: 4-4", 3, "spinner", "not the first double"),
    (HAND + "round: 1\nplays: 5-5", 3, "plays", "holder of 6-6 must lead"),
    (HAND + "round: 1", 1, "leader", "cannot lead the first round"),
    (HAND.replace("3-3", "6-6") + "round: 1\nleader: top", 3, "leader", "Bottom holds 6-6"),
    (DRAWING + "round: 1\nplays: 2-2", 5, "plays", "holder of 3-3 must lead"),
    (DRAWING + "plays: 4-4 draw=5-4", 4, "plays", "cannot draw while holding 6-4"),
    (DRAWING + "plays: 4-4 4-1 pass", 4, "plays", "14 tiles in the boneyard"),
    (DRAWING + "plays: 4-4 4-1 draw=1-1", 4, "plays", "draw is hidden"),
    (DRAWING.replace("2-1", "1-1") + "plays: 2-2 draw", 4, "plays", "name it"),
    (DRAWING.replace("2-1", "1-1") + "plays: 2-2 draw=1-1", 4, "plays", "already in play"),
    (DRAWING.replace("2-1", "1-1") + "plays: 2-2 draw=2-0 draw=5-5", 4, "plays", "holding 2-0"),
    ("rules: diederich\n" + HAND + "plays: 6-6 6-1L 6-2", 3, "plays", "no arms"),
    (OUT + " 1-1", 6, "plays", "round is over"),
    (OUT + "target: 1\nfinish: at once", 5, "plays", "round is over"),
    # Shown hands, and the next round
    (HAND + "shown: left 6-4", 2, "shown", "also in Bottom's hand"),
    (HAND + "shown: left 6-6; top 6-6", 2, "shown", "also shown by Left"),
    (HAND + "shown: left 6-6 6-6", 2, "shown", "entered twice"),
    (HAND + "shown: me 6-6", 2, "shown", "not in the hand"),
    (HAND + "shown: left 20 pips", 2, "shown", "once the round is over"),
    (OUT + "shown: left 6-5", 6, "shown", "also on the board"),
    (OUT + "shown: left 1-0 1-1", 6, "shown", "holds 1"),
    (OUT + "shown: top 4-0", 6, "shown", "had no 4s"),
    (OUT + "shown: left 13 pips", 6, "shown", "count them again"),
    (HAND + "---\n" + HAND, 3, None, "not over"),
    (OUT + "---\nhand: 11 22 33", 7, "start score", "bonus is not known"),
    (OUT + "---\nhand: 11 22 33\nstart score: 0 40", 8, "start score", "cannot start at 0 40"),
    (OUT + "---\nhand: 11 22 33\nstart score: 4 2\nleader: top", 9, "leader", "Left leads"),
    (OUT + "---\nhand: 11 22 33\ntarget: 61", 8, "target", "cannot change"),
    (OUT + "target: 0\nfirst lead: any\n---\nhand: 11 22 33", 9, None, "one round"),
    (OUT + "round: 2\n---\nround: 4\nhand: 11 22 33", 8, "round", "round 3"),
    (OUT + "start score: 50 0\nshown: left+right 10 pips\n---\nhand: 11 22 33", 9, None, "over"),
]

CASES = [
    pytest.param(kind, *case, id=case[-1])
    for kind, cases in (
        (NotationError, UNREADABLE),
        (AmbiguousError, AMBIGUOUS),
        (IllegalError, IMPOSSIBLE),
    )
    for case in cases
]


@pytest.mark.parametrize(("kind", "record", "line", "key", "words"), CASES)
def test_refusal(kind, record, line, key, words):
    with pytest.raises(kind) as caught:
        parse(record)
    error = caught.value
    assert words in error.message
    assert (error.line, error.key) == (line, key)
    assert str(error) == (f"Line {line}: " if line else "") + error.message
    assert str(error).isprintable()
    assert len(str(error)) < 220
    assert "; " in error.message, "the remedy follows the cause"


def test_an_error_keeps_its_place_across_processes():
    error = pickle.loads(pickle.dumps(IllegalError("No.", 3, "hand")))
    assert (str(error), error.key) == ("Line 3: No.", "hand")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (HAND.encode() + b"#" * 1_000_000, "over 1 MB"),
    ],
    ids=["binary", "huge"],
)
def test_a_file_that_is_no_record(tmp_path, content, words):
    path = tmp_path / "record.txt"
    path.write_bytes(content)
    with pytest.raises(AdvisorError, match=words):
        load(path)


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(AdvisorError, match="is a folder"):
        load(tmp_path)
    with pytest.raises(AdvisorError, match=r"missing\.txt.*no such file"):
        load(tmp_path / "missing.txt")
    with pytest.raises(AdvisorError, match="not a valid name"):
        load("a\0b")
    with pytest.raises(AdvisorError, match="use load"):
        parse(tmp_path)


def test_text_over_the_limit_is_refused_unread():
    with pytest.raises(AdvisorError, match="over 1 MB"):
        parse(HAND + "#" + "é" * 500_000)
