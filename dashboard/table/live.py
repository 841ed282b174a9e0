"""The table while a game is followed, looked back on or repaired."""

from functools import lru_cache

from advisor.analysis.advice import Advice
from advisor.analysis.explanation.comparison import Comparison
from advisor.analysis.ranked_move import RankedMove
from advisor.editing.followed import Followed
from advisor.editing.hints import hint_for_problem
from advisor.editing.taps.dispatch import is_ending
from advisor.editing.taps.ending import holders
from advisor.editing.taps.plays import is_drawing, may_draw, scoring_play
from advisor.game.moves import Action
from advisor.game.position import Position
from advisor.game.tiles import SET, suits_of, tiles_in
from advisor.storage.history import Game
from advisor.text.grammar import counted, listed
from advisor.views.html.table import table_html
from advisor.views.markup import Markup, join, prose, tag
from advisor.views.words.advice import ranking_value
from advisor.views.words.games import winners_line
from advisor.views.words.names import seat_name
from advisor.views.words.position import turn_line
from dashboard.table import controls
from dashboard.table.answer import answer_banner, asked_banner
from dashboard.table.controls import banner, button, choice, labelled, repeating, row, toggle
from dashboard.table.tiles import asking_where, own_hand, tile_picker


@lru_cache(maxsize=256)
def _possible(position: Position) -> tuple[Action, ...]:
    return tuple(position.possible_actions())


def wants_advice(game: Followed) -> bool:
    if game.step or game.problem or game.view.repair:
        return False
    return game.position.turn == game.position.seat and not is_drawing(game)


def asked_move(game: Followed, advice: Advice | None) -> RankedMove | None:
    return next((m for m in advice.moves if str(m) == game.view.move), None) if advice else None


def _name(action: Action | None) -> str:
    return str(action.tile if action.kind == "play" else f"the {action.kind}") if action else ""


def _ending_banner(game: Followed) -> Markup:
    end, score = game.position, game.round.final_score
    if game.problem:
        detail = game.problem.message + hint_for_problem(game)
        return banner("Check the end of the round", detail, "problem")
    detail = turn_line(end)
    if score and score != end.score:
        detail = f"The round ended at {'–'.join(map(str, score))}."
    if game.round.ends_match and game.here.round + 1 == len(game.log.rounds):
        review = button("Review", "review", "primary")
        return banner(winners_line(end, game.round.winners), detail, "answer", review)
    onward = button("Next round", "next", "primary" if score else "", data_home=True)
    return banner("Round over", detail + ("" if score else " Enter the pips below."), "", onward)


def _prompt(game: Followed) -> Markup:
    """The banner when it gives no advice."""
    position, following = game.position, _name(game.next_play)
    if is_ending(game):
        return _ending_banner(game)
    who = seat_name(position, position.turn) if position.turn else ""
    if game.view.repair and position.turn:
        what = f"{game.view.repair.title()}{' before' * (game.view.repair == 'insert')} {following}"
        return banner(what, f"Tap what {who.replace('You', 'you')} played. Later plays stay.")
    if game.problem:
        remedy = "Repair it, or an earlier play."
        return banner(
            f"Play {game.here.step + 1} needs a repair",
            f"{game.problem.message} {remedy}{hint_for_problem(game)}",
            "problem",
        )
    if position.turn is None:
        return banner("The round would end here", turn_line(position))
    if is_drawing(game) and may_draw(position):
        return banner("You draw", "Tap the tile that you drew, or Draw again to play instead.")
    if is_drawing(game):
        return banner("You must draw", "Nothing fits. Tap the tile that you drew.", "answer")
    if position.turn == position.seat:
        return controls.waiting("Thinking…")
    if position.round.layout.is_empty:
        return banner(f"{who} to lead", "Tap the tile that is led.")
    if game.next_play:
        return banner(f"{who} to play", f"Next came {following}. Tap another tile to try it.")
    otherwise = "Draw for each tile drawn" if position.round.can_draw else "Pass"
    kept = " The later rounds are kept." * (game.here.round + 1 < len(game.log.rounds))
    return banner(f"{who} to play", f"Tap the tile that is played, or {otherwise}.{kept}")


def _flag(game: Followed, title: str, is_asked: bool) -> Markup:
    """The line above the board, which says so whenever that is not the game as it stands."""
    look, number, draft = "", game.here.round + 1, game.entry.draft
    if game.variation:
        plays = " ".join(str(action.tile or action.kind) for action in game.variation.plays)
        look, title = "variation", f"A variation, not the game: {plays}."
    elif not game.is_at_end or number < len(game.log.rounds) or game.next_play:
        place = f"before play {game.here.step + 1}" if game.next_play else "at its end"
        look, title = "past", f"Round {number}, {place}."
    elif is_asked:
        look, title = "past", "Only asked about. Nothing is played."
    unseen = game.position.round.guessed
    guessed = ["tile counts"] if draft and draft.is_guessed(game.log.rules) else []
    guessed += [counted(unseen, "table tile")] * bool(unseen)
    guesses = tag("p.flag", f"Guessed: {listed(guessed)}.") if guessed else None
    return join(tag(f"p.flag.title.{look}", title), guesses)


