"""The game as players see it: tiles, rules, positions, and records."""

from advisor.game.constraints import Supposition, read_suppositions
from advisor.game.dealing import BONEYARD, TABLE, AnyDealer, draw_deals, holding_chances, some_deals
from advisor.game.layout import ARMS, EMPTY, PLAIN, SPINNER, Chain, Layout, Tip
from advisor.game.legality import every_placement, mover, needs_no_fit, placement_for, resolve_play
from advisor.game.match import Match
from advisor.game.moves import DRAW, PASS, Action, Arm, Bonus, Call, Move, NoArm
from advisor.game.notation import HALF, SEAT, TILE, Halves, Play, read_plays, tidy, write_action
from advisor.game.plain import as_json, json_keys, json_of
from advisor.game.position import FORMAT, Heading, Position
from advisor.game.result import ENDINGS, certain_winners
from advisor.game.round import Round, Step
from advisor.game.rules import BONUSES, SETTINGS, BonusKind, Doubles, Rules, Seat, Value
from advisor.game.setup import check_score
from advisor.game.styles import STYLES, GivenStyles, Style, Styles, greed, opponents_of, with_styles
from advisor.game.tiles import SET, Tile, mask_of, suits_of, tiles_in
