"""A review in words."""

from advisor.analysis.review.grading import GRADES, Judgement
from advisor.analysis.review.luck import Luck
from advisor.analysis.review.reviewer import Summary
from advisor.analysis.simulation.estimates import is_even
from advisor.display import as_words
from advisor.text.grammar import counted, listed
from advisor.views.words.comparison import spread_thin
from advisor.views.words.names import amount, move_words, percent, signed

GRADE_MARKS = dict(zip(GRADES, ("?!", "?", "??"), strict=True))  # as in chess
GRADE_PLURALS = dict(zip(GRADES, ("inaccuracies", "mistakes", "blunders"), strict=True))


def grades_line(summary: Summary) -> str:
    """Such as "1 blunder and 2 mistakes"."""
    counts = [(summary.grades[grade], grade) for grade in reversed(GRADES)]
    found = [f"{n} {grade if n == 1 else GRADE_PLURALS[grade]}" for n, grade in counts if n]
    return listed(found) or "No mistakes"


def losses_line(summary: Summary) -> str:
    return (
        f"In {counted(summary.choices, 'choice')}, {amount(summary.points_lost)} points and "
        f"{percent(summary.win_lost, 1)} of winning chance were lost."
    )


def cost_line(choice: Judgement, names_best: bool = True) -> str:
    """What one choice cost."""
    if choice.played == choice.best:
        return f"{move_words(choice.played)} is the best move."
    played, best = move_words(choice.played), move_words(choice.best)
    losses = {
        f"{amount(choice.points_lost.size)} points": is_even(choice.points_lost, "points"),
        f"{percent(choice.win_lost.size, 1)} of winning chance": is_even(choice.win_lost, "win"),
    }
    measured = listed(words for words, is_slight in losses.items() if not is_slight)
    if not (measured or choice.points_lost.stderr or choice.win_lost.stderr):
        return f"{played} is as good as {best}."
    if not measured:
        return f"{played} is too close to call against {best}."
    return f"{played} loses {measured}." + (f" Best is {best}." if names_best else "")


@as_words.register(Judgement)
def reason_line(choice: Judgement) -> str:
    """The main reason against a graded move."""
    return choice.reason.text if choice.reason else spread_thin(choice.compared())


def _change(chance: float) -> str:
    return signed(100 * chance, 0) + "%"


def luck_figures(luck: Luck) -> list[str]:
    """The change in winning chance, the part that was play, and the rest."""
    return [_change(each) for each in (luck.end - luck.start, luck.play, luck.deal)]


def luck_line(luck: Luck) -> str:
    """How much of the result was the play, and how much the deal."""
    went = f"The winning chance went from {percent(luck.start)} to {percent(luck.end)}."
    if luck.opponents is None:
        return (
            f"{went} Your choices account for {_change(luck.own)}; "
            f"the deal and the others' play for {_change(luck.deal)}."
        )
    parts = {"your choices": luck.own, "your partner's": luck.partner}
    parts["the opponents'"] = luck.opponents
    each = ", ".join(f"{who} {_change(part)}" for who, part in parts.items() if part is not None)
    return (
        f"{went} The play accounts for {_change(luck.play)} ({each}), "
        f"and the deal for {_change(luck.deal)}."
    )


def when(choice: Judgement) -> str:
    return f"Round {choice.round}, play {choice.play}"
