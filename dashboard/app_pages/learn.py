"""The Learn page: what is due, the course, and one lesson with its worked position."""

import streamlit as st

from advisor.pages.learn import learn
from dashboard.state import request
from dashboard.widgets import draw

first, second = learn(request())
left, right = st.columns(2, gap="medium")
with left.container(gap="xsmall"):
    draw(first)
with right.container(key=None if "lesson" in st.query_params else "lessons", gap="xsmall"):
    draw(second)
