"""`streamlit run` on the app, with the engine compiling while the server starts."""

import sys
from pathlib import Path

from streamlit import net_util
from streamlit.web.cli import main

from dashboard import warm_up

# Streamlit would ask an outside service, whenever a page from another address tries to connect.
net_util.get_external_ip = lambda: None  # type: ignore[assignment]
warm_up.start()
main(["run", str(Path(__file__).with_name("app.py")), *sys.argv[1:]], prog_name="streamlit")
