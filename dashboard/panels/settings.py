"""The advisor's settings. They live in the address, so that a link carries them."""

from collections.abc import Iterable, Mapping

import streamlit as st

from advisor.analysis.levels import LEVELS, usual_rank
from advisor.game.rules import Rules
from dashboard import address


def level_menu(label: str, current: str, levels: Iterable[str] = LEVELS) -> str:
    names = list(levels)
    return st.selectbox(label, names, names.index(current), str.title, filter_mode=None)


def advisor_level(current: str, needs_rollouts: bool = False) -> None:
    levels = (name for name, level in LEVELS.items() if level.rollouts or not needs_rollouts)
    if (level := level_menu("Advisor's level", current, levels)) != current:
        address.change_setting("level", level)


def _setting(key: str, label: str, options: Mapping[str, str], current: str, hint: str) -> None:
    picked = st.segmented_control(
        label, list(options), default=current, required=True, format_func=options.__getitem__
    )
    st.caption(hint)
    if picked and picked != current:
        address.change_setting(key, picked)


def settings_panel(settings: address.Settings, rules: Rules) -> None:
    advisor_level(settings.level)
    level = LEVELS[settings.level]
    if level.rollouts:
        ranks = {"points": "Points", "win": "Winning chance"}
        rank = settings.rank or usual_rank(rules)
        _setting("rank", "Rank by", ranks, rank, "This round's points, or the match.")
    if level.reads_plays:
        hint = "Someone who passed over a good move probably lacks its tile."
        _setting("reading", "Read the plays", {"on": "On", "off": "Off"}, settings.reading, hint)
