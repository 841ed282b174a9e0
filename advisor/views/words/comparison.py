"""Why one move is better than another, in sentences."""

from collections.abc import Iterator
from functools import partial

from advisor.analysis import Facts, RankedMove, next_seat
from advisor.analysis.explanation.beliefs import Hinge
from advisor.analysis.explanation.claims import Prospect, table_claims
from advisor.analysis.explanation.comparison import TELLING, Comparison
from advisor.analysis.explanation.ending import outcome_of, pips_claim
from advisor.analysis.explanation.events import CERTAIN, Claim, chance_after, change
from advisor.analysis.explanation.lines import example_of
from advisor.analysis.explanation.reasons import SLIGHT, aims_of
from advisor.analysis.explanation.traces import Pair
from advisor.analysis.facts import by_the_count
from advisor.game import mask_of
from advisor.messages import say
from advisor.text.grammar import listed
from advisor.views.words import names
from advisor.views.words.advice import match_line
from advisor.views.words.beliefs import belief_line
from advisor.views.words.factors import factors_in
from advisor.views.words.lines import step_words, sure_line
from advisor.views.words.names import amount, chance, gap_size, move_words, name_of, percent, said
from advisor.views.words.reasons import claim_text, count_lines, measured_lines

_SEEMS_AT_ODDS = 0.25  # a difference between two chances that a reader would expect to agree
_SLIGHT_GAPS = 1.5, 0.6  # in points: in a block game, and where plays score
_MOST_NAMED = 2  # factors or beliefs
_ALWAYS = ("scores now", "scores more", "partner's lead")  # mentioned for whichever move has it
_BROKEN = ("partner's lead", "partner's suit", "covers lead", "covers suit", "last", "sheds double")
_PRICES = (*_ALWAYS[:2], "guards", "denies", "last chance", "saves double", "way out")
_FEW_LAST, _LONGEST_LINE = 5, 9  # the tiles that a last one may be, and the turns, that are named


def sentences(comparison: Comparison) -> tuple[str, ...]:
    position = comparison.advice.position
    if len(comparison.moves) == 1:
        return (say("reasons.without.only", move=move_words(comparison.moves[0])),)
    if comparison.gap is None:
        return (_heuristic_verdict(comparison),)
    told, (better, worse) = list(verdict_lines(comparison)), comparison.in_order
    facts = {move: Facts(position, move) for move in (better, worse, *position.legal_moves())}
    if all(facts[move].reaches_target for move in comparison.moves):
        return (*told, say("reasons.verdict.either-wins"))
    if len(position.hand) == 1 and comparison.is_even:
        return (*told, say("reasons.verdict.either-goes-out"))
    firsts = {each.count: each for each in reversed(facts.values()) if each.count}.values()
    counts = [line for f in facts.values() if f in firsts for line in _count(comparison, f)]
    is_counted = facts[better].count and (not facts[worse].count or better.points == worse.points)
    told += [*counts, *_why(comparison)] if is_counted else [*_case(comparison), *counts]
    told += filter(None, (sure_line(comparison, index) for index in (0, 1)))
    return tuple(dict.fromkeys(told))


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
    else:
        is_slight = abs(points.size) < _SLIGHT_GAPS[advice.position.rules.scores_plays]
        key = "best-play" if advice.method == "solved" else "slight" if is_slight else "points"
    gives_up = points.size * gap.size < 0 and not advice.is_even(points, "points")
    keys = ["level-moves"] * bool(comparison.level_moves)
    keys += [] if keys and comparison.is_even else [key]
    keys += ["worth-it"] * (gives_up and key == "match" and not advice.position.rules.counts_hands)
    level = [moves[0], *comparison.level_moves, *moves[1:] * comparison.is_even]
    gaps = {"better": move_words(moves[0]), "worse": move_words(moves[1]), "more": more}
    gaps |= {"moves": listed(name_of(advice.position, move) for move in level), "fewer": fewer}
    told = [say(f"reasons.verdict.{key}", points=amount(abs(points.size)), **gaps) for key in keys]
    for_match = comparison.match_move
    for_match = for_match if for_match and for_match.win - moves[0].win >= TELLING else None
    return (*told, *filter(None, [match_line(advice, moves[0], for_match)]))


