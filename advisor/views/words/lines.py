"""How a round goes on, in words: the ledger, likely replies, example rounds and proofs."""

from advisor.analysis import Rank
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.ledger import LedgerLine
from advisor.analysis.explanation.lines import Example, LikelyReply
from advisor.analysis.explanation.proof import Case, CaseResult, Condition, Proof, Span
from advisor.game import Position, Step, write_action
from advisor.messages import say
from advisor.text.grammar import listed
from advisor.views.words import names
from advisor.views.words.names import chance, name_of, points_words, seat_name, suits
from advisor.views.words.position import points_note, turn_line

_ROUNDING = 1e-9


def ledger_name(line: LedgerLine) -> str:
    whose = "hands" if line.rules.counts_hands and not line.seat else "own"
    id = f"{'named' if line.player else whose}.{line.part.replace(' ', '-')}"
    name = say(f"figures.ledger.{id}", who=line.player)
    kinds = listed((say(f"tap.bonus.{kind}") for kind in line.bonuses), "or")
    return say("figures.ledger.bonus", turn=name, kinds=kinds) if kinds else name


def ledger_headings(comparison: Comparison) -> tuple[str, str]:
    if comparison.advice.position.rules.counts_hands:
        return say("figures.ledger.hands.title"), say("figures.ledger.hands.unit")
    return say("figures.ledger.title"), say("figures.ledger.points")


def ledger_rows(comparison: Comparison) -> list[tuple[str, float, float]]:
    """The lines that have any points, then the total."""
    lines = comparison.ledger
    total = sum(line.first for line in lines), sum(line.second for line in lines)
    rows = [(line.line, line.first, line.second) for line in lines if line.first or line.second]
    return [*rows, (say("figures.ledger.total"), *total)]


def reply_words(reply: LikelyReply) -> str:
    """Such as "6-4L for 2 (31%)"."""
    play = say(f"figures.line.stuck.{reply.play}") if isinstance(reply.play, str) else reply.play
    often = chance(reply.chance)
    scoring = say("figures.line.scoring", play=play, score=reply.points, chance=often)
    return scoring if reply.points else f"{play} ({often})"


def example_title(example: Example) -> str:
    return say(f"figures.example.name.{example.name}", points=points_words(example.points))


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
    position = example.position
    id = "figures.example.your-total" if position.seat == "bottom" else "figures.example.total"
    total = say(id, points=points_words(example.points), who=seat_name(position, position.seat))
    return f"{say('figures.example.end')} {turn_line(position)} {total}"


def hands_line(example: Example, steps: int = 0) -> str:
    """The other hands after so many steps; empty while a draw is to come."""
    hands = example.hands_after(steps).items()
    held = {seat_name(example.position, seat): " ".join(map(str, tiles)) for seat, tiles in hands}
    return " ".join(say("figures.example.hand", who=who, tiles=t) for who, t in held.items() if t)


def proof_title(proof: Proof) -> str:
    return say(f"figures.proof.{'known' if proof.best_play else 'title'}", count=proof.deals)


def assumption_line(proof: Proof) -> str:
    """What the results are, and how the round is taken to go on."""
    is_hands = proof.rank == "points" and proof.cases[0].results[0].line.position.rules.counts_hands
    keys = [f"result.{'hands' if is_hands else proof.rank}"]
    keys += ["best-play" if proof.best_play else "skilled"]
    return " ".join(say(f"figures.proof.{key}") for key in keys + ["differs"] * proof.differs)


def _held(condition: Condition) -> str:
    if condition.number is None:
        return str(condition.tile)
    return suits(condition.number, 1) if condition.holds else names.suit_name(condition.number)


def case_name(case: Case) -> str:
    """Such as "Left has 4-4 but no 6-1; Top has no 3s"."""
    position, parts = case.results[0].line.position, []
    for seat in dict.fromkeys(condition.seat for condition in case.conditions):
        own = [condition for condition in case.conditions if condition.seat == seat]
        has, lacks = ([_held(each) for each in own if each.holds == way] for way in (True, False))
        who, held, lacked = seat_name(position, seat), listed(has), listed(lacks, "or")
        how = "both" if has and lacks else "has" if has else "lacks"
        parts.append(say(f"figures.case.{how}", who=who, held=held, lacked=lacked))
    return "; ".join(parts) or say("figures.case.any", count=case.deals)


def _figure(value: float, rank: Rank) -> str:
    if rank == "points":
        return points_words(value)
    if _ROUNDING <= value <= 1 - _ROUNDING:
        return chance(value)
    return say("figures.proof.loses" if value < _ROUNDING else "figures.proof.wins")


def result_words(result: CaseResult, rank: Rank) -> tuple[str, str]:
    """The result, and its range if the case's deals differ."""
    span: Span = result.points if rank == "points" else result.win
    if span.most - span.least < _ROUNDING:
        return _figure(span.mean, rank), ""
    least, most = (points_words(v) if rank == "points" else chance(v) for v in span[1:])
    return _figure(span.mean, rank), say("figures.span", least=least, most=most)


def sure_line(comparison: Comparison, index: int) -> str | None:
    """What the move with this index makes sure of, if the other is not shown to do as much."""
    proof = comparison.proof
    if not proof or not (prize := proof.sure[index]) or proof.sure[1 - index] in (prize, "match"):
        return None
    position, (better, worse) = comparison.advice.position, comparison.in_order
    move, key = comparison.moves[index], "hand" if position.rules.counts_hands else "round"
    is_bolder = better.expected > move.expected and better.endings.won < worse.endings.won - 0.01
    key = "match" if prize == "match" else f"safe-{key}" if is_bolder else key
    return say(f"reasons.sure.{key}", move=name_of(position, move), other=name_of(position, better))
