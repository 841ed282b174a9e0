"""Records: positions as plain text. `docs/records.md` describes the format."""

from advisor.game.notation import read_tiles
from advisor.game.records.files import decode, load, parse
from advisor.game.records.settings import read_rules

__all__ = ["decode", "load", "parse", "read_rules", "read_tiles"]
