"""What the advisor believes of the others: the tiles that they hold, and their styles of play."""

from collections.abc import Sequence

from advisor.analysis import Advice, Against, SeatStyle
from advisor.analysis.explanation.beliefs import Belief, Clue, beliefs_about, moved_tiles
from advisor.game import STYLES, Position, Rules
from advisor.messages import say
from advisor.views.words.names import chance, gap_size, move_words, seat_name


def belief_line(position: Position, belief: Belief) -> str:
    how = "sure" if belief.chance >= 0.9 else "likely" if belief.chance >= 0.6 else "likelier"
    if belief.chance < belief.unread_chance:
        how = "less-likely" if belief.chance > 0.35 else "unlikely"
    figures = {"now": chance(belief.chance), "unread": chance(belief.unread_chance)}
    why = [_clue(position, clue) for clue in belief.clues if clue.is_plain]
    if not why or len(why) < len(belief.clues):
        why.append(say("advice.clue.rest" if why else "advice.clue.hunch"))
    who = seat_name(position, belief.seat)
    return " ".join([say(f"advice.belief.{how}", who=who, tile=belief.tile, **figures), *why])


def _clue(position: Position, clue: Clue) -> str:
    assert clue.passed_up
    how = "chose" if not position.rules.scores_plays else "less" if clue.move.points else "none"
    gaps = {"could": clue.passed_up.points, "took": clue.move.points, "tile": clue.move.tile}
    return say(f"advice.clue.{how}", who=seat_name(position, clue.seat), play=clue.play, **gaps)


def reading_changes(advice: Advice, most: int = 3) -> list[str]:
    """The largest changes that reading the plays made to who holds what, each with its cause."""
    beliefs = beliefs_about(advice, moved_tiles(advice)[:most])
    return [belief_line(advice.position, belief) for belief in beliefs]


def _as_played(rules: Rules, style: str) -> str:
    return "heaviest" if style == "greedy" and not rules.scores_plays else style


def style_meanings(rules: Rules) -> str:
    return " ".join(say(f"advice.style.meaning.{_as_played(rules, style)}") for style in STYLES)


def style_line(position: Position, style: SeatStyle) -> str:
    """What is believed of one seat, and on what record."""
    who, most = seat_name(position, style.seat), _as_played(position.rules, "greedy")
    record = say(f"advice.style.record.{most}", who=who, times=style.took_most, count=style.choices)
    other = max((s for s in style.chances if s != "skilled"), key=style.chances.__getitem__)
    read = other if style.is_simulated else "skilled"
    id = f"advice.style.given.{style.given}" if style.given else f"advice.style.read.{read}"
    told = say(id, who=who, chance=chance(style.chances[other]))
    return f"{record} {told}" if style.choices else told


def style_lines(advice: Advice) -> list[str]:
    """For the seats that are simulated in a style of their own."""
    return [style_line(advice.position, style) for style in advice.styles if style.is_simulated]


def against_line(advice: Advice, against: Sequence[Against]) -> str | None:
    """Which move is best against whom, if that differs."""
    if all(each.move == advice.best for each in against):
        return None
    told = [say("advice.against.depends")]
    for each in against:
        gain = gap_size(advice.position.rules, each.gain.size, advice.rank)
        how, move = "holds" if each.move == advice.best else "better", move_words(each.move)
        told.append(say(f"advice.against.{how}.{each.style}", move=move, gain=gain))
    return " ".join(told)
