"""The Habits page: what your choices lose over all saved games, and what you tend to do."""

import streamlit as st

from advisor.pages.learn import habits
from dashboard.state import request
from dashboard.widgets import draw

first, second = habits(request())
left, right = st.columns(2, gap="medium")
with left.container(gap="xsmall"):
    draw(first)
with right.container(gap="xsmall"):
    draw(second)
