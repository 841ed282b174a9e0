"""What bad input raises. An error is data: a cause, a remedy and a place."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from advisor.messages import is_message, said_again, say


class AdvisorError(ValueError):
    """Input that the advisor cannot use.

    `id` names the fault, and `gaps` has its particulars. `cause` says what is wrong, `remedy` what
    to do about it, and `message` both, in the language of whoever reads them. A remedy that is
    given replaces the usual one. `line` and `key` say where in a record the fault lies, if known.
    """

    play: int | None = None  # the index of the play at fault, among those of its round
    cures: tuple[Any, ...] = ()  # each a `records.cures.Cure`, with a game that is rid of it

    def __init__(
        self,
        id: str,
        /,
        line: int | None = None,
        key: str | None = None,
        remedy: str = "",
        **gaps: object,
    ) -> None:
        super().__init__(id)
        self.id, self.line, self.key = id, line, key
        self.gaps, self._remedy = {"key": key, **gaps}, remedy

    @property
    def cause(self) -> str:
        return say(f"{self.id}.cause", **self.gaps)

    @property
    def remedy(self) -> str:
        if self._remedy or not is_message(f"{self.id}.remedy"):
            return said_again(self._remedy)
        return say(f"{self.id}.remedy", **self.gaps)

    @property
    def message(self) -> str:
        remedy = self.remedy
        form = "question" if remedy.endswith(("?", "\n")) else "remedy" if remedy else "cause"
        return say(f"text.error.{form}", cause=self.cause, remedy=remedy)

    def with_remedy(self, remedy: str) -> "AdvisorError":
        """For a front end, where the fault is mended in another way."""
        error = copy(self)
        error._remedy = remedy
        return error

    def __str__(self) -> str:
        if self.line is None:
            return self.message
        return say("text.error.line", line=self.line, message=self.message)


class NotationError(AdvisorError):
    """Text that cannot be read."""


class AmbiguousError(AdvisorError):
    """Text that can be read in more than one way."""


class IllegalError(AdvisorError):
    """A move or a position that the rules do not allow."""


class StorageError(AdvisorError):
    """Games that cannot be read or saved."""


@contextmanager
def located_at(key: str | None, line: int | None = None) -> Iterator[None]:
    """Give errors raised in this block a record key and line, unless they have their own."""
    try:
        yield
    except AdvisorError as error:
        if error.key in (None, key) and error.line is None:
            error.key, error.line = key, line
        raise


@contextmanager
def refusing(id: str, path: object = None) -> Iterator[None]:
    """What the disk does not allow in this block raises the error `id`, with its `reason`."""
    try:
        yield
    except OSError as error:
        raise AdvisorError(id, path=path or error.filename, reason=error.strerror) from None
