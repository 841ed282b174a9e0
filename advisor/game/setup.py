"""Starting a round, on its own or as the next of a match, with everything checked."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from advisor.errors import IllegalError, located_at
from advisor.game.legality import check_not_removed
from advisor.game.notation import distinct, read_seat, read_tiles
from advisor.game.position import Position
from advisor.game.result import Result, winners_of
from advisor.game.round import Round
from advisor.game.rules import Rules, Seat
from advisor.game.tiles import SET, Tile, mask_of
from advisor.messages import say
from advisor.text.grammar import listed, seat_word, spaced

MAX_SCORE = 9999
MAX_ROUND = 999


def begin(
    rules: Rules,
    hand: str | Iterable[Tile],
    leader: Seat,
    score: Sequence[int] = (),
    number: int | None = None,
    seat: Seat = "bottom",
    earlier: Sequence[Position] = (),
) -> Position:
    """A round before its first tile. `earlier` has the ends of the match's previous rounds."""
    with located_at("seat"):
        seat = read_seat(seat, rules)
    with located_at("leader"):
        leader = read_seat(leader, rules)
    with located_at("hand"):
        dealt = _dealt(rules, hand)
    previous = earlier[-1] if earlier else None
    if previous:
        check_goes_on(previous, rules)
    with located_at("start score"):
        start = start_score(rules, tuple(score), previous)
    if previous and leader not in (due := leaders(previous, start)):
        seats = listed(map(seat_word, due), "or")
        raise IllegalError("game.next.leader", key="leader", due=seats, seat=seat_word(leader))
    number = round_number(number, previous)
    round_ = Round.begin(rules, leader, start, number, opens_as_first(previous, start))
    position = Position(round_, seat, dealt, earlier=tuple(earlier))
    check_first_leader(position)
    return position


def _dealt(rules: Rules, hand: str | Iterable[Tile]) -> int:
    tiles = read_tiles(hand) if isinstance(hand, str) else distinct(Tile.of(*t) for t in hand)
    for tile in set(tiles) - set(SET):
        raise IllegalError("game.tile.too-high", tile=tile)
    check_not_removed(rules, mask_of(tiles))
    if len(tiles) != rules.hand_size:
        raise IllegalError("game.hand-size", count=len(tiles), dealt=rules.hand_size)
    return mask_of(tiles)


def check_score(rules: Rules, score: tuple[int, ...]) -> None:
    if len(score) != rules.sides:
        raise IllegalError("game.score.sides", sides=rules.sides, given=len(score))
    if not all(0 <= points <= MAX_SCORE for points in score):
        raise IllegalError("game.score.range", most=MAX_SCORE)


def check_streak(rules: Rules, score: tuple[int, ...]) -> None:
    if rules.streak and score and all(score):
        raise IllegalError("game.score.streak", score=spaced(score))


def check_not_won(rules: Rules, score: tuple[int, ...]) -> None:
    # A tie plays on, but two sides can reach a target that ends the match at once only if a
    # level block pays both.
    is_reached = rules.finish != "round" and rules.tie != "each" and max(score) >= rules.target
    is_passed = rules.finish == "exact" and max(score) > rules.target
    if rules.target and (is_reached or is_passed or winners_of(rules, score)):
        raise IllegalError("game.score.won", score=spaced(score), target=rules.target)


def check_goes_on(previous: Position, rules: Rules) -> None:
    """Refuse a round that cannot follow `previous`."""
    if rules != previous.rules:
        raise IllegalError("game.next.other-rules")
    if previous.turn:
        raise IllegalError("game.next.unfinished", turn=seat_word(previous.turn))
    if rules.target == 0:
        raise IllegalError("game.next.one-round")
    if previous.result and previous.result.score:
        check_not_won(rules, previous.result.score)


def _any_of(scores: list[tuple[int, ...]]) -> str:
    if len(scores) > 4:
        lowest, *_, highest = map(spaced, scores)
        return say("game.scores.between", lowest=lowest, highest=highest)
    return listed(map(spaced, scores), "or")


