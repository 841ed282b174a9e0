"""Advice in a player's words."""

from advisor.analysis import MEASURES, Advice, RankedMove
from advisor.game import Move, Rules
from advisor.messages import say
from advisor.text.grammar import counted
from advisor.views.words.beliefs import against_line, style_lines
from advisor.views.words.factors import factor_words
from advisor.views.words.names import gap_size, move_words, percent, seat_name, short_name, signed


def endings_in(rules: Rules, is_short: bool = False) -> dict[str, str]:
    """The ways that a round of this game ends, by their fields in `Endings`."""
    out = "exact" if rules.kernel.exact else "out"
    ways = dict.fromkeys(("we_go_out", "they_go_out"), out)
    blocks = ("we_win_block", "they_win_block", "tied_block")
    paid = dict.fromkeys(blocks, "short" if is_short else "long")
    ways |= {"tied_block": "void"} if rules.kernel.void_blocks else paid
    return {key: say(f"advice.ending.{way}.{key}") for key, way in ways.items()}


def is_contested(advice: Advice) -> bool:
    """Whether the second move is level with the best, or too close to call."""
    if len(advice.moves) < 2 or not advice.estimates:
        return False
    best, second = advice.moves[:2]
    return second.close or advice.is_even(advice.gap(best, second, advice.rank), advice.rank)


def closeness(advice: Advice, move: RankedMove) -> str:
    """Of a move as good as the best: "close" if the gap has an error, or else "level"."""
    return "close" if advice.gap(advice.moves[0], move, advice.rank).stderr else "level"


def headline_parts(advice: Advice, is_short: bool = False) -> tuple[str, str, str]:
    """The move, its value and the verdict, for a page to lay out. Only rollouts give a value."""
    best, position, rivals = advice.best, advice.position, advice.moves[1:]
    if best is None:
        must = say("advice.verdict.draw" if position.round.can_draw else "advice.verdict.pass")
        return say("advice.action.stuck"), "", must
    action = "lead" if position.round.layout.is_empty else "play"
    play, only = say(f"advice.action.{action}", move=move_words(best)), say("advice.verdict.only")
    if best.simulated is None:
        return play, "", say("advice.verdict.heuristic") if rivals else only
    value = signed(best.simulated.expected)
    if advice.rank == "win":
        chance = percent(best.simulated.win, 0 if is_short else 1)
        value = say("advice.value.short-match" if is_short else "advice.value.match", chance=chance)
    elif position.rules.counts_hands:
        chance = percent(best.simulated.endings.won)
        value = say("advice.value.short-hand" if is_short else "advice.value.hand", chance=chance)
    if not rivals:
        return play, value, only
    gap = gap_size(position.rules, advice.gap(best, rivals[0], advice.rank).size, advice.rank)
    how = "better" if not is_contested(advice) else closeness(advice, rivals[0])
    return play, value, say(f"advice.verdict.{how}", gap=gap, rival=move_words(rivals[0]))


def headline(advice: Advice) -> str:
    action, value, verdict = headline_parts(advice)
    return f"{action}{value and f': {value}'}. {verdict}"


def _rank_note(advice: Advice, by_points: RankedMove, by_win: RankedMove) -> str:
    points, chance = advice.gap(by_points, by_win), advice.gap(by_win, by_points, "win")
    more, fewer = (percent(advice.simulated(move).win, 1) for move in (by_win, by_points))
    gain = gap_size(advice.position.rules, points.size, "points")
    moves = {"move": move_words(by_points), "other": move_words(by_win)}
    told = say("advice.note.disagree", gain=gain, more=more, fewer=fewer, **moves)
    return f"{told} {say('advice.note.doubt')}" if chance.is_close else told


def match_line(advice: Advice, move: Move, match_move: Move | None) -> str | None:
    """That `match_move`, if there is one, wins the match more often than `move`."""
    if match_move is None:
        return None
    one, other = move_words(match_move), short_name(move, (move, match_move))
    more, fewer = (percent(advice.simulated(each).win, 1) for each in (match_move, move))
    id = "advice.note.match-slightly" if more == fewer else "advice.note.match"
    return say(id, move=one, other=other, more=more, fewer=fewer)


