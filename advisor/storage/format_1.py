"""The games that a database of format 1 stored, as the games of today.

That format left much to be worked out by its editor. Its classes and that working are frozen here,
so that no change to today's editor can change what an old file means.
"""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any, Literal

import msgspec

from advisor.errors import AdvisorError, IllegalError
from advisor.game.heading import Heading
from advisor.game.legality.actions import needs_no_fit
from advisor.game.legality.placements import distinct_placements, placements
from advisor.game.match import Match
from advisor.game.moves import PASS, Action
from advisor.game.notation import Play
from advisor.game.round import Round
from advisor.game.rules import Rules, Seat
from advisor.game.styles import Style
from advisor.game.tiles import SET, Tile, tiles_in
from advisor.records.game import Game, Kind, Plays, RoundEntry, Typed, Variation
from advisor.records.positions import entry_of, plays_of
from advisor.records.replay.counts import likely_leader
from advisor.records.replay.plays import leader_implied
from advisor.records.replay.rounds import Replayed, replay_round
from advisor.records.snapshot import Ends, Lack, LaidBoard, Snapshot

_Pair = tuple[int, int]  # a tile, or a round and a step
_Row = tuple[_Pair | None, ...]


class _Action(msgspec.Struct, frozen=True, array_like=True):
    kind: Literal["play", "pass", "draw"]
    tile: _Pair | None
    arm: Literal["L", "R", "U", "D", ""]
    number: int
    call: Literal["uncalled", "muggins", ""] = ""


class _Chain(msgspec.Struct, frozen=True):
    middle: _Pair | None
    arms: tuple[_Row, _Row, _Row, _Row]


class _Draft(msgspec.Struct, frozen=True):
    form: Literal["line", "ends"]
    chain: _Chain
    ends: tuple[_Pair | int | None, ...]
    spinner: _Pair | None
    played: tuple[_Pair, ...]
    passed: tuple[tuple[Seat, int], ...]
    lacks: tuple[tuple[Seat, int], ...]
    sizes: tuple[tuple[str, int], ...]  # the counts entered; the others were guessed


class _Round(msgspec.Struct, frozen=True):
    seat: Seat
    number: int | None
    hand: tuple[_Pair, ...]
    leader: Seat | None  # the one that the rules implied came first
    score: tuple[int | str, ...]  # at the start; a later round's followed, unless it had a draft
    draft: _Draft | None
    plays: tuple[_Action, ...]  # each moved to another arm if it no longer fitted its own
    shown: tuple[tuple[Seat, int], ...]
    is_shown_early: bool
    pips: tuple[tuple[tuple[Seat, ...], int | str], ...]
    bonus: tuple[int | str, ...]  # by side; it counted only if the hands left the score open


class _GameLog(msgspec.Struct):
    rules: dict[str, Any]
    rounds: tuple[_Round, ...]
    variations: tuple[tuple[_Pair, tuple[_Action, ...]], ...]
    heading: tuple[str, str, tuple[tuple[Seat, str], ...]] = ("", "", ())
    warnings: tuple[str, ...] = ()
    styles: tuple[tuple[Seat, Style], ...] = ()


class _PracticeLog(msgspec.Struct):
    rules: dict[str, Any]
    seed: str
    against: str
    warns: bool
    moves: tuple[str, ...]


def converted(data: bytes, kind: str, name: str) -> tuple[Game, tuple[str, ...]]:
    if kind == "practice":
        match = msgspec.json.decode(data, type=_PracticeLog)
        return replace(_practice(match), name=name), ()
    log = msgspec.json.decode(data, type=_GameLog)
    rules, heading = Rules(**log.rules), Heading(*log.heading)
    rounds, previous, is_reached = [], None, True
    for index, old in enumerate(log.rounds):
        entry = _entry(rules, old, previous) if is_reached else _unreached(rules, old)
        if is_reached:
            previous = replay_round(rules, entry, previous)
            is_reached = previous.is_over and not previous.problem
        tried = [(step, plays) for (number, step), plays in log.variations if number == index]
        variations = (Variation(at, _plays(rules, old, plays, at)) for at, plays in tried)
        rounds.append(replace(entry, variations=tuple(variations)))
    styles = tuple(pair for pair in log.styles if pair[0] != rounds[-1].seat)
    name, what = "" if name == heading.title else name, _kind(log, name)
    return Game(rules, tuple(rounds), heading, styles, name, what), log.warnings