def ending_on(end: Position, score: tuple[int, ...]) -> Position:
    """A finished round, with the score that its end bonus made."""
    possible = sorted({result.score for result in end.outcomes if result.score})
    if score not in possible:
        raise IllegalError("game.score.end", score=spaced(score), possible=_any_of(possible))
    return replace(end, final_score=score) if len(possible) > 1 else end


def with_extra(position: Position, extra: tuple[int, ...]) -> Position:
    """With points that no setting explains, which may be negative."""
    rules = position.rules
    check_score(rules, tuple(map(abs, extra)))
    if not any(extra):
        return position
    position = replace(position, round=position.round.with_extra(extra))
    if position.round.is_over and not position.outcomes:
        raise IllegalError("game.score.extra-below-zero")
    if rules.kernel.exact and max(position.score) > rules.target:
        raise IllegalError("game.score.extra-past-target", target=rules.target)
    return position


def start_score(rules: Rules, score: tuple[int, ...], previous: Position | None) -> tuple[int, ...]:
    """The score that a round starts on: the one given, after checks, or the last round's."""
    possible = sorted({r.score for r in previous.outcomes if r.score}) if previous else []
    if not score and len(possible) > 1:
        raise IllegalError("game.next.unknown-bonus")
    score = score or (possible[0] if possible else (0,) * rules.sides)
    check_score(rules, score)
    if not previous:
        check_streak(rules, score)
    if possible and score not in possible:
        is_short = any(has < due for has, due in zip(score, possible[0], strict=True))
        id = "game.score.start-short" if is_short else "game.score.start"
        raise IllegalError(id, score=spaced(score), possible=_any_of(possible))
    check_not_won(rules, score)
    return score


def _outcomes(previous: Position, score: tuple[int, ...]) -> Iterable[Result]:
    """How a round can have ended, given the score it left if that is known."""
    return [each for each in previous.outcomes if each.score == score] or previous.outcomes


def opens_as_first(previous: Position | None, score: tuple[int, ...] = ()) -> bool:
    """Whether the round after `previous` is sure to open as a first one does."""
    return bool(previous and {r.next_leader for r in _outcomes(previous, score)} == {None})


def leaders(previous: Position, score: tuple[int, ...]) -> list[Seat]:
    """Who can lead after `previous`."""
    rules, outcomes = previous.rules, _outcomes(previous, score)
    rotates = rules.next_lead == "rotate" or any(r.winner is None for r in outcomes)
    is_snapshot = not previous.round.start.layout.is_empty  # so its leader is a guess
    if any(r.next_leader is None for r in outcomes) or (rotates and is_snapshot):
        return list(rules.clockwise)
    return [seat for seat in rules.clockwise if any(seat in r.leaders(rules) for r in outcomes)]


def next_leader(previous: Position, score: tuple[int, ...] = ()) -> Seat | None:
    """The next round's leader, where the finished round determines it."""
    due = leaders(previous, score)
    return due[0] if len(due) == 1 else None


def round_number(number: int | None, previous: Position | None) -> int | None:
    follows = previous.round.number + 1 if previous and previous.round.number else None
    if follows and number not in (None, follows):
        raise IllegalError("game.next.number", key="round", round=follows)
    number = follows or number
    least = len(previous.earlier) + 2 if previous else 1
    if least > MAX_ROUND or (number is not None and not least <= number <= MAX_ROUND):
        lowest = min(least, MAX_ROUND)
        raise IllegalError("game.next.number-range", key="round", lowest=lowest, highest=MAX_ROUND)
    return number


def check_first_leader(position: Position) -> None:
    """Refuse a forced first lead by a seat that cannot hold the tile for it."""
    if not position.round.lead_is_forced:
        return
    rules, best = position.rules, max(position.hand, key=position.rules.lead_rank)
    if position.turn == position.seat:
        fault = not position.dealer.total and "outranked"
    else:
        fault = all(rules.lead_rank(t) < rules.lead_rank(best) for t in position.unseen) and "due"
    if fault:
        id = f"game.lead.{fault}.{position.round.opening}"
        raise IllegalError(id, key="leader", seat=seat_word(position.seat), tile=best)
