"""What taps do to a round: its plays, their repairs and variations, and what is left at its end."""

from dataclasses import replace

from advisor.editing.editor import Cursor, Editor, Place, TapError
from advisor.editing.placing import answered, check_play, may_draw
from advisor.editing.taps import kinds
from advisor.editing.taps.entry import with_side
from advisor.editing.taps.kinds import AnyTap, Key, Seats, out_of_place
from advisor.editing.tidying import rearranged, with_refitted
from advisor.game import ARMS, DRAW, PASS, Action, Call, Play, Position, Seat, Tile, with_styles
from advisor.game.legality import every_placement, placement_for
from advisor.messages import say
from advisor.records import Game, Plays, RoundEnd, RoundEntry, Variation, after_fitting, typed
from advisor.text.grammar import listed, seat_word

MOST_VARIATIONS = 30


def is_drawing(editor: Editor) -> bool:
    """Whether it is the user who draws, and so knows the tile."""
    position = editor.position
    if position.legal_moves():
        return editor.cursor.draws and may_draw(position)
    return position.turn == position.seat and position.round.can_draw


def scoring_play(editor: Editor) -> int | None:
    """The step of the play in view, or else of the one just made, if it is worth points."""
    end, step = editor.round.position, editor.here.step - (editor.next_play is None)
    if not end or editor.variation or not 0 <= step < editor.round.steps:
        return None
    before, action = end.round.steps[step]
    return step if action.call or (end.rules.scores_plays and before.points_of(action)) else None


def misfits_of_variation(editor: Editor) -> Plays:
    """The plays of the variation in view, from the first that a repair has made impossible."""
    made = len(editor.position.round.steps) - editor.here.step
    return editor.variation[1][made:] if editor.variation else ()


def after_play_tap(editor: Editor, tap: AnyTap) -> Editor:
    game, cursor, places = editor.game, editor.cursor, editor.places
    match tap:
        case kinds.TileTap() | Key.PASS if editor.position.round.is_over:
            raise TapError("editing.play.round-over")
        case kinds.TileTap() | Key.PASS if editor.problem and not cursor.repair:
            raise TapError("editing.play.misfit")
        case kinds.TileTap(tile):
            return _tile(editor, tile)
        case kinds.AimTap(target) if cursor.waiting:
            editor = _with_room(editor, cursor.waiting, target)
            return _play(editor, answered(editor.position.round, cursor.waiting, target))
        case kinds.AimTap(target):  # the arm for the next tile
            return editor.looking(aim=target if target in ARMS and target != cursor.aim else "")
        case Key.PASS:
            return _pass(editor)
        case kinds.CallTap(call):
            return _call(editor, call)
        case Key.CANCEL:
            return editor.looking(aim="", repair=None, move="", draws=False)
        case kinds.AskTap(move):
            return editor.looking(move="" if move == cursor.move else move)
        case kinds.StyleTap(seat, style):
            styles = with_styles(game.styles, {seat: style}, game.rules, game.rounds[-1].seat)
            return Editor(replace(game, styles=styles), cursor)
        case Key.BACK:
            return editor.at(places[max(places.index(editor.here) - (not editor.variation), 0)])
        case Key.FORWARD:
            return _forward(editor)
        case kinds.GotoTap(place):  # a play after a problem leads to the problem
            return editor.at(place if place in places else None)
        case Key.RESUME:
            return editor.at(None)
        case kinds.RepairTap() if not editor.next_play:
            raise TapError("editing.play.none-to-repair")
        case kinds.RepairTap(how):
            if how == "delete":  # later plays stay where they are, as another may be inserted
                return Editor(_spliced(game, editor.here, 1, ()))
            return editor.looking(repair=None if how == cursor.repair else how)
        case kinds.VariationTap(index):
            if not (opened := Editor(game, Cursor(variation=index))).variation:
                raise TapError("editing.variation.after-misfit")
            return opened
        case Key.KEEP if editor.variation:  # its plays replace as many of the game's
            place, plays = editor.variation
            if misfits := misfits_of_variation(editor):
                id = f"editing.variation.outdated-{'tile' if misfits[0].tile else 'pass'}"
                raise TapError(id, tile=misfits[0].tile)
            kept = _spliced(_without_variation(editor), place, len(plays), plays)
            return Editor(with_refitted(editor, kept))
        case Key.DISCARD if editor.variation:
            return Editor(_without_variation(editor))
        case Key.EDIT:
            return Editor(game, Cursor(Place(editor.here.round, 0), step="hand"))
    raise out_of_place()


