"""Guessing how many tiles the other seats hold, in a position whose plays are not known."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import product

from advisor.game.rules import Rules, Seat
from advisor.game.tiles import SET
from advisor.records.game import RoundEntry
from advisor.records.replay.rounds import replay_round

Sizes = dict[str, int]
_MOST_GUESSES = 40  # that are tried before the position is refused
_MOST_UNSEEN_PASSES = 3  # more suggests that tiles are still missing from a whole board


def usual_sizes(rules: Rules, entry: RoundEntry) -> Sizes:
    """As many as the own seat's."""
    size = min(len(entry.hand) or rules.hand_size, rules.hand_size)
    return {seat: size for seat in rules.clockwise if seat != entry.seat}


def with_guesses(rules: Rules, entry: RoundEntry, are_apart: bool = True) -> RoundEntry:
    """With each count that was not entered set to the likeliest that fits, and marked as a guess.

    A board given by its ends may hold any number of tiles, so with `are_apart` a count that is
    entered there moves no other, unless it has to.
    """
    snapshot = entry.snapshot
    if not snapshot:
        return entry
    entered, usual = snapshot.entered_sizes, usual_sizes(rules, entry)
    marks = snapshot.guessed & {"spinner"}
    if snapshot.is_empty and not entered:
        return replace(entry, snapshot=replace(snapshot, sizes=(), guessed=marks))
    passed, is_whole = {lack.seat for lack in snapshot.passed}, snapshot.form == "line"
    known = rules, entry.seat, len(entry.hand), len(snapshot.tiles), is_whole, passed
    guesses = _likely_sizes(*known, entered)[:_MOST_GUESSES]
    if are_apart and entered and not is_whole:
        guesses = [*_likely_sizes(*known, {})[:_MOST_GUESSES], *guesses]
    guessed = marks | (usual.keys() - entered.keys())
    trials = [
        replace(snapshot, sizes=tuple((usual | sizes | entered).items()), guessed=guessed)
        for sizes in guesses or [usual]
    ]
    bare = RoundEntry(entry.seat, entry.number, entry.hand, leader=entry.leader)
    fitting = (t for t in trials if replay_round(rules, replace(bare, snapshot=t), None).position)
    return replace(entry, snapshot=next(fitting, trials[0]))


def _likely_sizes(
    rules: Rules,
    seat: Seat,
    held: int,
    entered: int,
    is_whole: bool,
    passed: Collection[Seat],
    given: Mapping[str, int],
) -> list[Sizes]:
    """The other seats' counts that agree with `given` and add up, the likeliest first.

    `entered` tiles are known to be on the board, and with `is_whole` there are no others.
    """
    others = rules.seats_after(seat)[-2::-1]  # backward from the one that played last
    most = rules.hand_size + rules.boneyard - rules.never_drawn
    choices = ([given[s]] if s in given else range(1, most + 1) for s in others)
    ranked: list[tuple[tuple[int, ...], Sizes]] = []
    for counts in product(*choices):
        room = len(SET) - held - sum(counts) - entered  # for the boneyard and tiles not entered
        if room < rules.never_drawn or (is_whole and room > rules.boneyard):
            continue
        laid = [rules.hand_size - count for count in (held, *counts)]
        if rules.has_draws:
            cost = _draws(rules, laid, entered, is_whole)
        else:
            cost = _passes(laid, [False, *(other in passed for other in others)])
            if is_whole and not given and cost[0] > _MOST_UNSEEN_PASSES:
                continue
        ranked.append((cost, dict(zip(others, counts, strict=True))))
    return [sizes for _, sizes in sorted(ranked, key=lambda pair: pair[0])]


def _passes(laid: list[int], passed: list[bool]) -> tuple[int, ...]:
    """The fewest passes that were not entered: the other seats', then the own seat's.

    Both lists begin with the own seat and run backward. Those that come before its first turn have
    had one turn more. The parser prefers the same counts, where they need no such pass by others.
    """
    costs = []
    for ahead in range(len(laid)):
        used = [n + p - (0 < i <= ahead) for i, (n, p) in enumerate(zip(laid, passed, strict=True))]
        unseen = [max(used) - turns for turns in used]
        leader_laid_nothing = laid[ahead] < 1
        costs.append((sum(unseen[1:]) + len(laid) * leader_laid_nothing, unseen[0], ahead))
    return min(costs)


def _draws(rules: Rules, laid: list[int], entered: int, is_whole: bool) -> tuple[int, ...]:
    """How far the counts are from a round in which no other seat drew."""
    on_board = entered if is_whole else max(entered, rules.players * laid[0], 1)
    turns = [(on_board + rules.players - back) // rules.players for back in range(1, len(laid))]
    return (sum(abs(count - turn) for count, turn in zip(laid[1:], turns, strict=True)),)
