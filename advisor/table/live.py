"""The table while a game is followed, looked back on or repaired."""

from functools import lru_cache

from advisor.analysis import Advice, RankedMove
from advisor.analysis.explanation.comparison import Comparison
from advisor.editing.editor import Editor
from advisor.editing.placing import may_draw
from advisor.editing.taps.dispatch import hint_for_problem
from advisor.editing.taps.kinds import AskTap, CallTap, Key, RepairTap, ShowingTap
from advisor.editing.taps.plays import holding, is_drawing, misfits_of_variation, scoring_play
from advisor.game import Action, Play, Position, suits_of, tiles_in
from advisor.messages import say
from advisor.storage.history import Saved
from advisor.table import controls
from advisor.table.answer import answer_banner, asked_banner
from advisor.table.controls import Regions, banner, key_button, labelled, row, sentences, toggle
from advisor.table.tiles import asking_where, hands_card, numbers_out, own_hand, tile_picker
from advisor.text.grammar import counted, listed
from advisor.views.html.table import table_html
from advisor.views.markup import Markup, join, prose, tag
from advisor.views.words.advice import ranking_value
from advisor.views.words.games import winners_line
from advisor.views.words.names import seat_name
from advisor.views.words.position import turn_line


@lru_cache(maxsize=256)
def _possible(position: Position) -> tuple[Action, ...]:
    return tuple(position.possible_actions())


def _name(play: Play | None) -> str:
    if play and play.kind != "play":
        return say(f"live.play.{play.kind}")
    return str(play.tile) if play else ""


def _ending_banner(editor: Editor) -> Markup:
    end, score = editor.position, editor.round.final_score
    if editor.problem:
        hint = say("live.ending.sheet") if editor.cures else hint_for_problem(editor)
        detail = sentences(editor.problem.message, hint)
        return banner(say("live.ending.check"), detail, "problem")
    detail = turn_line(end)
    if editor.round.ends_match and editor.here.round + 1 == len(editor.game.rounds):
        review = key_button(Key.REVIEW, "primary")
        return banner(winners_line(end, editor.round.winners), detail, "answer", review)
    onward = key_button(Key.NEXT, "primary" if score else "", data_home=True)
    detail = sentences(detail, not score and say("live.ending.pips"))
    return banner(say("tap.round-over"), detail, "", onward)


def _review(editor: Editor) -> Markup | None:
    """After a round that was played without advice. A match's last has it in the banner."""
    is_due = editor.game.hides_advice and editor.is_ending and not editor.round.ends_match
    return row(controls.button(say("live.review-moves"), Key.REVIEW, "primary")) if is_due else None


def _prompt(editor: Editor) -> Markup:
    """The banner when it gives no advice."""
    position, following = editor.position, _name(editor.next_play)
    if editor.is_ending:
        return _ending_banner(editor)
    who = seat_name(position, position.turn) if position.turn else ""
    if editor.cursor.repair and position.turn:
        whose = "own" if position.turn == position.seat else "other"
        what = say(f"live.repair.{editor.cursor.repair}-play", play=following)
        return banner(what, say(f"live.repair.{whose}", name=who))
    if editor.problem:
        remedy = say("live.repair.how")
        detail = sentences(editor.problem.message, remedy, hint_for_problem(editor))
        return banner(say("live.repair.needed", number=editor.here.step + 1), detail, "problem")
    if position.turn is None:
        return banner(say("live.prompt.would-end"), turn_line(position))

    def prompt(headline: str, detail: str, look: str = "", more: object = None) -> Markup:
        said = (say(f"live.prompt.{id}", name=who, play=following) for id in (headline, detail))
        return banner(next(said), sentences(*said, more), look)

    if is_drawing(editor) and may_draw(position):
        return prompt("you-draw", "or-play")
    if is_drawing(editor):
        return prompt("must-draw", "drawn", "answer")
    if position.turn == position.seat and editor.hides_advice:
        return prompt("your-turn", "hidden-play" if position.legal_moves() else "hidden-pass")
    if position.turn == position.seat:
        return controls.waiting()
    if position.round.layout.is_empty:
        return prompt("to-lead", "led")
    if editor.next_play:
        return prompt("to-play", "next-came")
    kept = editor.game.rounds[editor.here.round + 1 :] and say("live.prompt.later-kept")
    return prompt("to-play", "or-draw" if position.round.can_draw else "or-pass", more=kept)


