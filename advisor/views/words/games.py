"""A saved game, and the end of a match, in words."""

from pathlib import Path

from advisor.editing.editor import Editor
from advisor.game.position import Position
from advisor.game.rules import Rules
from advisor.records import Game, last_position
from advisor.text.grammar import counted
from advisor.views.words.names import side_name
from advisor.views.words.position import score_line

GAME_NAMES = {"diederich": "Diederich's Muggins", "fives-and-threes": "Fives and Threes"}


def game_name(rules: Rules) -> str:
    return GAME_NAMES.get(rules.name) or rules.name.replace("-", " ").title()


def summary_line(game: Game) -> str:
    position = last_position(game)
    if position is None:
        return f"{game_name(game.rules)}, not fully entered"
    sizes, problem = [len(entry.plays) for entry in game.rounds], Editor(game).problem
    plays = counted(sum(sizes), "play") + (f" in {len(sizes)} rounds" if sizes[1:] else "")
    what = "a position" if game.kind == "position" else plays
    repair = "; needs a repair" if problem and not problem.is_unfinished else ""
    return f"{game_name(game.rules)}, {what}; {score_line(position)}{repair}"


def copy_line(copy: Path) -> str:
    return (
        f"Your games were upgraded to this release's format. The old file is kept as {copy}, "
        "and can be deleted once you have seen that they open."
    )


def winners_line(end: Position, winners: tuple[int, ...]) -> str:
    if len(winners) != 1:
        return "A tie" if winners else "The game is over"
    name = side_name(end, winners[0])
    who = {"Us": "We win", "Them": "They win", "You": "You win"}.get(name, f"{name} wins")
    return f"{who} the match"
