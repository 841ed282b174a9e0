"""Tiles to tap: the whole set, or a hand. Typing 6 and 4 taps 6-4 too."""

from collections.abc import Collection, Iterable

from advisor.editing.placing import every_placement
from advisor.editing.taps.kinds import AimTap, Key, TileTap
from advisor.game import SET, Action, Position, Tile, tiles_in
from advisor.game.legality import distinct_placements
from advisor.messages import say
from advisor.table.controls import Regions, banner, button, group, key_button, labelled, row, toggle
from advisor.text.grammar import counted, listed
from advisor.views.html.table import table_html
from advisor.views.markup import Markup, card, tag
from advisor.views.svg.tile import half_face, svg, tile_svg
from advisor.views.words.names import seat_name, suit_name

# Suits by their high half, paired to fill four rows of seven. No tile ever changes its place.
_ORDER = [Tile(high, low) for high in (6, 5, 0, 4, 1, 3, 2) for low in range(high, -1, -1)]


def tile_picker(
    name: str,
    picked: Collection[Tile] | None = None,
    available: Collection[Tile] = SET,
    doubted: Collection[Tile] = (),
) -> Markup:
    """All 28 tiles, dimmed unless available or picked. With `picked`, each is a tick box."""

    def key(tile: Tile) -> Markup:
        face, tap = tile_svg(tile, upright=True), TileTap(tile)
        if picked is None:
            return button(face, tap, "key", dimmed=tile not in available)
        is_picked = tile in picked
        look = "key.doubted" if is_picked and tile in doubted else "key"
        return toggle(face, tap, is_picked, look, dimmed=not is_picked and tile not in available)

    return group("picker", name, map(key, _ORDER), data_home=True)


def hand_row(
    tiles: Iterable[Tile],
    available: Collection[Tile] = SET,
    best: Tile | None = None,
    drawn: Collection[Tile] = (),
    is_picture: bool = False,
) -> Markup:
    """A hand, with a star on its `best` tile and a mark on those just `drawn`."""

    def key(tile: Tile) -> Markup:
        star = tile == best and tag("em", "★", role="img", aria_label=say("live.hand.best"))
        new = tag("i", say("live.hand.new")) if tile in drawn else None
        face, dimmed = [tile_svg(tile, upright=True), star, new], tile not in available
        if is_picture:
            return tag("span.btn.key.still", face, aria_disabled=dimmed and "true")
        return button(face, TileTap(tile), "key", dimmed)

    return group("hand", say("live.hand.name"), map(key, tiles), data_home=True)


def own_hand(position: Position, best: Tile | None = None, is_picture: bool = False) -> Markup:
    """With the tiles that fit lit, and those drawn since the last own play marked."""
    draws = 0
    for step in position.round.steps:
        if step.seat == position.seat and step.action.kind != "pass":
            draws = draws + 1 if step.action.kind == "draw" else 0
    drawn = position.drawn[len(position.drawn) - draws :]
    lit = [move.tile for move in position.legal_moves()] if position.turn else SET
    return hand_row(position.hand, lit, best, drawn, is_picture)


def numbers_out(position: Position) -> Markup:
    """For the large view: how many of each number's seven tiles are known to be on the board."""

    def out(number: int) -> Markup:
        count = sum(number in tile for tile in position.played)
        half = svg("half", (-0.5, -0.5, 1, 1), half_face(number), aria_label=suit_name(number))
        is_open = number in position.round.layout.numbers
        at_least = "+" * bool(position.round.guessed)
        return tag("span", half, tag("b", count, at_least), data_open=is_open)

    return tag("div.out", tag("p", say("live.hand.out")), map(out, range(7)))


def hands_card(title: str, position: Position) -> Markup | None:
    """Every hand with its pips, once the others' have been shown."""
    masks = {position.seat: position.held, **position.shown}
    hands = {seat_name(position, seat): tiles_in(mask) for seat, mask in masks.items() if mask}

    def hand(name: str, tiles: Collection[Tile]) -> Markup:
        faces = tag("span.tiles", (tile_svg(tile, True, 20) for tile in tiles))
        return labelled(name, faces, counted(sum(tile.pips for tile in tiles), "pip"))

    rows = map(hand, hands, hands.values())
    return card(title, rows) if position.shown else None


def asking_where(
    position: Position, tile: Tile, queued: Iterable[Tile | None] = (), tells: bool = True
) -> Regions:
    """The table while a tile waits for its second tap. Each button `tells` what it leaves."""
    round_ = position.round

    def option(action: Action) -> Markup:
        after = round_.layout.place(tile, action.arm, action.number)
        told = "live.where.count" if round_.rules.scores_plays else "live.where.leaves"
        result = say(told, total=after.count, ends=listed(after.numbers))
        where = f"entry.arm.{action.arm}" if action.arm else "live.where.number"
        place = say(where, number=action.number)
        words = tag("span", place, tag("small", result) if tells else None)
        return button(words, AimTap(action.arm or str(action.number)), "primary")

    following = listed(each or say("tap.turn.pass") for each in queued)
    detail = say("live.where.then", plays=following) if following else say("live.where.tap")
    arms = "".join(action.arm for action in every_placement(round_, tile))
    options = map(option, distinct_placements(round_, tile))
    return {
        "banner": banner(say("live.where.question", tile=tile), detail),
        "board": table_html(position, offered=arms),
        "out": numbers_out(position),
        "hand": hand_row(position.hand, [tile]),
        "controls": row(options, key_button(Key.CANCEL), look="even", data_home=True),
    }
