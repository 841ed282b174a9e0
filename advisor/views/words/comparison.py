"""A comparison of two moves in sentences: the verdict, and the notes that wait behind a tap."""

from collections.abc import Iterator

from advisor.analysis import RankedMove, next_seat
from advisor.analysis.explanation.beliefs import Hinge
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.events import CERTAIN
from advisor.game import mask_of
from advisor.messages import say
from advisor.text.grammar import listed
from advisor.views.words import names
from advisor.views.words.advice import match_line
from advisor.views.words.beliefs import belief_line
from advisor.views.words.case import case_lines
from advisor.views.words.factors import factors_in
from advisor.views.words.lines import sure_line
from advisor.views.words.names import amount, chance, gap_size, move_words, name_of, percent
from advisor.views.words.reasons import claim_text, measured_lines

_SEEMS_AT_ODDS = 0.25  # a difference between two chances that a reader would expect to agree
_MOST_NAMED = 2  # factors or beliefs


def sentences(comparison: Comparison) -> tuple[str, ...]:
    position = comparison.advice.position
    if len(comparison.moves) == 1:
        return (say("reasons.without.only", move=move_words(comparison.moves[0])),)
    if comparison.gap is None:
        return (_heuristic_verdict(comparison),)
    told = verdict_lines(comparison)
    if all(comparison.coach.prospects[move].reaches_target for move in comparison.moves):
        return (*told, say("reasons.verdict.either-wins"))
    if len(position.hand) == 1 and comparison.is_even:
        return (*told, say("reasons.verdict.either-goes-out"))
    sure = filter(None, (sure_line(comparison, index) for index in (0, 1)))
    return tuple(dict.fromkeys((*told, *case_lines(comparison), *sure)))


def verdict_lines(comparison: Comparison) -> tuple[str, ...]:
    """The first sentences: the level moves, the verdict, and what it means for the match."""
    gap, points = comparison.gap_in(comparison.measure), comparison.gap_in("points")
    if not gap or not points:
        return comparison.sentences
    advice, moves, by_win = comparison.advice, comparison.in_order, comparison.measure == "win"
    values = [advice.simulated(move) for move in moves]
    more, fewer = (percent(v.win, 1) if by_win else percent(v.endings.won) for v in values)
    if comparison.is_even:
        key = "close" if gap.stderr and gap.is_close else "nearly" if gap.size else "same"
    elif by_win or advice.position.rules.counts_hands:
        is_more = more != fewer and (by_win or values[0].endings.won > values[1].endings.won)
        key = "better" if not is_more else "match" if by_win else "hand"
        key = "slight-hand" if key == "hand" and comparison.is_slight else key
    else:
        key = "slight" if comparison.is_slight else "points"
        key = "best-play" if advice.method == "solved" else key
    gives_up = points.size * gap.size < 0 and not advice.is_even(points, "points")
    keys = ["level-moves"] * bool(comparison.level_moves)
    keys += [] if keys and comparison.is_even else [key]
    keys += ["worth-it"] * (gives_up and key == "match" and not advice.position.rules.counts_hands)
    level = [moves[0], *comparison.level_moves, *moves[1:] * comparison.is_even]
    gaps = {"better": move_words(moves[0]), "worse": move_words(moves[1]), "more": more}
    gaps |= {"moves": listed(name_of(advice.position, move) for move in level), "fewer": fewer}
    told = [say(f"reasons.verdict.{key}", points=amount(abs(points.size)), **gaps) for key in keys]
    for move in comparison.close_moves:
        told.append(say("reasons.verdict.close-behind", moves=name_of(advice.position, move)))
    return (*told, *filter(None, [match_line(advice, moves[0], comparison.telling_move)]))


def main_reason_line(comparison: Comparison) -> str | None:
    """The first measured reason for the better move, if that is the best."""
    reason = comparison.main_reason
    return reason.text if reason and reason.move == comparison.advice.best else None


def own_line(comparison: Comparison) -> str | None:
    """The first thing that speaks for the better move, whether or not it is measured."""
    claim = next(iter(comparison.case), None)
    return claim and claim_text(comparison.advice, *comparison.in_order, claim)


