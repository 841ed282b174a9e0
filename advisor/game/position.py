"""A position: a round, and what one seat knows of it."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from advisor.core.bits import ZEROS, put
from advisor.core.game.table import TARGET, View
from advisor.core.game.tiles import ALL, pips_of
from advisor.core.search.dealing import dealer_for
from advisor.display import Displayed
from advisor.errors import IllegalError
from advisor.game import constraints, legality
from advisor.game.constraints import Constraints, Supposition, supposed_tiles
from advisor.game.dealing import AnyDealer, TableDealer, holdings_dealer, joining_sets
from advisor.game.legality import KnownTiles, check_action, resolve_play
from advisor.game.moves import Action, Arm, Move, PlayedTurn
from advisor.game.notation import read_moment, read_play, write_action
from advisor.game.plain import json_of
from advisor.game.result import Result, known_result, possible_pips, results_with
from advisor.game.round import Round
from advisor.game.rules import BonusKind, Rules, Seat
from advisor.game.styles import GivenStyles, Style, Styles, with_styles
from advisor.game.tiles import Tile, mask_of, tiles_in, whole_suits
from advisor.text.grammar import quoted, seat_word

FORMAT = 1  # of the JSON


class Earned(NamedTuple):
    seat: Seat
    kind: BonusKind
    points: int


class Heading(NamedTuple):
    """What a record says about its match, beside the play."""

    title: str = ""
    date: str = ""  # as it was written
    names: tuple[tuple[Seat, str], ...] = ()


@dataclass(frozen=True, eq=False)
class Position(Displayed, view="position:position_blocks"):
    """What `seat` can see. Get one from `parse`, `load` or `sample`."""

    round: Round
    seat: Seat
    dealt: int  # the mask of the seat's tiles at `round.start`
    drawn: tuple[Tile, ...] = ()  # the seat's draws since, in order
    shown: Mapping[Seat, int] = field(default_factory=dict)  # masks of others' known tiles
    shown_pips: Mapping[tuple[Seat, ...], int] = field(default_factory=dict)  # totals, at the end
    final_score: tuple[int, ...] = ()  # as given, where the hands shown leave the end bonus open
    earlier: tuple["Position", ...] = ()  # ends of previous rounds
    supposed: tuple[Supposition, ...] = ()  # only inside an analysis; a record cannot hold them
    seated: Styles = ()  # how other seats play, where the user has said
    heading: Heading = field(default_factory=Heading)
    warnings: tuple[str, ...] = ()  # on text of the record that looks like data and was not used

    @property
    def _value(self) -> Hashable:
        """What equality compares. It is flat, as each earlier round holds those before it too."""
        return self.seated, tuple(
            (
                (each.round, each.seat, each.dealt, each.drawn, each.supposed, each.final_score),
                frozenset((seat, tiles) for seat, tiles in each.shown.items() if tiles),
                frozenset((frozenset(seats), pips) for seats, pips in each.shown_pips.items()),
            )
            for each in (*self.earlier, self)
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._value == other._value

    def __hash__(self) -> int:
        return hash(self._value)

    @property
    def rules(self) -> Rules:
        return self.round.rules

    @property
    def title(self) -> str:
        return self.heading.title

    @property
    def date(self) -> str:
        return self.heading.date

    @property
    def names(self) -> dict[Seat, str]:
        return dict(self.heading.names)

    def named(self, names: Iterable[tuple[Seat, str]]) -> "Position":
        """The equal position with these names, and no title or date."""
        return replace(self, heading=Heading(names=tuple(names)))

    @property
    def styles(self) -> dict[Seat, Style]:
        return {seat: style for seat, style in self.seated if seat != self.seat}

    def with_styles(self, given: GivenStyles | None) -> "Position":
        """With the styles of some seats set, as in {"opponents": "greedy"}."""
        if given is None:
            return self
        return replace(self, seated=with_styles(self.seated, given, self.rules, self.seat))

    @property
    def turn(self) -> Seat | None:
        """The seat to move, or None once the round is over."""
        return self.round.turn

    @property
    def held(self) -> int:
        """The mask of `hand`."""
        return (self.dealt | mask_of(self.drawn)) & ~self.round.table.played

    @property
    def known_tiles(self) -> KnownTiles:
        shown = supposed_tiles(self.supposed, holds=True)
        for seat, tiles in self.shown.items():
            shown[seat] = shown.get(seat, 0) | tiles
        return KnownTiles(self.seat, self.held, shown)

    @property
    def hand(self) -> tuple[Tile, ...]:
        return tiles_in(self.held)

    @property
    def played(self) -> tuple[Tile, ...]:
        """The tiles known to be on the board."""
        return tiles_in(self.round.played)

    @property
    def unseen(self) -> tuple[Tile, ...]:
        """The tiles that are in neither `hand` nor `played`."""
        return tiles_in(ALL & ~self.held & ~self.round.table.played)

    @cached_property
    def plays(self) -> tuple[PlayedTurn, ...]:
        """The round's plays, passes and draws so far. `at(1)` is the position before the first."""
        own_draws, turns = iter(self.drawn), []
        for step in self.round.steps:
            action, move = step.action, step.move
            if action.kind == "draw" and step.seat == self.seat:
                action = action._replace(tile=next(own_draws))
            points = move.points if move and not action.call else 0
            text = write_action(action, step.before.layout.is_empty)
            turns.append(PlayedTurn(step.seat, action.kind, move, action.tile, points, text))
        return tuple(turns)

    @property
    def bonuses(self) -> tuple[Earned, ...]:
        """Those that the round's plays have scored."""
        turns = self.plays if self.rules.bonuses else ()
        return tuple(Earned(turn.seat, *bonus) for turn in turns for bonus in turn.bonuses)

    @property
    def count(self) -> int:
        return self.round.layout.count

    @property
    def open_ends(self) -> dict[Arm, int] | list[int]:
        """The number on each open arm; in a branching game, all the ends."""
        layout = self.round.layout
        if layout.is_branching:
            return list(layout.bag)
        return {arm: tip.number for arm, tip in layout.tips.items()}

    @property
    def tiles(self) -> dict[Seat, int]:
        """How many tiles each seat holds."""
        return self.round.sizes

    @property
    def score(self) -> tuple[int, ...]:
        """Bottom's side first, then clockwise; with the end bonus once that is known."""
        return (self.result and self.result.score) or self.round.score

    @property
    def lacks(self) -> dict[Seat, tuple[int, ...]]:
        """The numbers that each other seat has shown it does not hold."""
        table, seats = self.round.table, self.rules.seats
        lacks = put(table.lacks, table.turn, 0) if table.drawn else table.lacks
        others = [seat for seat in self.rules.clockwise if seat != self.seat]
        return {seat: whole_suits(lacks[seats.index(seat)]) for seat in others}

    @cached_property
    def outcomes(self) -> frozenset[Result]:
        """Every result that the unseen tiles allow; none while the round goes on."""
        if not self.round.is_over:
            return frozenset()
        if self.round.table.ending == TARGET and not self.shown_pips:  # the hands do not matter
            found = [np.zeros((1, 4), np.int64)]
        else:
            own = put(ZEROS, self.rules.seats.index(self.seat), pips_of(self.held))
            parts = self.dealer.parts() if isinstance(self.dealer, TableDealer) else [self.dealer]
            found = [possible_pips(self.round, each, own, self.shown_pips) for each in parts]
        pips = np.concatenate([np.empty((0, 4), np.int64), *found])
        results = (r for r in results_with(self.round, pips) if min(r.score or (0,)) >= 0)
        return frozenset(each for each in results if self.final_score in ((), each.score))

    @cached_property
    def result(self) -> Result | None:
        """None while the round goes on."""
        if self.round.is_over and not self.outcomes:
            raise IllegalError("game.shown.pips")
        return known_result(self.outcomes) if self.outcomes else None

    @property
    def _barred_by_own_lead(self) -> int:
        """When the seat must lead, nobody holds a tile that would have come first."""
        if self.round.lead_is_forced and self.turn == self.seat:
            return self.rules.leads_before(max(self.hand, key=self.rules.lead_rank))
        return 0

    @cached_property
    def constraints(self) -> Constraints:
        lacked, barred = supposed_tiles(self.supposed, holds=False), self._barred_by_own_lead
        return constraints.constraints_of(self.round, self.known_tiles, lacked, barred)

    @cached_property
    def dealer(self) -> AnyDealer:
        start = self.round.start
        if not start.guessed:
            return dealer_for(self.constraints.places)
        unseen = ALL & ~start.table.played & ~self.dealt
        sets = joining_sets(start.layout, start.played, unseen, start.guessed)
        return TableDealer(self.constraints.places, sets)

    @cached_property
    def deals(self) -> int:
        """In how many ways the unseen tiles can lie now."""
        return holdings_dealer(self.dealer).total

    @cached_property
    def view(self) -> View:
        """What this seat knows on its turn, in the form that the factors take."""
        table, shown = self.round.table, self.known_tiles.shown
        lacks, lacked = table.lacks, supposed_tiles(self.supposed, holds=False)
        for number, seat in enumerate(self.rules.seats):
            elsewhere = sum(tiles for other, tiles in shown.items() if other != seat)
            if shown.get(seat, 0).bit_count() == table.sizes[number]:
                elsewhere = ~shown.get(seat, 0)
            elsewhere |= lacked.get(seat, 0) | self._barred_by_own_lead
            lacks = put(lacks, number, lacks[number] | elsewhere)
        on_table = self.dealer.on_table if isinstance(self.dealer, TableDealer) else 0
        return View(table._replace(lacks=lacks, played=table.played | on_table), self.held)

    @property
    def public_view(self) -> View:
        """For rollouts, in which what was shown to this seat alone must not guide the others."""
        return View(self.round.table, self.held)

    def legal_moves(self) -> list[Move]:
        """The seat's moves; none when it must pass or draw, or when it is not its turn."""
        return self.round.moves(self.held) if self.turn == self.seat else []

    def find_move(self, text: str) -> Move:
        """The one of `legal_moves` that is written as `text`."""
        if self.turn != self.seat:
            turn, seat = self.turn and seat_word(self.turn), seat_word(self.seat)
            id = "game.find.other-turn" if turn else "game.find.round-over"
            raise IllegalError(id, turn=turn, seat=seat)
        action = resolve_play(self.round, read_play(text, self.rules))
        if action.kind != "play" or not action.tile:
            raise IllegalError("game.find.no-tile", text=quoted(text))
        check_action(self.round, self.known_tiles, action)
        code = self.round.layout.move_for(action.tile, action.arm, action.number)
        return self.round.move_of(code)

    def possible_actions(self) -> list[Action]:
        """All that `play_action` accepts from the seat to move, with equivalent placements once.

        The seat's own draw is listed once for each tile that it can bring.
        """
        possible = []
        for action in legality.actions_to_try(self.round, self.known_tiles):
            with suppress(IllegalError):
                self._play_placed(action)
                possible.append(action)
        return possible

    def play(self, move: str | Move) -> "Position":
        """The position after "4-3L", "pass", "draw" or "draw=6-4" by the seat to move."""
        if isinstance(move, Move):
            return self.play_action(move.action)
        return self._play_placed(resolve_play(self.round, read_play(str(move), self.rules)))

    def play_action(self, action: Action) -> "Position":
        """The position after an action, with the same checks as `play`."""
        return self._play_placed(resolve_play(self.round, legality.as_play(self.round, action)))

    def _play_placed(self, action: Action) -> "Position":
        """Check and play an action that is known to fit the board."""
        check_action(self.round, self.known_tiles, action)
        after = self.play_unchecked(action)
        if not after.dealer.total:
            raise legality.no_deal_after(self.round, action)
        return after

    def with_shown(
        self, shown: Mapping[Any, int], shown_pips: Mapping[Any, int] | None = None
    ) -> "Position":
        """The position with these masks of tiles and totals of pips in place of any it has."""
        masks = legality.checked_tiles(self.round, self.known_tiles, shown)
        totals = legality.checked_totals(self.round, shown_pips or {})
        position = replace(self, shown=masks, shown_pips=totals)
        if masks and not position.dealer.total:
            raise IllegalError("game.shown.no-deal")
        if totals:
            _ = position.result  # raises if no hands have these totals
        return position

    def supposing(self, suppositions: Iterable[Supposition]) -> "Position":
        """The position with the deals narrowed to those in which all of these are true."""
        position = self
        for each in suppositions:
            constraints.check_supposition(self.round, position.known_tiles, each)
            position = replace(position, supposed=(*position.supposed, each))
            if not position.dealer.total:
                id = "with-others" if len(position.supposed) > 1 else "alone"
                raise IllegalError(f"game.suppose.no-deal.{id}", supposition=each)
        return position

    def play_unchecked(self, action: Action) -> "Position":
        """The position after an action that is known to be legal. `play` checks first."""
        drawn, shown = self.drawn, self.shown
        if action.tile and action.kind == "draw":
            drawn = (*drawn, action.tile)
        elif action.tile and shown:
            shown = {seat: tiles & ~action.tile.mask for seat, tiles in shown.items()}
        return replace(self, round=self.round.play_unchecked(action), drawn=drawn, shown=shown)

    def before(self, step: int) -> "Position":
        """The position before `round.steps[step]`, with only what was known then."""
        steps = self.round.steps
        draws = sum(s.action.kind == "draw" and s.seat == self.seat for s in steps[:step])
        then = replace(self, round=steps[step].before, drawn=self.drawn[:draws])
        return replace(then, shown={}, shown_pips={}, final_score=(), supposed=())

    def at(self, play: int | str) -> "Position":
        """The position before a play: 7 in the last round, or "2.7" in the record's second.

        Passes and draws count as plays.
        """
        rounds = (*self.earlier, self)
        number, play = read_moment(play, len(rounds))
        end = rounds[number - 1]
        end = replace(end, seated=self.seated, heading=self.heading, warnings=self.warnings)
        made, which = len(end.round.steps), "numbered" if self.earlier else "only"
        if not made and (play != 1 or not self.earlier):
            raise IllegalError(f"game.moment.no-plays.{which}", round=number)
        last = made if end.round.is_over else made + 1
        if not 1 <= play <= last:
            raise IllegalError(f"game.moment.no-play.{which}", round=number, count=made, last=last)
        return end.before(play - 1) if play <= made else end

    def to_text(self) -> str:
        """The record of the match so far, which `parse` reads back to an equal position."""
        from advisor.records.writer import write_position

        return write_position(self)

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `znif show`."""
        keys = "seat turn hand count open_ends score tiles lacks result styles title date names"
        return self.json_heading | json_of(self, f"{keys} bonuses", extra=self.round.extra)

    @property
    def json_heading(self) -> dict[str, Any]:
        """How the JSON of any result about it begins."""
        return {"format": FORMAT} | json_of(self, "rules warnings")

    def __repr__(self) -> str:
        turn = f"{self.turn} to play" if self.turn else "round over"
        hand, score = " ".join(map(str, self.hand)) or "empty", "-".join(map(str, self.score))
        facts = f"hand {hand}, count {self.count}, score {score}, {turn}"
        return f"<Position {self.rules.name}: {facts}>"
