"""A player's habits in words."""

from advisor.analysis.models import FAMILIES
from advisor.display import as_words
from advisor.study.habits.matches import Cause, RoundStage
from advisor.study.habits.report import Habit, Habits, MatchMistake, Period, Rate
from advisor.text.grammar import counted
from advisor.views.words.games import game_name
from advisor.views.words.names import amount, percent

# A name for a table, and the habit as a coach would put it.
CAUSES: dict[Cause, tuple[str, str]] = {
    "tempted": ("Tempting scores", "You take points that cost more than they bring"),
    "score": ("Points missed", "You pass up points, or spend a tile that would score later"),
    "deny": ("Scores allowed", "You open ends on which the opponents score"),
    "feed": ("Partner not helped", "You overlook what your partner can play"),
    "suit": ("Long suits unused", "You neglect the number that you hold most of"),
    "control": ("Control given up", "You give up numbers that you could keep to yourself"),
    "force": ("Passes not forced", "You let opponents play when you could shut them out"),
    "shed": ("Tiles kept too long", "You hold on to doubles and heavy tiles for too long"),
    "block": ("Blocks misjudged", "You misjudge when to block the round"),
    "race": ("Races lost", "You lose sight of who is about to go out"),
    "match": ("The match overlooked", "You play for the round when the match is at stake"),
    "spread": ("No single reason", "Your move loses a little in many ways"),
}
STAGES: dict[RoundStage, str] = {
    "opening": "Opening",
    "middle": "Middle",
    "ending": "Ending",
}
STAGES_MEAN = "The opening is two turns each. The ending begins when a seat holds two tiles."


def family_name(family: str) -> str:
    rules = FAMILIES[family]
    variant = {
        "znif-pips": " with the end bonus in pips",
        "all-fives-3": " for three or four",
        "block-2": " without partners",
        "fives-and-threes-4": " with partners",
    }
    return game_name(rules) + variant.get(family, "")


def points_words(rate: Rate) -> str:
    return f"{rate.points:.2f}" + ("" if rate.points_ci is None else f" ±{rate.points_ci:.2f}")


def win_words(rate: Rate) -> str:
    return percent(rate.win, 2) + ("" if rate.win_ci is None else f" ±{100 * rate.win_ci:.2f}")


def rate_line(habits: Habits) -> str:
    return (
        f"You lose {points_words(habits.rate)} points and {win_words(habits.rate)} of winning "
        "chance a choice."
    )


def placing_line(habits: Habits) -> str:
    """Where the player stands among the built-in ones."""
    own, levels = habits.rate, sorted(habits.levels.items(), key=lambda pair: pair[1].points)
    spread = own.points_ci if own.points_ci is not None else float("inf")
    gaps = [
        (name, (own.points - rate.points) / (spread**2 + (rate.points_ci or 0) ** 2 + 1e-12) ** 0.5)
        for name, rate in levels
    ]
    above, below = [n for n, gap in gaps if gap > 1], [n for n, gap in gaps if gap < -1]
    parts = [f"better than {name}" for name in below[:1]]
    parts += [f"not yet as good as {name}" for name in above[-1:]]
    if not parts:
        return "That is too few choices to place you among the built-in players."
    return f"That is {', and '.join(parts)}."


def scope_line(habits: Habits) -> str:
    count = len(habits.matches)
    left_out = f" {habits.left_out} of other games left out." if habits.left_out else ""
    matches = f"{count} {'match' if count == 1 else 'matches'} of {family_name(habits.family)}"
    return (
        f"{counted(len(habits.choices), 'choice')} in {matches}, judged by {habits.level}; "
        f"± is a 95% interval.{left_out}"
    )


@as_words.register(Habit)
def habit_line(habit: Habit) -> str:
    times = {1: "once", 2: "twice"}.get(len(habit.mistakes), f"{len(habit.mistakes)} times")
    return (
        f"{CAUSES[habit.cause][1]}: {times}, for {amount(habit.points)} points, "
        f"{percent(habit.share)} of all that you lost."
    )


def example_place(example: MatchMistake) -> str:
    return f"{example.match.name}, round {example.choice.round}, play {example.choice.play}"


def example_line(example: MatchMistake) -> str:
    mistake = example.mistake
    cost = amount(example.choice.points_lost)
    return f"{mistake.played} loses {cost} against {mistake.best}. {mistake.reason}"


def period_name(period: Period) -> str:
    return period.first if period.first == period.last else f"{period.first} to {period.last}"


def cause_rows(habits: Habits) -> list[list[str]]:
    """Each cause with its mistakes, points and share, and then the losses too small to grade."""
    rows = [
        [CAUSES[h.cause][0], str(len(h.mistakes)), amount(h.points), percent(h.share)]
        for h in habits.by_cause
    ]
    small = [c.points_lost for c in habits.choices if c.points_lost and not c.mistake]
    rest = 1 - sum(habit.share for habit in habits.by_cause)
    if small:
        rows.append(["Small losses", str(len(small)), amount(sum(small)), percent(rest)])
    return rows


def ladder(habits: Habits) -> list[tuple[str, Rate]]:
    """The player among the built-in ones, the best first."""
    rates = {name.title(): rate for name, rate in habits.levels.items()} | {"You": habits.rate}
    return sorted(rates.items(), key=lambda pair: pair[1].points)
