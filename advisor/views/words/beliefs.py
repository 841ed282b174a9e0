"""Why the advisor believes that a seat holds a tile, in words."""

from advisor.analysis.advice import Advice
from advisor.analysis.explanation.beliefs import Belief, Clue, beliefs_about, moved_tiles
from advisor.game.position import Position
from advisor.views.words.names import chance, sentence
from advisor.views.words.players import subject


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
