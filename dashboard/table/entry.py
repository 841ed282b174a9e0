"""The table while a position, or the start of a round, is entered."""

from collections.abc import Callable

from advisor.editing.followed import Followed
from advisor.editing.position.draft import Draft
from advisor.editing.problems import Step
from advisor.editing.replay import leader_implied
from advisor.editing.taps.entry import selected_slot, sizes_shown
from advisor.game.layout import ARM_NAMES, ARMS
from advisor.game.moves import Arm
from advisor.game.tiles import SET, Tile
from advisor.storage.history import Game
from advisor.text.grammar import counted
from advisor.views.html.table import count_html
from advisor.views.markup import Markup, join, tag
from advisor.views.svg.chain import chain_svg
from dashboard.table import controls
from dashboard.table.controls import banner, button, card, choice, labelled, note, row, toggle
from dashboard.table.tiles import tile_picker

Regions = dict[str, Markup | None]
Screen = tuple[str, Regions]  # the prompt, and what lies under it


def _name(game: Followed, seat: str) -> str:
    return "You" if seat == game.entry.seat else seat.title()


def _draft(game: Followed) -> Draft:
    assert game.entry.draft
    return game.entry.draft


def _hand(game: Followed) -> Screen:
    entry, rules = game.entry, game.log.rules
    picker = tile_picker(
        "Your hand", entry.hand, set(SET) - (entry.draft or Draft("line")).on_board
    )
    if entry.draft:
        return f"Your hand: {counted(len(entry.hand), 'tile')}", {"picker": picker}
    implied = leader_implied(rules, entry, game.previous)
    seats = {seat: _name(game, seat) for seat in rules.clockwise if implied in (None, seat)}
    first = choice(
        "First round", "first", {"yes": "Yes", "no": "No"}, "yes" if entry.number == 1 else "no"
    )
    has_forced_lead = rules.first_lead != "any" and rules.target and not game.previous
    start = card(
        "",
        labelled("Leader", choice("Leader", "leader", seats, implied or entry.leader)),
        labelled("First round", first, f"The {rules.first_lead} leads")
        if has_forced_lead
        else None,
    )
    whose = f"Round {game.here.round + 1}: your tiles" if game.previous else "Your tiles as dealt"
    return f"{whose} ({len(entry.hand)} of {rules.hand_size})", {"picker": picker, "start": start}


def _forms(draft: Draft) -> Markup:
    forms = {"line": "Whole board", "ends": "Just the ends"}
    return choice("How to give the board", "form", forms, draft.form, "even")


def _whole_board(game: Followed) -> Screen:
    draft, rules, aim = _draft(game), game.log.rules, game.view.aim
    chain, slot = draft.chain, selected_slot(game)
    tile, free = chain.slots[slot] if slot else None, set(SET) - {*game.entry.hand, *chain.tiles}
    if not slot:
        free = {each for each in free if any(chain.slots_for(each, rules, aim))}
    start = game.round.position and game.round.position.round.start
    tally = tag(
        "div.tally", count_html(start.layout) if start else counted(len(chain.tiles), "tile")
    )
    first = "the spinner" if rules.doubles == "spinner" else "any tile"
    arm = next((name for each, name in ARM_NAMES.items() if each == aim), None)
    prompt = f"Laying the {arm} arm" if arm else "Lay each arm outward"
    prompt, actions = prompt if chain.tiles else f"Tap {first} first", _forms(draft)
    if tile:
        can_spin = rules.doubles == "spinner" and tile.is_double and tile != chain.spinner(rules)
        spin = button("Make it the spinner", f"spinner:{tile}") if can_spin else None
        prompt = f"Replace {tile} by…"
        actions = row(button(f"Lift {tile}", "lift", "primary"), spin, button("Cancel", "cancel"))
    return prompt, {
        "board": tag("div.table", chain_svg(chain, rules, aim), tally),
        "actions": actions,
        "picker": tile_picker("Tiles on the board", chain.tiles, free),
    }


def _arm_row(draft: Draft, arm: Arm) -> Markup:
    end, name = draft.end_at(arm), ARM_NAMES[arm].title()
    keys = (
        toggle(
            str(end) if end == (n, n) else n, f"end:{arm}={n}", end in (n, (n, n)), data_repeat=True
        )
        for n in range(7)
    )
    return labelled(name, tag("div.choice.numbers", keys, role="group", aria_label=f"{name} end"))


