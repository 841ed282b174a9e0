"""What a front end gives to a page, and the game that an address names.

A game from a link or a sample is not saved until it is changed.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from advisor.analysis.levels import DEFAULT_LEVEL, LEVELS
from advisor.editing.exchange import imported
from advisor.game.rules import Rules
from advisor.pages import address, work
from advisor.pages.address import Option, Parameters, Settings
from advisor.records import last_position
from advisor.storage.history import Saved
from advisor.storage.library import Library
from advisor.study.habits import matches
from advisor.study.habits.matches import Played, Reviewed, ReviewedMatch
from advisor.study.habits.running import reviews_so_far
from advisor.text.samples import sample_text
from advisor.views.blocks import Choice, Link


@lru_cache(maxsize=16)
def unsaved_game(text: str, name: str, origin: tuple[str, str]) -> Saved:
    game, warnings = imported(text, is_saved=origin[0] == "record")
    return Saved("", game.named(name), warnings, origin=origin)


def sample_game(name: str) -> Saved:
    return unsaved_game(sample_text(name), f"Sample: {name.replace('-', ' ')}", ("sample", name))


def has_plays(saved: Saved) -> bool:
    record = last_position(saved.game)
    return bool(record and matches.has_plays(record))


def is_played_match(saved: Saved) -> bool:
    return saved.game.kind == "match" and has_plays(saved)


def naming(saved: Saved) -> dict[str, str]:
    """The parameters that name a game; none for a new one that has not been saved."""
    return {"id": saved.id} if saved.id else dict([saved.origin] if saved.origin else [])


@dataclass(frozen=True)
class Request:
    given: Parameters  # of the address
    library: Library
    later: work.Later
    served: Saved | None = None  # the record that the server was started on
    is_first_page: bool = False  # of this browser tab
    # A front end hands in the same dictionary each time, in case the library has no room for one.
    reviews: dict[Played, Reviewed] = field(default_factory=dict)

    def chosen(self, key: str, options: Iterable[Option], default: Option | None = None) -> Option:
        return address.chosen(self.given, key, options, default)

    @property
    def settings(self) -> Settings:
        return address.settings(self.given)

    def levels(self, needs_rollouts: bool = False) -> Choice:
        """The advisor's level."""
        names = {n: n.title() for n in LEVELS if LEVELS[n].rollouts or not needs_rollouts}
        return Choice("Advisor's level", "level", names, self.chosen("level", names, DEFAULT_LEVEL))

    def link(self, page: str, label: str = "", is_primary: bool = False, **given: str) -> Link:
        """With the settings in force, unless `given` has others."""
        parameters = address.picked(self.given, Settings._fields) | given
        return Link(page, {k: v for k, v in parameters.items() if v}, label, "", is_primary)

    def named_game(self) -> Saved | None:
        given = self.given
        if "id" in given:
            self.library.mark_used(given["id"])
            return self.library.game(given["id"])
        if "record" in given:
            return unsaved_game(given["record"], "Game from a link", ("record", given["record"]))
        if "sample" in given:
            return sample_game(given["sample"])
        return self.served if "file" in given else None

    def latest_game(self, kind: str | None, fits: Callable[[Saved], bool] = bool) -> Saved | None:
        """The one that was last opened or changed. A damaged one is passed over."""
        listed = (each for each in self.library.games() if kind in (None, each.kind))
        return next(filter(fits, self.library.readable(listed)), None)

    def latest_rules(self) -> Rules:
        saved = self.latest_game(None)
        return saved.game.rules if saved else Rules.preset()

    def as_it_stands(self, saved: Saved | None) -> Saved:
        """A visit's game, which another tab may have changed."""
        assert saved
        return self.library.game(saved.id) if saved.id else saved

    def saved_reviews(self) -> tuple[list[ReviewedMatch], int]:
        """Of the saved matches: those that are ready, and how many are not."""

        def review(match: Played) -> Reviewed | None:
            if match not in self.reviews and (made := self.later(work.match_review, match)):
                self.reviews[match], kept = made
                self.library.keep_review(*kept)
            return self.reviews.get(match)

        return reviews_so_far(self.library, review)
