"""Rules, scores, turns and boards in words."""

from functools import partial

from advisor.game import Heading, Layout, Position, Rules, Step
from advisor.messages import is_message, say
from advisor.records.reading.settings import write_value
from advisor.text.grammar import arm_word, listed
from advisor.views.words.names import game_name, isolated, seat_name, side_name


def rules_line(rules: Rules) -> str:
    """The game, with the end bonus that is in force."""
    told = ("target", "end bonus", "finish" if rules.kernel.exact else "")
    changes = {key: value for key, value in rules.changes.items() if key not in told}
    match = "to-exactly" if rules.kernel.exact else "to" if rules.target else "one-round"
    parts = [say(f"position.match.{match}", game=game_name(rules), target=rules.target)]
    for key, value in changes.items():
        if is_message(id := f"position.value.{_hyphened(text := write_value(value))}"):
            text = say(id)
        parts.append(say(f"position.setting.{_hyphened(key)}", value=text))
    return listed([*parts, say(f"position.end-bonus.{_hyphened(rules.end_bonus)}")], "more")


def _hyphened(words: str) -> str:
    return words.replace(" ", "-")


def heading_line(heading: Heading) -> str:
    """The title, the date and who sits where, as far as they are given."""
    names = ", ".join(
        say("position.seated", name=isolated(name), seat=say(f"position.seat.{seat}"))
        for seat, name in heading.names
    )
    return " · ".join(filter(None, (heading.title, heading.date, names)))


def score_line(position: Position) -> str:
    sides = (f"{side_name(position, side)} {points}" for side, points in enumerate(position.score))
    return ", ".join(sides)


def turn_line(position: Position) -> str:
    """Whose turn it is, or how the round ended. Then what it has scored besides."""
    lines, name = [_turn(position)], partial(side_name, position)
    for seat, kind, points in position.bonuses:
        scorer = name(position.rules.side_of(seat))
        lines.append(say(f"position.bonus.{_hyphened(kind)}", points=points, side=scorer))
    if position.result and position.result.breaks_streak:
        lines.append(say("position.streak-broken"))
    for side, points in enumerate(position.round.extra):
        lines += [say("position.extra", points=f"{points:+}", side=name(side))] if points else []
    return " ".join(lines)


def _turn(position: Position) -> str:
    result, rules, round_ = position.result, position.rules, position.round
    name = seat_name(position, rules.seats[round_.table.turn])
    if result is None or result.how == "target":
        what = "target" if result else "lead" if round_.layout.is_empty else "play"
        return say(f"position.turn.{what}", name=name)
    if len({outcome.winner for outcome in position.outcomes}) > 1:
        what = "unknown"
    elif result.bonus is None or result.winner is None:
        what = "unknown-bonus" if result.bonus is None else "no-winner"
    elif rules.kernel.exact and _is_void(position, result.bonus):
        what = "void"
    else:
        what = "hand" if rules.end_bonus == "hand won" else "bonus"
    id, side = f"position.ending.{result.how}.{what}", side_name(position, result.winner or 0)
    return say(id, name=name, side=side, points=result.bonus, target=rules.target)


def _is_void(end: Position, bonus: int) -> bool:
    """Whether a round's end surely scored nothing only because of an exact target."""
    is_due = end.rules.kernel.one_point or end.round.table.last_points < 0
    return bonus < 0 or (is_due and not bonus)


def points_note(step: Step) -> str:
    """What follows a play or its player: " +10", " muggins", or nothing."""
    points = step.before.points_of(step.action)
    note = say(f"position.call.{step.action.call}") if step.action.call else f"+{points}"
    return f" {note}" if points else ""


def count_as_sum(layout: Layout, plus: str = " + ") -> str:
    """The count with the halves that make it, if several do, as in `3 + 3 + 4 = 10`."""
    terms = plus.join(map(str, layout.terms))
    return f"{terms} = {layout.count}" if len(layout.terms) > 1 else str(layout.count)


def board_line(layout: Layout, has_count: bool) -> str:
    """The board in words, for those who cannot see the drawing."""
    if layout.is_empty:
        return say("position.board.empty")
    ends = [f"{arm_word(arm)} {tip.number}" for arm, tip in layout.tips.items()]
    lines = [say("position.board.ends", ends=listed(ends or layout.bag, "more"))]
    lines += [say("position.board.spinner", tile=layout.spinner)] if layout.spinner else []
    return " ".join(lines + [say("position.board.count", total=layout.count)] * has_count)
