"""What taps do on the entry screen: to a position, or to the start of a round."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar, get_args

from advisor.editing.followed import Followed, Handler
from advisor.editing.placing import tapped_tile
from advisor.editing.position.chain import Slot
from advisor.editing.position.draft import Draft, Form
from advisor.editing.problems import TapError, typed
from advisor.game.layout import ARMS
from advisor.game.tiles import SET, Tile
from advisor.records import read_rules
from advisor.text.grammar import quoted

T = TypeVar("T")
_NUMBERS = range(7)


def one_of(value: str, options: Iterable[T]) -> T:
    for option in options:
        if str(option) == value:
            return option
    raise TapError(f"{quoted(value)} is not a choice here", remedy="choose again")


def _draft(game: Followed) -> Draft:
    if game.entry.draft is None:
        raise TapError("This round is entered from its first tile", remedy="tap Start")
    return game.entry.draft


def _with_draft(game: Followed, draft: Draft) -> Followed:
    """A leader that came with an imported position is forgotten, as it may no longer fit."""
    return game.with_entry(draft=draft, leader=None)


def selected_slot(game: Followed) -> Slot | None:
    """The tile or gap that was tapped on a board being laid."""
    return next((slot for slot in _draft(game).chain.slots if str(slot) == game.view.aim), None)


def sizes_shown(game: Followed) -> dict[str, int]:
    """The other seats' tile counts and the boneyard's, as entered or else as guessed."""
    rules, entry, draft = game.log.rules, game.entry, _draft(game)
    others = [seat for seat in rules.clockwise if seat != entry.seat]
    if position := game.round.position:
        start = position.round.start
        stock = {"boneyard": start.table.boneyard_size} if rules.has_draws else {}
        return {**{seat: start.sizes[seat] for seat in others}, **stock}
    guess = next(iter(draft.guesses(rules, entry.seat, len(entry.hand))), {})
    usual = min(len(entry.hand) or rules.hand_size, rules.hand_size)
    return {**{seat: guess.get(seat, usual) for seat in others}, **dict(draft.sizes)}


def _check_not_held(game: Followed, tile: Tile) -> None:
    if tile in game.entry.hand:
        raise TapError(f"{tile} is in your hand", remedy="take it out under Hand first")


def _tile(game: Followed, name: str) -> Followed:
    tile, entry = tapped_tile(name), game.entry
    if game.step == "hand":
        if entry.draft and tile in entry.draft.on_board and tile not in entry.hand:
            raise TapError(f"{tile} is on the board", remedy="lift it under Board first")
        return game.with_entry(hand=tuple(sorted({*entry.hand} ^ {tile}, reverse=True)))
    if game.step != "board":
        return game
    draft = _draft(game)
    if tile not in draft.on_board:
        _check_not_held(game, tile)
    if draft.form == "ends":
        return _with_draft(game, draft.with_played_toggled(tile))
    return _lift(game, tile) if tile in draft.on_board else _lay(game, tile)


def _with_slot(game: Followed, slot: Slot, tile: Tile | None) -> Followed:
    draft = _draft(game)
    return _with_draft(
        game, replace(draft, chain=draft.chain.with_tile(slot, tile, game.log.rules))
    )


def _lay(game: Followed, tile: Tile) -> Followed:
    chain = _draft(game).chain
    slot = selected_slot(game) or next(chain.slots_for(tile, game.log.rules, game.view.aim), None)
    if slot is None:
        raise TapError(
            f"{tile} matches no open end", remedy="lay each arm outward, one tile after another"
        )
    return _with_slot(game, slot, tile).looking(aim="" if slot in chain.slots else slot.arm)


def _lift(game: Followed, tile: Tile | None) -> Followed:
    slots = _draft(game).chain.slots
    slot = next((slot for slot, laid in slots.items() if laid == tile), None)
    if slot is None or tile is None:
        return game
    game = _with_slot(game, slot, None)
    is_gap = _draft(game).chain.slots.get(slot, tile) is None
    return game.looking(aim=str(slot) if is_gap else slot.arm * (slot.arm != "M"))


def _selected_tile(game: Followed) -> Tile | None:
    slot = selected_slot(game)
    return _draft(game).chain.slots[slot] if slot else None


def _spinner(game: Followed, name: str) -> Followed:
    draft, tile = _draft(game), tapped_tile(name)
    if draft.form == "line":
        return _with_draft(game, replace(draft, chain=draft.chain.centred_on(tile))).looking(aim="")
    one_of(name, (t for t in SET if t.is_double and game.log.rules.doubles == "spinner"))
    _check_not_held(game, tile)
    return _with_draft(game, replace(draft, spinner=None if tile == draft.spinner else tile))


def _end(game: Followed, value: str) -> Followed:
    arm, _, number = value.partition("=")
    arms = {"spinner": ARMS, "plain": ARMS[:2], "branching": ()}[game.log.rules.doubles]
    cycled = _draft(game).with_end_cycled
    return _with_draft(game, cycled(one_of(arm, arms), one_of(number, _NUMBERS), game.entry.hand))


def _bag(game: Followed, value: str) -> Followed:
    number, _, by = value.partition("=")
    draft = _draft(game).with_bag_changed(one_of(number, _NUMBERS), one_of(by, (1, -1)))
    return _with_draft(game, draft)


def _form(game: Followed, name: str) -> Followed:
    rules = game.log.rules
    form = one_of(name, ["ends"] if rules.doubles == "branching" else get_args(Form))
    return _with_draft(game, _draft(game).in_form(form, rules)).looking(aim="")  # type: ignore[arg-type]


def _lack(game: Followed, value: str) -> Followed:
    name, _, number = value.partition("=")
    seat = one_of(name, game.log.rules.seats_after(game.entry.seat)[:-1])
    return _with_draft(game, _draft(game).with_lack_toggled(seat, one_of(number, _NUMBERS)))


def _size(game: Followed, value: str) -> Followed:
    name, _, by = value.partition("=")
    sizes = sizes_shown(game)
    size = sizes[one_of(name, sizes)] + one_of(by, (1, -1))
    return _with_draft(
        game, _draft(game).with_size(name, min(max(size, int(name != "boneyard")), 21))
    )


def _score(game: Followed, value: str) -> Followed:
    name, _, text = value.partition("=")
    entry, sides = game.entry, game.log.rules.sides
    score = list(entry.score or [0] * sides)
    score[one_of(name, range(sides))] = typed(text) or 0
    number = None if any(score) and entry.number == 1 else entry.number
    return game.with_entry(score=tuple(score), number=number)


def _done(game: Followed, _: str) -> Followed:
    """Leave the entry screen, or else go to the step at which something is missing or wrong."""
    problem = game.round.problem
    if game.round.position or not problem:
        return game.at(None)
    return game.looking(step=problem.where, aim="") if problem.where in game.steps else game


def _remove(game: Followed, _: str) -> Followed:
    return Followed(game.log.without_round(game.here.round)) if game.previous else game


def _aim(game: Followed, aim: str) -> Followed:
    is_selected = aim == game.view.aim and aim not in ARMS
    return game.looking(aim="" if is_selected else aim)


ENTRY_TAPS: dict[str, Handler] = {
    "step": lambda game, step: game.looking(step=one_of(step, game.steps), aim=""),
    "tile": _tile,
    "aim": _aim,
    "cancel": lambda game, _: game.looking(aim=""),
    "lift": lambda game, _: _lift(game, _selected_tile(game)),
    "spinner": _spinner,
    "end": _end,
    "bag": _bag,
    "form": _form,
    "lack": _lack,
    "size": _size,
    "guess": lambda game, _: _with_draft(game, replace(_draft(game), sizes=())),
    "leader": lambda game, seat: game.with_entry(leader=one_of(seat, game.log.rules.seats)),
    "first": lambda game, answer: game.with_entry(number=1 if answer == "yes" else None),
    "score": _score,
    "rules": lambda game, text: Followed(game.log.with_rules(read_rules(text)), game.view),
    "done": _done,
    "remove": _remove,
}