def _warnings(game: Followed) -> Markup | None:
    if not game.log.warnings:
        return None
    lines = (tag("p", prose(warning)) for warning in game.log.warnings)
    return tag("div.warnings", tag("div", lines), button("OK", "noted"), role="alert")


def _controls(game: Followed, saved: Game) -> Markup:
    position = game.position
    possible = _possible(position) if position.turn else ()
    can_pass = any(action.tile is None for action in possible)
    is_due = can_pass and not any(action.tile for action in possible)
    can_pass |= may_draw(position)
    word = "Draw" if position.round.can_draw else "Pass"
    is_first = game.here == game.places[0] and not game.variation
    is_last = game.is_at_end or bool(game.variation)
    return row(
        repeating(word, "pass", "primary" if is_due else "", dimmed=not can_pass),
        controls.undo_and_redo(saved),
        repeating("‹", "back", "step", is_first, aria_label="Step back"),
        repeating("›", "forward", "step", is_last, aria_label="Step forward"),
        button("Edit", "edit"),
        button("New", "new"),
        look="even",
    )


def _repairs(game: Followed) -> Markup | None:
    resume = None if game.is_at_end else button("Back to the game", "resume", "primary")
    if game.variation:
        return row(resume, button("Go on from here", "keep"), button("Discard", "discard"))
    if not game.next_play:
        return resume and row(resume)
    can_add = game.position.turn is not None
    return row(
        (
            toggle(how.title(), f"repair:{how}", game.view.repair == how, dimmed=not can_add)
            for how in ("replace", "insert")
        ),
        button("Delete", "repair:delete"),
        resume,
        aria_label=f"Repair {_name(game.next_play)}",
        role="group",
    )


def _calls(game: Followed) -> Markup | None:
    """For a play whose points were not claimed."""
    step, end = scoring_play(game), game.round.position
    if step is None or not end:
        return None
    before, action = end.round.steps[step]
    name = f"{action.tile}, {counted(before.points_of(action), 'point')}"
    calls = {"uncalled": "Uncalled", "muggins": "Muggins"}
    return labelled(name, choice("Points missed", "call", calls, action.call), "if missed")


def _questions(advice: Advice, asked: RankedMove | None) -> Markup:
    """The moves again, as words, so that asking about one cannot be taken for playing it."""
    chips = (
        toggle([str(move), tag("small", ranking_value(advice, move))], f"ask:{move}", move == asked)
        for move in advice.moves
    )
    hint = controls.note("A tile in your hand plays. To ask about a move instead, tap it here:")
    return join(hint, tag("div.choice.wrap.stacked", chips, role="group", aria_label="Ask about"))


def _tiles_left(game: Followed) -> Markup | None:
    """The other seats' hands at the end of a round, tile by tile."""
    end, seat, shown = game.position, game.view.shower, dict(game.entry.shown)
    seats = [each for side in holders(end) for each in side]
    names = {s: f"{s.title()} {shown.get(s, 0).bit_count()}/{end.tiles[s]}" for s in seats}
    clear = row(button("Clear the pips and tiles entered", "unshow")) if game.problem else None
    whose = labelled("Tiles left", choice("Whose tiles", "shower", names, seat))
    if seat not in seats or not seat:
        return join(whose, clear) if seats else None
    ruled_out = sum(shown.values()) | suits_of(end.lacks[seat])
    unseen = set(SET) - {*end.hand, *end.played, *tiles_in(ruled_out)}
    picked = tiles_in(shown.get(seat, 0))
    return join(whose, tile_picker(f"Tiles shown by {seat.title()}", picked, unseen), clear)


def _picker(game: Followed) -> Markup | None:
    position = game.position
    if position.turn is None or (position.turn == position.seat and not is_drawing(game)):
        return None
    is_blocked = game.problem and not game.view.repair
    kind, verb = ("draw", "drawn") if is_drawing(game) else ("play", "played")
    tiles = () if is_blocked else {a.tile for a in _possible(position) if a.tile and a.kind == kind}
    return tile_picker(f"The tile {verb} by {position.turn.title()}", available=tiles)


def live_table(
    game: Followed, saved: Game, title: str, advice: Advice | None, comparison: Comparison | None
) -> dict[str, Markup | None]:
    position, asked = game.position, asked_move(game, advice)
    flag = _flag(game, title, bool(asked))
    regions = {"banner": None, "warnings": _warnings(game), "flag": flag}
    if game.view.waiting:
        return regions | asking_where(position, game.view.waiting, game.view.queued)
    top, best = _prompt(game), advice.best if advice else None
    if advice and asked:
        top = asked_banner(advice, asked, comparison)
        best = comparison.moves[comparison.better] if comparison else best
    elif advice:
        top = answer_banner(advice, comparison)
    marked = asked or best
    table = table_html(position, marked.action if marked else None, game.view.aim)
    return regions | {
        "banner": top,
        "board": tag("div.variation", table) if game.variation else table,
        "hand": own_hand(position, best.tile if best else None),
        "controls": _controls(game, saved),
        "repairs": _repairs(game),
        "questions": _questions(advice, asked) if advice and len(advice.moves) > 1 else None,
        "picker": _tiles_left(game) if is_ending(game) else _picker(game),
        "calls": _calls(game),  # last, so that nothing moves when it appears
    }
