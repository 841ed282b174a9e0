"""The case for a move in sentences: what is known, the plan, the reasons, and the others' aims."""

from collections.abc import Iterator
from functools import partial

from advisor.analysis import RankedMove
from advisor.analysis.explanation.coach import SOUND, STRONG, repeats
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.ending import PLANS, pips_claim
from advisor.analysis.explanation.events import Claim, chance_after, change
from advisor.analysis.explanation.lines import example_of
from advisor.analysis.explanation.prospect import FEW_TILES, Prospect
from advisor.analysis.explanation.traces import Pair
from advisor.analysis.facts import by_the_count
from advisor.messages import say
from advisor.text.grammar import listed
from advisor.views.words.lines import step_words
from advisor.views.words.names import chance, name_of, said
from advisor.views.words.reasons import claim_text, count_lines

_ALWAYS = ("scores now", "scores more", "last chance")  # mentioned for whichever move has it
_BROKEN = ("partner's lead", "partner's suit", "covers lead", "covers suit", "last", "sheds double")
_FOR_POINTS = ("score", "deny", "bonus", "block", "dead")  # kinds that count whoever goes out
_LONGEST_LINE = 9  # turns


def case_lines(comparison: Comparison) -> list[str]:
    """A move that closes the board is counted, first if that is what decides."""
    (better, worse), prospects = comparison.in_order, comparison.coach.prospects
    closing = (prospects[m] for m in (better, worse, *prospects) if prospects[m].count)
    count = next((_count(comparison, each) for each in closing), [])
    if prospects[better].count and (not prospects[worse].count or better.points == worse.points):
        more = [claim for claim in comparison.case if claim.kind in ("score", "bonus", "shed")]
        return [*count, *_why(comparison, more, comparison.is_even)]
    told = [claim for claim in comparison.case if claim.event != "counts"]
    if any(reason.is_decisive and reason.kind == "block" for reason in comparison.reasons):
        return [*_known(comparison), *count, *_why(comparison, told[:1], comparison.is_even)]
    return [*_known(comparison), *_shared(comparison), *_with_outcome(comparison, told), *count]


def _with_outcome(comparison: Comparison, told: list[Claim]) -> Iterator[str]:
    """Near the end, with what the deals show. No aim is given that changes nothing."""
    pair, outcome = comparison.pair, comparison.coach.outcome
    text = partial(claim_text, pair.advice, *pair.moves)
    if not outcome or (comparison.is_slight and not outcome.idea.startswith("either")):
        why = [*_why(comparison, told, bool(comparison.gap))]
        is_bare = not (why if comparison.is_slight or comparison.level_moves else told)
        yield from why + [say("reasons.verdict.no-reason")] * (is_bare and not comparison.is_even)
    elif outcome.idea in PLANS:
        more, fewer = (chance(chance_after(pair, outcome, index)) for index in (0, 1))
        if outcome.kind != "block" or all(claim.idea != "avoids block" for claim in told):
            yield text(outcome, more=more, fewer=fewer)
        yield from _why(comparison, told, True)
        yield from _line(pair, outcome) if comparison.in_order[0].endings.won > 0.999 else ()
    else:
        kinds = _FOR_POINTS + ("force", "square", "shed", "control") * (outcome.event != "goes out")
        told = [claim for claim in told if claim.kind in kinds and claim.idea != "cuts loss"]
        told = [] if comparison.is_even else [*filter(None, [*told[:1], pips_claim(pair)])]
        is_moot = outcome.idea == "either loses" and not comparison.is_even  # a line shows nothing
        yield from (text(outcome), *map(text, told))
        yield from () if told or is_moot else _line(pair, outcome)