def _case(comparison: Comparison) -> Iterator[str]:
    """Near the end, with what the played-out deals show. No aim is given that changes nothing."""
    pair, outcome = comparison.pair, outcome_of(comparison.pair)
    text, is_even = partial(claim_text, pair.advice, *pair.moves), comparison.is_even
    yield from _known(comparison)
    if not outcome or (is_even and not outcome.idea.startswith("either")):
        yield from _why(comparison, bool(comparison.gap))
    elif outcome.idea in ("exit", "by block"):
        more, fewer = (chance(chance_after(pair, outcome, index)) for index in (0, 1))
        yield from (*_why(comparison, False), text(outcome, more=more, fewer=fewer))
        yield from _line(pair, outcome) if comparison.in_order[0].endings.won > 0.999 else ()
    elif pair.position.rules.scores_plays and comparison.gap:
        yield from (text(outcome), *_why(comparison))
    else:
        case = [c for c, r in comparison.case.items() if r and c.kind in ("force", "block", "dead")]
        bonuses = [claim for claim in comparison.case if claim.kind == "bonus"]
        told = () if is_even else filter(None, [*case[:1], *bonuses, pips_claim(pair)])
        yield from (text(outcome), *([*map(text, told)] or _line(pair, outcome)))


def _line(pair: Pair, outcome: Claim) -> Iterator[str]:
    """How it goes in the likeliest deal that only the better move wins, if that is short."""
    swing = change(pair, outcome._replace(event="wins round"))
    deal = (3 * change(pair, outcome) + swing + pair.shared[0].weights).argmax()
    steps, position = example_of("typical", pair.shared[0], int(deal)).steps[1:], pair.position
    if 0 < len(steps) <= _LONGEST_LINE:
        plays = listed((step_words(position, step) for step in steps), "more")
        yield say("reasons.sure.line", move=name_of(position, pair.moves[0]), plays=plays)


def _why(comparison: Comparison, has_aims: bool = True) -> Iterator[str]:
    """A broken custom, the case for the better move, and the aim of each move that is as good."""
    advice, (better, worse), level = comparison.advice, comparison.in_order, comparison.level_moves
    case = [claim for claim in comparison.case if claim.event != "counts"]
    case, custom = ([], None) if comparison.is_even else (case, _custom(comparison))
    chief = [claim for claim in case[:1] if claim.worth > SLIGHT]
    told = [claim for claim in case if not level or claim.idea in _ALWAYS or claim in chief]
    answer = [claim_text(advice, worse, better, c, id=f"custom.{c.idea}") for c in [custom] if c]
    is_price, text = custom and custom.idea in _PRICES, partial(claim_text, advice, better, worse)
    unaimed = [better, *level, *[worse] * comparison.is_even] * bool(level or has_aims)
    yield from () if is_price else answer
    for claim in told:
        yield text(claim)
        alike = [m for m in level if any(map(claim.is_like, aims_of(advice, m, worse)))]
        if moves := listed(name_of(advice.position, move) for move in alike):
            yield say("reasons.verdict.same-aim", moves=moves)
        unaimed = [move for move in unaimed if alike or move != better]
        is_short = claim == told[0] and len(told + answer) < 3 and not alike
        if claim.detail and (claim.event != "wins round" or is_short):
            yield text(claim, id=f"idea.{claim.detail}")
    yield from answer if is_price else ()
    for move in (each for each in unaimed if not Facts(advice.position, each).count):
        rivals = [each for each in (better, *level, worse) if each != move]
        aims = [(claim, other) for other in rivals for claim in aims_of(advice, move, other)]
        fresh = [a for a in aims if a[0].detail != "allows" and not any(map(a[0].is_like, told))]
        for claim, other in ([a for a in fresh if a[0].worth > SLIGHT / 4] or fresh)[:1]:
            yield claim_text(advice, move, other, claim)
            told += [claim] * (claim.kind != "shed")
    is_due = comparison.is_even or bool(custom and custom.idea == "double waits")
    numbers = {*Facts(advice.position, better).last_numbers} - {claim.number for claim in told}
    for number in sorted(numbers)[:is_due]:
        yield text(Claim("control", "own end", "stuck", (advice.position.seat,), (), number))


