"""The course in words: its lessons and their figures, and where a question comes from."""

from collections import Counter
from collections.abc import Callable, Sequence

from advisor.analysis.facts import has_the_hand
from advisor.analysis.review.grading import Judgement
from advisor.messages import messages_of, say
from advisor.study.course.lessons import LESSONS, LIMITS, Measured, Option, figures
from advisor.study.course.quiz import Due, Question, QuizView
from advisor.study.habits.behaviours import serves_the_hand
from advisor.text.grammar import counted, listed, seat_word
from advisor.views.words.habits import example_place, family_name, habit_name, player_name
from advisor.views.words.names import percent, signed, suits
from advisor.views.words.position import count_as_sum


def lesson_words(lesson: str, part: str = "title") -> str:
    return say(f"lessons.{lesson}.{part}", **LIMITS._asdict())


def parts_of(lesson: str, group: str) -> list[str]:
    """The names of a lesson's paragraphs, or of its sayings, in order."""
    paths = (id.split(".") for id in messages_of("lessons"))
    return list(dict.fromkeys(path[3] for path in paths if path[1:3] == [lesson, group]))


def _risk(option: Option) -> str:
    replies = [say("learn.look.reply", tile=t, points=p) for t, p in option.scorers.items()]
    id = "learn.look.risk" if replies else "learn.look.no-risk"
    return say(id, risk=option.danger, replies=listed(replies, "or"))


def _ends(numbers: Sequence[int]) -> str:
    each = (suits(number, count) for number, count in sorted(Counter(numbers).items()))
    return listed(each) or say("learn.look.no-ends")


def _lacked(option: Option) -> str:
    lacked = ((seat_word(seat), ends) for seat, ends in option.lacked_ends.items() if ends)
    parts = [say("learn.look.lacked", seat=seat, ends=_ends(ends)) for seat, ends in lacked]
    return ". ".join(parts) or say("learn.look.none-lacked")


def _double(option: Option) -> str:
    id = "learn.look.double" if option.move.tile.is_double else "learn.look.no-double"
    return say(id, pips=counted(option.move.tile.pips, "pip"))


def _fitting(option: Option) -> str:
    tiles = len(option.fitting(option.unseen))
    return say("learn.look.fitting", tiles=tiles, pips=counted(option.pips, "pip"))


def _playable(option: Option) -> str:
    tiles = listed(option.fitting(option.hand), "or")
    return say("learn.look.playable" if tiles else "learn.look.none-playable", tiles=tiles)


def _lead(option: Option) -> str:
    tile, behind, worth = option.move.tile, option.backing, option.lead_worth
    id = "learn.look.lead" if tile.is_double else "learn.look.no-double"
    return say(id, number=tile.high, backing=LIMITS.backing, behind=behind, worth=worth)


def _dead(option: Option) -> str:
    tiles = listed(option.dead_doubles)
    return say("learn.look.dead" if tiles else "learn.look.none-dead", tiles=tiles)


def _squared(option: Option) -> str:
    held, unseen = option.held_with(number := option.numbers[0]), option.unseen_with(number)
    id = "learn.look.square" if option.squares else "learn.look.no-square"
    return say(id, ends=suits(number, 2), held=held, unseen=unseen)


def _for_the_hand(option: Option) -> str:
    (own, partner, _), seat = option.groups, has_the_hand(option.round)
    whose = "own" if seat in own else "partner" if seat in partner else "opponent"
    return say(f"learn.look.hand.{whose}", seat=seat_word(seat), tiles=abs(serves_the_hand(option)))


def _counted(option: Option) -> str:
    if not (count := option.count):
        return say("learn.look.open")
    most, likely = count.partners_limit, round(option.partners_likely_pips)
    id = "learn.look.closes" if most >= 0 else "learn.look.closes-lost"
    return say(id, left=count.left, own=count.own, most=most, likely=likely)


