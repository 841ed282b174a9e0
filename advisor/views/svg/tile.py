"""Dominoes as SVG. The unit of length is the side of one half."""

from functools import cache

from advisor.game import Tile
from advisor.views.markup import Markup, join, tag

# Ivory on felt brings its own background, so a drawing reads the same on a light or dark page.
FELT, IVORY, INK, CHALK, GOLD = "#1f5a45", "#fbf7ec", "#1d1b17", "#e3efe7", "#ffd24d"
EDGE = "#8d8674"
GAP = 0.035  # left free around each tile, so that neighbours read as two

_NAMESPACE = "http://www.w3.org/2000/svg"
_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_PIPS = (
    (),
    ((0, 0),),
    _CORNERS[2:],
    (*_CORNERS[2:], (0, 0)),
    _CORNERS,
    (*_CORNERS, (0, 0)),
    (*_CORNERS, (0, -1), (0, 1)),
)


def svg(selector: str, box: tuple[float, ...], *children: object, **attributes: object) -> Markup:
    """A drawing of `box`. With no `aria_label` it is decoration."""
    view = " ".join(f"{side:.4g}" for side in box)
    usual = {"xmlns": _NAMESPACE, "viewBox": view, "font_family": "system-ui, sans-serif"}
    role = {"role": "img"} if "aria_label" in attributes else {"aria_hidden": "true"}
    return tag(f"svg.{selector}", *children, **usual, **role, **attributes)


def label(
    text: str, x: float, y: float, size: float, fill: str = "currentColor", **attributes: object
) -> Markup:
    """Text centred on a point. It is set large and scaled, as browsers distort tiny fonts."""
    place = f"translate({x:.4g} {y:.4g}) scale({size / 16:.4g})"
    usual = {"font_size": 16, "y": 5.6, "text_anchor": "middle", "fill": fill}
    return tag("text", text, transform=place, **usual | attributes)


def outline(length: int, **paint: object) -> Markup:
    """The edge of a piece that is `length` halves long, lying across the origin."""
    box = {"x": GAP - length / 2, "y": GAP - 0.5, "width": length - 2 * GAP, "height": 1 - 2 * GAP}
    return tag("rect", rx=0.13, **box, **paint)


def _half(number: int | None, x: float) -> Markup:
    if number is None:  # hatched: a half that was not entered
        strokes = f"M{x - 0.3} 0l.3 -.3M{x - 0.3} .3l.6 -.6M{x} .3l.3 -.3"
        return tag("path", d=strokes, stroke=EDGE, stroke_width=0.05)
    dots = "".join(f"M{x + dx * 0.245:.3g} {dy * 0.245:.3g}h0" for dx, dy in _PIPS[number])
    return tag("path", d=dots or None, stroke=INK, stroke_width=0.185, stroke_linecap="round")


@cache
def face(first: int | None, second: int | None, fill: str = IVORY) -> Markup:
    """A tile lying across the origin, `first` on the left."""
    body = outline(2, fill=fill, stroke=EDGE, stroke_width=0.035)
    bar = tag("path", d="M0 -.36v.72", stroke=EDGE, stroke_width=0.045)
    return join(body, bar, _half(first, -0.49), _half(second, 0.49))


def half_face(number: int) -> Markup:
    """One half on its own, centred on the origin."""
    return join(outline(1, fill=IVORY, stroke=EDGE, stroke_width=0.035), _half(number, 0))


@cache
def tile_svg(tile: Tile, upright: bool = False, size: int = 20) -> Markup:
    """One tile, with halves of `size` pixels unless a style sheet says otherwise."""
    across, down = (1, 2) if upright else (2, 1)
    box = -across / 2, -down / 2, across, down
    turned = tag("g", face(*tile), transform="rotate(90)" if upright else None)
    return svg("tile", box, turned, width=across * size, height=down * size, aria_label=str(tile))
