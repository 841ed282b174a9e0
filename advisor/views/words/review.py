"""A review in words."""

from collections.abc import Iterable

from advisor.analysis.review.grading import GRADES, Judgement, Luck
from advisor.analysis.review.reviewer import Summary
from advisor.game import Rules
from advisor.messages import is_message, say
from advisor.text.grammar import counted, listed
from advisor.views.words.advice import match_line
from advisor.views.words.comparison import own_line
from advisor.views.words.names import amount, move_words, percent, signed

GRADE_MARKS = dict(zip(GRADES, ("?!", "?", "??"), strict=True))  # as in chess


def column(key: str) -> str:
    return say(f"review.column.{key}")


def level_name(level: str) -> str:
    id = f"naming.level.{level}"
    return say(id if is_message(id) else f"habits.player.{level}")


def unit(rules: Rules) -> str:
    return "hands" if rules.counts_hands else "points"


def in_unit(rules: Rules, points: float) -> float:
    """Where hands are counted, in percent of a hand. One that changes sides moves two scores."""
    return 100 * points * (rules.sides - 1) / rules.sides if rules.counts_hands else points


def loss_words(rules: Rules, points: float) -> str:
    return say(f"review.loss.{unit(rules)}", amount=amount(in_unit(rules, points)))


def win_words(chance: float) -> str:
    return say("review.loss.win", chance=percent(chance, 1))


def loss_figure(rules: Rules, points: float, digits: int = 1) -> str:
    """For a column under `lost`."""
    return f"{in_unit(rules, points):.1f}%" if rules.counts_hands else f"{points:.{digits}f}"


def lost(rules: Rules) -> str:
    return column(f"{unit(rules)}-lost")


def grades_line(summary: Summary) -> str:
    """Such as "1 blunder and 2 mistakes"."""
    found = (say(f"review.count.{g}", count=n) for g in GRADES[::-1] if (n := summary.grades[g]))
    return listed(found) or say("review.count.none")


def losses_line(rules: Rules, summary: Summary) -> str:
    loss, chance = loss_words(rules, summary.points_lost), percent(summary.mean_win_lost, 1)
    choices = counted(summary.choices, "choice")
    return say("review.cost.in-all", choices=choices, loss=loss, chance=chance)


def match_notes(choices: Iterable[Judgement]) -> list[str]:
    """For a table of choices, where the move that it names as best is not that for the match."""
    return [
        f"{say('review.cost.best-then', round=each.round, play=each.play, best=each.best)} {line}"
        for each in choices
        if (line := match_line(each.advice, each.best, each.match_move))
    ]


def cost_line(choice: Judgement, names_best: bool = True) -> str:
    """What one choice cost."""
    points, win, advice = choice.points_lost, choice.win_lost, choice.advice
    losses = {
        loss_words(advice.position.rules, points.size): advice.is_even(points, "points"),
        win_words(win.size): advice.is_even(win, "win"),
    }
    key = "loses-to" if names_best else "loses"
    if not (loss := listed(words for words, is_slight in losses.items() if not is_slight)):
        key = "close" if points.stderr or win.stderr else "level"
    key = "best" if choice.played == choice.best else key
    played, best = move_words(choice.played), move_words(choice.best)
    cost = say(f"review.cost.{key}", played=played, best=best, loss=loss)
    note = names_best and match_line(advice, choice.best, choice.match_move)
    return listed((cost, note), "then") if note else cost


def reason_line(choice: Judgement) -> str:
    """The main reason against a graded move."""
    line = choice.reason.text if choice.reason else own_line(choice.compared())
    return line or say("reasons.verdict.no-reason")


def _shares(luck: Luck, *keys: str) -> list[str]:
    """Of the play and the deal. Their own sizes are sums over many turns, and can pass 100%."""
    play = round(100 * luck.play_share)
    ways = (".for" if size > 0 else ".against" for size in (luck.play, luck.deal))
    parts = zip(keys, ways, (play, 100 - play), strict=True)
    return [say(f"review.luck.{key}{way * (key != 'own')}", share=f"{n}%") for key, way, n in parts]


def luck_figures(luck: Luck) -> list[str]:
    """The change in winning chance, and the shares of the play and the rest in what moved it."""
    return [signed(100 * (luck.end - luck.start), 0) + "%", *_shares(luck, "short", "short")]


def luck_line(luck: Luck) -> str:
    """How much of the result was the play, and how much the deal."""
    change = say("review.luck.change", start=percent(luck.start), end=percent(luck.end))
    lines = _shares(luck, *(("own", "rest") if luck.opponents is None else ("play", "deal")))
    sizes = {whose: abs(getattr(luck, whose) or 0) for whose in ("own", "partner", "opponents")}
    if luck.opponents is not None and (total := sum(sizes.values())):
        id = "review.luck.alone" if luck.partner is None else "review.luck.in-pairs"
        lines.append(say(id, **{whose: percent(size / total) for whose, size in sizes.items()}))
    return " ".join((change, *lines))


def when(choice: Judgement, what: object = "") -> str:
    id = "review.choice" if what else "review.when"
    return say(id, round=choice.round, play=choice.play, what=what)
