"""A round as it stands on the seat's turn, by its board or its ends, and the checks on it."""

from collections.abc import Sequence
from dataclasses import replace

from advisor.errors import IllegalError, located_at
from advisor.game import Layout, Position, Round, Rules, Tile, mask_of, setup, suits_of, tiles_in
from advisor.game.legality import check_not_removed
from advisor.records.game import RoundEntry
from advisor.records.replay import counts
from advisor.records.replay.ends import layout_of_ends
from advisor.records.replay.plays import check_restated, that_fit, whole_numbers
from advisor.records.snapshot import Lack, Snapshot
from advisor.text.grammar import listed, seat_word, spaced


def snapshot_position(
    rules: Rules, entry: RoundEntry, snapshot: Snapshot, earlier: tuple[Position, ...]
) -> Position:
    """The position before any plays under `then`."""
    seat, number, given, entered = entry.seat, entry.number, dict(snapshot.sizes), snapshot.tiles
    leader, passed = entry.leader, snapshot.passed
    score = whole_numbers(entry.score, "score")
    start_score = whole_numbers(entry.stated.score, "start score")
    ends = snapshot.ends if snapshot.form == "ends" else None
    layout = Layout.empty(rules.mode) if ends else snapshot.laid.layout(rules)
    with located_at(snapshot.form):
        check_not_removed(rules, mask_of(entered))
    with located_at("hand"):
        check_not_removed(rules, mask_of(entry.hand))
        hand = _held(entry.hand, entered, rules)
    held, laid = len(hand), len(entered)
    with located_at("tiles"):
        if given or ends or (rules.has_draws and entered):
            sizes = counts.checked_sizes(rules, seat, held, given)
        elif entered:
            sizes, leader = counts.sizes_from_passes(rules, seat, held, laid, passed, leader)
        else:
            sizes = dict.fromkeys(rules.seats, rules.hand_size)
        boneyard_sizes = counts.boneyard_sizes(rules, sizes, given.get("boneyard"), laid, not ends)
    boneyard_size = boneyard_sizes[0]
    if ends:
        room = len(rules.tiles) - sum(sizes.values()) - laid  # boneyard and guessed
        boards = that_fit(
            boneyard_sizes, lambda n: (layout_of_ends(ends, rules, hand, room - n), n)
        )
        with located_at("ends"):
            layout, boneyard_size = next(boards)  # with the fewest draws that can leave these ends

    if layout.is_empty:
        score = score or start_score
        position = setup.begin(rules, hand, leader or seat, score, number, seat, earlier)
    else:
        leader = leader or counts.likely_leader(rules, seat, sizes)
        previous = earlier[-1] if earlier else None
        _check_score(rules, score, start_score, earlier)
        is_first = setup.opens_as_first(previous, start_score or score)
        round_ = Round.begin(rules, leader, score, number, is_first)
        is_forced = round_.lead_is_forced
        round_ = round_.with_snapshot(seat, layout, mask_of(entered), sizes, boneyard_size)
        position = Position(round_, seat, mask_of(hand), earlier=earlier)
        if is_forced and not rules.boneyard:
            _check_first_round(position)
    position = _with_lacks(position, passed, snapshot.lacks)
    check_restated(entry.stated, position)
    return position


def _held(hand: tuple[Tile, ...], on_board: frozenset[Tile], rules: Rules) -> tuple[Tile, ...]:
    """The tiles held now, whether `hand` lists those or all that were dealt."""
    held = tuple(tile for tile in hand if tile not in on_board)
    if held != hand and (rules.has_draws or len(hand) != rules.hand_size):
        twice = next(tile for tile in hand if tile in on_board)
        raise IllegalError("replay.snapshot.held-and-laid", tile=twice)
    if not held:
        raise IllegalError("replay.snapshot.no-hand")
    if len(held) > rules.hand_size and not rules.has_draws:
        raise IllegalError("replay.snapshot.long-hand", count=len(held), dealt=rules.hand_size)
    return held


def _check_score(
    rules: Rules, score: tuple[int, ...], start: tuple[int, ...], earlier: tuple[Position, ...]
) -> None:
    if not score and (start or earlier):
        raise IllegalError("replay.snapshot.no-score", key="start score" if start else "score")
    if not earlier:
        with located_at("score"):
            setup.check_streak(rules, score)
    elif not start and not any(each.breaks_streak for each in earlier[-1].outcomes):
        start = earlier[-1].score
    if any(now < then for now, then in zip(score, start, strict=False)):
        before, after = map(spaced, (start, score))
        raise IllegalError("replay.score.falls", key="score", before=before, after=after)
    if score and rules.finish != "round":
        with located_at("score"):
            setup.check_not_won(rules, score)


def _check_first_round(position: Position) -> None:
    """With every tile dealt, a forced lead is the opening tile."""
    round_, rules, top = position.round, position.rules, position.rules.opening_tile
    is_absent = top in position.hand or not (round_.guessed or top in position.played)
    is_absent = is_absent or not position.dealer.total  # it cannot be among those not entered
    if is_absent or (rules.doubles == "spinner" and top.is_double and round_.layout.spinner != top):
        key = "round" if rules.target or round_.number == 1 else "target"
        raise IllegalError("replay.snapshot.opening", key=key, tile=top)


def _with_lacks(position: Position, passed: Sequence[Lack], lacks: Sequence[Lack]) -> Position:
    rules = position.rules
    if passed and position.round.layout.is_empty:
        raise IllegalError("replay.snapshot.early-pass", key="passed")
    if lacks and position.turn != position.seat:
        raise IllegalError("replay.snapshot.early-lack", key="lacks")
    if passed and rules.stuck == "end" and not rules.has_draws:
        raise IllegalError("replay.snapshot.pass-ends", key="passed")
    for key, given in (("passed", passed), ("lacks", lacks)):
        with located_at(key):
            for lack in given:
                position = _with_lack(position, lack)
    table = position.round.table._replace(passes=_passes_in_a_row(position, passed))
    return replace(position, round=replace(position.round, table=table))


def _with_lack(position: Position, lack: Lack) -> Position:
    table, tiles, name = position.round.table, suits_of(lack.numbers), seat_word(lack.seat)
    index = position.rules.seats.index(lack.seat)
    if not tiles & ~table.lacks[index]:
        return position
    if lack.seat == position.seat:
        for tile in tiles_in(tiles & position.held):
            raise IllegalError("replay.snapshot.holds", seat=name, tile=tile)
    position = replace(position, round=position.round.with_lack(lack.seat, tiles))
    if not position.dealer.total:
        numbers = listed(sorted(set(lack.numbers)), "or")
        raise IllegalError("replay.snapshot.no-deal", seat=name, numbers=numbers)
    return position


def _passes_in_a_row(position: Position, passed: Sequence[Lack]) -> int:
    """How many seats have just passed.

    A tile leaves one of its own numbers open, so a seat that has passed on all the open numbers
    cannot have played last. That does not hold for a player who can draw.
    """
    rules, table = position.rules, position.round.table
    if rules.has_draws and (position.round.draws_remain or not rules.minds_passes):
        return 0
    for passes in range(rules.players - 1):
        seat = rules.seats[table.turn - passes - 1]
        numbers = [number for lack in passed if lack.seat == seat for number in lack.numbers]
        if table.board.fits & ~suits_of(numbers):
            return passes
    return rules.players - 1
