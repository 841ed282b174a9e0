"""The ledger's lines, likely replies and example rounds in words."""

from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.ledger import LedgerLine
from advisor.analysis.explanation.lines import Example, LikelyReply
from advisor.display import as_words
from advisor.game.notation import write_action
from advisor.text.grammar import counted
from advisor.views.words.names import chance

LIKELIEST_REPLIES = "Likeliest, if the first reply above is played"
_NAMES = {
    "now": "Points now",
    "we go out": "End bonus when we go out",
    "they go out": "End bonus when they go out",
    "block": "End bonus on a block",
}


@as_words.register(LedgerLine)
def ledger_name(line: LedgerLine) -> str:
    if line.seat is None:
        return _NAMES[line.part]
    return f"Your {line.part}" if line.is_own else f"{line.seat.title()}'s {line.part}"


def ledger_title(comparison: Comparison) -> str:
    deals = comparison.traces.count if comparison.traces else 0
    return f"Where the points come from, on the same {counted(deals, 'deal')}"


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
    return f"{example.name.title()}, {example.points:+.3g}"


def example_plays(example: Example) -> str:
    """The plays from the move on, each with what it scores."""
    round_ = example.position.round
    steps = round_.steps[example.start - 1 :]
    scores = [sum(each.score) for each in (*(step.before for step in steps), round_)]
    return " ".join(
        write_action(step.action, step.before.layout.is_empty)
        + (f"+{now - was}" if now > was else "")
        for step, was, now in zip(steps, scores, scores[1:], strict=False)
    )
