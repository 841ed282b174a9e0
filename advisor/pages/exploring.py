"""The folds in which one tries things: lines to step through, what if, and other weights."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from advisor.analysis import LEVELS, Advice
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.explanation.lines import Example
from advisor.analysis.review.hindsight import FaceUp
from advisor.errors import AdvisorError
from advisor.game import Position
from advisor.messages import say
from advisor.pages import work
from advisor.pages.address import Settings
from advisor.pages.controls import Button, Group, Menu, Number
from advisor.pages.request import Request
from advisor.table.controls import banner, sentences
from advisor.table.tiles import own_hand
from advisor.views.blocks import Blocks, Fold, Section, Text, flattened, note
from advisor.views.html.table import table_html
from advisor.views.markup import tag
from advisor.views.results.advice import factors_table, what_if_table
from advisor.views.results.comparison import replies_table, why_blocks
from advisor.views.words import advice as words
from advisor.views.words.factors import factors_in
from advisor.views.words.lines import case_name, example_ending, hands_line, step_words
from advisor.views.words.names import seat_name

_SMALLEST_RANGE = 300  # of a slider


def _one_of(request: Request, id: str, about: Iterable[object], names: Sequence[str] = ()) -> Menu:
    """Its value is an index. `about` is the same in every language, and is the usual `names`."""
    items = [*map(str, about)]
    options = dict(enumerate(names or items))
    noted, label = request.noted((id, len(options), *items), 0), say(f"exploring.menu.{id}")
    menu = Menu(label, *noted, key=items[0], options=options, look="pills")
    return replace(menu, look="radio") if id == "case" else menu


def _steps(
    request: Request, end: Position, first: int, remark: str, under: Callable[[int], object]
) -> Blocks:
    """The board after some of the steps from index `first` on. `under` is told how many."""
    steps, (go, count) = end.round.steps[first:], request.noted((end, first), 1)
    to = {"back": max(count - 1, 1), "next": min(count + 1, len(steps)), "end": len(steps)}
    buttons = [Button(say(f"exploring.steps.{id}"), go, step) for id, step in to.items()]
    yield Group("steps", buttons, look="even")
    now = end.before(first + count) if count < len(steps) else end
    place = say("exploring.steps.place", step=count, steps=len(steps))
    yield Text(f"{step_words(end, steps[count - 1])}. {remark}", place)
    yield tag("div.variation", table_html(now)), own_hand(now, is_picture=True), under(count)


def _examples(request: Request, examples: Sequence[Example], remark: str) -> Blocks:
    """One round for each of some moves, with the other hands as they stand."""
    after = _one_of(request, "after", [each.plays[0] for each in examples])
    example = examples[after.value]
    yield len(examples) > 1 and after
    yield _steps(request, example.position, example.start - 1, remark, partial(hands_line, example))
    yield note(example_ending(example))


def _proof(request: Request, comparison: Comparison) -> Blocks:
    assert comparison.proof
    cases = comparison.proof.cases
    which = _one_of(request, "case", comparison.moves, [*map(case_name, cases)])
    case = cases[which.value]
    remark = say("exploring.steps.deals", count=case.deals) if case.deals > 1 else ""
    yield len(cases) > 1 and which
    yield _examples(request, [result.line for result in case.results], remark)


def _lines(request: Request, comparison: Comparison) -> Blocks:
    after = _one_of(request, "after", [each.move for each in comparison.lines])
    line = comparison.lines[after.value]
    ids, remark = ["likely", *(each.name for each in line.examples)], say("exploring.steps.example")
    which = _one_of(request, "line", ids, [say(f"exploring.line.{id}") for id in ids])
    yield [each for each in (after, which) if len(each.options) > 1]
    if which.value:
        yield _examples(request, [line.examples[which.value - 1]], remark)
    else:
        first = len(comparison.advice.position.round.steps)
        replies = line.turns and replies_table(comparison, line)
        yield _steps(request, line.likely, first, remark, lambda _: replies)


def why(request: Request, comparison: Comparison) -> Blocks:
    """With lines to step through, in place of those that a report prints."""
    stepping = {"proof": _proof, "lines": _lines}
    move, *rivals = comparison.moves
    title = say("exploring.against", move=move, rival=rivals[0]) if rivals else str(move)
    for block in flattened(why_blocks(comparison, title)):
        if isinstance(block, Fold) and block.id in stepping:
            yield Fold(block.title, stepping[block.id](request, comparison))
        else:
            yield block


def face_up(request: Request, view: FaceUp) -> Blocks:
    remark = say("exploring.steps.best-play" if view.solved else "exploring.steps.example")
    yield _examples(request, view.lines, remark)


def _change(advice: Advice, lead: str = "") -> Blocks:
    match = words.match_line(advice, advice.moves[0], advice.match_move)
    return Text(sentences(words.supposing_line(advice), match), lead), what_if_table(advice)


def what_if(request: Request, advice: Advice) -> Blocks:
    """How the advice would change if a seat held some tiles, or lacked them."""
    position = advice.position
    key, unseen = str(hash(position)), {str(tile): str(tile) for tile in advice.holdings}
    seats = {seat: seat_name(position, seat) for seat in position.lacks}
    verbs = {verb: say(f"exploring.what-if.{verb}") for verb in ("holds", "lacks")}

    def menu(id: str, first: object, options: Mapping[Any, str]) -> Menu:
        label, noted = say(f"exploring.what-if.{id}"), request.noted((id, key), first)
        return Menu(label, *noted, options=options, look="short")

    tiles = replace(menu("tiles", [], unseen), key=key, look="several")
    seat, verb = menu("seat", None, seats), menu("which", "holds", verbs)
    yield tiles, seat, verb
    if not (tiles.value and seat.value):
        yield note(say("exploring.what-if.help"))
        return
    suppose = (f"{seat.value} {verb.value} {' '.join(tiles.value)}",)
    try:
        after = request.later(work.analysis, position, request.settings, suppose)
    except AdvisorError as error:
        why_not = error.with_remedy(say("exploring.what-if.remedy-for-it")).message
        yield banner(say("exploring.what-if.impossible"), why_not, "problem")
    else:
        yield _change(after, words.headline(after)) if after else note(say("tap.thinking"))


def weights(request: Request, advice: Advice) -> Blocks:
    """The ranking with other weights in place of the usual ones."""
    position, changes = advice.position, tuple[str, ...]()
    names = {key: factor.name for key, factor in factors_in(position.rules).items()}
    pick, picked = request.noted("factors", ["BlkVal"])
    yield Menu(say("exploring.weights.which"), pick, picked, options=names, look="several")
    for key in picked:
        usual = round(advice.weights[key])
        widest, (slide, weight) = max(3 * abs(usual), _SMALLEST_RANGE), request.noted(key, usual)
        ends = (-widest, 0) if usual < 0 else (0, widest)
        label = say("exploring.weights.slider", factor=names[key], weight=usual)
        yield Number(label, slide, weight, ends=ends, is_slider=True)
        changes += (f"{key}={weight}",) if weight != usual else ()
    if not changes:
        yield note(say("exploring.weights.help"))
        return
    plain = work.analysis(position, Settings("novice"), weights=changes)
    yield Section(say("exploring.weights.heuristic"), _change(plain))
    yield Section(say("analyse.moves.factors"), factors_table(position, plain.moves))
    level = "legend" if LEVELS[advice.level].learned else advice.level
    if LEVELS[level].rollouts:
        settings = Settings(level, advice.rank, request.settings.reading)
        after = request.later(work.analysis, position, settings, (), changes)
        title = say("exploring.weights.level", level=say(f"naming.level.{level}"))
        yield Section(title, _change(after) if after else ["…"])
