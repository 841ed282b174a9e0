"""The Analyse page: its table, what each tab says, and the fields for scores and pips."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from advisor.analysis.advice import Advice
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.levels import LEVELS, usual_rank
from advisor.editing.editor import Editor
from advisor.editing.taps.kinds import AnyTap, FinalTap, Key, PipsTap, ScoreTap
from advisor.editing.taps.plays import holders
from advisor.errors import AdvisorError
from advisor.game.position import Position
from advisor.game.rules import Rules, Seat
from advisor.pages import work
from advisor.pages.address import Settings
from advisor.pages.request import Request, naming
from advisor.storage.history import Saved
from advisor.table import analyse
from advisor.table.controls import Regions, banner
from advisor.table.plays import plays_list
from advisor.text.samples import sample_lesson
from advisor.views.blocks import Blocks, Chart, Choice, Fold, Items, Link, Section, Text, note
from advisor.views.results.advice import factor_meanings, factors_table, moves_table, what_if_table
from advisor.views.results.comparison import holdings_picture, why_blocks
from advisor.views.words import advice as words
from advisor.views.words.beliefs import (
    against_line,
    reading_changes,
    style_line,
    style_lines,
    style_meanings,
)
from advisor.views.words.names import move_words, side_name
from advisor.views.words.position import heading_line, rules_line

TABS = {
    "moves": "Moves",
    "why": "Why",
    "tiles": "Tiles",
    "players": "Players",
    "record": "Share",
    "setup": "Settings",
}
_LEGEND = (
    " Expected is our points minus theirs, on average, to the end of the round. "
    "Win is the chance to win the match. Each ± is one standard error."
)
_FACTORS = "The heuristic's rules of thumb. They explain a move; the simulation ranks it."
_ARROWS = " An arrow marks a chance that reading the plays moved by five points or more."


def screen(
    request: Request, editor: Editor, saved: Saved
) -> tuple[Regions, Advice | None, Comparison | None]:
    return analyse.screen(
        editor,
        saved,
        lambda position: request.later(work.analysis, position, request.settings),
        lambda position, move: request.later(work.explained, position, request.settings, move),
    )


def leaving(request: Request, saved: Saved, taps: list[AnyTap]) -> Link | None:
    if Key.REVIEW in taps:
        return request.link("review", "", False, **naming(saved))
    return request.link("games") if Key.NEW in taps else None


def under_table(editor: Editor) -> Blocks:
    game = editor.game
    return plays_list(editor), note(heading_line(game.heading)), note(f"{rules_line(game.rules)}.")


def excuse(tab: str, editor: Editor, advice: Advice | None, is_thinking: bool) -> Text | None:
    """Why a tab has nothing to show, if that is so."""
    if editor.hides_advice and tab not in ("record", "setup"):
        return note("Advice is hidden until the round is over.")
    if tab not in ("moves", "why", "tiles"):
        return None
    if is_thinking:
        return note("Thinking…")
    if not advice or not (advice.best or tab == "tiles"):
        return note("Advice appears here when you have a move to choose.")
    return None


def moves(request: Request, advice: Advice, saved: Saved | None = None) -> Blocks:
    """Every move: its value, and its factors."""
    if sample := saved and naming(saved).get("sample"):
        yield Text(sample_lesson(sample), "In this sample:", "note")
    against = against_line(advice, request.later(work.against, advice) or ())
    yield Section(
        "", [moves_table(advice), words.disagreements(advice), against, style_lines(advice)]
    )
    yield Section("Factors", [note(_FACTORS), factors_table(advice.position, advice.moves)])
    yield factor_meanings(advice.position), Fold("Try other weights", (), "weights")
    yield Chart(advice.plot)
    yield note(words.method_line(advice) + (_LEGEND if advice.estimates else ""))


def why(comparison: Comparison) -> Blocks:
    return why_blocks(comparison, " against ".join(map(str, comparison.moves)))


def rivals(comparison: Comparison) -> Choice | None:
    """The moves that Why can set against the best one, if there are several."""
    advice = comparison.advice
    if len(advice.moves) < 3:
        return None
    current = next(str(move) for move in comparison.moves[::-1] if move != advice.best)
    return Choice("Against", "move", {str(m): str(m) for m in advice.moves[1:]}, current)


def tiles(request: Request, advice: Advice) -> Blocks:
    """Who holds each unseen tile, and what reading the plays changed."""
    changes, unread = reading_changes(advice), None
    if advice.read_plays and advice.best:
        settings = request.settings._replace(reading="off")
        unread = request.later(work.analysis, advice.position, settings)
    if unread and unread.best:
        move = (
            "is the same" if unread.best == advice.best else f"would be {move_words(unread.best)}"
        )
        changes = [f"Without reading the plays, the best move {move}.", *changes]
    yield changes and Section("What reading the plays changed", [Items(changes)])
    legend = note("The chance that each unseen tile is there." + _ARROWS * advice.read_plays)
    yield Section("Who holds what", [holdings_picture(advice), legend])


def against_whom(request: Request, advice: Advice | None) -> Blocks:
    if advice and advice.best and (against := request.later(work.against, advice)):
        same = f"No move is clearly better than {move_words(advice.best)} against any style."
        yield Section("Against whom", [against_line(advice, against) or same])


def seat_styles(request: Request, position: Position) -> dict[Seat, Text | None]:
    """For each of the other seats, what its plays suggest."""
    read = work.styles(position, request.settings)
    lines = {each.seat: style_line(position.rules, each) for each in read}
    return {seat: note(lines.get(seat)) for seat in position.lacks}


def styles_note(rules: Rules) -> Text | None:
    meanings = " ".join(f"{style.title()} {does}." for style, does in style_meanings(rules).items())
    return note(f"Auto lets champion work a style out from the match's plays. {meanings}")


def settings(request: Request, rules: Rules) -> Blocks:
    """The advisor's. They live in the address, so that a link carries them."""
    level, rank, reading = request.settings
    yield request.levels()
    if LEVELS[level].rollouts:
        ranks = {"points": "Points", "win": "Winning chance"}
        yield Choice("Rank by", "rank", ranks, rank or usual_rank(rules), is_short=True)
        yield note("This round's points, or the match.")
    if LEVELS[level].reads_plays:
        yield Choice(
            "Read the plays", "reading", {"on": "On", "off": "Off"}, reading, is_short=True
        )
        yield note("Someone who passed over a good move probably lacks its tile.")


