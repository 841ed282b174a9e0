"""What is kept of the answers to one question, and when a missed question comes back."""

from datetime import date, timedelta
from typing import NamedTuple

# The days to wait after 0, 1, 2… right answers in a row. One more, and the question is learned.
INTERVALS = (0, 1, 3, 7, 21)


class Answer(NamedTuple):
    is_right: bool  # at the first try
    is_missed: bool  # at any try
    streak: int  # right answers since the last miss, each given when it was due
    day: date  # of the last answer that counted

    @property
    def is_solved(self) -> bool:
        """Whether the latest try was right."""
        return self.streak > 0

    @property
    def due(self) -> date | None:
        """When to ask again, for a question that was missed here or in a game. None if learned."""
        if self.streak >= len(INTERVALS):
            return None
        return self.day + timedelta(INTERVALS[self.streak])

    def is_due(self, today: date) -> bool:
        return not self.is_solved or (self.due is not None and self.due <= today)


def after_answer(before: Answer | None, is_right: bool, today: date) -> Answer:
    """A miss starts the intervals again. A right answer before its day changes nothing."""
    if before is None:
        return Answer(is_right, not is_right, int(is_right), today)
    if not is_right:
        return before._replace(is_missed=True, streak=0, day=today)
    return before._replace(streak=before.streak + 1, day=today) if before.is_due(today) else before