def _custom(comparison: Comparison) -> Claim | None:
    """The weightiest thing that speaks for the worse move, if a club player would ask about it."""
    advice, (better, worse) = comparison.advice, comparison.in_order
    facts, position = Prospect(advice, better), advice.position
    is_open = comparison.level_moves or comparison.pair.is_ending
    is_answered = any(claim.worth > 1.2 * SLIGHT for claim in comparison.case) and not is_open
    for claim in table_claims(Prospect(advice, worse), facts):
        is_end = claim.kind in ("partner", "cover", "control")
        is_moot = claim.number not in position.round.layout.numbers or position.rules.scores_plays
        is_moot = is_end and (is_moot or (claim.idea == "last" and claim.number in facts.numbers))
        is_due = claim.idea in _ALWAYS or (claim.worth >= 2 * SLIGHT and is_answered)
        is_moot |= facts.closes and claim.kind != "score"
        if claim.idea in _BROKEN + _PRICES and is_due and not is_moot:
            can_wait = claim.idea == "sheds double" and facts.fitting(claim.tiles)
            return claim._replace(idea="double waits") if can_wait else claim
    return None


def _known(comparison: Comparison) -> list[str]:
    """Near the end: the tiles that the passes place, and a player who is about to go out."""
    advice, moves, found = comparison.advice, comparison.in_order, list[Claim]()
    facts, other = (Prospect(advice, move) for move in moves)
    order = advice.position.rules.seats_after(advice.position.seat)[:-1]
    is_plain = not (advice.suppositions or advice.position.shown or facts.round.is_over)
    for seat in order if is_plain and comparison.pair.is_ending else ():
        tiles = (*(tile for tile in facts.unseen if facts.could_hold(seat, tile) > 1 - 1e-9),)
        size, fits = facts.round.sizes[seat], (facts.playable_by(seat), other.playable_by(seat))
        idea = "holds" if len(tiles) < size else "whole hand" if size > 1 else "last tile"
        claim = Claim("hand", idea, "goes out", (seat,), tiles)
        if len(tiles) == size <= _FEW_LAST or facts.fitting(tiles) != other.fitting(tiles):
            found.append(claim)
        elif size == 1 and fits[0] != fits[1] and all(0 < len(fit) <= _FEW_LAST for fit in fits):
            found += [claim._replace(idea="one tile fits")] * all(each.tiles for each in found)
    return [claim_text(advice, *moves, claim) for claim in found[:_MOST_NAMED]]


def _count(comparison: Comparison, facts: Facts) -> list[str]:
    """For a move that closes the board, whether or not it is one of the two."""
    advice, (better, worse) = comparison.advice, comparison.in_order
    position, move = advice.position, facts.move
    rival = worse if move == better else better
    wins, key = advice.simulated(move).endings.we_win_block, "chance"
    if move in comparison.moves and not (comparison.is_even or Facts(position, rival).closes):
        key = ("least bad", "chance", "chance", "not enough")[2 * (move == worse) + (wins > 0.5)]
    lines = count_lines(facts, move == better and (by_the_count(facts) > 0) == (wins > 0.5))
    lines.append(said(f"reasons.count.{key}", position, chance=chance(wins)))
    stays = [claim for claim in comparison.case if claim.idea == "stays open" and move == worse]
    closes = claim_text(advice, move, rival, Claim("block", "closes", "counts", (position.seat,)))
    return [claim_text(advice, rival, move, stays[0]) if stays else closes, *lines]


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
    told = say(
        "reasons.without.heuristic", better=move_words(better), worse=move_words(worse), **sums
    )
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
