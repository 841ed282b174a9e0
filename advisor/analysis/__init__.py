"""Advice on a position, the reasons for it, and reviews of whole games."""

from advisor.analysis.advice import Advice
from advisor.analysis.engine import analyse, as_position, choose_move
from advisor.analysis.facts import Facts, Holdings, club_move, groups_of, next_seat
from advisor.analysis.levels import DEFAULT_LEVEL, LEVELS, Level, level_for, usual_rank
from advisor.analysis.models import FAMILIES, family_of, network_move, point_scale, policy_for
from advisor.analysis.ranked_move import FACTORS, RankedMove, read_weights, switched_off
from advisor.analysis.simulation.estimates import LEAST_GAPS, MEASURES, Z95, Gap, Rank
from advisor.analysis.simulation.match_equity import win_table
from advisor.analysis.simulation.opposition import ROUNDS_REMEMBERED, Opposition
from advisor.analysis.simulation.self_play import play_rounds
from advisor.analysis.simulation.solving import UNBOUNDED, Prize, Steps, is_sure_of, solve
from advisor.analysis.simulation.valuation import FEW_DEALS, Sample, Simulator, evaluate
from advisor.analysis.styles import Against, SeatStyle
from advisor.analysis.workers import Progress, all_cores, no_progress, run_all, run_sliced