def _ends(game: Followed) -> Screen:
    draft, doubles = _draft(game), game.log.rules.doubles
    if doubles == "branching":
        names = {number: f"Ends showing {number}" for number in range(7)}
        rows = [
            labelled(name, controls.stepper(name, f"bag:{n}", draft.ends.count(n)))
            for n, name in names.items()
        ]
    else:
        tiles = {Tile(n, n): f"{n}-{n}" for n in range(7)}
        spinner = labelled("Spinner", choice("Spinner", "spinner", tiles, draft.spinner, "numbers"))
        rows = [_arm_row(draft, arm) for arm in (ARMS if doubles == "spinner" else ARMS[:2])]
        rows = [spinner, *rows] if doubles == "spinner" else rows
    seen = tile_picker("Tiles seen on the board", draft.on_board, set(SET) - set(game.entry.hand))
    twice = note("Tap a number twice for a double.") if doubles != "branching" else None
    return "Tap the open ends", {
        "board": card("", rows, twice),
        "picker": join(note("Any other tiles that you see on the board:"), seen),
        "actions": _forms(draft) if doubles != "branching" else None,
    }


def _seats(game: Followed) -> Screen:
    draft, cards = _draft(game), []
    for holder, size in sizes_shown(game).items():
        name, guess = holder.title(), "" if holder in dict(draft.sizes) else "a guess"
        count = controls.stepper(f"{name}'s tiles", f"size:{holder}", size)
        if holder != "boneyard":
            lacked = {number for seat, number in (*draft.passed, *draft.lacks) if seat == holder}
            keys = (toggle(n, f"lack:{holder}={n}", n in lacked) for n in range(7))
            group = tag("div.choice.numbers", keys, role="group", aria_label=f"{name} has no")
            cards.append(
                card("", labelled(f"{name} holds", count, guess), labelled("Has no", group))
            )
        elif draft.form == "ends":
            cards.append(card("", labelled("The boneyard holds", count, guess)))
    again = row(button("Guess the counts", "guess")) if draft.sizes else None
    return "Who passed on what?", {"seats": join(cards, again)}


_SCREENS: dict[Step, Callable[[Followed], Screen]] = {
    "hand": _hand,
    "board": lambda game: _whole_board(game) if _draft(game).form == "line" else _ends(game),
    "seats": _seats,
    "rules": lambda game: ("The game you play", {}),
}


def _status(game: Followed, prompt: str) -> Markup:
    """What is still missing or wrong, with the way onward."""
    position, problem, draft = game.round.position, game.round.problem, game.entry.draft
    if position is None and problem:
        is_elsewhere = problem.where != game.step and problem.where in game.steps
        go = button(f"{problem.where.title()} ›", "done", "primary") if is_elsewhere else None
        is_next = problem.is_unfinished and is_elsewhere
        message = (
            f"Next: {problem.message[0].lower()}{problem.message[1:]}"
            if is_next
            else problem.message
        )
        return banner(prompt, message, "" if problem.is_unfinished else "problem", go)
    assert position
    start = position.round.start
    ready = f"{_name(game, start.leader)} to lead, at {'–'.join(map(str, start.score))}."
    if draft and not start.layout.is_empty:
        sizes = ", ".join(f"{who.title()} {size}" for who, size in sizes_shown(game).items())
        ready = f"Tiles{', at a guess' * draft.is_guessed(game.log.rules)}: {sizes}."
    word = "Done" if game.entry.plays else "Advise" if draft else "Start"
    return banner(prompt, f"Ready. {ready}", "answer", button(word, "done", "primary"))


def entry_controls(game: Followed, saved: Game) -> Markup:
    remove = button("Delete round", "remove") if game.previous else button("New", "new")
    return row(controls.undo_and_redo(saved), remove, look="even")


def entry_table(game: Followed) -> Regions:
    assert game.step
    prompt, regions = _SCREENS[game.step](game)
    steps = choice("Steps", "step", {step: step.title() for step in game.steps}, game.step, "tabs")
    return {"banner": join(steps, _status(game, prompt)), **regions}
