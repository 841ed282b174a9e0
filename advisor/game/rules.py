"""A game's settings, the presets, and who sits where."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from operator import attrgetter
from typing import Annotated, Any, Literal, get_args

from advisor.core.bits import Quad
from advisor.core.game import board
from advisor.core.game import rules as core
from advisor.core.game.scoring import DIVISORS, FIRST_SCORES, usual_row
from advisor.errors import IllegalError
from advisor.game.names import preset_named
from advisor.game.tiles import SET, Tile, mask_of
from advisor.messages import say
from advisor.text.grammar import listed, quoted, unknown

MAX_TARGET = 1000

Seat = Literal["bottom", "left", "top", "right"]

Doubles = Literal["spinner", "plain", "branching"]
Value = int | bool | str  # of any setting
BonusKind = Literal["both ends", "double", "blank", "all pass", "lead pass"]
BONUSES: tuple[BonusKind, ...] = get_args(BonusKind)  # each has the setting "<kind> bonus"

_Amount = Annotated[int, range(101)]
_YesOrNo = Annotated[bool, (True, False)]
_TILES = {str(tile): tile for tile in SET}

_DRAW_GAME: dict[str, Value] = {"players": 2, "teams": False, "unit": "pips", "end bonus": "pips"}
_ALL_FIVES: dict[str, Value] = _DRAW_GAME | {
    "next lead": "winner",
    "target": 150,
    "finish": "at once",
}
_BLOCK: dict[str, Value] = {
    "doubles": "plain",
    "scoring": "none",
    "drawing": "none",
    "end bonus": "pips",
    "rounding": "none",
    "target": 100,
}
_PUERTO_RICO = _BLOCK | {"next lead": "winner", "bonus from": "all hands", "target": 200}
_HANDS_WON = _BLOCK | {"direction": "counter-clockwise", "end bonus": "hand won", "target": 6}

# How each preset differs from Znif.
PRESETS: dict[str, dict[str, Any]] = {
    "znif": {},
    "all-fives": _ALL_FIVES,
    "bones": _ALL_FIVES | {"first score": 10},
    "muggins": _ALL_FIVES
    | {"doubles": "plain", "keep": 2, "first lead": "any", "block": "difference", "target": 200},
    "diederich": _DRAW_GAME
    | {
        "doubles": "branching",
        "keep": 2,
        "stuck": "end",
        "first lead": "heaviest",
        "rounding": "up",
        "tie": "each",
        "target": 0,
    },
    "block": _BLOCK,
    "puerto-rico": _PUERTO_RICO,
    "fives-and-threes": {
        "players": 2,
        "teams": False,
        "doubles": "plain",
        "scoring": "fives and threes",
        "drawing": "none",
        "first lead": "any",
        "end bonus": "one point",
        "target": 61,
        "finish": "exact",
    },
    "draw": _BLOCK
    | {"players": 2, "teams": False, "drawing": "when stuck"}
    | {"next lead": "winner", "block": "difference"},
    "dominican": _PUERTO_RICO
    | {"direction": "counter-clockwise", "block winner": "next hand", "tie": "closer wins"}
    | {"both ends bonus": 25, "all pass bonus": 25, "lead pass bonus": 25},
    "jamaican": _HANDS_WON
    | {"block winner": "hand", "streak": True}
    | {"next lead": "winners", "after block": "first lead if tied"},
    "brazilian": _HANDS_WON
    | {"double bonus": 1, "both ends bonus": 2, "both ends doubles": True, "tie": "closer loses"},
}
_FIVE_TILES_FOR_MORE_THAN_TWO = ("all-fives", "muggins", "fives-and-threes", "draw")

_CLOCKWISE: dict[int, tuple[Seat, ...]] = {
    2: ("bottom", "top"),
    3: ("bottom", "left", "right"),
    4: ("bottom", "left", "top", "right"),
}
_MODES = {"spinner": board.AWAITING, "plain": board.CROSSWISE, "branching": board.BRANCHING}
_SAME_IN_KERNELS = (
    *("players", "sides", "first_score", "target", "scores_plays", "streak", "both_ends_doubles"),
    *(f"{kind.replace(' ', '_')}_bonus" for kind in BONUSES),
)


@dataclass(frozen=True)
class Rules:
    """The settings of one game. Make them with `Rules.preset`."""

    name: str = "znif"
    players: Annotated[int, (2, 3, 4)] = 4
    direction: Literal["clockwise", "counter-clockwise"] = "clockwise"
    teams: _YesOrNo = True
    hand_size: Annotated[int, range(3, 15)] = 7
    removed: Annotated[str, ("none", *_TILES)] = "none"
    doubles: Doubles = "spinner"
    scoring: Literal["fives", "threes", "fives and threes", "none"] = "fives"
    unit: Literal["fifths", "pips"] = "fifths"
    first_score: Annotated[int, FIRST_SCORES] = 5
    keep: Annotated[int, range(23)] = 0
    drawing: Literal["when stuck", "at will", "none"] = "when stuck"
    draw_limit: Literal["none", 1, 2, 3] = "none"
    stuck: Literal["pass", "end"] = "pass"
    first_lead: Annotated[str, ("highest double", "heaviest", "any", *_TILES)] = "highest double"
    next_lead: Literal["rotate", "winner", "winners"] = "rotate"
    after_block: Literal["next lead", "first lead", "first lead if tied"] = "next lead"
    end_bonus: Literal["fifths", "pips", "one point", "hand won"] = "fifths"
    rounding: Literal["nearest", "up", "down", "none"] = "nearest"
    bonus_from: Literal["opponents", "all hands"] = "opponents"
    block: Literal["loser", "difference"] = "loser"
    block_winner: Literal["side", "hand", "next hand"] = "side"
    tie: Literal["none", "each", "closer loses", "closer wins"] = "none"
    both_ends_bonus: _Amount = 0
    both_ends_doubles: _YesOrNo = False
    double_bonus: _Amount = 0
    blank_bonus: _Amount = 0
    all_pass_bonus: _Amount = 0
    lead_pass_bonus: _Amount = 0
    streak: _YesOrNo = False
    target: Annotated[int, range(MAX_TARGET + 1)] = 51
    finish: Literal["round", "at once", "exact"] = "round"

    @staticmethod
    def preset(name: str = "znif", **changes: Value) -> "Rules":
        """A preset with any settings changed, as in `Rules.preset("muggins", hand_size=6)`."""
        name = preset_named(name, PRESETS)
        given = {key.replace("_", " "): value for key, value in changes.items()}
        settings: dict[str, Value] = PRESETS[name] | given
        for key in settings.keys() - SETTINGS.keys():
            raise unknown("game.unknown-setting", key, SETTINGS)
        if name in _FIVE_TILES_FOR_MORE_THAN_TWO and settings["players"] != 2:
            settings.setdefault("hand size", 5)
        if not settings.setdefault("teams", settings.get("players", 4) == 4):
            settings["lead pass bonus"] = given.get("lead pass bonus", 0)
        fields = {key.replace(" ", "_"): value for key, value in settings.items()}
        return Rules(name, **fields)  # type: ignore[arg-type]  # checked in __post_init__

    def __post_init__(self) -> None:
        for key, value in self.settings.items():
            values = SETTINGS[key]
            if type(value) not in (type(values[0]), type(values[-1])) or value not in values:
                remedy = _use(values)
                raise IllegalError("game.wrong-value", key=key, remedy=remedy, value=quoted(value))
        is_streak_fit = self.counts_hands and self.target and self.finish == "round"
        conflicts = {  # by the setting to change
            "teams": self.teams and self.players != 4,
            "rounding": self.rounding == "none" and self.end_bonus == "fifths",
            "scoring": self.scoring == "fives and threes" and self.unit == "pips",
            "finish": self.finish == "exact" and not self._can_finish_exactly,
            "hand size": self.boneyard < 0,
            "first lead": self.first_lead == self.removed,
            "blank bonus": self.blank_bonus and self.removed == "0-0",
            "lead pass bonus": self.lead_pass_bonus and not self.teams,
            "stuck": (self.all_pass_bonus or self.lead_pass_bonus) and self.stuck == "end",
            "streak": self.streak and not is_streak_fit,
        }
        for key in filter(conflicts.get, conflicts):
            id, tiles = f"game.conflict.{key.replace(' ', '-')}", len(self.tiles)
            gaps = vars(self) | {"tiles": tiles, "most": tiles // self.players}
            raise IllegalError(id, None, key, "", **gaps)

    @property
    def _can_finish_exactly(self) -> bool:
        """Whether the smallest score that is often made fills any gap that the others leave."""
        kernel = self.kernel
        bonus = 1 if kernel.exact_bonus else kernel.bonus_unit
        if kernel.one_point or not self.target:
            return True
        if not self.scores_plays or self.target < kernel.unit * self.first_score // 3:
            return False
        return not any(n % kernel.unit for n in (bonus, self.target, *self.bonuses.values()))

    @property
    def settings(self) -> dict[str, Value]:
        """Every setting, by its name in a record."""
        return dict(zip(SETTINGS, _values_of(self), strict=True))

    @property
    def changes(self) -> dict[str, Value]:
        """The settings that differ from the preset's."""
        usual = _unchanged(self.name).settings
        if self.name in _FIVE_TILES_FOR_MORE_THAN_TWO and self.players != 2:
            usual["hand size"] = 5
        return {key: value for key, value in self.settings.items() if value != usual[key]}

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, **self.settings}

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        """The set, without a tile that is put away."""
        return tuple(tile for name, tile in _TILES.items() if name != self.removed)

    @property
    def bonuses(self) -> dict[BonusKind, int]:
        """Those that this table pays, with their amounts."""
        amounts = {kind: getattr(self, f"{kind.replace(' ', '_')}_bonus") for kind in BONUSES}
        return {kind: amount for kind, amount in amounts.items() if amount}

    @property
    def counts_hands(self) -> bool:
        """Whether only the winner of a hand scores, and never by the pips."""
        has_other_points = self.scores_plays or self.all_pass_bonus or self.lead_pass_bonus
        return self.end_bonus == "hand won" and not has_other_points

    @property
    def minds_closer(self) -> bool:
        """Whether a block can turn on who laid the last tile."""
        return self.block_winner == "next hand" or self.tie in ("closer loses", "closer wins")

    @property
    def minds_passes(self) -> bool:
        """Whether the passes since the last tile can change a score."""
        return self.minds_closer or bool(self.all_pass_bonus or self.lead_pass_bonus)

    @cached_property
    def boneyard(self) -> int:
        """How many tiles are not dealt."""
        return len(self.tiles) - self.players * self.hand_size

    @cached_property
    def never_drawn(self) -> int:
        """How many tiles stay in the boneyard whatever happens."""
        return self.boneyard if self.drawing == "none" else min(self.keep, self.boneyard)

    @cached_property
    def has_draws(self) -> bool:
        return self.boneyard > self.never_drawn

    @property
    def scores_plays(self) -> bool:
        """Whether a count can score, and not the round's end alone."""
        return self.scoring != "none"

    @property
    def clockwise(self) -> tuple[Seat, ...]:
        """The seats clockwise from Bottom: the order of scores and of every listing."""
        return _CLOCKWISE[self.players]

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        """The seats in turn order from Bottom. A seat's place here is its kernel number."""
        bottom, *others = self.clockwise
        return (bottom, *(others if self.direction == "clockwise" else reversed(others)))

    def seats_after(self, seat: Seat) -> tuple[Seat, ...]:
        """All seats in turn order from the one after `seat`, which comes last."""
        place = self.seats.index(seat) + 1
        return self.seats[place:] + self.seats[:place]

    @property
    def sides(self) -> int:
        return 2 if self.teams else self.players

    def side_of(self, seat: Seat) -> int:
        """The seat's index into a score."""
        return self.clockwise.index(seat) % self.sides

    def kernel_side(self, side: int) -> int:
        """Translate an index into a score to the kernels' number for that side, or back."""
        return self.seats.index(self.clockwise[side]) % self.sides

    def score_from(self, by_kernel_side: Quad) -> tuple[int, ...]:
        return tuple(int(by_kernel_side[self.kernel_side(side)]) for side in range(self.sides))

    def kernel_score(self, score: tuple[int, ...]) -> Quad:
        ordered = [score[self.kernel_side(side)] for side in range(self.sides)] + [0, 0]
        return ordered[0], ordered[1], ordered[2], ordered[3]

    @property
    def mode(self) -> int:
        """What the first double does, for the kernels' board."""
        is_uncounted = self.doubles == "plain" and not self.scores_plays
        return board.UNCOUNTED if is_uncounted else _MODES[self.doubles]

    @cached_property
    def kernel(self) -> core.KernelRules:
        bonus_unit, divisors = 5 if self.end_bonus == "pips" else 1, DIVISORS[self.scoring]
        unit = bonus_unit if not divisors else divisors[0] if self.unit == "pips" else 1
        return core.KernelRules(
            **{name: getattr(self, name) for name in _SAME_IN_KERNELS},
            unit=unit,
            keep=self.never_drawn,
            at_will=self.drawing == "at will",
            draw_limit=len(SET) if self.draw_limit == "none" else self.draw_limit,
            stuck_ends=self.stuck == "end",
            winner_leads=self.next_lead != "rotate",
            block_resets_lead=self.after_block == "first lead",
            bonus_unit=bonus_unit,
            exact_bonus=self.rounding == "none",
            round_up=self.rounding == "up",
            block_difference=self.block == "difference",
            tie_each=self.tie == "each",
            at_once=self.finish != "round" and self.target > 0,
            row=usual_row(self.scoring),
            exact=self.finish == "exact" and self.target > 0,
            one_point=self.end_bonus in ("one point", "hand won"),
            void_blocks=self.end_bonus == "one point",
            round_down=self.rounding == "down",
            all_hands=self.bonus_from == "all hands",
            lightest_hand=self.block_winner == "hand",
            next_hand=self.block_winner == "next hand",
            closer_wins=self.tie == "closer wins",
            closer_loses=self.tie == "closer loses",
            tie_resets_lead=self.after_block == "first lead if tied",
            side_leads=self.next_lead == "winners",
            removed=mask_of(SET) & ~mask_of(self.tiles),
            has_bonuses=bool(self.bonuses),
        )

    def lead_rank(self, tile: Tile) -> int:
        """In a forced lead, the tile with the highest rank in any hand is led."""
        if tile == _TILES.get(self.first_lead):
            return 200
        return tile.pips + (100 if tile.is_double and self.first_lead != "heaviest" else 0)

    @cached_property
    def opening_tile(self) -> Tile:
        """The forced lead, if it is dealt."""
        return max(self.tiles, key=self.lead_rank)

    def leads_before(self, tile: Tile) -> int:
        """The mask of tiles that nobody can hold if `tile` is the forced lead."""
        return mask_of(each for each in self.tiles if self.lead_rank(each) > self.lead_rank(tile))


# Each setting by its name in a record, with the values that its annotation allows.
SETTINGS: dict[str, Sequence[Value]] = {
    name.replace("_", " "): getattr(kind, "__metadata__", [get_args(kind)])[0]
    for name, kind in Rules.__annotations__.items()
    if name != "name"
}
_values_of = attrgetter(*(key.replace(" ", "_") for key in SETTINGS))


def _use(values: Sequence[Value]) -> str:
    """The remedy for a value that is not among these."""
    if isinstance(values, range):
        id = "game.values.fives" if values.step == 5 else "game.values.whole"
        return say(id, lowest=values[0], highest=values[-1])
    if isinstance(values[0], bool):
        return say("game.values.yes-or-no")
    if len(words := [value for value in values if value not in _TILES]) < len(values):
        return say("game.values.words-or-tile", values=listed(words, "more"))
    return say("game.values.words", values=listed(words, "or"))


_unchanged = cache(Rules.preset)