def _why(comparison: Comparison, told: list[Claim], has_aims: bool) -> Iterator[str]:
    """A broken custom, the claims for the better move, and the aims of those nearly as good."""
    advice, (better, worse), level = comparison.advice, comparison.in_order, comparison.level_moves
    if comparison.is_slight:
        moves = [better, *level, *[worse] * (comparison.is_even or not level)]
        yield from _aims(comparison, moves * has_aims, [])
        return
    level = level or comparison.close_moves
    text, custom = partial(claim_text, advice, better, worse), _custom(comparison)
    answer = [claim_text(advice, worse, better, c, id=f"custom.{c.idea}") for c in [custom] if c]
    is_price, told = custom and custom.idea == "last chance", told[:1] if level else told
    alike = [move for move in level if any(_is_true_of(comparison, move, c) for c in told)]
    yield from () if is_price else answer
    for claim in told:
        yield text(claim)
        if claim.detail and (claim.event != "wins round" or len(told + answer + level) == 1):
            yield text(claim, id=f"idea.{claim.detail}")
        elif alike:
            moves_named = listed(name_of(advice.position, move) for move in alike)
            yield say("reasons.verdict.same-aim", moves=moves_named)
    yield from answer if is_price else ()
    is_returned = 2 * abs(comparison.gap or 0) < better.points - worse.points
    rival = [worse] * bool(told and (is_returned or comparison.telling_move == worse))
    moves = [*[better] * (not told or bool(alike)), *(level or rival)]
    yield from _aims(comparison, moves * has_aims, told, bool(alike))


def _is_true_of(comparison: Comparison, move: RankedMove, claim: Claim) -> bool:
    """Whether the better move's sentence holds for this one too, figure for figure."""
    (better, worse), text = comparison.in_order, partial(claim_text, comparison.advice, move="")
    twins = filter(claim.is_like, comparison.coach.claims(move, worse))
    return any(text(move, worse, twin) == text(better, worse, claim) for twin in twins)


def _aims(
    comparison: Comparison, moves: list[RankedMove], told: list[Claim], is_shared: bool = False
) -> Iterator[str]:
    """What sets each of the moves apart. The others have their say only if the better one has."""
    coach, (better, worse) = comparison.coach, comparison.in_order
    for move in (each for each in moves if not coach.prospects[each].count):
        rivals = (each for each in dict.fromkeys((worse, better, *moves)) if each != move)
        found = {(c, other): m for other in rivals for c, m in coach.aims(move, other).items()}
        old = [claim for claim in told if is_shared or claim.kind not in ("shed", "score")]
        fresh = (aim for aim in found if not any(map(aim[0].is_like, old)))
        if move == better and not (told or comparison.is_even):  # it stands for the reason
            fresh = (aim for aim in fresh if aim[1] == worse)
        if moves == [better]:  # nor may the other have as good a suit
            fresh = (aim for aim in fresh if aim[0].mirror < 0.8 or aim[0].kind == "shed")
        least = 0 if comparison.is_slight else SOUND
        aims = sorted((aim for aim in fresh if found[aim] > least), key=lambda aim: -found[aim])
        if not aims and move == better and not comparison.is_even:
            return
        more = [a for a in aims[1:] if found[a] > STRONG + 0.1 and not repeats(a[0], aims[0][0])]
        for claim, other in aims[:1] + more[:1] * (len(moves) == 2):
            yield claim_text(comparison.advice, move, other, claim)
            if claim.detail == "allows":
                yield claim_text(comparison.advice, move, other, claim, id="idea.allows")
            told = [*told, claim]


def _custom(comparison: Comparison) -> Claim | None:
    """The weightiest thing that speaks for the worse move, if a club player would ask about it."""
    better, worse = comparison.in_order
    facts, position = comparison.coach.prospects[better], comparison.advice.position
    is_answered = comparison.case and not (comparison.level_moves or comparison.pair.is_ending)
    for claim, merit in comparison.coach.aims(worse, better).items():
        is_end = claim.kind in ("partner", "cover", "control")
        is_moot = claim.number not in position.round.layout.numbers or position.rules.scores_plays
        is_moot = is_end and (is_moot or (claim.idea == "last" and claim.number in facts.numbers))
        is_moot |= facts.closes or better.points > worse.points
        is_due = merit > STRONG and (is_answered or claim.idea == "partner's lead")
        if claim.idea in _ALWAYS or (is_due and claim.idea in _BROKEN and not is_moot):
            can_wait = claim.idea == "sheds double" and facts.fitting(claim.tiles)
            return claim._replace(idea="double waits") if can_wait else claim
    return None


