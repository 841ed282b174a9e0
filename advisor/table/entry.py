"""The table while a position, or the start of a round, is entered."""

from functools import partial
from typing import get_args

from advisor.editing.editor import Editor
from advisor.editing.taps import kinds
from advisor.editing.taps.kinds import Key, Number, read_tap
from advisor.editing.taps.snapshot import selected_slot, sizes_shown, slots_for
from advisor.game import ARMS, Arm, Rules, Seat, Tile
from advisor.game.setup import leaders
from advisor.messages import say
from advisor.records import Ends, Snapshot, as_first_round, leader_implied
from advisor.storage.history import Saved
from advisor.table import controls
from advisor.table.controls import Regions, banner, button, choice, key_button, labelled, note, row
from advisor.table.tiles import tile_picker
from advisor.text.grammar import counted
from advisor.views.html.table import count_html
from advisor.views.markup import Markup, card, join, tag
from advisor.views.svg.chain import chain_svg
from advisor.views.words.names import name_at
from advisor.views.words.position import rules_line

NUMBERS: tuple[Number, ...] = get_args(Number)
Screen = tuple[str, Regions]  # the prompt, and what lies under it


def player(editor: Editor, holder: str) -> str:
    """A seat or the boneyard, before there is a position."""
    seat = next((seat for seat in editor.game.rules.seats if seat == holder), None)
    names = dict(editor.game.heading.names)
    return name_at(names, editor.entry.seat, seat) if seat else say("naming.boneyard")


def _doubted(editor: Editor) -> set[Tile]:
    """The tiles that a photograph left in doubt, and a spinner that is still a guess."""
    snapshot = editor.entry.snapshot
    is_guess = snapshot and "spinner" in snapshot.guessed
    spinner = snapshot.laid.spinner(editor.game.rules) if snapshot and is_guess else None
    return set(filter(None, (*editor.entry.notes.doubts, spinner)))


def _first_round(editor: Editor) -> Markup | None:
    """The question, where it decides the lead. A position has it only while that may be so."""
    entry, rules = editor.entry, editor.game.rules
    is_first = entry.number == 1 or (entry.snapshot and as_first_round(editor.game))
    is_open = is_first or entry.number or not entry.snapshot
    if rules.first_lead == "any" or not rules.target or editor.previous or not is_open:
        return None
    name, answers = (say("entry.hand.first"), {"yes": say("entry.yes"), "no": say("entry.no")})
    buttons = choice(name, kinds.FirstTap, answers, "yes" if is_first else "no")
    lead = "tile" if rules.first_lead[0].isdigit() else rules.first_lead
    return labelled(name, buttons, say(f"entry.lead.{lead}", tile=rules.first_lead))


def _hand(editor: Editor) -> Screen:
    entry, rules = editor.entry, editor.game.rules
    free = set(rules.tiles) - (entry.snapshot or Snapshot("line")).tiles
    picker = tile_picker(say("entry.hand.name"), entry.hand, free, _doubted(editor))
    first = _first_round(editor)
    if entry.snapshot:
        regions = {"picker": picker, "start": first and card("", first)}
        return say("entry.hand.held", tiles=counted(len(entry.hand), "tile")), regions
    end = editor.previous.position if editor.previous else None
    implied, due = leader_implied(rules, entry, end), leaders(end, ()) if end else rules.clockwise
    seats = {seat: player(editor, seat) for seat in ([implied] if implied else due)}
    name, which = say("entry.hand.leader"), "later" if editor.previous else "dealt"
    leader = labelled(name, choice(name, kinds.LeaderTap, seats, implied or entry.leader, "wrap"))
    gaps = {"number": editor.here.round + 1, "picked": len(entry.hand), "size": rules.hand_size}
    return say(f"entry.hand.{which}", **gaps), {"picker": picker, "start": card("", leader, first)}


