"""The list of a round's plays."""

from collections.abc import Iterator

from advisor.editing.editor import Editor, Place
from advisor.editing.taps.kinds import GotoTap, VariationTap
from advisor.game import Position
from advisor.game.notation import write_play
from advisor.messages import say
from advisor.records.positions import plays_of
from advisor.table.controls import group, note, play_name, plays_line, toggle
from advisor.views.markup import Markup, card, join, prose, tag
from advisor.views.words.names import seat_name
from advisor.views.words.position import points_note


def _labels(position: Position) -> Iterator[list[object]]:
    """Each play with its seat and what it scored."""
    for step, play in zip(position.round.steps, plays_of(position), strict=True):
        written = write_play(play._replace(call="")).replace("=", " ")
        if play.kind != "play":
            written = join(say(f"tap.turn.{play.kind}"), play.tile and f" {play.tile}")
        who = tag("small", seat_name(position, step.seat) + points_note(step))
        kinds = [say(f"tap.bonus.{b.kind}") for b in step.move.bonuses] if step.move else []
        yield [written, who, [tag("small", each) for each in kinds]]


def plays_picture(position: Position) -> Markup | None:
    chips = [tag("span.btn.still", label) for label in _labels(position)]
    return card(say("tap.list.plays"), tag("div.choice.wrap.stacked", chips)) if chips else None


def _rounds(editor: Editor) -> Markup:
    """Each leads to its round's end. Those after a problem wait until it is repaired."""
    ends = {place.round: place for place in editor.places}
    taps = enumerate(GotoTap(ends.get(n, Place(n, 0))) for n in range(len(editor.game.rounds)))
    buttons = (toggle(n + 1, tap, n == editor.here.round, dimmed=n not in ends) for n, tap in taps)
    name = tag("span.name", say("tap.list.round"))
    return group("choice.wrap.rounds", say("tap.list.rounds"), name, buttons)


def _chips(editor: Editor) -> Iterator[Markup]:
    position, number = editor.round.position, editor.here.round
    names = editor.game.heading.names
    labels = list(_labels(position.named(names)))[: editor.round.steps] if position else []
    for step, action in enumerate(editor.entry.plays):
        place = Place(number, step)
        is_here = place == editor.here and not editor.variation
        if step < len(labels):
            yield toggle(labels[step], GotoTap(place), is_here)
        else:
            look = "misfit" if step == len(labels) else "kept"
            name = [play_name(action), action.arm, tag("small", say(f"tap.list.{look}"))]
            yield toggle(name, GotoTap(place), is_here, look)


def plays_list(editor: Editor) -> Markup | None:
    """Each play leads to the position before it, where it can be repaired."""
    chips = list(_chips(editor))
    variations = [
        toggle(
            prose(say("tap.list.variation", place=place, plays=plays_line(plays))),
            VariationTap(index),
            (place, plays) == editor.variation,
        )
        for index, (place, plays) in enumerate(editor.variations)
    ]
    if not (chips or variations or editor.game.rounds[1:]):
        return None
    return card(
        say("tap.list.plays"),
        _rounds(editor) if editor.game.rounds[1:] else None,
        group("choice.wrap.stacked", say("tap.list.plays"), chips),
        note(say("tap.list.practice-help" if editor.game.is_practice else "tap.list.help")),
        [note(tag("q", comment.text)) for comment in editor.entry.notes.comments if comment.step],
        variations and [tag("h2", say("tap.list.variations")), tag("div.choice.wrap", variations)],
        data_top=True,
    )