def _void_notes(advice: Advice) -> list[str]:
    """For the move whose count would be worth most, if it passes an exact target."""
    position = advice.position
    move = max(advice.moves, key=position.round.void_points, default=None)
    if not move or not (points := position.round.void_points(move)):
        return []
    target, worth = position.rules.target, counted(points, "point")
    goes_out = len(position.hand) == 1 and position.rules.kernel.one_point
    id = "advice.note.void-going-out" if goes_out else "advice.note.void"
    return [say(id, move=move_words(move), total=move.count, points=worth, target=target)]


def disagreements(advice: Advice) -> list[str]:
    """Where another way of judging would choose another move."""
    best, found = advice.best, _void_notes(advice)
    if best is None:
        return []
    if advice.estimates:
        by_points, by_win = advice.best_by("points"), advice.best_by("win")
        favourite = advice.best_by("heuristic")
        gaps = (
            advice.gap(by_points, by_win, rank).size / advice.least_gap(rank) for rank in MEASURES
        )
        is_disputed = min(map(abs, gaps)) >= 1
        if is_disputed:
            found.append(_rank_note(advice, by_points, by_win))
        if not is_disputed or (best, advice.match_move) != (by_points, by_win):
            found += filter(None, [match_line(advice, best, advice.match_move)])
        if favourite.heuristic > best.heuristic:
            id = f"advice.note.heuristic-{'close' if favourite.close else 'behind'}"
            found.append(say(id, move=move_words(favourite), best=move_words(best)))
    if double := advice.shortcut:
        how = "agrees" if best.tile == double else "differs"
        found.append(say(f"advice.note.shortcut-{how}", double=double, tile=best.tile))
    return found


def ranking_value(advice: Advice, move: Move) -> str:
    """The figure by which the advice ranks a move."""
    ranked = advice.moves[advice.moves.index(move)]
    if ranked.simulated is None:
        return f"{ranked.heuristic:.0f}"
    values = ranked.simulated
    if advice.rank == "points" and advice.position.rules.counts_hands:
        return percent(values.endings.won, 1)
    return signed(values.expected, 2) if advice.rank == "points" else percent(values.win, 1)


def supposing_line(advice: Advice) -> str | None:
    """What was supposed or weighed otherwise, and what that did to the answer."""
    if not advice.before:
        return None
    position, told = advice.position, []
    for seat, holds, what in advice.suppositions:
        id = "advice.supposing.holds" if holds else "advice.supposing.lacks"
        told.append(say(id, who=seat_name(position, seat), what=what))
    for key, weight in advice.weight_changes:
        name = factor_words(position.rules, key).name
        told.append(say("advice.supposing.weight", name=name, key=key, weight=f"{weight:g}"))
    if (best := advice.best) and (was := advice.before.best):
        id = "advice.supposing.same" if best == was else "advice.supposing.changed"
        told.append(say(id, move=move_words(best), other=move_words(was)))
    return " ".join(told)


def method_line(advice: Advice) -> str:
    """How the answer was reached."""
    round_, rollouts = advice.position.round, {move.rollouts for move in advice.moves}
    if not advice.best or not advice.method:
        how = "heuristic" if advice.best else "no-move"
    elif advice.method == "solved" or advice.exact:
        how = "solved" if advice.method == "solved" else "exact"
    else:
        sampled = "up-to" if len(rollouts) > 1 else "sampled"
        how = "enumerated" if advice.method == "enumerated" else sampled
    level, times = say(f"naming.level.{advice.level}"), advice.best and advice.best.rollouts
    remarks = {
        "read": advice.read_plays and advice.deals > 1,
        "at-will": advice.estimates and round_.draws_remain and round_.rules.drawing == "at will",
        "weights": advice.weight_changes and advice.sample and advice.sample.level.learned,
        "guessed": round_.guessed,
    }
    more = (say(f"advice.method.{key}", count=round_.guessed) for key in remarks if remarks[key])
    return " ".join(
        [say(f"advice.method.{how}", level=level, count=advice.deals, times=times), *more]
    )


def notes(advice: Advice) -> list[str]:
    """What qualifies the answer."""
    lines = supposing_line(advice), *disagreements(advice), against_line(advice, advice.against)
    return [*filter(None, lines), *style_lines(advice)]