def _forms(snapshot: Snapshot) -> Markup:
    forms = {"line": say("entry.board.line"), "ends": say("entry.board.ends")}
    return choice(say("entry.board.form"), kinds.FormTap, forms, snapshot.form, "even")


def _whole_board(editor: Editor, snapshot: Snapshot) -> Screen:
    rules, aim = editor.game.rules, editor.cursor.aim
    chain, slot = snapshot.laid, selected_slot(snapshot, aim)
    tile = chain.slots[slot] if slot else None
    free = set(rules.tiles) - {*editor.entry.hand, *chain.tiles}
    if not slot:
        free = {each for each in free if any(slots_for(chain, each, rules, aim))}
    start = editor.round.position and editor.round.position.round.start
    count = (start and count_html(start.rules, start.layout)) or counted(len(chain.tiles), "tile")
    first = "entry.board.spinner-first" if rules.doubles == "spinner" else "entry.board.any-first"
    laying = f"entry.laying.{aim}" if aim in ARMS else "entry.board.outward"
    prompt, actions = say(laying if chain.tiles else first), _forms(snapshot)
    if tile:
        sure = None if "spinner" in snapshot.guessed else chain.spinner(rules)
        can_spin = rules.doubles == "spinner" and tile.is_double and tile != sure
        spin = button(say("entry.board.spin"), kinds.SpinnerTap(tile)) if can_spin else None
        prompt = say("entry.board.replace", tile=tile)
        lift = button(say("entry.board.lift", tile=tile), Key.LIFT, "primary")
        actions = row(lift, spin, key_button(Key.CANCEL))
    board = chain_svg(chain, rules, aim, _doubted(editor)), tag("div.tally", count)
    picker = tile_picker(say("entry.board.tiles"), chain.tiles, free)
    return prompt, {"board": tag("div.table", board), "actions": actions, "picker": picker}


def _arm_row(ends: Ends, arm: Arm) -> Markup:
    def key(n: Number) -> Markup:
        label, is_on = str(end) if end == (n, n) else n, end in (n, (n, n))
        return controls.toggle(label, kinds.EndTap(arm, n), is_on, data_repeat=True)

    end = ends.at(arm)
    keys = controls.group("choice.numbers", say(f"entry.end.{arm}"), map(key, NUMBERS))
    return labelled(say(f"entry.arm.{arm}"), keys)


def _bag_row(ends: Ends, n: Number) -> Markup:
    name = say("entry.ends.showing", number=n)
    return labelled(name, controls.stepper(name, partial(kinds.BagTap, n), ends.ends.count(n)))


def _ends(editor: Editor, snapshot: Snapshot) -> Screen:
    ends, rules = snapshot.ends, editor.game.rules
    doubles, free = rules.doubles, set(rules.tiles) - set(editor.entry.hand)
    rows = [_arm_row(ends, arm) for arm in (ARMS if doubles == "spinner" else ARMS[:2])]
    if doubles == "branching":
        rows = [_bag_row(ends, n) for n in NUMBERS]
    elif doubles == "spinner":
        name, tiles = say("entry.ends.spinner"), {Tile(n, n): f"{n}-{n}" for n in NUMBERS}
        spinner = choice(name, kinds.SpinnerTap, tiles, ends.spinner, "numbers")
        rows.insert(0, labelled(name, spinner))
    seen = tile_picker(say("entry.ends.seen"), snapshot.tiles, free)
    twice = note(say("entry.ends.twice")) if doubles != "branching" else None
    return say("entry.ends.prompt"), {
        "board": card("", rows, twice),
        "picker": join(note(say("entry.ends.others")), seen),
        "actions": _forms(snapshot) if doubles != "branching" else None,
    }


def _lacks(snapshot: Snapshot, seat: Seat, name: str) -> Markup:
    lacked = {n for who, each in (*snapshot.passed, *snapshot.lacks) if who == seat for n in each}
    label = say("entry.seats.who-lacks", name=name)
    keys = (controls.toggle(n, kinds.LackTap(seat, n), n in lacked) for n in NUMBERS)
    return labelled(say("entry.seats.lacks"), controls.group("choice.numbers", label, keys))


