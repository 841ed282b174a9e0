"""A game on its way into the editor from a text, and on its way out to other people."""

import re
from dataclasses import replace
from itertools import pairwise

from advisor.editing.tidying import tidied
from advisor.game import Rules
from advisor.records import Game, RoundEntry, Stated, match_of, replay, spelled_out, write
from advisor.records.cures import with_cures
from advisor.records.files import examine

STAMP = re.compile(r"# znif\s+(\{.*)")  # ends a download; see `storage/transfer.py`


def imported(text: str, is_saved: bool = False) -> tuple[Game, tuple[str, ...]]:
    """The game and the warnings. A problem is raised, unless the screen can show and repair it."""
    is_saved = is_saved or bool(STAMP.search(text))
    typed, problem, warnings, keys = examine(STAMP.sub("", text), is_saved)
    game = editable(typed)
    if problem:
        rest = typed.rounds[len(replay(typed)) - 1 :]
        if any(_needs_inference(game.rules, entry) for entry in rest) or tidied(game, game) != game:
            raise with_cures(problem, typed, keys)
    if game.is_practice:
        match_of(game)  # raises if the seed deals other tiles
    return game, warnings


def editable(typed: Game) -> Game:
    """With its rounds spelled out as far as they fit, as taps would have entered them."""
    rounds = replay(typed)
    entries = [*map(spelled_out, rounds), *typed.rounds[len(rounds) :]]
    for index, (each, following) in enumerate(pairwise(rounds)):
        if each.is_over and not each.final_score and not following.entry.snapshot:
            entries[index] = entries[index].with_end(score=entries[index + 1].score)
    if not entries[-1].hand:  # a round that is only begun has nothing to infer from
        entries[-1] = replace(entries[-1], stated=Stated())
    return replace(typed, rounds=tuple(entries))


def _needs_inference(rules: Rules, entry: RoundEntry) -> bool:
    """Whether it leans on the rest of its round, which cannot be trusted while that is wrong."""
    if entry.snapshot and entry.snapshot.tiles and not entry.snapshot.sizes:
        return True
    is_whole_hand = len(entry.hand) == rules.hand_size
    return entry.stated not in (Stated(), Stated(is_hand_as_held=is_whole_hand))


def shared_text(game: Game) -> str:
    """The record for other people. The seed of a match in progress would give away the hands."""
    is_secret = game.is_practice and not replay(game)[-1].ends_match
    return write(replace(game, seed=None) if is_secret else game)
