"""The pages. The name `pages` would make Streamlit build a navigation of its own."""