def _spliced(game: Game, place: Place, removed: int, added: Plays) -> Game:
    entry = game.rounds[place.round].spliced(place.step, removed, added)
    return game.with_round(place.round, entry)


def _tile(editor: Editor, tile: Tile) -> Editor:
    if is_drawing(editor):
        return _play(editor, Action("draw", tile))
    position = editor.position
    check_play(position, every_placement(position.round, tile)[0])  # before asking where it goes
    editor = _with_room(editor, tile, editor.cursor.aim)
    action = placement_for(editor.position.round, tile, editor.cursor.aim)
    return _play(editor, action) if action else editor.looking(waiting=tile)


def _with_room(editor: Editor, tile: Tile, aim: str) -> Editor:
    """The board puts a tile on the first of equal arms. If that was the wrong one, it moves it."""
    fitting = [action.arm for action in every_placement(editor.position.round, tile)]
    arm = next((arm for arm in ARMS if arm == aim and arm not in fitting), None)
    can_move = editor.is_at_end and not (editor.next_play or editor.game.is_practice)
    return rearranged(editor, tile, arm) if arm and can_move else editor


def _pass(editor: Editor) -> Editor:
    if may_draw(editor.position):
        return editor.looking(draws=not editor.cursor.draws)
    if is_drawing(editor):
        raise TapError("editing.play.must-draw")
    return _play(editor, DRAW if editor.position.round.can_draw else PASS)


def _play(editor: Editor, action: Action) -> Editor:
    """At the end, the game goes on. Before it, a new move starts a variation, or is a repair."""
    position, here, following = editor.position, editor.here, editor.next_play
    check_play(position, action)
    after, play = position.play_action(action), Play.of(action, position.round.layout.is_empty)
    if editor.variation:
        made = len(position.round.steps) - here.step
        return _trying(editor, (*editor.variation[1][:made], play))
    if editor.cursor.repair or not (following or editor.game.is_practice):
        sure = editor.without_doubts(action.tile) if action.tile else editor  # the user has seen it
        game = _spliced(sure.game, here, editor.cursor.repair == "replace", (play,))
        return Editor(with_refitted(editor, game) if following else game)
    if following:
        kept = after_fitting(position, (following._replace(call=""),))
        if (kept.round.table, kept.drawn) == (after.round.table, after.drawn):
            return _forward(editor)
    return _trying(editor, (play,))


def _without_variation(editor: Editor) -> Game:
    """The game without the variation in view."""
    shown = editor.variation and (editor.here.step, editor.variation[1])
    kept = tuple(each for each in editor.entry.notes.variations if each != shown)
    return editor.with_entry(editor.entry.with_notes(variations=kept)).game


def _trying(editor: Editor, plays: Plays) -> Editor:
    """With these plays in view, in place of the variation that they wholly continue."""
    here = editor.here
    game = editor.game if misfits_of_variation(editor) else _without_variation(editor)
    if (here, plays) not in Editor(game).variations:
        if len(Editor(game).variations) >= MOST_VARIATIONS:
            raise TapError("editing.variation.too-many", most=MOST_VARIATIONS)
        entry = game.rounds[here.round]
        variations = (*entry.notes.variations, Variation(here.step, plays))
        game = game.with_round(here.round, entry.with_notes(variations=variations))
    return Editor(game, Cursor(variation=Editor(game).variations.index((here, plays))))


