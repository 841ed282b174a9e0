"""From the engine's matches and explanations to the plain values that the reference checks."""

import re
from collections import defaultdict
from functools import cache

from advisor.analysis.explanation.events import CERTAIN
from advisor.analysis.explanation.traces import Traces
from advisor.core.game import board as boards
from advisor.core.search.trace import DREW, PASSED
from advisor.game.tiles import SET, tiles_in
from advisor.messages import messages_of
from advisor.views.words import reasons
from advisor.views.words.names import name_of
from tests.reference.game import Bag, ReferenceRound
from tests.reference.scene import Board, Rollout, Scene, Turn
from tests.reference.search import clone
from tests.reference.sentences import check_sentences


def _table(name):
    """A table of the English wording, by its ids as logic has them; a pair says "you" first."""
    found = defaultdict(list)
    for id, text in messages_of("reasons").items():
        if id.startswith(f"reasons.{name}."):
            found[id.split(".")[2].replace("-", " ").replace("partners", "partner's")].append(text)
    return {key: tuple(texts) if texts[1:] else texts[0] for key, texts in found.items()}


TABLES = {f"{name}s": _table(name) for name in ("idea", "event", "count", "custom", "verdict")}
TABLES["sure"] = _table("sure")


def _plain(tiles):
    return [tuple(tile) for tile in tiles]


def _tile_and_place(action, round_):
    """A lead's first half faces left."""
    if round_.board.places(action.tile) == [None]:
        return (action.number, action.tile.other(action.number)), None
    return tuple(action.tile), action.arm or action.number


def reference_of(match):
    """The match's round as it stands, and the round before each of its plays."""
    rules, start, history = match.rules, match.round.start, []
    hands = {seat: _plain(tiles_in(match.dealt[n])) for n, seat in enumerate(rules.seats)}
    drawn = [iter(tiles) for tiles in match.drawn]
    draws = (s.seat for s in match.round.steps if s.action.kind == "draw")
    boneyard = [*(next(drawn[rules.seats.index(seat)]) for seat in draws), *match.boneyard]
    round_ = ReferenceRound(
        rules.settings, hands, boneyard, start.leader, start.score, start.lead_is_forced
    )
    for _, action in match.round.steps:
        play = _tile_and_place(action, round_) if action.tile else (None, None)
        history.append((clone(round_), *play))
        round_.play(*play, action.call) if action.tile else round_.draw_or_pass()
    return round_, history


def _place_of(round_, code):
    """Where the kernels' move goes on the reference's board."""
    end = boards.end_in(code)
    number, kind = boards.number_of(end), boards.kind_of(end)
    if isinstance(round_.board, Bag):
        return number, number
    wanted = (
        number,
        boards.HALVES_COUNTED[kind] * number * round_.board.is_counted,
        kind == boards.SPINNER,
    )
    ends = round_.board.ends().items()
    return next(arm for arm, each in ends if kind == boards.LONE or each == wanted), number


def _played_out(round_, move, hands, steps):
    start = clone(round_)
    hidden = {tile for hand in start.hands.values() for tile in hand} | {*start.boneyard}
    start.hands = {seat: _plain(tiles_in(mask)) for seat, mask in hands.items()}
    drawn = [tuple(SET[DREW - step]) for step in steps if step <= DREW]
    hidden -= {*drawn, *(tile for hand in start.hands.values() for tile in hand)}
    start.boneyard = drawn + sorted(hidden)
    end, turns = clone(start), []
    end.play(*_tile_and_place(move.action, end))
    for step in steps[1:]:
        seat, before, has_drawn = end.turn, sum(end.score), end.draws > 0
        if step > PASSED:
            tile, (place, number) = tuple(SET[boards.tile_in(step)]), _place_of(end, step)
            bonuses = tuple(end.bonuses(tile))
            end.play(tile, place)
            turns.append(Turn(seat, tile, number, sum(end.score) - before, has_drawn, bonuses))
        elif end.draw_or_pass() == "pass":
            turns.append(Turn(seat, None, None, 0, True))
    assert end.ending
    return start, turns, end


def rollouts_of(round_, traces):
    """Each of the traces, played again by the reference."""
    seats, weights = traces.position.rules.seats, {}
    for held, steps, weight in zip(traces["held"].T, traces.logs(), traces.weights, strict=True):
        key = tuple(zip(seats, held.tolist(), strict=False)), steps
        weights[key] = weights.get(key, 0) + weight
    return [
        Rollout(weight, *_played_out(round_, traces.move, dict(held), steps))
        for (held, steps), weight in weights.items()
    ]


def scene_of(match, comparison, replays=True):
    (round_, history), advice = reference_of(match), comparison.advice
    moves = {name_of(advice.position, move): move for move in advice.moves}
    gaps = {name: advice.gap(advice.best, move, advice.rank) for name, move in moves.items()}

    @cache
    def rollouts(name):
        return rollouts_of(round_, Traces(advice, moves[name], comparison.measure))

    return Scene(
        round=round_,
        history=history,
        boards={n: Board(round_, *_tile_and_place(m.action, round_)) for n, m in moves.items()},
        rollouts=rollouts if replays else None,
        holdings=advice.holdings,
        unread=advice.unread_holdings or advice.holdings,
        lacks=advice.position.lacks,
        values={name: (move.expected, move.win) for name, move in moves.items()},
        level={name for name, gap in gaps.items() if advice.is_even(gap, advice.rank)},
        names=advice.position.names,
    )


def check_explanation(match, comparison, replays=True, sentences=None):
    """Raise an AssertionError at the first false sentence. `replays` checks the chances too."""
    position, found = comparison.advice.position, list(comparison.sentences)
    for reason in comparison.reasons:
        is_measured = reason.claim.event not in CERTAIN
        found += [reason.text]
        found += reasons.measured_lines(reason) if is_measured else ()
    found += [note for note in comparison.notes if re.search(r"\((up|down) from|If so,", note)]
    pair = (name_of(position, move) for move in comparison.in_order)
    check_sentences(scene_of(match, comparison, replays), TABLES, sentences or found, *pair)
