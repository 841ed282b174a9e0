"""A study of openings, and the ones that ship."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import IO, Any

from advisor.analysis import Z95
from advisor.analysis.levels import whole_number
from advisor.display import DataFrame, Displayed, Figure, frame
from advisor.errors import AdvisorError
from advisor.game import Rules, Tile
from advisor.records import read_tiles
from advisor.study.openings import answers
from advisor.study.openings.rows import hands_in, read_file, rows_in_folder, write_file
from advisor.study.openings.situation import Situation, one_tile, situation_of
from advisor.study.runs.folder import Folder, at_home
from advisor.text.grammar import listed

SHIPPED = Path(__file__).parent / "shipped"
COMMON_LEADS = ("5-5", "6-4", "6-6", "4-4", "3-3", "2-2", "1-1", "3-2", "4-1", "5-0")
OTHER_GAMES = ("all-fives", "block")  # whose leads are studied

Counts = int | Iterable[int] | None


@dataclass(frozen=True)
class OpeningStudy(Displayed, view="study:study_blocks"):
    """The first plays of many hands. Get one from `load_study` or `study_openings`."""

    path: Path
    settings: Mapping[str, Any] = field(hash=False)
    _filters: tuple[object, ...] = ()  # what `where` was given
    _rows: "DataFrame | None" = field(default=None, compare=False)  # if they have been read

    @cached_property
    def situation(self) -> Situation:
        return Situation.from_settings(self.settings)

    @property
    def rules(self) -> Rules:
        return self.situation.rules

    @cached_property
    def rows(self) -> DataFrame:
        """A row for each move of each hand, read when first asked for."""
        if self._rows is not None:
            return self._rows
        return rows_in_folder(self.path, hands_in(self.settings, self.situation))

    @property
    def ranks_by_win(self) -> bool:
        """As its situation does, unless an earlier release made it in points."""
        return "win_a" in self.rows

    def where(
        self, holds: str | Iterable[Tile] = (), doubles: Counts = None, suit: Counts = None
    ) -> "OpeningStudy":
        """The hands that hold these tiles, so many doubles, and a longest suit of this length."""
        tiles = read_tiles(holds if isinstance(holds, str) else " ".join(map(str, holds)))
        counts = _counts("commands.wrong.doubles", doubles), _counts("commands.wrong.suit", suit)
        rows = self.rows
        for tile in tiles:
            rows = rows[rows["hand"].str.contains(str(tile), regex=False)]
        for column, allowed in zip(("doubles", "longest_suit"), counts, strict=True):
            rows = rows[rows[column].isin(allowed)] if allowed else rows
        filters = (*self._filters, tiles, counts) if tiles or any(counts) else self._filters
        return replace(self, _filters=filters, _rows=rows.reset_index(drop=True))

    def table(self, by_suit: bool = False, suit_behind: Iterable[int] | None = None) -> DataFrame:
        """Each tile as a first play, over the hands that can play it, with 95% intervals.

        `worth` is its mean expected score difference, and `best` how often it came first.
        `suit_behind` keeps the hands with so many more tiles behind it,
        and `by_suit` gives a row for each such number.
        """
        rows = self.rows[self.rows["tile_pips"].gt(0) | self.rows["is_double"]]
        if suit_behind is not None:
            rows = rows[rows["suit_behind"].isin(list(suit_behind))]
        rows = rows.sort_values(["best", "expected"]).drop_duplicates(["hand", "tile"], keep="last")
        rows = rows.sort_index().assign(lead=rows["tile"])
        table = rows.groupby(["lead", "suit_behind"] if by_suit else "lead").agg(
            hands=("best", "size"),
            worth=("expected", "mean"),
            worth_ci=("expected", "sem"),
            best=("best", "mean"),
        )
        table["worth_ci"] *= Z95
        # Agresti and Coull's interval, which is still accurate near 0 and 1.
        share = (table["best"] * table["hands"] + 2) / (table["hands"] + 4)
        table["best_ci"] = Z95 * (share * (1 - share) / (table["hands"] + 4)) ** 0.5
        table = table.reset_index()
        return table if by_suit else table.sort_values("worth", ascending=False, ignore_index=True)

    @cached_property
    def rules_of_thumb(self) -> answers.RulesOfThumb:
        return answers.rules_of_thumb(self.rows)

    @cached_property
    def gives_way(self) -> dict[str, int | None]:
        """For each scoring tile, the fewest tiles behind a double that make the double better."""
        return answers.gives_way(self.rows)

    def score_or_double(self) -> DataFrame:
        """Each scoring tile's lead over a double in the same hand, by the tiles behind that."""
        return self._score_or_double.copy()

    @cached_property
    def _score_or_double(self) -> DataFrame:
        return answers.score_or_double(self.rows)

    def compare(self, one: Tile | str, other: Tile | str, behind: Counts = None) -> answers.Duel:
        """Two tiles, within the hands that can play both and have so many `behind` the first."""
        names, rows = [str(one_tile(tile)) for tile in (one, other)], self.rows
        if allowed := _counts("commands.wrong.behind", behind):
            rows = rows[(rows["tile"] != names[0]) | rows["suit_behind"].isin(allowed)]
        # A tile that can go in several places counts with its best.
        value, *_ = answers.measured_in(rows)
        first, second = (rows[rows["tile"] == n].groupby("hand")[value].max() for n in names)
        if len(gaps := (first - second).dropna()) < 2 or names[0] == names[1]:
            raise AdvisorError("analysis.study.too-few-hands", tiles=listed(names))
        figures = gaps.mean(), Z95 * gaps.sem(), (gaps > 0).mean()
        return answers.Duel(names[0], names[1], len(gaps), *map(float, figures))

    def tells(self, tile: Tile | str) -> DataFrame:
        """For each number of tiles behind a tile: the share of hands with at least so many.

        `chosen` is among the hands that play the tile, and `held` among all that could.
        """
        held = self.rows[self.rows["tile"] == str(one_tile(tile))]
        groups = {"chosen": held.loc[held["best"], "suit_behind"], "held": held["suit_behind"]}
        shares = [
            {"behind": least} | {name: (each >= least).mean() for name, each in groups.items()}
            for least in range(1, answers.MOST_BEHIND + 1)
        ]
        return frame(shares if len(groups["chosen"]) >= answers.FEWEST_HANDS else [])

    def save(self, path: str | Path) -> None:
        """Write it as one small file, which `load_study` and the dashboard open."""
        write_file(at_home(path), self.rows, self.settings)

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `znif openings` on a study."""
        thumb = self.rules_of_thumb
        return {
            **self.settings,
            "leads": json.loads(self.table().to_json(orient="records")),
            "rules_of_thumb": list(thumb.rules),
            "losses": [loss._asdict() for loss in thumb.losses],
            "score_or_double": json.loads(self.score_or_double().to_json(orient="records")),
        }

    def plot(self, by_suit: bool = False) -> Figure:
        """Each tile's worth as a first play, or how that grows with the suit behind it."""
        from advisor.views.charts import study_figure

        return study_figure(self.table(by_suit))

    def __repr__(self) -> str:
        hands, level = self.settings["hands"], self.settings["level"]
        after = f" after {self.situation.after}" if self.situation.plays else ""
        return f"<OpeningStudy of {self.rules.name}{after}: {hands} hands at {level}>"


