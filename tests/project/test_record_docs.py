"""The manual's pages on rules and records say what the code does."""

import re
from pathlib import Path

from advisor import Rules, parse
from advisor.game.rules import PRESETS, SETTINGS
from advisor.records.reading.keys import KEYS
from advisor.records.reading.settings import write_value

DOCS = Path(__file__).parents[2] / "docs"
RULES, RECORDS = ((DOCS / name).read_text("utf-8") for name in ("rules.md", "records.md"))


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", RECORDS, re.DOTALL)


def test_the_example_records_are_on_the_users_turn():
    assert [parse(record).turn for record in blocks("record")] == ["bottom"] * 4


def test_the_python_example_runs():
    (example,) = blocks("python")
    names = {}
    exec(example, names)
    assert names["later"].turn == "top"


def test_every_key_is_described():
    assert [key for key in KEYS if f"`{key}`" not in RULES + RECORDS] == []


def test_the_table_of_presets_is_true():
    for key in SETTINGS:
        values = [write_value(Rules.preset(name).settings[key]) for name in PRESETS]
        assert f"| `{key}` | {' | '.join(values)} |" in RULES
