"""What a front end gives to a page, and what it remembers of one browser tab.

A page is a function from a `Request` to blocks. It is drawn without the slow work that it asks for,
and again when that is done. A game from a link or a sample is not saved until it is changed.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, TypeVar

from advisor.analysis import DEFAULT_LEVEL, LEVELS
from advisor.editing.exchange import imported
from advisor.editing.taps.kinds import AnyTap
from advisor.errors import AdvisorError
from advisor.game import Position, Rules
from advisor.messages import say
from advisor.pages import address, work
from advisor.pages.address import Option, Parameters, Redirect, Settings
from advisor.pages.controls import Control, Menu
from advisor.records import last_position
from advisor.storage.history import Saved
from advisor.storage.library import Library
from advisor.study.habits import matches
from advisor.study.habits.matches import Played, Reviewed, ReviewedMatch
from advisor.study.habits.running import played_games, reviews_so_far
from advisor.table.controls import banner
from advisor.table.saving import Apply, Channel, Visit, save_taps
from advisor.text.samples import sample_text, sample_title
from advisor.views.blocks import Link
from advisor.views.markup import Markup

V = TypeVar("V")
Job = tuple[Callable[..., Any], tuple[Hashable, ...]]
MOST_RESULTS = 12  # for one browser tab


@lru_cache(maxsize=16)
def unsaved_game(text: str, name: str, origin: tuple[str, str]) -> Saved:
    game, warnings = imported(text, is_saved=origin[0] == "record")
    return Saved("", game.named(name), warnings, origin=origin)


def sample_game(name: str) -> Saved:
    return unsaved_game(sample_text(name), sample_title(name), ("sample", name))


def has_plays(saved: Saved) -> bool:
    record = last_position(saved.game)
    return bool(record and matches.has_plays(record))


def is_played_match(saved: Saved) -> bool:
    return saved.game.kind == "match" and has_plays(saved)


def naming(saved: Saved) -> dict[str, str]:
    """The parameters that name a game; none for a new one that has not been saved."""
    return {"id": saved.id} if saved.id else dict([saved.origin] if saved.origin else [])


def withheld(games: Iterable[Saved]) -> str:
    """Says so if one of these has a round of which no choice may be shown yet."""
    for game in (saved.game for saved in games if saved.game.hides_advice):
        if (record := last_position(game)) and record.round.steps and not record.round.is_over:
            return say("controls.withheld", game=game.label)
    return ""


def result_key(job: Job) -> Hashable:
    """Positions are equal whatever their players are called, but what is said of them is not."""
    positions = (getattr(each, "position", getattr(each, "record", each)) for each in job[1])
    return *job, *(each.heading.names for each in positions if isinstance(each, Position))


@dataclass
class Session:
    """No game depends on it: those are in the library."""

    page: str = ""
    is_first_page: bool = True
    visit: Visit[Any] | None = None
    channel: Channel = field(default_factory=Channel)
    notes: dict[Hashable, Any] = field(default_factory=dict)  # of the page, while it is in view
    refused: tuple[str, AdvisorError | None] = ("", None)  # the last control used, and its error
    results: dict[Hashable, Any] = field(default_factory=dict)
    reviews: dict[Hashable, Reviewed] = field(default_factory=dict)  # in case the library is full
    left: dict[str, Parameters] = field(default_factory=dict)  # the last address of each page
    photos: dict[Hashable, Any] = field(default_factory=dict)  # the latest, by their moment

    def turn_to(self, page: str) -> None:
        if page != self.page:
            self.is_first_page, self.page, self.visit = not self.page, page, None
            self.notes, self.refused = {}, ("", None)

    def leave(self, given: Parameters, has_opened: bool) -> None:
        """An address that could not be opened is left behind, so that any link is a way out."""
        self.left[self.page] = given if has_opened else address.settings(given).changes

    def carried_to(self, page: str) -> dict[str, str]:
        return address.carried_to(page, self.page, self.left[self.page], self.left.get(page, {}))

    def keep_result(self, job: Job, result: object) -> None:
        """Or the `AdvisorError` that the job raised."""
        self.results[result_key(job)] = result
        for oldest in list(self.results)[:-MOST_RESULTS]:
            self.results.pop(oldest, None)


@dataclass
class Request:
    """For one drawing of a page."""

    given: Parameters  # of the address
    library: Library
    session: Session
    sent: object = None  # the table's last message
    base: str = ""  # a link to a game is this and its parameters
    offset: int = 0  # of the local time, in minutes
    served: Saved | None = None  # the record that the server was started on
    is_phone: bool = False
    is_kept: bool = True  # a phone's browser has promised not to clear the games
    on_address: Callable[[Parameters], object] = id  # is told of each change
    pending: list[Job] = field(default_factory=list)  # the slow work that was asked for

    def later(self, function: Callable[..., V], /, *arguments: Hashable) -> V | None:
        """`function(*arguments)` if it is ready. It raises the `AdvisorError` that that raised."""
        job, ready = (function, arguments), self.session.results
        if (key := result_key(job)) not in ready:
            self.pending.append(job)
            return None
        result = ready[key] = ready.pop(key)  # now the newest
        if isinstance(result, AdvisorError):
            raise result
        return result

    def visit(self, arrive: Callable[["Request"], tuple[V, Saved | None]]) -> Visit[V]:
        """The page's visit. An address that it has not had begins a new one, read by `arrive`."""
        tab, now = self.session, address.identity(self.given)
        if not tab.visit or now not in (tab.visit.address, *tab.visit.former):
            tab.visit = None
            tab.visit = Visit(tab.page, now, *arrive(self))
        return tab.visit

    def take_taps(self, visit: Visit[V], after_tap: Callable[[V, AnyTap], V]) -> list[AnyTap]:
        return self.session.channel.take_taps(self.sent, visit, after_tap)

    def take_game_taps(self, visit: Visit[V], apply: Apply[V]) -> tuple[list[AnyTap], Saved]:
        """Those that leave the page, and the game after the others."""
        taps = self.session.channel.take_game_taps(self.sent, self.library, visit, apply)
        visit.saved = self.as_it_stands(visit.saved)
        return taps, visit.saved

    def tap(self, apply: Apply[Any], tap: AnyTap) -> None:
        """Change the visit's game for a control."""
        visit = self.session.visit
        assert visit
        with self.session.channel.lock:
            try:
                save_taps(self.library, visit, apply, [tap])
            except AdvisorError as error:
                visit.notice, visit.has_failed = error.message, True

    def use(self, control: Control, value: object) -> None:
        self.session.refused = "", None
        try:
            link = control.act(value)
        except AdvisorError as error:
            self.session.refused = control.name, error
        else:
            if isinstance(link, Link):
                raise Redirect(link, is_onward=True)

    def refusal(self, control: Control) -> Markup | None:
        name, error = self.session.refused
        headline = control.refusal or say("controls.not-changed")
        return banner(headline, str(error), "problem") if name == control.name else None

    def noted(self, key: Hashable, first: V) -> tuple[Callable[[V], None], V]:
        """The `act` and the value of a control whose value only the page remembers."""
        notes = self.session.notes
        return partial(notes.__setitem__, key), notes.get(key, first)

    def write_address(self, given: Parameters) -> None:
        self.given = {key: value for key, value in given.items() if value}
        self.on_address(self.given)

    def keep(self, key: str, value: str, default: str = "") -> None:
        """In the address, which leaves a default out."""
        self.write_address({**self.given, key: "" if value == default else value})

    def show_in_address(self, visit: Visit[V], parameters: Parameters) -> None:
        """What `arrive` needs to come back to this very view."""
        self.write_address(address.rewritten(self.given, parameters))
        visit.former.add(visit.address)
        visit.address = address.identity(self.given)

    def menu(self, label: str, key: str, names: Mapping[str, str], default: str = "") -> Menu:
        """For a parameter of the address. The default is the first, unless it is given."""
        default = default or next(iter(names))
        keep = partial(self.keep, key, default=default)
        return Menu(label, keep, self.chosen(key, names, default), key=key, options=names)

    def chosen(self, key: str, options: Iterable[Option], default: Option | None = None) -> Option:
        return address.chosen(self.given, key, options, default)

    @property
    def settings(self) -> Settings:
        return address.settings(self.given)

    def levels(self, needs_rollouts: bool = False) -> Menu:
        """The advisor's level."""
        offered = (name for name in LEVELS if LEVELS[name].rollouts or not needs_rollouts)
        names = {name: say(f"naming.level.{name}") for name in offered}
        return self.menu(say("controls.advisors-level"), "level", names, DEFAULT_LEVEL)

    def link(self, page: str, label: str = "", is_primary: bool = False, **given: str) -> Link:
        """With the settings in force, unless `given` has others."""
        parameters = address.picked(self.given, Settings._fields) | given
        return Link(page, {k: v for k, v in parameters.items() if v}, label, "", is_primary)

    def named_game(self) -> Saved | None:
        given = self.given
        if "id" in given:
            self.library.mark_used(given["id"])
            return self.library.game(given["id"])
        if (text := given.get("record")) is not None:
            return unsaved_game(text, say("analyse.link.name"), ("record", text))
        if "sample" in given:
            return sample_game(given["sample"])
        return self.served if "file" in given else None

    def latest_game(self, kind: str | None, fits: Callable[[Saved], bool] = bool) -> Saved | None:
        """The one that was last opened or changed. A damaged one is passed over."""
        listed = (each for each in self.library.games() if kind in (None, each.kind))
        return next(filter(fits, self.library.readable(listed)), None)

    def usual_rules(self) -> Rules:
        """For a new game: the table that was saved last, or else those of the latest game."""
        for rules in self.library.tables.by_name().values():
            return rules
        saved = self.latest_game(None)
        return saved.game.rules if saved else Rules.preset()

    def as_it_stands(self, saved: Saved | None) -> Saved:
        """A visit's game, which another tab may have changed."""
        assert saved
        return self.library.game(saved.id) if saved.id else saved

    def withheld(self) -> str:
        """Of all the saved matches."""
        games = self.library.readable(self.library.games())
        return withheld(saved for saved in games if saved.game.kind == "match")

    def saved_reviews(
        self, played: Iterable[Played] | None = None
    ) -> tuple[list[ReviewedMatch], int]:
        """Of the saved matches: those that are ready, and how many are not."""
        reviews = self.session.reviews

        def review(match: Played) -> Reviewed | None:
            key = result_key((work.match_review, (match,)))
            if key not in reviews and (made := self.later(work.match_review, match)):
                reviews[key] = made
                matches.keep(match, DEFAULT_LEVEL, self.library, made)
            return reviews.get(key)

        return reviews_so_far(played or played_games(self.library), self.library, review)