def _counts(id: str, given: Counts) -> tuple[int, ...]:
    numbers = () if given is None else given if isinstance(given, Iterable) else [given]
    return tuple(whole_number(id, number, 0, 7) for number in numbers)


def shipped_situations() -> dict[str, Situation]:
    """By the name of each one's file."""
    znif = Rules.preset()
    return {
        "leads": Situation(znif),
        **{f"first-round-{n}": situation_of(znif, "6-6", None, True, turn=n) for n in (2, 3, 4)},
        **{f"replies-to-{lead}": situation_of(znif, lead) for lead in COMMON_LEADS},
        **{f"{game}-leads": Situation(Rules.preset(game)) for game in OTHER_GAMES},
    }


@cache
def shipped_study(name: str) -> OpeningStudy:
    return study_in_file(SHIPPED / f"{name}.parquet")


def study_in_file(file: Path | IO[bytes], name: str = "") -> OpeningStudy:
    path = file if isinstance(file, Path) else Path(name)
    settings, rows = read_file(file, path)
    study = OpeningStudy(path, settings, _rows=rows)
    try:
        _ = study.situation, settings["hands"], settings["level"], int(settings["rollouts"])
    except (KeyError, TypeError, ValueError):
        raise AdvisorError("analysis.study.damaged-settings", path=path) from None
    return study


def load_study(
    path: str | Path | None = None,
    *,
    lead: Tile | str | None = None,
    first_round: bool = False,
    turn: int | None = None,
    rules: str | Rules = "znif",
) -> OpeningStudy:
    """The study in a folder, finished or not, or in a file that `save` wrote.

    With no path, one that ships: of the leads, of the replies to a `lead`, or of the seat that has
    the `turn` 2, 3 or 4 in the `first_round`. In other `rules` than Znif's, of the leads alone.
    """
    if path is None:
        lead = lead or ("6-6" if first_round else None)
        wanted = situation_of(rules, lead, None, first_round, turn=turn)
        for name in (name for name, each in shipped_situations().items() if each == wanted):
            return shipped_study(name)
        games, leads = listed(["znif", *OTHER_GAMES]), listed(COMMON_LEADS)
        raise AdvisorError("analysis.study.not-shipped", games=games, leads=leads)
    if lead or first_round or turn or rules != "znif":
        raise AdvisorError("commands.study.own-settings")
    path = at_home(path)
    if path.is_file():
        return study_in_file(path)
    if not path.exists():
        raise AdvisorError("analysis.study.missing", path=path.absolute())
    folder = Folder(path)
    if folder.settings["kind"] != "openings":
        raise AdvisorError("analysis.study.other-kind", path=folder.path)
    return OpeningStudy(folder.path, folder.settings)
