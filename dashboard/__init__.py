"""The Streamlit pages. Game logic lives in `advisor`."""

from streamlit import net_util

# Streamlit would ask an outside service, whenever a page from another address tries to connect.
net_util.get_external_ip = lambda: None  # type: ignore[assignment]