def _practice(log: _PracticeLog) -> Game:
    match = Match.begin(Rules(**log.rules), log.seed)
    for move in log.moves:
        turn = match.round.turn
        moves = {str(m): m.action for m in match.round.moves(match.held(turn))} if turn else {}
        if turn and not (moves and needs_no_fit(match.round, match.when_stuck)):
            moves[match.when_stuck.kind] = match.when_stuck
        if move in moves:
            match = match.play_unchecked(moves[move])
        elif move == "/" and not turn and not match.winners:
            match = match.next_round()
        elif turn or move != "pass":  # the passes on a dead board have been made already
            raise IllegalError("This is not a move of the match")
        while match.round.is_dead:
            match = match.play_unchecked(PASS)
    rounds = tuple(entry_of(end.position("bottom")) for end in (*match.earlier, match))
    return Game(match.round.rules, rounds, seed=log.seed, against=log.against, warns=log.warns)


def _kind(log: _GameLog, name: str) -> Kind:
    """Trying a move in a practice match made a copy of it, which Habits then counted."""
    is_copy = name.startswith("From Practice against ")
    is_set_up = log.rounds[0].draft and not log.rounds[0].plays
    return "position" if is_copy or is_set_up else "match"


def _typed(values: tuple[int | str, ...]) -> tuple[Typed, ...]:
    def typed(text: str) -> Typed:
        text = " ".join(text.split())[:20].strip()
        is_number = text.isdecimal() and len(text) < 5
        return int(text) if is_number else re.sub("[^a-z0-9 .,+/-]", "?", text.lower()[:20])

    return tuple(typed(value) if isinstance(value, str) else value for value in values)


def _tiles(pairs: tuple[_Pair, ...]) -> tuple[Tile, ...]:
    return tuple(Tile(*pair) for pair in pairs)


def _plays(rules: Rules, old: _Round, actions: tuple[_Action, ...], first: int = 0) -> Plays:
    has_board = old.draft and (old.draft.form == "ends" or old.draft.chain.middle)
    return tuple(
        Play.of(
            Action(a.kind, a.tile and Tile(*a.tile), a.arm, a.number, a.call),
            is_lead=not a.arm and (rules.doubles != "branching" or not (step or has_board)),
        )
        for step, a in enumerate(actions, first)
    )


def _snapshot(rules: Rules, draft: _Draft) -> Snapshot:
    def by_seat(pairs: tuple[tuple[Seat, int], ...]) -> tuple[Lack, ...]:
        seats = dict.fromkeys(seat for seat, _ in pairs)
        return tuple(Lack(seat, tuple(n for s, n in pairs if s == seat)) for seat in seats)

    ends = tuple(Tile(*end) if isinstance(end, tuple) else end for end in draft.ends)
    snapshot = Snapshot(
        draft.form,
        LaidBoard(draft.chain.middle, draft.chain.arms),
        Ends(ends, draft.spinner and Tile(*draft.spinner), _tiles(draft.played)),
        by_seat(draft.passed),
        by_seat(draft.lacks),
        draft.sizes,
    )
    if snapshot.is_empty or (rules.stuck == "end" and not rules.has_draws):
        return replace(snapshot, passed=(), lacks=by_seat(draft.passed + draft.lacks))
    return snapshot


