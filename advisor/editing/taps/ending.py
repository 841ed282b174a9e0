"""What taps do at the end of a round: the pips or tiles left, the score, and the next round."""

from advisor.editing.followed import Followed, Handler
from advisor.editing.log import Place, RoundEntry
from advisor.editing.placing import tapped_tile
from advisor.editing.problems import TapError, typed
from advisor.editing.taps.entry import one_of
from advisor.game.position import Position
from advisor.game.rules import Seat


def holders(end: Position) -> list[tuple[Seat, ...]]:
    """The other seats that end the round with tiles, side by side, the opponents first."""
    rules = end.rules
    seats = [seat for seat in rules.clockwise if seat != end.seat and end.tiles[seat]]
    sides = sorted(range(rules.sides), key=lambda side: side == rules.side_of(end.seat))
    return [
        found for side in sides if (found := tuple(s for s in seats if rules.side_of(s) == side))
    ]


def _seats(end: Position) -> list[Seat]:
    return [seat for side in holders(end) for seat in side]


def _pips(game: Followed, value: str) -> Followed:
    name, _, text = value.partition("=")
    sides = {"+".join(side): side for side in (*holders(game.position), *dict(game.entry.pips))}
    pips = {**dict(game.entry.pips), sides[one_of(name, sides)]: typed(text)}
    return game.with_entry(pips=tuple(pair for pair in pips.items() if pair[1] != ""), bonus=())


def _final(game: Followed, value: str) -> Followed:
    """The score after the round is kept as its end bonus, so that it follows a repaired play."""
    name, _, text = value.partition("=")
    before = game.position.round.score
    side, score = one_of(name, range(len(before))), typed(text)
    bonus = list(game.entry.bonus or [0] * len(before))
    bonus[side] = score - before[side] if isinstance(score, int) else score or 0
    return game.with_entry(bonus=tuple(bonus) if any(bonus) or text.strip() else ())


def _tile(game: Followed, name: str) -> Followed:
    end, tile, shown = game.position, tapped_tile(name), dict(game.entry.shown)
    seat = next((seat for seat, tiles in shown.items() if tiles & tile.mask), game.view.shower)
    if not seat or not game.view.shower:
        raise TapError(
            "The round is over", remedy="to enter the tiles left, choose whose they are first"
        )
    shown[seat] = shown.get(seat, 0) ^ tile.mask
    if shown[seat] & tile.mask:
        if tile in end.hand:
            raise TapError(
                f"{tile} is in your hand", remedy=f"tap a tile that {seat.title()} shows"
            )
        end.with_shown({seat: shown[seat]})  # refuses a tile that the seat cannot hold
    lacking = [s for s in (seat, *_seats(end)) if shown.get(s, 0).bit_count() < end.tiles[s]]
    return game.with_entry(shown=tuple(shown.items())).looking(shower=(*lacking, seat)[0])


def _shower(game: Followed, seat: str) -> Followed:
    is_open = seat == game.view.shower
    return game.looking(shower=None if is_open else one_of(seat, _seats(game.position)))


def _next(game: Followed, _: str) -> Followed:
    following = game.here.round + 1
    if game.problem:
        raise TapError(game.problem.message)
    if following < len(game.rounds):
        return game.at(Place(following, 0))
    if game.round.ends_match:
        raise TapError("The match is over", remedy="tap New for another")
    if not game.round.final_score:
        given = dict(game.entry.pips)
        side = next((side for side in holders(game.position) if side not in given), ())
        whose = " and ".join(seat.title() for seat in side) or "the others"
        raise TapError(
            "The end bonus is not known yet", remedy=f"enter the pips left with {whose} below"
        )
    return Followed(game.log.with_round(following, RoundEntry(game.entry.seat)))


ENDING_TAPS: dict[str, Handler] = {
    "pips": _pips,
    "final": _final,
    "tile": _tile,
    "shower": _shower,
    "next": _next,
    "unshow": lambda game, _: game.with_entry(shown=(), pips=(), bonus=()),
}
