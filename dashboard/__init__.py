"""The Streamlit pages. Game logic lives in `advisor`."""
