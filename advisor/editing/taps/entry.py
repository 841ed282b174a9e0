"""What taps do on the entry screen: to the start of a round, and to a position's hand."""

from dataclasses import replace
from typing import Literal

from advisor.editing.editor import Editor, TapError
from advisor.editing.taps import kinds
from advisor.editing.taps.kinds import AnyTap, Key, out_of_place
from advisor.editing.taps.snapshot import after_snapshot_tap, guessed_anew, tidied_board
from advisor.editing.tidying import tidied, with_refitted
from advisor.game import Rules, Seat, Tile
from advisor.messages import in_english, say
from advisor.records import Ends, Snapshot, as_first_round, with_guesses
from advisor.records.game import Game, RoundEntry, Stated, Typed, typed

Start = Literal["plays", "line", "ends"]  # from the deal, from a whole board, or from its ends


def new_game(rules: Rules, start: Start) -> Game:
    if start == "plays":
        return Game(rules, (RoundEntry(number=1),)).named(say("games.name.game"))
    snapshot = Snapshot("ends" if rules.doubles == "branching" else start)
    name = in_english(say("games.name.position"))
    return Game(rules, (RoundEntry(snapshot=snapshot),), name=name, kind="position")


def with_side(
    score: tuple[Typed, ...], side: int, text: str, blank: tuple[int, ...]
) -> tuple[Typed, ...]:
    """A score with one side's typed anew. An empty field stands for that side's `blank`."""
    if side >= len(score):
        raise out_of_place()
    return (*score[:side], typed(text) if text.strip() else blank[side], *score[side + 1 :])


def after_entry_tap(editor: Editor, tap: AnyTap) -> Editor:
    game, entry = editor.game, editor.entry
    match tap:
        case kinds.StepTap(step) if step in editor.steps:
            return editor.looking(step=step, aim="")
        case Key.CANCEL:
            return editor.looking(aim="")
        case kinds.TileTap(tile) if editor.step == "hand":
            return _with_tile_toggled(editor, tile)
        case kinds.LeaderTap(seat) if seat in game.rules.seats and not entry.snapshot:
            return editor.with_entry(leader=seat)
        case kinds.FirstTap(answer) if not editor.previous:
            later = 2 if entry.snapshot else None  # with none, `_done` would take it for the first
            return editor.with_entry(number=1 if answer == "yes" else later)
        case kinds.ScoreTap(side, text):
            zeros = (0,) * game.rules.sides
            score = with_side(entry.score or zeros, side, text, zeros)
            number = None if any(score) and entry.number == 1 else entry.number
            return editor.with_entry(score=score, number=number)
        case kinds.RulesTap(rules):
            return editor if rules == game.rules else Editor(with_rules(game, rules), editor.cursor)
        case Key.DONE:
            return _done(editor)
        case Key.REMOVE if editor.previous:
            index = editor.here.round
            return Editor(replace(game, rounds=game.rounds[:index] + game.rounds[index + 1 :]))
    if not entry.snapshot:
        raise out_of_place()
    return after_snapshot_tap(editor, entry.snapshot, tap)


def _with_tile_toggled(editor: Editor, tile: Tile) -> Editor:
    entry = editor.entry
    if entry.snapshot and tile in entry.snapshot.tiles and tile not in entry.hand:
        raise TapError("editing.hand.on-board", tile=tile)
    if tile not in (*editor.game.rules.tiles, *entry.hand):
        raise TapError("editing.hand.put-away", tile=tile)
    hand = tuple(sorted({*entry.hand} ^ {tile}, reverse=True))
    return guessed_anew(editor, replace(entry, hand=hand, stated=Stated()))


def _done(editor: Editor) -> Editor:
    """Leave the entry screen, or else go to the step at which something is missing or wrong."""
    problem = editor.problem
    if editor.round.position or not problem:
        game = with_refitted(editor, editor.game)
        return Editor((game.rounds[0].snapshot and as_first_round(game)) or game)
    if problem.where not in editor.steps:
        raise problem.error
    return editor.looking(step=problem.where, aim="")


def with_rules(game: Game, rules: Rules) -> Game:
    """Other rules, keeping all that still has a meaning under them."""
    old, rounds = game.rules, []
    for entry in game.rounds:
        snapshot = entry.snapshot and _snapshot_with_rules(entry.snapshot, old, rules)
        entry = replace(entry, snapshot=snapshot)
        if rules.players != old.players:
            leader: Seat | None = "bottom" if entry.leader == entry.seat else None  # at any table
            entry = replace(entry, seat="bottom", leader=leader).with_end(shown=())
        if (rules.players, rules.sides) != (old.players, old.sides):
            waits = entry.end.is_laid_down and bool(entry.end.shown)
            entry = entry.with_end(pips=(), is_laid_down=waits)
        if rules.sides != old.sides:
            entry = replace(entry, score=(), extra=()).with_end(score=())
        rounds.append(with_guesses(rules, entry))
    names = tuple(pair for pair in game.heading.names if pair[0] in rules.seats)
    heading = game.heading._replace(names=names)
    styles = game.styles if rules.players == old.players else ()
    return replace(game, rules=rules, rounds=tuple(rounds), heading=heading, styles=styles)


def _snapshot_with_rules(snapshot: Snapshot, old: Rules, new: Rules) -> Snapshot:
    snapshot = replace(snapshot, laid=tidied_board(snapshot.laid, new))
    if new.players != old.players:
        snapshot = replace(snapshot, passed=(), lacks=())
    if (new.players, new.boneyard) != (old.players, old.boneyard):
        snapshot = replace(snapshot, sizes=(), guessed=snapshot.guessed & {"spinner"})
    if new.doubles != old.doubles:
        line = () if "branching" in (old.doubles, new.doubles) else snapshot.ends.ends[:2]
        ends = Ends(line, played=tuple(sorted(snapshot.ends.tiles - {*line}, reverse=True)))
        snapshot = replace(snapshot, ends=ends, guessed=snapshot.guessed - {"spinner"})
    if new.stuck == "end" and not new.has_draws:  # nobody can have passed
        snapshot = replace(snapshot, passed=(), lacks=snapshot.passed + snapshot.lacks)
    return replace(snapshot, form="ends") if new.doubles == "branching" else snapshot


def lost_to_rules(game: Game, changed: Game) -> tuple[str, ...]:
    """What would not be as it was, if the former rules were chosen again."""
    back = tidied(with_rules(changed, game.rules), changed)
    lost = (
        loss
        for before, after in zip(game.rounds, back.rounds, strict=True)
        for loss, value in _entered(game, before).items()
        if value and value != _entered(back, after)[loss]
    )
    return tuple(dict.fromkeys(lost))


def _entered(game: Game, entry: RoundEntry) -> dict[str, object]:
    snapshot = entry.snapshot or Snapshot("line")
    has_board = snapshot.tiles or any(end is not None for end in snapshot.ends.ends)
    return {
        "plays": entry.plays,
        "board": has_board and (snapshot.form, snapshot.laid, snapshot.ends),
        "spinner": "spinner" in snapshot.guessed,
        "passes": (snapshot.passed or snapshot.lacks) and (snapshot.passed, snapshot.lacks),
        "counts": snapshot.entered_sizes,
        "seat": entry.seat,
        "leaders": entry.leader,
        "shown": entry.end.shown,
        "pips": entry.end.pips,
        "scores": [score for score in (entry.score, entry.end.score, entry.extra) if any(score)],
        "names": game.heading.names,
        "styles": game.styles,
    }