def _hinge_lines(comparison: Comparison, hinge: Hinge) -> Iterator[str]:
    advice, rank = comparison.advice, comparison.measure
    id = "reasons.hinge.reverses" if hinge.reverses else "reasons.hinge.turns"
    who = names.seat_name(advice.position, hinge.seat)
    yield say(id, tile=hinge.tile, who=who, chance=chance(hinge.chance))
    for case, gap in zip(("held", "not-held"), hinge.split(rank), strict=True):
        move = name_of(advice.position, comparison.moves[gap.size < 0])
        size = gap_size(advice.position.rules, abs(gap.size), rank)
        how = "even" if advice.is_even(gap, rank) else "uneven"
        yield say(f"reasons.hinge.{case}.{how}", move=move, size=size)


def _factors_for(comparison: Comparison, move: RankedMove, other: RankedMove) -> str:
    """The factors that most favour `move`, with their sizes."""
    factors = factors_in(comparison.advice.position.rules)
    leads = {key: move.factors[key] - other.factors[key] for key in factors}
    keys = sorted(leads, key=lambda key: -leads[key])[:_MOST_NAMED]
    return listed(
        say("factors.sized", name=factors[key].name, size=f"{leads[key]:+.0f}")
        for key in keys
        if leads[key] > max(leads[keys[0]] / 4, 0)
    )


def _heuristic_verdict(comparison: Comparison) -> str:
    better, worse = comparison.in_order
    sums = {"high": round(better.heuristic), "low": round(worse.heuristic)}
    moves = {"better": move_words(better), "worse": move_words(worse)}
    told = say("reasons.without.heuristic", **moves, **sums)
    factors = _factors_for(comparison, better, worse)
    return f"{told} {say('reasons.without.factors', factors=factors)}" if factors else told


def notes(comparison: Comparison) -> tuple[str, ...]:
    """What waits behind a tap: the interval, the measurements, the hinge and the hunches."""
    advice, gap = comparison.advice, comparison.gap_in(comparison.measure)
    if not gap:
        return ()
    (better, worse), rules = comparison.in_order, advice.position.rules
    size, error = (gap_size(rules, n, comparison.measure) for n in (abs(gap.size), 2 * gap.stderr))
    found: list[str] = [say("reasons.note.gap", size=size, error=error)] * bool(gap.stderr)
    measured = (r for r in comparison.reasons if r.claim.event not in CERTAIN)
    found += [" ".join((reason.text, *measured_lines(reason))) for reason in measured]
    if comparison.hinge and not comparison.proof:
        found.append(" ".join(_hinge_lines(comparison, comparison.hinge)))
    beliefs = [belief for belief in comparison.beliefs if belief.clues][:_MOST_NAMED]
    found += [belief_line(advice.position, belief) for belief in beliefs]
    if round(worse.heuristic) > round(better.heuristic) and not comparison.is_even:
        move, factors = name_of(advice.position, worse), _factors_for(comparison, worse, better)
        found.append(say("reasons.note.heuristic", move=move, factors=factors))
    return (*found, *_at_odds(comparison))


def _at_odds(comparison: Comparison) -> Iterator[str]:
    """Where the next seat can score far more often than it does, or the heuristic misjudges it."""
    position, factor = comparison.advice.position, say("factors.usual.BlkVal.name")
    seat, weight = next_seat(position), comparison.advice.weights["BlkVal"]
    parts = comparison.moves, comparison.traces, comparison.lines, comparison.replies
    for move, traces, line, replies in zip(*parts, strict=True):
        named = {"move": name_of(position, move), "who": names.seat_name(position, seat)}
        each = [reply.chance for reply in replies]
        holds = traces.mean(traces.holds(seat, mask_of(reply.tile for reply in replies)))
        holds, guess = min(max([holds, *each]), sum(each)), move.factors["BlkVal"] / (weight or 1)
        for turn in line.turns[:1]:
            if holds - turn.scores >= _SEEMS_AT_ODDS:
                figures = {"holds": chance(holds), "scores": chance(turn.scores)}
                yield say("reasons.note.passed-up", **named, **figures)
            if weight and abs(guess - turn.stuck) >= _SEEMS_AT_ODDS:
                figures = {"guess": chance(guess), "chance": chance(turn.stuck)}
                yield say("reasons.note.misjudged", factor=factor, **named, **figures)
