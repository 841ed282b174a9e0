"""Why one move is better than another, in sentences."""

from collections.abc import Iterable, Iterator
from functools import partial

from advisor.analysis import Facts, RankedMove
from advisor.analysis.explanation.beliefs import Hinge
from advisor.analysis.explanation.claims import Prospect, table_claims
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.events import CERTAIN, Claim
from advisor.analysis.explanation.reasons import SLIGHT, Reason, aims_of
from advisor.game import Move, Position, mask_of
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
_MOST_NAMED = 2  # factors or beliefs
_FIGURES = ("stuck next turn", "left with", "goes out", "wins block", "scores next turn")
_OFTEN, _RARE = 0.25, 0.02  # chances
_ALWAYS = ("scores now", "scores more", "partner's lead")  # mentioned for whichever move has it
_CUSTOMS = (  # ideas of the worse move that have to be answered
    *(*_ALWAYS, "partner's suit", "covers lead", "covers suit", "last", "guards", "denies"),
    *("sheds double", "way out", "last chance", "saves double", "partner lacks"),
)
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
    won = better.endings.won
    if comparison.is_even and position.rules.counts_hands and min(won, 1 - won) < _RARE:
        told.append(say(f"reasons.verdict.either-{'lost' if won < _RARE else 'won'}"))
    firsts = {each.count: each for each in reversed(facts.values()) if each.count}.values()
    counts = [
        line for each in facts.values() if each in firsts for line in _count(comparison, each)
    ]
    if not facts[better].closes and not facts[better].ends_round:
        told += _last_tiles(comparison, facts[better])
    is_counted = facts[better].count or any(c.event == "counts" for c in [*comparison.case][:1])
    told += [*counts, *_why(comparison)] if is_counted else [*_why(comparison), *counts]
    told += filter(None, (sure_line(comparison, index) for index in (0, 1)))
    told += () if facts[better].closes else _winning_line(comparison)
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
        key = "best-play" if advice.method == "solved" else "points"
    gives_up = points.size * gap.size < 0 and not advice.is_even(points, "points")
    keys = ["level-moves"] * bool(comparison.level_moves)
    keys += [] if keys and comparison.is_even else [key]
    keys += ["worth-it"] * (gives_up and key == "match" and not advice.position.rules.counts_hands)
    level = [moves[0], *comparison.level_moves, *moves[1:] * comparison.is_even]
    gaps = {"better": move_words(moves[0]), "worse": move_words(moves[1]), "more": more}
    gaps |= {"moves": _named(advice.position, level), "fewer": fewer}
    told = [say(f"reasons.verdict.{key}", points=amount(abs(points.size)), **gaps) for key in keys]
    return (*told, *filter(None, [match_line(advice, moves[0], comparison.match_move)]))


def _why(comparison: Comparison) -> Iterator[str]:
    """The case for the better move. Where it has none, or others are as good, each move's aim."""
    advice, (better, worse), level = comparison.advice, comparison.in_order, comparison.level_moves
    case = [] if comparison.is_even else list(comparison.case)
    told = [claim for claim in case if claim == case[0] or not level or claim.idea in _ALWAYS]
    text, custom = partial(claim_text, advice.position, better, worse), _custom(comparison)
    is_open = not (told or level or comparison.is_even or Facts(advice.position, better).count)
    unaimed: list[Move] = [better, *level, *[worse] * (comparison.is_even or is_open)]
    yield from [say("reasons.verdict.two-aims")] * is_open
    for claim in told:
        yield text(claim)
        if alike := [m for m in level if any(map(claim.is_like, aims_of(advice, m, worse)))]:
            yield say("reasons.verdict.same-aim", moves=_named(advice.position, alike))
            continue
        unaimed = [move for move in unaimed if move != better]
        if len(told) == 1 and not (level or custom or claim.detail in ("allows none", "few left")):
            yield from _figure(comparison.case[claim])
        if claim.detail and (claim == told[0] or claim.event != "wins round"):
            yield text(claim, f"idea.{claim.detail}")
    yield from custom if told else ()
    yield from _aims(comparison, unaimed, told, 1 + is_open)


def _aims(comparison: Comparison, moves: list[Move], told: list[Claim], most: int) -> Iterator[str]:
    """What sets each move apart from its equals. Two that have one aim share a sentence."""
    advice, (better, worse), last = comparison.advice, comparison.in_order, None
    for move in (each for each in moves if not Facts(advice.position, each).count):
        rivals = [each for each in (better, *comparison.level_moves, worse) if each != move]
        aims = ((claim, other) for other in rivals for claim in aims_of(advice, move, other))
        fresh = [aim for aim in aims if not any(map(aim[0].is_like, told))]
        more = [a for a in fresh if a[0].worth > SLIGHT / 5 and a[0].number != fresh[0][0].number]
        for claim, other in (fresh[:1] + more)[: most if move == better else 1]:
            same = say("reasons.verdict.same-aim", moves=name_of(advice.position, move))
            is_same = last and claim.is_like(last) and claim.tiles == last.tiles
            yield same if is_same else claim_text(advice.position, move, other, claim)
            last = None if claim.idea == "plain" else claim