def _seats(editor: Editor, snapshot: Snapshot) -> Screen:
    cards = []
    for holder, size in sizes_shown(editor, snapshot).items():
        name, tap = player(editor, holder), partial(kinds.SizeTap, holder)
        guess = "" if holder in snapshot.entered_sizes else say("entry.seats.guess")
        count = controls.stepper(say("entry.seats.tiles", name=name), tap, size)
        if seat := next((seat for seat in editor.game.rules.seats if seat == holder), None):
            holds = labelled(say("entry.seats.holds", name=name), count, guess)
            cards.append(card("", holds, _lacks(snapshot, seat, name)))
        elif snapshot.form == "ends":
            cards.append(card("", labelled(say("entry.seats.boneyard"), count, guess)))
    again = row(button(say("entry.seats.guess-again"), Key.GUESS))
    return say("entry.seats.prompt"), {"seats": join(cards, bool(snapshot.entered_sizes) and again)}


def _screen(editor: Editor) -> Screen:
    if editor.step == "rules":
        return say("entry.game"), {}
    if editor.step == "hand" or not (snapshot := editor.entry.snapshot):
        return _hand(editor)
    board = _whole_board if snapshot.form == "line" else _ends
    return (_seats if editor.step == "seats" else board)(editor, snapshot)


def _status(editor: Editor, prompt: str) -> Markup:
    """What is still missing or wrong, with the way onward."""
    position, problem, snapshot = editor.round.position, editor.problem, editor.entry.snapshot
    if position is None and problem:
        go = None
        if problem.where != editor.step and problem.where in editor.steps:
            step = say(f"entry.step.{problem.where}")
            go = button(say("entry.go", step=step), Key.DONE, "primary")
        return banner(prompt, problem.message, "" if problem.is_unfinished else "problem", go)
    assert position
    start = position.round.start
    score = "–".join(map(str, start.score))
    ready = say("entry.ready", name=player(editor, start.leader), score=score)
    if snapshot and not start.layout.is_empty:
        sizes = (f"{player(editor, who)} {n}" for who, n in sizes_shown(editor, snapshot).items())
        how = "guessed" if snapshot.guessed - {"spinner"} else "tiles"
        ready = say(f"entry.ready-{how}", sizes=", ".join(sizes))
    word = "entry.advise" if snapshot else "entry.start"
    onward = button(say("entry.done" if editor.entry.plays else word), Key.DONE, "primary")
    return banner(prompt, ready, "answer", onward)


def entry_controls(editor: Editor, saved: Saved) -> Markup:
    remove = button(say("entry.delete"), Key.REMOVE) if editor.previous else key_button(Key.NEW)
    is_laying = editor.step == "board" and (laid := editor.entry.snapshot) and laid.form == "line"
    return join(
        row(controls.undo_and_redo(saved), remove, look="even"),
        controls.advice_switch(saved),
        note(say("entry.board.help")) if is_laying else None,
        note(say("entry.plays-kept")) if editor.entry.plays else None,
        note(rules_line(editor.game.rules), ".") if editor.step != "rules" else None,
    )


def rules_in_view(editor: Editor) -> Rules:
    """The game's, or those that wait to be confirmed."""
    tap = read_tap(editor.cursor.unconfirmed) if editor.cursor.unconfirmed else None
    return tap.rules if isinstance(tap, kinds.RulesTap) else editor.game.rules


def entry_table(editor: Editor) -> Regions:
    if editor.cursor.unconfirmed:
        return controls.question(editor)
    prompt, regions = _screen(editor)
    names = {step: say(f"entry.step.{step}") for step in editor.steps}
    steps = choice(say("entry.steps"), kinds.StepTap, names, editor.step, "tabs")
    top = join(steps, _status(editor, prompt))
    return {"banner": top, **regions, "doubts": controls.doubts(editor)}