def _flag(editor: Editor, saved: Saved, is_asked: bool) -> Markup:
    """The line above the board, which says so whenever that is not the game as it stands."""
    look, number, snapshot = "", editor.here.round + 1, editor.entry.snapshot
    unsaved = "sample" if saved.origin and saved.origin[0] == "sample" else "copy"
    title = say("live.flag.saved" if saved.id else f"live.flag.{unsaved}", game=saved.game.label)
    if editor.variation:
        misfits = misfits_of_variation(editor)
        look, plays = "variation", controls.plays_line(misfits or editor.variation[1])
        title = say("live.flag.misfit" if misfits else "live.flag.variation", plays=plays)
    elif not editor.is_at_end or number < len(editor.game.rounds) or editor.next_play:
        look, place = "past", "before" if editor.next_play else "at-end"
        title = say(f"live.flag.{place}", round=number, play=editor.here.step + 1)
    elif is_asked:
        look, title = "past", say("live.flag.asked")
    elif snapshot and editor.position.round.lead_is_forced:
        look, title = "past", say("live.flag.first")
    unseen = editor.position.round.guessed
    marks = snapshot.guessed if snapshot else frozenset()
    guessed = [say("live.flag.counts")] if marks - {"spinner"} else []
    guessed += [say("live.flag.spinner")] if "spinner" in marks else []
    guessed += [say("live.flag.tiles", count=unseen)] * bool(unseen)
    guesses = tag("p.flag", say("live.flag.guessed", things=listed(guessed))) if guessed else None
    return join(tag(f"p.flag.title.{look}", title), guesses)


def _warnings(saved: Saved) -> Markup | None:
    if not saved.warnings:
        return None
    lines = (tag("p", prose(warning)) for warning in saved.warnings)
    return tag("div.warnings", tag("div", lines), key_button(Key.NOTED), role="alert")


def _controls(editor: Editor, saved: Saved) -> Markup:
    position = editor.position
    possible = _possible(position) if position.turn else ()
    can_pass = any(action.tile is None for action in possible)
    is_due = can_pass and not any(action.tile for action in possible)
    can_pass |= may_draw(position)
    word = say("tap.button.draw" if position.round.can_draw else "tap.button.pass")
    is_first = editor.here == editor.places[0] and not editor.variation
    is_last = editor.is_at_end or bool(editor.variation)
    return row(
        controls.repeating(word, Key.PASS, "primary" if is_due else "", dimmed=not can_pass),
        controls.undo_and_redo(saved),
        controls.repeating("‹", Key.BACK, "step", is_first, aria_label=say("live.back")),
        controls.repeating("›", Key.FORWARD, "step", is_last, aria_label=say("live.forward")),
        None if editor.game.is_practice else key_button(Key.EDIT),
        key_button(Key.NEW),
        look="even",
    )


def _repairs(editor: Editor) -> Markup | None:
    resume = None if editor.is_at_end else key_button(Key.RESUME, "primary")
    is_fixed = editor.game.is_practice
    if editor.variation:
        can_keep = not (is_fixed or misfits_of_variation(editor))
        keep = key_button(Key.KEEP) if can_keep else None
        return row(resume, keep, key_button(Key.DISCARD))
    if is_fixed or not editor.next_play:
        return resume and row(resume)
    repair, dimmed = editor.cursor.repair, editor.position.turn is None
    changes = (
        toggle(say(f"live.repair.{how}"), RepairTap(how), repair == how, dimmed=dimmed)
        for how in ("replace", "insert")
    )
    delete = controls.button(say("live.repair.delete"), RepairTap("delete"))
    name = say("live.repair.group", play=_name(editor.next_play))
    return row(changes, delete, resume, aria_label=name, role="group")


def _calls(editor: Editor) -> Markup | None:
    """For a play whose points were not claimed."""
    step, end = scoring_play(editor), editor.round.position
    if step is None or not end or editor.game.is_practice:
        return None
    before, action = end.round.steps[step]
    name = f"{action.tile}, {counted(before.points_of(action), 'point')}"
    calls = {call: say(f"live.call.{call}") for call in ("uncalled", "muggins")}
    buttons = controls.choice(say("live.call.missed"), CallTap, calls, action.call)
    return labelled(name, buttons, say("live.call.if-missed"))


