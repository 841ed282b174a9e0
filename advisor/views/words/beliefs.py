"""What the advisor believes of the others: the tiles that they hold, and their styles of play."""

from collections.abc import Sequence

from advisor.analysis import Advice, Against, SeatStyle
from advisor.analysis.explanation.beliefs import Belief, Clue, beliefs_about, moved_tiles
from advisor.game import Position, Rules, Style
from advisor.text.grammar import counted, listed
from advisor.views.words.names import chance, gap_size, move_words, sentence, subject

_MEANINGS: dict[Style, str] = {
    "skilled": "plays like champion's own simulated players",
    "heuristic": "follows the heuristic's factors",
    "greedy": "takes the most points now",
    "random": "plays any tile that fits",
}
_PLAYS: dict[Style, str] = {
    "skilled": "with skill",
    "heuristic": "by the heuristic",
    "greedy": "greedily",
    "random": "at random",
}


def belief_line(position: Position, belief: Belief) -> str:
    now, unread = chance(belief.chance), chance(belief.unread_chance)
    if belief.chance < belief.unread_chance:
        claim = "probably lacks" if belief.chance <= 0.35 else "is less likely to hold"
        figures = f"down from {unread} to {now}"
    else:
        likely = "almost surely" if belief.chance >= 0.9 else "probably"
        claim = f"{likely} holds" if belief.chance >= 0.6 else "may well hold"
        figures = f"up from {unread} to {now}"
    plain = [clue for clue in belief.clues if clue.is_plain]
    why = "; ".join(_clue(position, clue) for clue in plain)
    if not plain:
        why = "this is the advisor's hunch from the plays, and no sure sign"
    elif len(plain) < len(belief.clues):
        why += ". The rest is the advisor's hunch"
    return sentence(f"{subject(position, belief.seat)} {claim} {belief.tile} ({figures}): {why}")


def _clue(position: Position, clue: Clue) -> str:
    assert clue.passed_up
    who = subject(position, clue.seat)
    if not position.rules.scores_plays:
        return f"{who} could have played it at play {clue.play}, and chose {clue.move.tile}"
    could = f"{who} could have scored {clue.passed_up.points} with it"
    instead = f"took only {clue.move.points}" if clue.move.points else "did not"
    return f"{could} at play {clue.play}, and {instead}"


def reading_changes(advice: Advice, most: int = 3) -> list[str]:
    """The largest changes that reading the plays made to who holds what, each with its cause."""
    beliefs = beliefs_about(advice, moved_tiles(advice)[:most])
    return [belief_line(advice.position, belief) for belief in beliefs]


def style_meanings(rules: Rules) -> dict[Style, str]:
    return _MEANINGS if rules.scores_plays else _MEANINGS | {"greedy": "plays the heaviest tile"}


def style_line(rules: Rules, style: SeatStyle) -> str:
    """What is believed of one seat, and on what record."""
    who, likeliest = style.seat.title(), style.likeliest
    most = "taken the most points" if rules.scores_plays else "played the heaviest tile"
    taken = f"has {most} in {style.took_most} of {counted(style.choices, 'choice')}"
    if style.given:
        belief = f"is set to play {_PLAYS[style.given]}"
    elif not style.is_simulated:
        belief = "is taken to be skilled"
    else:
        is_sure = likeliest != "skilled" and style.chances[likeliest] >= 0.5
        other = max((s for s in style.chances if s != "skilled"), key=style.chances.__getitem__)
        verb = "probably plays" if is_sure else "may be playing"
        belief = f"{verb} {_PLAYS[other]} ({chance(style.chances[other])})"
    return f"{who} {taken}, and {belief}." if style.choices else f"{who} {belief}."


def style_lines(advice: Advice) -> list[str]:
    """For the seats that are simulated in a style of their own."""
    return [
        style_line(advice.position.rules, style) for style in advice.styles if style.is_simulated
    ]


def against_line(advice: Advice, against: Sequence[Against]) -> str | None:
    """Which move is best against whom, if that differs."""
    others = [each for each in against if each.move != advice.best]
    if not others or not advice.best:
        return None
    parts = []
    for move in dict.fromkeys(each.move for each in others):
        found = [each for each in others if each.move == move]
        gains = (gap_size(each.gain.size, advice.rank) for each in found)
        whom = listed((each.style for each in found), "or")
        parts.append(f"against {whom} ones, {move_words(move)} is better by {listed(gains, 'or')}")
    if same := [each.style for each in against if each not in others]:
        parts.append(f"against {listed(same, 'or')} ones, {move_words(advice.best)} holds")
    return f"The best move depends on the opponents: {'; '.join(parts)}."
