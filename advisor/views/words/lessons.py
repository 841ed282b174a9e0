"""What each lesson of the Znif course says, and its figures in words."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from advisor.study.course.lessons import (
    DEAR,
    LAST_TILES,
    LESSONS,
    MUCH_MORE,
    NEAR_THE_END,
    NEARLY_CLOSED,
    Measured,
    Option,
    figures,
)
from advisor.text.grammar import counted, listed
from advisor.views.words.names import number_word, percent, suits

METHOD = (
    "Each rule is for the plays after the lead. Its figures are from matches between AIs, with "
    "champion as the judge; ± is a 95% interval. "
    "A rule is right when the best of the moves that it compares is one that it picks."
)
LEAD_LESSONS = ("counting", "scoring")  # whose rules would often lead the wrong tile
ON_THE_LEAD = (
    "On an empty board, a double with tiles behind it is often worth more than a score. "
    "Lead the first of these that you can, as in Openings:"
)
_EQUAL = "Among the moves that score the most"
_RISKIER = "When another of those moves has less risk of a reply."
_MUCH_RISKIER = f"When its risk of a reply is higher than another move's by {MUCH_MORE} or more."


class Text(NamedTuple):
    title: str
    idea: tuple[str, ...]  # paragraphs
    rule: str
    exception: str
    hint: str  # above a puzzle
    look: Callable[[Option], str]  # what the rule sees in a move


def _count(option: Option) -> str:
    terms = option.count_terms
    return "+".join(map(str, terms)) + f" = {sum(terms)}" * (len(terms) > 1)


def _risk(option: Option) -> str:
    replies = [f"{points} with {tile}" for tile, points in option.scorers.items()]
    return f"Risk {option.danger}: Left scores {listed(replies, 'or')}" if replies else "No risk"


def _ends(numbers: Sequence[int], what: str) -> str:
    """Such as "3 ends with your number: two 4s and a blank"."""
    if not numbers:
        return f"No end {what}"
    each = listed(suits(number, count) for number, count in sorted(Counter(numbers).items()))
    return f"{counted(len(numbers), 'end')} {what}: {each}"


def _lacked(option: Option) -> str:
    lacked = option.lacked_ends.items()
    parts = [_ends(ends, f"that {seat.title()} lacks") for seat, ends in lacked if ends]
    return ". ".join(parts) or "No end that an opponent lacks"


def _own(option: Option) -> str:
    return _ends(option.own_ends, "with your number")


def _partners(option: Option) -> str:
    return _ends(option.partners_ends, "with your partner's number")


def _fitting(option: Option) -> str:
    count = len(option.fitting(option.unseen))
    tiles = counted(count, "unseen tile") if count else "No unseen tile"
    return f"{tiles} would fit, and you keep {counted(option.pips, 'pip')}"


def _playable(option: Option) -> str:
    tiles = option.fitting(option.hand)
    return f"You could then play {listed(map(str, tiles), 'or')}" if tiles else "None of yours fits"


TEXTS = {
    "counting": Text(
        "Counting the ends",
        (
            "After each play, add up the open ends. If the count is 5, 10, 15 and so on, your side "
            "scores a point for each five. The first side to end a round ahead with 51 wins.",
            "A double at an end counts both halves. The first double is the spinner: it stops "
            "counting once both its sides are covered, and then opens two more arms, which count "
            "only when they hold a tile.",
        ),
        "After the lead, work out the count for each tile on each end, and take the highest score.",
        "When the reply pays it back: the next player can score so often that a quieter move is "
        "worth as much. The next lesson shows how to tell.",
        "Count the ends after each move, and tap a tile.",
        _count,
    ),
    "scoring": Text(
        "Scoring and denying",
        (
            "Whatever you leave on the board, Left plays to next. Go through the tiles that you "
            "cannot see, and add up the points of those that would score. That sum is a move's "
            "risk of a reply.",
            "Left holds about one in three of those tiles, so a risk of 3 costs about a point.",
        ),
        "After the lead, take a move's points, less a third of its risk, and play the highest.",
        "When another move comes within a point of it, and plays a double or opens a number of "
        "which you hold most.",
        "What could Left score after each move?",
        _risk,
    ),
    "passes": Text(
        "What a pass tells",
        (
            "A player may pass only when nothing fits. So a pass shows that they hold none of the "
            "numbers that were open, and that stays true all round. Each seat shows them.",
            "Keep those numbers open. A player who passes again scores nothing, sheds nothing, and "
            "falls behind in the race to go out. An end that both opponents lack counts twice.",
        ),
        f"{_EQUAL}, leave the most ends with a number that an opponent lacks.",
        _RISKIER,
        "Look at what each opponent lacks.",
        _lacked,
    ),
    "control": Text(
        "Keeping control of a number",
        (
            "Seven tiles carry each number. Count those on the board and in your hand: if you hold "
            "more of the rest than the three others together, the number is yours.",
            "An end with your number is likely to wait for you. It keeps you playing, and leaves "
            "the others fewer places to go.",
        ),
        f"{_EQUAL}, leave the most ends with a number that is yours.",
        _MUCH_RISKIER,
        "Which numbers do you hold most of?",
        _own,
    ),
    "doubles": Text(
        "Doubles",
        (
            "Most tiles fit two numbers, but a double fits only one. It is the tile that is most "
            "often left in a hand, and when the other six of its number are gone it is dead.",
            "A double also counts twice at an end, so it can set up a big score for Left.",
        ),
        f"{_EQUAL}, play a double.",
        _MUCH_RISKIER,
        "Which tile would be hardest to play later?",
        lambda option: "A double" if option.move.tile.is_double else "Not a double",
    ),
    "partner": Text(
        "Helping the partner",
        (
            "Top is your partner: you share one score, and if either of you goes out, you both "
            "win the round.",
            "A good player opens numbers that they hold more of. So the numbers that your partner "
            "has left open are likely to suit them again. Cover the opponents' numbers instead.",
        ),
        f"{_EQUAL}, leave the most ends with a number that your partner has opened.",
        _RISKIER,
        "Which ends suit Top, your partner?",
        _partners,
    ),
    "blocking": Text(
        "Blocking",
        (
            "When nobody can play, the round is blocked. The side with fewer pips in hand wins it, "
            "and scores for the pips of the other side.",
            "Late in a round, count how many unseen tiles would fit after each move. With few or "
            "none, the others pass, and a block is near.",
        ),
        f"{_EQUAL}, leave a board that at most {number_word(NEARLY_CLOSED)} unseen tiles fit.",
        "When none of your own tiles would fit either, and your side probably holds more pips.",
        "How many unseen tiles fit after each move?",
        _fitting,
    ),
    "last-tiles": Text(
        "The last tiles",
        (
            "The first player to go out wins the round, and their side scores for the pips that "
            "the opponents still hold. Near the end, one pass often decides it.",
            "So plan the order of your last tiles, and leave yourself a place for the next one.",
        ),
        f"With {number_word(LAST_TILES)} tiles or fewer, among the moves that score the most, "
        "leave a place for the most of your other tiles.",
        _RISKIER,
        "Where will your next tile go?",
        _playable,
    ),
    "match": Text(
        "The match score",
        (
            "Winning by one point is as good as winning by thirty. Near 51, the move with the most "
            "points on average is not always the one that wins the match most often.",
            "When the opponents need only a few points, a small score for them can end the match "
            "with this round. Keeping them short may buy you another.",
        ),
        f"When the opponents have {NEAR_THE_END} to 50, play the move with least risk of a reply.",
        f"When another move scores {number_word(DEAR)} or more points more at once.",
        "Look at the score, and play to win the match.",
        _risk,
    ),
}


def _right(measured: Measured) -> str:
    return f"{percent(measured.right)} ±{100 * measured.right_ci:.0f}"


def rule_line(lesson: str) -> str:
    """How the rule does, leaving aside its exception."""
    usual = figures()[lesson].usual
    gain = f"{usual.gain:.1f} ±{usual.gain_ci:.1f} points"
    if LESSONS[lesson] == "win":
        gain = f"{percent(usual.gain, 1)} ±{100 * usual.gain_ci:.1f} of winning chance"
    return (
        f"Apart from the case below, it applies to {percent(usual.share)} of choices, and is right "
        f"in {_right(usual)} of them, where a guess would be in {percent(usual.by_chance)}. "
        f"Its moves are better than the others by {gain}."
    )


def exception_line(lesson: str) -> str:
    usual, exception = figures()[lesson].usual, figures()[lesson].exception
    share = exception.share / (usual.share + exception.share)
    wrong = 1 - share * exception.right - (1 - share) * usual.right
    return (
        f"That is so in {percent(share)} of the choices that the rule covers, and there it is "
        f"right in only {_right(exception)}. "
        f"In all, the AI prefers another move in {percent(wrong)}."
    )
