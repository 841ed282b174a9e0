"""The proof of a small ending in words."""

from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.proof import Case, CaseResult, Condition, Proof, Span
from advisor.analysis.simulation.estimates import Rank
from advisor.text.grammar import counted, listed
from advisor.views.words.names import chance, own_side, points_words, short_name, suit_name, suits

_ROUNDING = 1e-9


def proof_title(proof: Proof) -> str:
    if proof.best_play:
        return "Proof: every tile is known"
    if proof.deals == 1:
        return "Proof: only one deal is possible"
    return f"Proof: the {proof.deals} possible deals"


def assumption_line(proof: Proof) -> str:
    """What the results are, and how the round is taken to go on."""
    by_points = proof.rank == "points"
    what = "our points less theirs from here" if by_points else "our chance of the match"
    if proof.best_play:
        how = f"Each result is {what}, with best play on both sides."
    else:
        how = f"Each result is {what}, if all seats play on with skill and nobody peeks."
    differs = " The verdict allows for weaker play, so its figures differ."
    return how + differs if proof.differs else how


def _held(condition: Condition) -> str:
    if condition.number is None:
        return str(condition.tile)
    return suits(condition.number, 1) if condition.holds else suit_name(condition.number)


def case_name(case: Case) -> str:
    """Such as "Left has 4-4 but not 6-1; Top has no 3s"."""
    parts = []
    for seat in dict.fromkeys(condition.seat for condition in case.conditions):
        own = [condition for condition in case.conditions if condition.seat == seat]
        has, lacks = ([_held(each) for each in own if each.holds == way] for way in (True, False))
        tiles = [listed(has)] if has else []
        tiles += [f"no {listed(lacks, 'or')}"] if lacks else []
        parts.append(f"{seat.title()} has {' but '.join(tiles)}")
    return "; ".join(parts) or ("The deal" if case.deals == 1 else "Every deal")


def case_size(case: Case) -> str:
    return counted(case.deals, "deal")


def _figure(value: float, rank: Rank) -> str:
    if rank == "points":
        return points_words(value)
    return "wins" if value > 1 - _ROUNDING else "loses" if value < _ROUNDING else chance(value)


def result_words(result: CaseResult, rank: Rank) -> tuple[str, str]:
    """The result, and its range if the case's deals differ."""
    span: Span = result.points if rank == "points" else result.win
    if span.most - span.least < _ROUNDING:
        return _figure(span.mean, rank), ""
    least, most = (points_words(v) if rank == "points" else chance(v) for v in span[1:])
    return _figure(span.mean, rank), f"{least} to {most}"


def sure_line(comparison: Comparison, index: int) -> str | None:
    """What the move with this index makes sure of, if the other is not shown to do as much."""
    proof, position = comparison.proof, comparison.advice.position
    if not proof or not (prize := proof.sure[index]) or proof.sure[1 - index] in (prize, "match"):
        return None
    move = short_name(comparison.moves[index], comparison.moves)
    every = " in every deal" if proof.deals > 1 else ""
    others = "the others play" if position.rules.players > 2 else "the opponent plays"
    return f"After {move}, {own_side(position)} can win the {prize}{every}, whatever {others}."