# What each lesson's rule sees in a move.
LOOKS: dict[str, Callable[[Option], str]] = {
    "counting": lambda each: count_as_sum(each.round.layout, "+"),
    "scoring": _risk,
    "passes": _lacked,
    "control": lambda each: say("learn.look.own", ends=_ends(each.own_ends)),
    "doubles": _double,
    "partner": lambda each: say("learn.look.partners", ends=_ends(each.partners_ends)),
    "blocking": _fitting,
    "last-tiles": _playable,
    "match": _risk,
    "lead": _lead,
    "respecting": lambda each: say("learn.look.suit", ends=_ends(each.partners_open)),
    "shedding": _double,
    "killing": _dead,
    "squaring": _squared,
    "the-hand": _for_the_hand,
    "the-count": _counted,
}


def _gaps(measured: Measured) -> dict[str, str]:
    right = f"{percent(measured.right)} ±{100 * measured.right_ci:.0f}"
    return {"right": right, "guess": percent(measured.by_chance)}


def _with_gain(id: str, measured: Measured, rank: str = "points") -> str:
    """A sentence on how often it is right, and one on what it gains."""
    gain, ci, verdict = measured.gain, measured.gain_ci, measured.verdict
    size = signed(gain) if verdict == "level" else f"{abs(gain):.1f}"
    gains = say(f"learn.figures.points.{verdict}", gain=f"{size} ±{ci:.1f}")
    if rank == "win":
        gains = say("learn.figures.chance", gain=f"{percent(gain, 1)} ±{100 * ci:.1f}")
    return f"{say(id, share=percent(measured.share), **_gaps(measured))} {gains}"


def rule_line(lesson: str) -> str:
    """How the rule does, leaving aside its exception."""
    return _with_gain("learn.figures.rule", figures()[lesson].usual, LESSONS[lesson])


def exception_line(lesson: str) -> str:
    usual, exception = figures()[lesson].usual, figures()[lesson].exception
    share = exception.share / (usual.share + exception.share)
    wrong = percent(1 - share * exception.right - (1 - share) * usual.right)
    return say("learn.figures.exception", share=percent(share), wrong=wrong, **_gaps(exception))


def saying_lines(saying: str) -> tuple[str, str, str]:
    """The verdict, the figures behind it, and those of the case in which it does worse."""
    usual, case = figures()[saying].usual, figures()[saying].exception
    wrong = percent(1 - round(100 * usual.right) / 100)  # so that the two add up as they are shown
    return (
        say(f"learn.figures.verdict.{usual.verdict}", wrong=wrong),
        _with_gain("learn.figures.saying", usual),
        _with_gain("learn.figures.case", case),
    )


def due_words(due: Due) -> tuple[str, str]:
    """A headline and its detail."""
    headline = say("quiz.due.some" if due.places else "quiz.due.nothing", count=len(due.places))
    if not due.mistakes:
        return headline, say("quiz.due.empty")
    tally = say("quiz.due.learned", learned=due.learned, count=len(due.mistakes))
    if due.places or not due.wait:
        return headline, tally
    wait = say("quiz.due.tomorrow" if due.wait == 1 else "quiz.due.wait", count=due.wait)
    return headline, f"{wait} {tally}"


def origin_line(view: QuizView, question: Question, last_game: str) -> str:
    """Where a question comes from; empty for a dealt one. `last_game` is that game's name."""
    _, _, number, total, lesson, mistake = question
    if view.source == "lesson":
        return say("quiz.origin.puzzle", lesson=lesson_words(lesson), number=number, total=total)
    if isinstance(mistake, Judgement):
        place = {"game": last_game, "round": mistake.round, "play": mistake.play}
        return say("quiz.origin.game", number=number % total + 1, total=total, **place)
    if view.source == "mistakes":
        return say("quiz.origin.wrong", number=number % total + 1, total=total)
    if mistake:
        return say("quiz.origin.due-game", total=total, place=example_place(mistake))
    if lesson:
        return say("quiz.origin.due-puzzle", total=total, lesson=lesson_words(lesson))
    return say("quiz.origin.due-quiz", total=total) if view.source == "habits" else ""


def narrowing_line(view: QuizView) -> str:
    """A sentence for each thing that narrows what is due."""
    lines = (
        view.habit and say("quiz.only.habit", habit=habit_name(view.habit)),
        view.family and say("quiz.only.game", game=family_name(view.family)),
        view.player and say("quiz.only.player", player=player_name(view.player)),
    )
    return " ".join(filter(None, lines))
