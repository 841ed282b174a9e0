"""The script that Streamlit runs. `znif dashboard` starts it."""

from importlib import import_module

from dashboard.shell import run

# In the order of the navigation: modules of `dashboard.screens`, each with a `PAGE`.
PAGES = [
    "analyse",
    "review",
    "play",
    "quiz",
    "openings",
]

run({name: import_module(f"dashboard.screens.{name}").PAGE for name in PAGES})