def _call(editor: Editor, call: Call) -> Editor:
    """Mark a play's points as missed. The same tap again takes the mark off."""
    if (step := scoring_play(editor)) is None:
        raise TapError("editing.play.no-points")
    play, index = editor.entry.plays[step], editor.here.round
    marked = play._replace(call="" if play.call == call else call)
    game = _spliced(editor.game, Place(index, step), 1, (marked,))
    return Editor(with_refitted(editor, game), editor.cursor)


def _forward(editor: Editor) -> Editor:
    following = editor.places[editor.places.index(editor.here) + 1 :]
    return editor.at(following[0]) if following and not editor.variation else editor


def holders(end: Position) -> list[Seats]:
    """The other seats that end the round with tiles, the opponents first.

    Partners are together, unless a single hand decides a block.
    """
    rules = end.rules
    seats = [seat for seat in rules.clockwise if seat != end.seat and end.tiles[seat]]
    sides = sorted(range(rules.sides), key=lambda side: side == rules.side_of(end.seat))
    groups = [tuple(seat for seat in seats if rules.side_of(seat) == side) for side in sides]
    if rules.block_winner != "side" and end.result and end.result.how == "block":
        return [(seat,) for group in groups for seat in group]
    return [group for group in groups if group]


def holding(end: Position) -> list[Seat]:
    return [seat for side in holders(end) for seat in side]


def after_ending_tap(editor: Editor, tap: AnyTap) -> Editor:
    end, entry = editor.position, editor.entry
    match tap:
        case kinds.PipsTap(seats, text) if seats in (*holders(end), *dict(entry.end.pips)):
            pips = {**dict(entry.end.pips), seats: typed(text)}
            kept = tuple(pair for pair in pips.items() if pair[1] != "")
            return editor.with_entry(entry.with_end(pips=kept, score=()))
        case kinds.FinalTap(side, text):
            before = editor.due_score
            score = with_side(entry.end.score or before, side, text, before)
            is_given = score != before or text.strip()
            return editor.with_entry(entry.with_end(score=score if is_given else ()))
        case kinds.TileTap(tile):
            return _show(editor, tile)
        case kinds.ShowingTap(seat) if seat in holding(end):
            return editor.looking(showing=None if seat == editor.cursor.showing else seat)
        case Key.UNSHOW:
            return editor.with_entry(end=RoundEnd())
        case Key.NEXT:
            return _next_round(editor)
    return after_play_tap(editor, tap)


def _show(editor: Editor, tile: Tile) -> Editor:
    end, showing, shown = editor.position, editor.cursor.showing, dict(editor.entry.end.shown)
    if not showing:
        raise TapError("editing.ending.whose")
    seat = next((seat for seat, tiles in shown.items() if tiles & tile.mask), showing)
    shown[seat] = shown.get(seat, 0) ^ tile.mask
    if shown[seat] & tile.mask:
        if tile in end.hand:
            raise TapError("editing.ending.held", tile=tile, seat=seat_word(seat))
        end.with_shown({seat: shown[seat]})  # refuses a tile that the seat cannot hold
    lacking = [s for s in (seat, *holding(end)) if shown.get(s, 0).bit_count() < end.tiles[s]]
    kept = tuple(pair for pair in shown.items() if pair[1])
    return editor.with_entry(editor.entry.with_end(shown=kept)).looking(showing=(*lacking, seat)[0])


def _next_round(editor: Editor) -> Editor:
    following = editor.here.round + 1
    if editor.problem:
        raise editor.problem.error
    if following < len(editor.rounds):
        return editor.at(Place(following, 0))
    if editor.round.ends_match:
        raise TapError("editing.ending.match-over")
    if not editor.round.final_score:
        given = dict(editor.entry.end.pips)
        side = next((side for side in holders(editor.position) if side not in given), ())
        whose = listed(map(seat_word, side)) or say("editing.others")
        raise TapError("editing.ending.unknown-bonus", seats=whose)
    return Editor(editor.game.with_round(following, RoundEntry(editor.entry.seat)))