def _named(position: Position, moves: Iterable[Move]) -> str:
    return listed(name_of(position, move) for move in moves)


def _figure(reason: Reason | None) -> tuple[str, ...]:
    """How often a measured claim's event comes about, if the move changes that a good deal."""
    if not reason or reason.claim.event not in _FIGURES or reason.advice.deals == 1:
        return ()
    is_large = abs(reason.chance - reason.other_chance) >= _OFTEN
    return measured_lines(reason)[: is_large * (1 + (reason.kind == "race"))]


def _custom(comparison: Comparison) -> list[str]:
    """The weightiest thing that speaks for the worse move, if a club player would ask about it."""
    advice, (better, worse) = comparison.advice, comparison.in_order
    facts, position = Prospect(advice, better), advice.position
    for claim in table_claims(Prospect(advice, worse), facts):
        is_end = claim.kind in ("partner", "cover", "control")
        is_moot = claim.number not in position.round.layout.numbers or position.rules.scores_plays
        is_moot = is_end and (is_moot or (claim.idea == "last" and claim.number in facts.numbers))
        is_due = claim.idea in _ALWAYS or (claim.worth >= 2 * SLIGHT and not comparison.level_moves)
        is_moot |= facts.closes and claim.kind != "score"
        if claim.idea in _CUSTOMS and is_due and not is_moot:
            return [claim_text(position, worse, better, claim, f"custom.{claim.idea}")]
    return []


def _winning_line(comparison: Comparison) -> Iterator[str]:
    """Where only the better move wins in every deal, and soon, how it typically goes."""
    (better, worse), position = comparison.in_order, comparison.advice.position
    if better.endings.won > 1 - 1e-9 > worse.endings.won:
        steps = comparison.lines[comparison.better].examples[0].steps[1:]
        plays = listed((step_words(position, step) for step in steps), "more")
        if 0 < len(steps) <= _LONGEST_LINE:
            yield say("reasons.sure.line", move=name_of(position, better), plays=plays)


def _last_tiles(comparison: Comparison, facts: Facts) -> Iterator[str]:
    """An opponent who is about to go out is never left unsaid."""
    is_told = not (comparison.is_even or comparison.level_moves)
    known = [claim.seats[0] for claim in comparison.case if claim.kind == "race" and is_told]
    for seat in () if facts.round.draws_remain else facts.groups[2]:
        if facts.round.sizes[seat] == 1 and seat not in known:
            fit = len(facts.playable_by(seat))
            idea = "one tile" if fit > _FEW_LAST else "one tile fits" if fit else "one tile stuck"
            claim = Claim("race", idea, "goes out", (seat,))
            yield claim_text(facts.position, *comparison.in_order, claim)


def _count(comparison: Comparison, facts: Facts) -> list[str]:
    """For a move that closes the board, whether or not it is one of the two."""
    advice, (better, worse) = comparison.advice, comparison.in_order
    position, move = advice.position, facts.move
    rival = worse if move == better else better
    wins, key = advice.simulated(move).endings.we_win_block, "chance"
    if move in comparison.moves and not (comparison.is_even or Facts(position, rival).closes):
        key = ("least bad", "chance", "chance", "not enough")[2 * (move == worse) + (wins > 0.5)]
    lines = [*count_lines(facts), said(f"reasons.count.{key}", position, chance=chance(wins))]
    stays = next((c for c in comparison.case if c.idea == "stays open" and move == worse), None)
    claim = stays or Claim("block", "closes", "counts", (position.seat,))
    first, second = (rival, move) if stays else (move, rival)
    return [claim_text(position, first, second, claim), *lines]


def main_reason_line(comparison: Comparison) -> str | None:
    """The first measured reason for the better move, if that is the best."""
    reason = comparison.main_reason
    return reason.text if reason and reason.move == comparison.advice.best else None


def own_line(comparison: Comparison) -> str | None:
    """The first thing that speaks for the better move, whether or not it is measured."""
    claim = next(iter(comparison.case), None)
    return claim and claim_text(comparison.advice.position, *comparison.in_order, claim)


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
    advice, seat, position = comparison.advice, comparison.next_seat, comparison.advice.position
    weight, factor = advice.weights["BlkVal"], say("factors.usual.BlkVal.name")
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
