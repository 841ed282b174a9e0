"""Pictures and text for results, shared by the terminal, notebooks and the dashboard."""