def _questions(advice: Advice, asked: RankedMove | None) -> Markup:
    """The moves again, as words, so that asking about one cannot be taken for playing it."""
    labels = {str(move): ranking_value(advice, move) for move in advice.moves}
    chips = {move: [move, tag("small", value)] for move, value in labels.items()}
    buttons = controls.choice(say("live.ask.group"), AskTap, chips, str(asked), "wrap.stacked")
    return join(controls.note(say("live.ask.how")), buttons)


def _tiles_left(editor: Editor) -> Markup | None:
    """The other seats' hands at the end of a round, tile by tile."""
    if editor.game.is_practice:
        return hands_card(say("tap.hands"), editor.position)
    end, seat, shown = editor.position, editor.cursor.showing, dict(editor.entry.end.shown)
    seats = holding(end)
    names = {s: f"{seat_name(end, s)} {shown.get(s, 0).bit_count()}/{end.tiles[s]}" for s in seats}
    clear = row(key_button(Key.UNSHOW)) if editor.problem else None
    buttons = controls.choice(say("live.ending.whose"), ShowingTap, names, seat, "wrap")
    whose = labelled(say("live.ending.left"), buttons)
    if seat not in seats or not seat:
        return join(whose, clear) if seats else None
    ruled_out = sum(shown.values()) | suits_of(end.lacks[seat])
    unseen = set(end.rules.tiles) - {*end.hand, *end.played, *tiles_in(ruled_out)}
    name = say("live.ending.shown", name=seat_name(end, seat))
    return join(whose, tile_picker(name, tiles_in(shown.get(seat, 0)), unseen), clear)


def _picker(editor: Editor) -> Markup | None:
    position = editor.position
    if position.turn is None or (position.turn == position.seat and not is_drawing(editor)):
        return None
    is_blocked = editor.problem and not editor.cursor.repair
    kind, name = "draw" if is_drawing(editor) else "play", seat_name(position, position.turn)
    tiles = () if is_blocked else {a.tile for a in _possible(position) if a.tile and a.kind == kind}
    return tile_picker(say(f"live.picker.{kind}", name=name), available=tiles)


def wants_advice(editor: Editor) -> bool:
    if editor.problem or editor.cursor.repair or editor.hides_advice:
        return False
    return editor.position.turn == editor.position.seat and not is_drawing(editor)


def live_table(
    editor: Editor, saved: Saved, advice: Advice | None, comparison: Comparison | None
) -> Regions:
    position, moves = editor.position, advice.moves if advice else ()
    asked = next((move for move in moves if str(move) == editor.cursor.move), None)
    flag, doubts = _flag(editor, saved, bool(asked)), controls.doubts(editor)
    regions = {"banner": None, "warnings": _warnings(saved), "doubts": doubts, "flag": flag}
    if editor.cursor.waiting:
        tile, queued = editor.cursor.waiting, editor.cursor.queued
        return regions | asking_where(position, tile, queued, tells=not editor.hides_advice)
    top, best = _prompt(editor), advice.best if advice else None
    if advice and asked:
        top = asked_banner(advice, asked, comparison)
        best = comparison.moves[comparison.better] if comparison else best
    elif advice:
        top = answer_banner(advice, comparison)
    marked = asked or best
    table = table_html(position, marked.action if marked else None, editor.cursor.aim)
    if editor.cursor.unconfirmed:
        board = tag("div.variation", table)
        return {"banner": None, "flag": flag, "board": board, **controls.question(editor)}
    return regions | {
        "banner": top,
        "board": tag("div.variation", table) if editor.variation else table,
        "out": numbers_out(position),
        "hand": own_hand(position, best.tile if best else None),
        "controls": _controls(editor, saved),
        "review": _review(editor),
        "repairs": _repairs(editor),
        "questions": _questions(advice, asked) if advice and len(advice.moves) > 1 else None,
        "picker": _tiles_left(editor) if editor.is_ending else _picker(editor),
        "switch": controls.advice_switch(saved),
        "calls": _calls(editor),  # last, so that nothing moves when it appears
    }