def _start(rules: Rules, old: _Round) -> RoundEntry:
    """Without what was entered at its end."""
    entry = RoundEntry(old.seat, old.number, _tiles(old.hand), plays=_plays(rules, old, old.plays))
    if not old.draft:
        entry = replace(entry, leader=old.leader or "?", start_score=_typed(old.score))
        return replace(entry, is_hand_open=len(entry.hand) != rules.hand_size)
    snapshot = _snapshot(rules, old.draft)
    if snapshot.is_empty and len(old.hand) == rules.hand_size:  # a lead, where counts were ignored
        snapshot = replace(snapshot, sizes=())
    entry = replace(entry, leader=old.leader, score=_typed(old.score), snapshot=snapshot)
    return _with_guesses(rules, entry, snapshot)


def _ended(rules: Rules, entry: RoundEntry, old: _Round, previous: Replayed | None) -> RoundEntry:
    entry = replace(
        entry,
        shown=tuple(pair for pair in old.shown if pair[1]),
        pips=tuple((seats, _typed((pips,))[0]) for seats, pips in old.pips),
        is_laid_down=bool(old.pips) or not old.is_shown_early,
    )
    alone = replay_round(rules, entry, None)
    played = alone.position.round.table.played if alone.position else 0
    shown = tuple((seat, tiles & ~played) for seat, tiles in entry.shown if tiles & ~played)
    is_contradicted = alone.problem and alone.problem.key == "shown" and shown == entry.shown
    waits = not alone.is_over and (entry.is_laid_down or is_contradicted)
    entry = replace(entry, shown=shown, is_laid_down=bool(waits and (shown or entry.pips)))
    round_ = replay_round(rules, entry, previous)
    if not old.bonus or not round_.position or round_.final_score:
        return entry
    bonuses = zip(round_.position.round.score, _typed(old.bonus), strict=True)
    final = (more if isinstance(more, str) else max(now + more, 0) for now, more in bonuses)
    return replace(entry, final_score=tuple(final))


@lru_cache(maxsize=1024)  # most rounds are the same from one version to the next
def _entry(rules: Rules, old: _Round, previous: Replayed | None) -> RoundEntry:
    entry, end = _start(rules, old), previous.position if previous else None
    if end and end.round.number:
        entry = replace(entry, number=end.round.number + 1)
    if not entry.snapshot:
        entry = replace(entry, start_score=previous.final_score or ()) if previous else entry
        if entry.leader != "?":
            entry = replace(entry, leader=leader_implied(rules, entry, end) or entry.leader)
    while (round_ := replay_round(rules, entry, previous)).has_misfit and round_.position:
        play = entry.plays[round_.steps]
        if (moved := _placed_again(round_.position.round, play)) == play:
            break
        entry = entry.spliced(round_.steps, 1, (moved,))
    return _ended(rules, _spelled_out(round_), old, previous)


def _placed_again(round_: Round, play: Play) -> Play:
    """On its own arm, or where it alone can go, or on an end with its number."""
    with suppress(AdvisorError):
        if play.kind == "play" and play.tile:
            every = placements(round_, Play("play", play.tile))
            own = [action for action in every if play.arm and action.arm == play.arm]
            only, *others = own or distinct_placements(round_, play.tile)
            same = (action for action in every if action.number == play.number)
            if action := next(same, None) if others else only:
                call = play.call if round_.points_of(action) else ""
                return Play.of(action._replace(call=call), round_.layout.is_empty)
    return play


def _spelled_out(round_: Replayed) -> RoundEntry:
    entry, end = round_.entry, round_.position
    if not end:
        return entry
    start, snapshot = end.round.start, entry.snapshot
    plays = (*plays_of(end)[: round_.steps], *entry.plays[round_.steps :])
    entry = replace(entry, number=start.number, hand=tiles_in(end.dealt), plays=plays)
    if not snapshot:
        is_open = entry.leader == "?" and not plays
        return replace(entry, leader="?" if is_open else start.leader, start_score=start.score)
    if not snapshot.is_empty:
        counts = [pair for pair in start.sizes.items() if pair[0] != end.seat]
        stock = [pair for pair in snapshot.sizes if pair[0] == "boneyard"]
        is_likely = start.leader == likely_leader(end.rules, end.seat, start.sizes)
        snapshot = replace(snapshot, sizes=(*counts, *stock))
        entry = replace(entry, snapshot=snapshot, leader=None if is_likely else start.leader)
    return replace(entry, score=start.score)


