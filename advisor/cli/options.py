"""Options that several commands share. Each is passed on under the library's name for it."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

from click import Choice, option

from advisor.errors import AdvisorError
from advisor.messages import language, languages
from advisor.text.samples import sample_names, sample_path

Decorator = Callable[[Any], Any]
DEFAULT_LEVEL = "champion"  # as in `analysis/levels.py`, which --help must not load


def joined(*decorators: Decorator) -> Decorator:
    return lambda command: reduce(lambda inner, add: add(inner), reversed(decorators), command)


def number(flag: str, meaning: str, default: int | None = None) -> Decorator:
    return option(flag, type=int, default=default, metavar="N", help=meaning)


def repeatable(flag: str, name: str, form: str, meaning: str) -> Decorator:
    return option(flag, name, multiple=True, metavar=form, help=f"{meaning} Repeatable.")


def seed(default: int = 0) -> Decorator:
    return number("--seed", "The same seed gives the same answer.", default)


_LEVEL = "From novice up to legend, or champion."
_AT = "The position before play N of the last round, or of round R."
_STYLES = "How a seat or 'opponents' play: skilled, heuristic, club, greedy or random."
_READING = "Let champion draw conclusions from the others' plays."

level = option("--level", default=DEFAULT_LEVEL, metavar="NAME", help=_LEVEL)
rollouts = number("--rollouts", "For each move, instead of the level's.")
threads = number("--threads", "One for each core, unless given.")
effort = joined(level, rollouts, seed(), threads)
at = option("--at", metavar="N|R.N", help=_AT)
styles = repeatable("--style", "styles", "SEAT=STYLE", _STYLES)
advice = joined(
    effort,
    at,
    option("--rank", metavar="points|win", help="Points, but win under an exact finish."),
    option("--reading/--no-reading", "read_plays", default=True, help=_READING),
    repeatable("--if", "suppose", "TEXT", "Suppose 'left holds 5-5' or 'top lacks 4'."),
    styles,
    repeatable("--weight", "weights", "FACTOR=N", "Change a factor, as in BlkVal=400."),
)


def _with_saved_table(_context: object, _option: object, text: str) -> str:
    """A table's name stands for its settings, unless it is a game's name too."""
    from advisor.records import read_rules, write_rules
    from advisor.storage.database import Database, usual_path
    from advisor.storage.library import Library

    try:
        return write_rules(read_rules(text))
    except AdvisorError:
        if usual_path().exists():
            database = Database(usual_path())
            for name, saved in Library(database, database.owner_key).tables.by_name().items():
                if name.lower() == text.lower():
                    return write_rules(saved)
        raise


_RULES = "A game, a saved table, or as in 'muggins, players: 3'."
rules = option("--rules", default="znif", metavar="NAME", help=_RULES, callback=_with_saved_table)
long_run = joined(
    option("--out", type=Path, metavar="DIR", help="Keep the results here, to resume from."),
    option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)
LANGUAGES = Choice(languages())
lang = option(
    "--lang",
    type=LANGUAGES,
    default="en",
    expose_value=False,
    callback=lambda _context, _option, code: language.set(code),
    help="The language of the text. JSON and CSV stay English.",
)
json = option("--json", is_flag=True, help="Print JSON.")
json_or_csv = joined(json, option("--csv", is_flag=True, help="Print CSV."))


def check_one_form(json: bool, csv: bool) -> None:
    if json and csv:
        raise AdvisorError("terminal.two-forms")


def path_of(file: str) -> Path | str:
    """A sample's name stands for its file, unless there is a file of that name."""
    return sample_path(file) if file in sample_names() and not Path(file).exists() else file