def _shared(comparison: Comparison) -> list[str]:
    """What a player would otherwise credit to one of the two moves."""
    (better, worse), position = comparison.in_order, comparison.advice.position
    facts, other = map(comparison.coach.prospects.__getitem__, (better, worse))
    last = {*facts.last_numbers} & {*other.last_numbers} - {c.number for c in comparison.case}
    number = min(last, default=better.leaves or 0)
    is_opened = better.leaves == worse.leaves not in (None, *position.round.layout.numbers)
    ideas = {
        "both score": better.points and position.rules.scores_plays,
        "both last": last,
        "both open": is_opened and facts.held_with(number) == other.held_with(number) > 1,
    }
    claims = [Claim("suit", i, "stuck", facts.groups[0], (), number) for i in ideas if ideas[i]]
    is_due = better.points == worse.points and not comparison.level_moves
    return [claim_text(comparison.advice, better, worse, claim) for claim in claims[:is_due]]


def _known(comparison: Comparison) -> list[str]:
    """The short hands that the passes give away, and the tiles that a claim rests on."""
    advice, moves, found = comparison.advice, comparison.in_order, list[Claim]()
    facts, position = comparison.coach.prospects[moves[0]], comparison.advice.position
    is_plain = not (advice.suppositions or position.shown or position.round.draws_remain)
    for seat in position.rules.seats_after(position.seat)[:-1] if is_plain else ():
        tiles, size = facts.known_with(seat), facts.round.sizes[seat]
        idea = "holds" if len(tiles) < size else "whole hand" if size > 1 else "last tile"
        named = {tile for claim in comparison.case if seat in claim.seats for tile in claim.tiles}
        if (len(tiles) == size <= FEW_TILES and not facts.round.is_over) or named & {*tiles}:
            found.append(Claim("hand", idea, "goes out", (seat,), tiles))
    return [claim_text(advice, *moves, claim) for claim in found[:2]]


def _line(pair: Pair, outcome: Claim) -> Iterator[str]:
    """How it goes in the likeliest deal that only the better move wins, if that is short."""
    swing = change(pair, outcome._replace(event="wins round"))
    deal = (3 * change(pair, outcome) + swing + pair.shared[0].weights).argmax()
    steps, position = example_of("typical", pair.shared[0], int(deal)).steps[1:], pair.position
    if 0 < len(steps) <= _LONGEST_LINE:
        plays = listed((step_words(position, step) for step in steps), "more")
        yield say("reasons.sure.line", move=name_of(position, pair.moves[0]), plays=plays)


def _count(comparison: Comparison, facts: Prospect) -> list[str]:
    """For a move that closes the board, whether or not it is one of the two."""
    advice, (better, worse), move = comparison.advice, comparison.in_order, facts.move
    rival = worse if move == better else better
    wins, key = advice.simulated(move).endings.we_win_block, "chance"
    if move in comparison.moves and not (comparison.is_even or Prospect(advice, rival).closes):
        key = ("least bad", "chance", "chance", "not enough")[2 * (move == worse) + (wins > 0.5)]
    is_known = any(map(facts.known_with, facts.lacks))  # and so an average would mislead
    is_guide = (by_the_count(facts) > 0) == (wins > 0.5) and not is_known
    lines = count_lines(facts, move == better and is_guide)
    lines.append(said(f"reasons.count.{key}", advice.position, chance=chance(wins)))
    stays = [claim for claim in comparison.case if claim.idea == "stays open" and move == worse]
    closes = claim_text(advice, move, rival, Claim("block", "closes", "counts", facts.groups[0]))
    return [claim_text(advice, rival, move, stays[0]) if stays else closes, *lines]