def _change(advice: Advice, lead: str = "") -> Blocks:
    lines = (
        words.supposing_line(advice),
        words.match_line(advice, advice.moves[0], advice.match_move),
    )
    return Text(" ".join(filter(None, lines)), lead), what_if_table(advice)


def what_if(
    request: Request, advice: Advice, seat: Seat | None, holds: bool, held: Sequence[str]
) -> Blocks:
    """How the advice would change if the seat held these tiles, or lacked them."""
    if not (held and seat):
        return [note("Tap a tile and a seat. The game itself does not change.")]
    suppose = (f"{seat} {'holds' if holds else 'lacks'} {' '.join(held)}",)
    try:
        after = request.later(work.analysis, advice.position, request.settings, suppose)
    except AdvisorError as error:
        return [banner("That cannot be", f"{error.cause}; tap another tile or seat.", "problem")]
    return _change(after, words.headline(after)) if after else [note("Thinking…")]


def reweighed(request: Request, advice: Advice, weights: dict[str, int]) -> Blocks:
    """The ranking with these weights in place of the usual ones."""
    position, changes = advice.position, tuple(f"{name}={w}" for name, w in weights.items())
    if not changes:
        yield note("Move a slider to see the ranking change. The advice above stays as it is.")
        return
    plain = work.analysis(position, Settings("novice"), weights=changes)
    yield Section("By the heuristic", _change(plain))
    yield Section("Factors", factors_table(position, plain.moves))
    level = "legend" if LEVELS[advice.level].learned else advice.level
    if LEVELS[level].rollouts:
        after = request.later(
            work.analysis,
            position,
            Settings(level, advice.rank, request.settings.reading),
            (),
            changes,
        )
        title = f"By {level}, whose simulated players follow these weights"
        yield Section(title, _change(after) if after else ["…"])


class Field(NamedTuple):
    """For a number. It takes text: what is typed is kept, and the table says if it is wrong."""

    label: str
    tap: Callable[[str], AnyTap]  # to send what was typed
    value: object
    placeholder: object = ""


def score_fields(editor: Editor) -> list[list[Field]]:
    """In rows, as are the next."""
    rules, entry, fields = editor.game.rules, editor.entry, []
    score = entry.score
    for side in range(rules.sides):
        seats = [seat for seat in rules.clockwise if rules.side_of(seat) == side]
        label = " and ".join("You" if seat == entry.seat else seat.title() for seat in seats)
        fields.append(
            Field(f"Score: {label}", partial(ScoreTap, side), (score and score[side]) or "", 0)
        )
    return [fields]


def ending_fields(editor: Editor) -> list[list[Field]]:
    """The pips left, the opponents' first, or else the score that the round ended on."""
    end, typed, pips = editor.position, editor.entry.end.score, dict(editor.entry.end.pips)
    left = [
        Field(
            f"Pips: {' and '.join(map(str.title, side))}",
            partial(PipsTap, side),
            pips.get(side, ""),
        )
        for side in dict.fromkeys([*holders(end), *pips])
    ]
    if editor.round.final_score and not typed:
        return [left] if pips else []
    scores = []
    for side, before in enumerate(end.round.score):
        final = typed[side] if typed and typed[side] != before else ""
        scores.append(
            Field(f"Or the score: {side_name(end, side)}", partial(FinalTap, side), final, before)
        )
    return [left, scores]
