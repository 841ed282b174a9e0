"""A position being entered as it stands, which may still be incomplete."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from advisor.editing.position.chain import ChainDraft
from advisor.editing.position.guesses import Sizes, guessed_sizes
from advisor.editing.problems import EntryError, TapError
from advisor.errors import AdvisorError, AmbiguousError
from advisor.game.layout import ARMS, Layout
from advisor.game.moves import Arm
from advisor.game.position import Position
from advisor.game.rules import Rules, Seat
from advisor.game.tiles import Tile
from advisor.records.snapshot.checks import Snapshot, position_of
from advisor.records.snapshot.ends import End, Ends, ends_shown
from advisor.records.values import Lack

Form = Literal["line", "ends"]  # the whole board, or only its ends
Numbers = tuple[tuple[Seat, int], ...]  # pairs of a seat and a number that it lacks

_MOST_ENDS_ALIKE = 8  # halves of one number in the set
_MOST_GUESSES = 40  # that are tried before the position is refused


@dataclass(frozen=True)
class Draft:
    """The board and the other seats. Each form keeps its own board, so switching loses nothing."""

    form: Form
    chain: ChainDraft = ChainDraft()  # noqa: RUF009
    ends: tuple[End, ...] = ()  # L, R, U and D; in a branching game, all of them
    spinner: Tile | None = None
    played: tuple[Tile, ...] = ()  # seen on a board that is given by its ends
    passed: Numbers = ()
    lacks: Numbers = ()  # known in another way than by a pass
    sizes: tuple[tuple[str, int], ...] = ()  # the counts entered; the others are guessed

    @property
    def on_board(self) -> frozenset[Tile]:
        if self.form == "line":
            return self.chain.tiles
        doubles = (end for end in (*self.ends, self.spinner) if isinstance(end, Tile))
        return frozenset((*self.played, *doubles))

    def end_at(self, arm: Arm) -> End:
        return (*self.ends, *[None] * len(ARMS))[ARMS.index(arm)]

    def in_form(self, form: Form, rules: Rules) -> "Draft":
        """The ends start as those of the whole board, and follow it until they are changed."""
        blank = replace(self, ends=(), spinner=None, played=())
        try:
            derived = blank.with_ends_of(self.chain.layout(rules), self.chain.tiles)
        except EntryError:
            derived = blank
        if self in (blank, derived):
            return replace(derived if form == "ends" else blank, form=form)
        return replace(self, form=form)

    def with_ends_of(self, layout: Layout, tiles: frozenset[Tile]) -> "Draft":
        ends = ends_shown(layout)
        played = sorted(tiles - {*ends, layout.spinner}, reverse=True)
        return replace(self, ends=ends, spinner=layout.spinner, played=tuple(played))

    def with_end_cycled(self, arm: Arm, number: int, hand: tuple[Tile, ...]) -> "Draft":
        """Cycle an arm's end through the number, its double, and no tile."""
        double = Tile(number, number)
        following: dict[End, End] = {number: None if double in hand else double, double: None}
        end = following.get(self.end_at(arm), number)
        return replace(self, ends=tuple(end if a == arm else self.end_at(a) for a in ARMS))

    def with_bag_changed(self, number: int, by: int) -> "Draft":
        """A branching board with more or fewer ends that show a number."""
        bag = [end for end in self.ends if isinstance(end, int)]
        alike = min(max(bag.count(number) + by, 0), _MOST_ENDS_ALIKE)
        return replace(self, ends=tuple(sorted([n for n in bag if n != number] + [number] * alike)))

    def with_played_toggled(self, tile: Tile) -> "Draft":
        if tile in (*self.ends, self.spinner):
            raise TapError(f"{tile} is an end or the spinner", remedy="change it in the rows above")
        return replace(self, played=tuple(sorted({*self.played} ^ {tile}, reverse=True)))

    def with_lack_toggled(self, seat: Seat, number: int) -> "Draft":
        pair = seat, number
        if pair not in (*self.passed, *self.lacks):
            return replace(self, passed=(*self.passed, pair))
        passed, lacks = (
            tuple(p for p in pairs if p != pair) for pairs in (self.passed, self.lacks)
        )
        return replace(self, passed=passed, lacks=lacks)

    def with_size(self, holder: str, size: int) -> "Draft":
        return replace(self, sizes=tuple({**dict(self.sizes), holder: size}.items()))

    def with_rules(self, old: Rules, new: Rules) -> "Draft":
        """All that still has a meaning under other rules."""
        draft = replace(self, chain=self.chain.tidied(new))
        if new.players != old.players:
            draft = replace(draft, passed=(), lacks=())
        if (new.players, new.boneyard) != (old.players, old.boneyard):
            draft = replace(draft, sizes=())
        if new.doubles != old.doubles:
            draft = replace(draft, ends=(), spinner=None)
        return replace(draft, form="ends") if new.doubles == "branching" else draft

    def board(self, rules: Rules) -> Layout | Ends:
        """Raises while the board is incomplete."""
        if self.form == "line":
            return self.chain.layout(rules)
        if rules.doubles == "branching":
            if len(self.ends) < 2 or len(self.ends) % 2:
                raise EntryError("board", "Add the open ends, which come in pairs.", True)
            return Ends(self.ends, None, self.on_board)
        left, right, up, down = map(self.end_at, ARMS)
        if up is None and down is None and self.spinner and self.spinner not in (left, right):
            left, right = (self.spinner if end is None else end for end in (left, right))
        if left is None or right is None:
            raise EntryError("board", "Tap the numbers on the left and the right end.", True)
        if (up is not None or down is not None) and not self.spinner:
            raise EntryError("board", "Tap the spinner, where the up and down arms start.", True)
        ends = (left, right, up, down)[: 4 if down is not None else 2 if up is None else 3]
        return Ends(ends, self.spinner, self.on_board)

    def guesses(self, rules: Rules, seat: Seat, held: int) -> tuple[Sizes, ...]:
        return _guesses(self, rules, seat, held)

    def is_guessed(self, rules: Rules) -> bool:
        """Whether the position rests on a tile count that was not entered."""
        has_board = self.form == "ends" or bool(self.chain.tiles)
        return has_board and len(dict(self.sizes).keys() - {"boneyard"}) < rules.players - 1

    def position(self, blank: Snapshot, earlier: tuple[Position, ...]) -> Position:
        """`blank` with this board and these seats, on the likeliest counts that fit."""
        rules, board = blank.rules, self.board(blank.rules)
        is_empty = self.form == "line" and not self.chain.tiles
        if is_empty and len(blank.hand) != rules.hand_size:
            raise EntryError("board", "Lay the tiles that are on the board.", True)
        passed, lacks = _by_seat(self.passed), _by_seat(self.lacks)
        if is_empty or (rules.stuck == "end" and not rules.has_draws):  # nobody can have passed
            passed, lacks = [], passed + lacks
        snapshot = blank._replace(board=board, passed=passed, lacks=lacks)
        if is_empty:
            return position_of(snapshot, earlier)
        refusals = []
        for sizes in self.guesses(rules, blank.seat, len(blank.hand)):
            try:
                return position_of(
                    snapshot._replace(sizes=dict((*self.sizes, *sizes.items()))), earlier
                )
            except AmbiguousError:
                message = "Tap the spinner, the first double that was played."
                raise EntryError("board", message, True) from None
            except AdvisorError as refusal:
                refusals.append(refusal)
        raise refusals[0] if refusals else self._no_guess()

    def _no_guess(self) -> EntryError:
        if self.sizes:
            remedy = "correct them, or tap Guess the counts"
            return EntryError(
                "seats", "The tile counts do not fit the board and hand", remedy=remedy
            )
        return EntryError("board", "Lay the rest of the board, or check your hand.", True)


@lru_cache(maxsize=64)
def _guesses(draft: Draft, rules: Rules, seat: Seat, held: int) -> tuple[Sizes, ...]:
    passed, entered = {who for who, _ in draft.passed}, len(draft.on_board)
    is_whole = draft.form == "line"
    found = guessed_sizes(rules, seat, held, entered, is_whole, passed, dict(draft.sizes))
    return tuple(found[:_MOST_GUESSES])


def _by_seat(pairs: Numbers) -> list[Lack]:
    seats = dict.fromkeys(seat for seat, _ in pairs)
    return [Lack(seat, tuple(number for s, number in pairs if s == seat)) for seat in seats]
