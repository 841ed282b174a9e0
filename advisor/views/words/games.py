"""A saved game, and the end of a match, in words."""

from pathlib import Path

from advisor.editing.editor import Editor
from advisor.game.position import Position
from advisor.records import Game, last_position
from advisor.text.grammar import counted
from advisor.views.words.names import game_name, side_name
from advisor.views.words.position import score_line


def needs_repair(game: Game) -> bool:
    problem = Editor(game).problem
    return bool(problem and not problem.is_unfinished)


def summary_line(game: Game) -> str:
    position = last_position(game)
    if position is None:
        return f"{game_name(game.rules)}, not fully entered"
    sizes = [len(entry.plays) for entry in game.rounds]
    plays = counted(sum(sizes), "play") + (f" in {len(sizes)} rounds" if sizes[1:] else "")
    what = "a position" if game.kind == "position" else plays
    repair = "; needs a repair" if needs_repair(game) else ""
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
