"""A saved game, and the end of a match, in words."""

from advisor.editing.conversion import record_of
from advisor.editing.exercises.practice import PracticeLog
from advisor.editing.followed import Followed
from advisor.editing.log import GameLog
from advisor.game.position import Position
from advisor.game.rules import Rules
from advisor.text.grammar import counted
from advisor.views.words.names import side_name
from advisor.views.words.position import score_line

GAME_NAMES = {"diederich": "Diederich's Muggins"}


def game_name(rules: Rules) -> str:
    return GAME_NAMES.get(rules.name) or rules.name.replace("-", " ").title()


def first_name(log: GameLog | PracticeLog) -> str:
    """What a game is called until it is renamed."""
    if isinstance(log, PracticeLog):
        return f"Practice against {log.against}"
    return "Position" if log.rounds[0].draft else "Game"


def summary_line(log: GameLog | PracticeLog) -> str:
    position = record_of(log)
    if position is None:
        return f"{game_name(log.rules)}, not fully entered"
    ends = (*position.earlier, position)
    sizes, repair = [len(end.round.steps) for end in ends], ""
    if isinstance(log, GameLog):
        sizes, problem = [len(each.plays) for each in log.rounds], Followed(log).rounds[-1].problem
        repair = "; needs a repair" if problem and not problem.is_unfinished else ""
    plays = counted(sum(sizes), "play") + (f" in {len(sizes)} rounds" if len(sizes) > 1 else "")
    return f"{game_name(log.rules)}, {plays}; {score_line(position)}{repair}"


def winners_line(end: Position, winners: tuple[int, ...]) -> str:
    if len(winners) != 1:
        return "A tie" if winners else "The game is over"
    name = side_name(end, winners[0])
    who = {"Us": "We win", "Them": "They win", "You": "You win"}.get(name, f"{name} wins")
    return f"{who} the match"
