"""Practice: the AI's turns in a match, and quiz positions."""

import random
from collections.abc import Iterator
from functools import lru_cache

from advisor.analysis import DEFAULT_LEVEL, Advice, all_cores, analyse, choose_move, level_for
from advisor.analysis.review.grading import thresholds_for
from advisor.errors import AdvisorError
from advisor.game import Action, Match, Position, Rules, mover

_QUIZ_MATCHES = 200
_SCREENING_ROLLOUTS = 200


def ai_action(match: Match, level: str) -> Action:
    """What the AI does for the seat to move, on that seat's view. The same game repeats it."""
    position = match.record(mover(match.round))
    if not position.legal_moves():
        return match.when_stuck
    rng = random.Random(f"{match.seed}/{match.round.number}/{len(match.round.steps)}")
    return choose_move(position, level_for(level), rng.getrandbits(63), all_cores()).action


def _candidates(rules: Rules, seed: int) -> Iterator[Position]:
    """Bottom's turns with a real choice, from matches between novices, in a shuffled order."""
    rng = random.Random(seed)
    for number in range(_QUIZ_MATCHES):
        match, found = Match.begin(rules, f"quiz {seed}/{number}"), []
        while not match.winners and len(match.earlier) < 4:
            if match.round.is_over:
                match = match.next_round()
            if len(match.position("bottom").legal_moves()) >= 3:
                found.append(match.position("bottom"))
            match = match.play_unchecked(ai_action(match, "novice"))
        yield from sorted(found, key=lambda _: rng.random())


def _has_clear_best(advice: Advice) -> bool:
    best, least = advice.moves[0], thresholds_for(advice.position.rules).points[0]
    gaps = [advice.gap(best, move) for move in advice.moves[1:]]
    return advice.best_by("win") == best and all(g.size - 2 * g.stderr >= least for g in gaps)


@lru_cache(maxsize=100)
def quiz(rules: Rules, seed: int) -> Advice:
    """The analysis of a position with one clearly best move. The same seed repeats it.

    For two seeds in three, simply taking the most points is not the answer.
    """
    for position in _candidates(rules, seed):
        screened = analyse(position, "legend", rollouts=_SCREENING_ROLLOUTS, rank="points")
        first, second, *_ = screened.moves
        obvious = all(m.points < first.points for m in position.legal_moves() if m != first)
        if second.close or (obvious and seed % 3):
            continue
        advice = analyse(position, DEFAULT_LEVEL)
        if _has_clear_best(advice):
            return advice
    raise AdvisorError("analysis.no-question")
