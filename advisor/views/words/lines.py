"""The ledger's lines, likely replies and example rounds in words."""

from advisor.analysis.explanation.comparison import Comparison, LedgerLine
from advisor.analysis.explanation.lines import Example, LikelyReply, Line
from advisor.game.notation import write_action
from advisor.game.position import Position
from advisor.game.round import Step
from advisor.game.tiles import Tile
from advisor.text.grammar import listed
from advisor.views.words.names import chance, own_side, points_words, seat_name
from advisor.views.words.position import points_note, turn_line

LIKELIEST_REPLIES = "Likeliest, if the first reply above is played"
LEDGER_TITLE = "Where the points come from"
_NAMES = {  # as a heading, and inside a sentence
    "now": ("Points now", "the points now"),
    "we go out": ("End bonus when we go out", "the end bonus when we go out"),
    "they go out": ("End bonus when they go out", "the end bonus when they go out"),
    "block": ("End bonus on a block", "the end bonus on a block"),
    "next turn": ("Your next turn", "your next turn"),
    "later turns": ("Your later turns", "your later turns"),
}
_OTHERS_TURNS = {"next turn": "{seat}'s next turn", "later turns": "{seat}'s later turns"}


def ledger_name(line: LedgerLine) -> str:
    return ledger_phrase(line) if line.seat and not line.is_own else _NAMES[line.part][0]


def ledger_phrase(line: LedgerLine) -> str:
    if line.seat and not line.is_own:
        return _OTHERS_TURNS[line.part].format(seat=line.seat.title())
    return _NAMES[line.part][1]


def ledger_rows(comparison: Comparison) -> list[tuple[str, float, float]]:
    """The lines that have any points, then the total."""
    lines = comparison.ledger
    total = sum(line.first for line in lines), sum(line.second for line in lines)
    return [*((r.line, r.first, r.second) for r in lines if r.first or r.second), ("Total", *total)]


def reply_words(reply: LikelyReply) -> str:
    """Such as "6-4L for 2 (31%)"."""
    points = f" for {reply.points}" if reply.points else ""
    return f"{reply.play}{points} ({chance(reply.chance)})"


def example_title(example: Example) -> str:
    return f"{example.name.title()}, {points_words(example.points)}"


def example_plays(example: Example) -> str:
    """The plays from the move on, each with what it scores."""
    return " ".join(
        play + points_note(step).strip()
        for play, step in zip(example.plays, example.steps, strict=True)
    )


def step_words(position: Position, step: Step) -> str:
    """Such as "Left 6-4L +2"."""
    play = write_action(step.action, step.before.layout.is_empty)
    return f"{seat_name(position, step.seat)} {play}{points_note(step)}"


def example_line(example: Example) -> str:
    """Who plays what, and how the round ends."""
    turns = ", ".join(step_words(example.position, step) for step in example.steps)
    return f"{turns}. {turn_line(example.position)}"


def example_ending(example: Example) -> str:
    total = f"In all, it comes to {points_words(example.points)} for {own_side(example.position)}."
    return f"At the end: {turn_line(example.position)} {total}"


def hands_line(example: Example, steps: int = 0) -> str:
    """The other hands after so many steps; empty while a draw is to come."""
    hands = example.hands_after(steps).items()
    held = listed(f"{seat.title()} has {_tiles(tiles)}" for seat, tiles in hands if tiles)
    return f"{held}." if held else ""


def _tiles(tiles: tuple[Tile, ...]) -> str:
    return " ".join(map(str, tiles))


def likely_line(position: Position, line: Line) -> str | None:
    """Each seat's likeliest reply, with its chance given those before it."""
    turns = [
        f"{seat_name(position, turn.seat)} {reply_words(turn.replies[0])}"
        for turn in line.turns
        if turn.replies
    ]
    return f"Likeliest after {line.move}: {', then '.join(turns)}." if turns else None