@lru_cache(maxsize=1024)
def _unreached(rules: Rules, old: _Round) -> RoundEntry:
    """A round after one that needs a repair. Its leader is the one under whom most plays fit."""
    entry = _start(rules, old)
    if entry.leader == "?" and entry.plays:
        led = (replace(entry, leader=seat) for seat in rules.seats)
        entry = max(led, key=lambda each: replay_round(rules, each, None).steps)
    return _ended(rules, entry, old, None)


def _with_guesses(rules: Rules, entry: RoundEntry, snapshot: Snapshot) -> RoundEntry:
    """Each tile count that was not entered is the likeliest that fits."""
    entered = dict(snapshot.sizes)
    if snapshot.is_empty and not entered:
        return entry
    size = min(len(entry.hand) or rules.hand_size, rules.hand_size)
    usual: dict[str, int] = {seat: size for seat in rules.clockwise if seat != entry.seat}
    guessed = frozenset(usual.keys() - entered.keys())
    trials = [
        replace(snapshot, sizes=tuple((usual | sizes | entered).items()), guessed=guessed)
        for sizes in _likely_sizes(rules, entry, snapshot)[:40] or [usual]
    ]
    bare = RoundEntry(entry.seat, entry.number, entry.hand, leader=entry.leader)
    fitting = (t for t in trials if replay_round(rules, replace(bare, snapshot=t), None).position)
    return replace(entry, snapshot=next(fitting, trials[0]))


def _likely_sizes(rules: Rules, entry: RoundEntry, snapshot: Snapshot) -> list[dict[str, int]]:
    """Those that need the fewest passes or draws that were not entered come first."""
    given, held, seen = dict(snapshot.sizes), len(entry.hand), len(snapshot.tiles)
    is_whole, others = snapshot.form == "line", rules.seats_after(entry.seat)[-2::-1]
    passed = [False, *(any(lack.seat == seat for lack in snapshot.passed) for seat in others)]
    most, players = rules.hand_size + rules.boneyard - rules.never_drawn, rules.players
    ranked: list[tuple[tuple[int, ...], dict[str, int]]] = []
    for counts in product(*([given[s]] if s in given else range(1, most + 1) for s in others)):
        room = len(SET) - held - sum(counts) - seen
        if room < rules.never_drawn or (is_whole and room > rules.boneyard):
            continue
        laid, cost = [rules.hand_size - count for count in (held, *counts)], tuple[int, ...]()
        if rules.has_draws:
            turns = (seen if is_whole else max(seen, players * laid[0], 1)) + players
            cost = (sum(abs(laid[back] - (turns - back) // players) for back in range(1, players)),)
        else:
            cost = min(_passes(laid, passed, ahead) for ahead in range(players))
        if rules.has_draws or not is_whole or given or cost[0] <= 3:
            ranked.append((cost, dict(zip(others, counts, strict=True))))
    return [sizes for _, sizes in sorted(ranked, key=lambda pair: pair[0])]


def _passes(laid: list[int], passed: list[bool], ahead: int) -> tuple[int, ...]:
    """The others' and the own seat's, if `ahead` seats have had one turn more."""
    used = [n + p - (0 < i <= ahead) for i, (n, p) in enumerate(zip(laid, passed, strict=True))]
    unseen = [max(used) - turns for turns in used]
    return sum(unseen[1:]) + len(laid) * (laid[ahead] < 1), unseen[0], ahead
