"""The table as HTML: the seats, the board, the count and the score. `style.css` goes with it."""

from advisor.game import Action, Layout, Move, Position, Rules, Seat
from advisor.messages import say
from advisor.text.grammar import counted
from advisor.views.markup import Markup, explained, tag
from advisor.views.svg.board import board_svg
from advisor.views.svg.tile import tile_svg
from advisor.views.words.names import place_words, seat_name, side_name
from advisor.views.words.position import points_note


def _last_turn(position: Position, seat: Seat) -> str:
    """What a seat did when it was last to move."""
    for step in reversed(position.round.steps):
        before, action = step
        if step.seat != seat:
            continue
        if action.kind == "draw":
            return say("seats.drew", tiles=before.table.drawn + 1)
        play, drawn = str(action.tile or say("seats.pass")) + points_note(step), before.table.drawn
        return say("seats.after-drawing", play=play, tiles=drawn) if drawn else play
    return ""


def _seat(position: Position, seat: Seat) -> Markup:
    rules, lacks = position.rules, " ".join(map(str, position.lacks[seat]))
    is_partner = rules.side_of(seat) == rules.side_of(position.seat)
    look = "b.named" if position.names else "b"
    partner = is_partner and tag("small", " ", say("seats.partner"))
    name = tag(look, seat_name(position, seat), partner)
    last = tag("span.last", _last_turn(position, seat))
    lacking = tag("span.lacks", say("seats.lacks", numbers=lacks) if lacks else "")
    return tag(
        "div.seat.partner" if is_partner else "div.seat",
        tag("div", name, tag("span", counted(position.tiles[seat], "tile"))),
        tag("div", last, lacking),
        data_seat=seat,
        aria_current="true" if position.turn == seat else None,
    )


def held_html(position: Position) -> Markup:
    return tag("div.held", (tile_svg(tile, upright=True, size=28) for tile in position.hand))


def move_html(move: Move) -> Markup:
    """The tile, and where it goes."""
    picture = tag("span", tile_svg(move.tile, size=19), aria_hidden="true")
    return tag("span.move", picture, tag("span", explained(f"{move.tile} ", place_words(move))))


def count_html(rules: Rules, layout: Layout) -> Markup | None:
    """The halves that make up the count come last, as they are cut short where room is lacking."""
    if not rules.scores_plays:
        return None
    terms = tag("span.terms", f"({' + '.join(map(str, layout.terms))})")
    count = say("seats.count"), " ", tag("b", layout.count)
    return tag("span.count", count, " ", len(layout.terms) > 1 and terms)


def table_html(position: Position, mark: Action | None = None, offered: str = "") -> Markup:
    """With a move to `mark` on the board, or the `offered` arms lit."""
    rules, round_ = position.rules, position.round
    own = rules.clockwise.index(position.seat)
    seats = [_seat(position, seat) for seat in rules.clockwise[own + 1 :] + rules.clockwise[:own]]
    boneyard = say("seats.boneyard"), " ", tag("b", round_.table.boneyard_size)
    boneyard_size = tag("span", boneyard) if rules.boneyard else None
    if boneyard_size and rules.players == 2:
        seats, boneyard_size = [*seats, tag("div.seat", boneyard_size)], None
    # By the rules and not by the text, so that what lies below keeps its place all game.
    goes_by_seats = rules.sides > 2 or (rules.teams and position.seat != "bottom")
    is_crowded = boneyard_size or goes_by_seats or position.names or round_.layout.is_branching
    lines = "two" if rules.scores_plays and is_crowded else "one"
    last = next((step.action.tile for step in reversed(round_.steps) if step.action.tile), None)
    sides = ((side_name(position, side), points) for side, points in enumerate(position.score))
    score = tag("span.score", (tag("span", tag("span", f"{n} "), tag("b", p)) for n, p in sides))
    return tag(
        "div.table",
        tag("div.seats", seats),
        board_svg(round_.layout, mark, last, offered, rules.scores_plays),
        tag(f"div.tally.{lines}", count_html(rules, round_.layout), boneyard_size, score),
    )
