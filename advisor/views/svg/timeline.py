"""The winning chance through a match, as a drawing that needs no script."""

from collections.abc import Callable
from itertools import pairwise

from advisor.analysis.review.grading import Judgement
from advisor.analysis.review.reviewer import Review
from advisor.messages import say
from advisor.views.markup import Markup, tag
from advisor.views.svg.tile import label, svg
from advisor.views.words.names import percent
from advisor.views.words.review import GRADE_MARKS, when

_WIDTH, _HEIGHT = 400, 180
_LEFT, _TOP, _RIGHT, _BOTTOM = 44, 20, 14, 24  # margins
_COLOURS = {None: "#3692e7", "inaccuracy": "#3692e7", "mistake": "#d98200", "blunder": "#df5353"}


def _height(chance: float) -> float:
    return _TOP + (1 - chance) * (_HEIGHT - _TOP - _BOTTOM)


def _line(*points: tuple[float, float], stroke: str = "#80808066", **paint: object) -> Markup:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return tag("polyline", points=path, fill="none", stroke=stroke, **paint)


def timeline_svg(
    review: Review,
    current: Judgement | None = None,
    tap_for: Callable[[Judgement], object] = lambda _: None,
) -> Markup:
    """A tap anywhere is for the nearest choice."""
    moments = review.timeline
    step = (_WIDTH - _LEFT - _RIGHT) / max(len(moments) - 1, 1)
    points = [(_LEFT + step * index, _height(moment.win)) for index, moment in enumerate(moments)]
    parts, choices = [], []
    for chance in (0.0, 0.5, 1.0):
        y = _height(chance)
        parts += [_line((_LEFT, y), (_WIDTH - _RIGHT, y)), label(percent(chance), 21, y, 13)]
    parts.append(_line(*points, stroke=_COLOURS[None], stroke_width=2))
    for moment, (x, y) in zip(moments, points, strict=True):
        if not moment.play:
            name = say("charts.match.short", number=moment.round)
            parts += [_line((x, _TOP), (x, _height(0))), label(name, x, _HEIGHT - 10, 13)]
        if choice := moment.choice:
            choices.append((x, y, choice, moment.win))
    edges = [0.0, *((one[0] + other[0]) / 2 for one, other in pairwise(choices)), _WIDTH]
    for (x, y, choice, win), (left, right) in zip(choices, pairwise(edges), strict=False):
        if current and (choice.round, choice.play) == (current.round, current.play):
            foot = x, _height(0)
            parts.append(_line((x, y), foot, stroke="currentColor", stroke_dasharray="2 3"))
            parts.append(tag("circle", cx=x, cy=y, r=7, fill="none", stroke="currentColor"))
        mark = choice.grade and label(GRADE_MARKS[choice.grade], x, y - 14, 13)
        dot = tag("circle", cx=x, cy=y, r=4.5 if mark else 2.5, fill=_COLOURS[choice.grade])
        strip = tag("rect", x=left, width=right - left, height=_HEIGHT, fill="transparent")
        to_win = say("charts.match.to-win", chance=percent(win))
        title = tag("title", f"{when(choice)}: {choice.played}, {to_win}")
        parts.append(tag("g", title, strip, dot, mark, data_tap=tap_for(choice), data_top=True))
    name = say("charts.match.name")
    return svg("graph", (0, 0, _WIDTH, _HEIGHT), parts, aria_label=name)
