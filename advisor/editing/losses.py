"""Changing a game's rules, and what of the user's entries a change would lose."""

from dataclasses import replace

from advisor.editing.editor import Loss
from advisor.editing.position.guesses import with_guesses
from advisor.editing.position.laying import tidied_board
from advisor.editing.tidying import tidied
from advisor.game.rules import Rules
from advisor.records.game import Game, RoundEntry
from advisor.records.snapshot import Ends, Snapshot


def with_rules(game: Game, rules: Rules) -> Game:
    """Other rules, keeping all that still has a meaning under them."""
    old, rounds = game.rules, []
    for entry in game.rounds:
        snapshot = entry.snapshot and _snapshot_with_rules(entry.snapshot, old, rules)
        entry = replace(entry, snapshot=snapshot)
        if rules.players != old.players:
            entry = replace(entry, seat="bottom", leader=None if snapshot else "?", shown=())
        if (rules.players, rules.sides) != (old.players, old.sides):
            entry = replace(entry, pips=(), is_laid_down=entry.is_laid_down and bool(entry.shown))
        if rules.sides != old.sides:
            entry = replace(entry, start_score=(), score=(), final_score=())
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


def lost_to_rules(game: Game, changed: Game) -> tuple[Loss, ...]:
    """What would not be as it was, if the former rules were chosen again."""
    back = tidied(with_rules(changed, game.rules), changed)
    lost = (
        loss
        for before, after in zip(game.rounds, back.rounds, strict=True)
        for loss, value in _entered(game, before).items()
        if value and value != _entered(back, after)[loss]
    )
    return tuple(dict.fromkeys(lost))


def _entered(game: Game, entry: RoundEntry) -> dict[Loss, object]:
    snapshot = entry.snapshot or Snapshot("line")
    has_board = snapshot.tiles or any(end is not None for end in snapshot.ends.ends)
    scores = entry.start_score, entry.score, entry.final_score
    return {
        "plays": entry.plays,
        "board": has_board and (snapshot.form, snapshot.laid, snapshot.ends),
        "spinner": "spinner" in snapshot.guessed,
        "passes": (snapshot.passed or snapshot.lacks) and (snapshot.passed, snapshot.lacks),
        "counts": snapshot.entered_sizes,
        "seat": entry.seat,
        "leaders": entry.leader != "?" and entry.leader,
        "shown": entry.shown,
        "pips": entry.pips,
        "scores": [score for score in scores if any(score)],
        "names": game.heading.names,
        "styles": game.styles,
    }
