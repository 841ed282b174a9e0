"""Taps on their way from the table's script to a stored game, and the answer on its way back.

A host hands each message of `table.js` to `Channel.take_game_taps`, and gives the script what
`Channel.drawing` returns. A tap is acknowledged only after it has been saved.
"""

import hashlib
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Generic, TypeVar

import msgspec

from advisor.editing.editor import Cursor, TapError
from advisor.editing.taps.dispatch import is_move
from advisor.editing.taps.kinds import AnyTap, Key, read_tap
from advisor.errors import AdvisorError
from advisor.messages import say
from advisor.storage.history import History, Saved
from advisor.storage.library import Library
from advisor.views.markup import Markup, join, prose, tag

V = TypeVar("V")
# Given a game's history, what is in view and a tap: the new view, and taps that waited for it.
Apply = Callable[[History, V, AnyTap], tuple[V, Sequence[AnyTap]]]
Then = tuple[AnyTap, float]  # a tap that follows by itself, after a pause in seconds
_LEAVING = (Key.NEW, Key.REVIEW, Key.OPEN)  # for the host, which opens another page


@dataclass
class Visit(Generic[V]):
    """A stay on one page, from an arrival at an address."""

    page: str
    address: str  # as it is now
    view: V
    saved: Saved | None = None
    notice: str = ""  # why the last tap did nothing
    has_failed: bool = False  # the last tap could not be saved, so none follows by itself
    own_revisions: set[int] = field(default_factory=set)  # those of `saved` that this tab made
    former: set[str] = field(default_factory=set)  # addresses, which the browser may still send

    @property
    def subject(self) -> str:
        """What is shown, for the table to name with its taps."""
        return f"{self.page} {(self.saved and self.saved.id) or self.address}"


class Seen(msgspec.Struct):
    """What the table showed when it was tapped."""

    subject: str
    revision: int
    view: str  # JSON


class Message(msgspec.Struct):
    id: str
    taps: list[str]
    seen: Seen


@dataclass
class Channel:
    """The messages of one browser tab. Each is applied once, however often it is sent."""

    answered: deque[str] = field(default_factory=lambda: deque([""], maxlen=20))  # their ids
    refused: bool = False  # the last one, so that the taps made after it must be dropped too
    lock: threading.Lock = field(default_factory=threading.Lock)

    def unanswered(self, sent: object) -> Message | None:
        message = msgspec.convert(sent, Message | None)
        return message if message and message.id not in self.answered else None

    def take_game_taps(
        self, sent: object, library: Library, visit: Visit[V], apply: Apply[V]
    ) -> list[AnyTap]:
        """For a page whose taps change a game. Returns those that leave the page."""

        def save(taps: list[AnyTap], message: Message) -> bool:
            return save_taps(library, visit, apply, taps, message.id, message.seen.revision)

        return self._receive(sent, visit, save)

    def take_taps(
        self, sent: object, visit: Visit[V], after_tap: Callable[[V, AnyTap], V]
    ) -> list[AnyTap]:
        """For a page whose taps change only what is in view."""

        def step(view: V, tap: AnyTap) -> tuple[V, list[AnyTap]]:
            return after_tap(view, tap), []

        def look(taps: list[AnyTap], _: Message) -> bool:
            visit.view, visit.notice, goes_on = apply_in_order(step, visit.view, taps)
            return goes_on

        return self._receive(sent, visit, look)

    def _receive(
        self, sent: object, visit: Visit[V], apply: Callable[[list[AnyTap], Message], bool]
    ) -> list[AnyTap]:
        with self.lock:  # a script that has been told to stop may still be here
            if not (message := self.unanswered(sent)):
                return []
            taps, goes_on = [], False
            try:
                earlier = (f"{visit.page} {name}" for name in visit.former)
                if message.seen.subject not in (visit.subject, *earlier):
                    raise AdvisorError("tap.page-changed")
                taps = [read_tap(text) for text in message.taps]
                visit.view = msgspec.json.decode(message.seen.view, type=type(visit.view))
                goes_on = apply([tap for tap in taps if tap not in _LEAVING], message)
            except AdvisorError as error:
                visit.notice, visit.has_failed, taps = error.message, True, []
            self.refused = not goes_on
            self.answered.append(message.id)
        return [tap for tap in taps if tap in _LEAVING]

    def receipt(self) -> dict[str, object]:
        """For the script's `close`, on a page that has no table."""
        return {"drawn": time.time(), "answered": self.answered[-1], "refused": self.refused}

    def drawing(
        self,
        visit: Visit[V],
        regions: Mapping[str, Markup | None],
        keys: Mapping[str, AnyTap],
        then: Then | None = None,
        is_waiting: bool = False,
    ) -> dict[str, object]:
        """For the script's `draw`. `keys` has the tap that each key stands for."""
        words = prose(visit.notice)
        notice = tag("p.notice", words, role="alert", data_for=self.answered[-1])
        first, *rest = regions.items()
        # The script acts on it and remembers it, as the size belongs to the device and not a game.
        sizes = (tag("span", say(id)) for id in ("tap.large-view", "tap.normal-view"))
        switch = tag("button.size", sizes)
        size = switch if visit.saved and visit.page in ("analyse", "play") else None
        parts = (first, ("notice", notice if words else None), ("size", size), *rest)
        view = msgspec.json.encode(visit.view).decode()
        seen = Seen(visit.subject, visit.saved.revision if visit.saved else 0, view)
        return self.receipt() | {
            "page": visit.page,
            "regions": [[name, str(join(markup))] for name, markup in parts if markup],
            "seen": msgspec.to_builtins(seen),
            "keys": {key: str(tap) for key, tap in keys.items()},
            "then": then and (str(then[0]), then[1]),
            "waiting": is_waiting,
        }


