"""What is missing or wrong in a game, in words that speak of the screen and not of a record."""

from typing import Literal, NamedTuple

from advisor.errors import AdvisorError

Step = Literal["hand", "board", "seats", "rules"]  # of the entry screen
Typed = int | str  # a number field: the number, or the text as typed if it is not one


class TapError(AdvisorError):
    """A tap that cannot be applied. Its message is already worded for the screen."""


class Problem(NamedTuple):
    """Why a round cannot be followed any further."""

    where: Step | Literal["play", "end", "round"]
    message: str
    is_unfinished: bool = False  # something is only missing, and nothing is wrong


class EntryError(TapError):
    def __init__(
        self, where: Step, message: str, is_unfinished: bool = False, *, remedy: str = ""
    ) -> None:
        super().__init__(message, remedy=remedy)
        self.problem = Problem(where, self.message, is_unfinished)


def on_screen(error: AdvisorError, remedy: str) -> TapError:
    """The engine's remedies are about records, so its errors get this one instead."""
    return error if isinstance(error, TapError) else TapError(error.cause, remedy=remedy)


def typed(text: str) -> Typed:
    text = text.strip()[:20]
    return int(text) if text.isdecimal() and len(text) < 5 else text


def not_a_number(text: str, what: str) -> TapError:
    return TapError(f"'{text}' is not {what}", remedy="type a whole number, such as 23")