def apply_in_order(
    apply: Callable[[V, AnyTap], tuple[V, Sequence[AnyTap]]], view: V, taps: Sequence[AnyTap]
) -> tuple[V, str, bool]:
    """The view afterwards, the last refusal, and whether later taps may follow.

    After a move that is refused they may not, as they would be made for the wrong seats.
    """
    queue, notice = list(taps), ""
    while queue:
        tap = queue.pop(0)
        try:
            view, waited = apply(view, tap)
            queue[:0] = waited
        except TapError as error:
            notice = error.message
            if is_move(tap) and isinstance(view, Cursor) and not view.step:
                has_more = any(map(is_move, queue))
                return view, say("tap.dropped", notice=notice) if has_more else notice, False
    return view, notice, True


def save_taps(
    library: Library,
    visit: Visit[V],
    apply: Apply[V],
    taps: Sequence[AnyTap],
    message_id: str = "",
    revision_seen: int | None = None,
) -> bool:
    """Apply taps once, however often they are sent. Returns whether later taps may follow."""
    saved, view, notice, goes_on = visit.saved, visit.view, "", True
    assert saved
    message_id = message_id or secrets.token_hex(8)
    seen = saved.revision if revision_seen is None else revision_seen
    new_id = hashlib.sha256(message_id.encode()).hexdigest()[:10]  # the same if it is sent again
    # Somebody's match that is tried out here must not count as one more of the user's own.
    game = replace(saved.game, kind="position", seed=None) if saved.origin else saved.game
    with library.editing(saved._replace(id=saved.id or new_id, game=game), message_id) as history:
        before = history.saved.revision
        if history.saved.tap == message_id:
            view = msgspec.json.decode(history.saved.view, type=type(view))
        elif visit.own_revisions.issuperset(range(seen + 1, before + 1)):
            view, notice, goes_on = apply_in_order(partial(apply, history), view, taps)
        else:
            raise AdvisorError("tap.game-changed")
        if history.saved.revision > before:
            history.keep_view(view)
    visit.view, visit.notice, visit.has_failed = view, notice, False
    visit.own_revisions.update(range(before + 1, history.saved.revision + 1))
    is_saved = history.saved.revision
    visit.saved = history.saved if is_saved else saved._replace(warnings=history.saved.warnings)
    return goes_on
