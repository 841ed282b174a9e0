"""`streamlit run` on the app, with the engine compiling while the server starts."""

import sys
from pathlib import Path

from streamlit.web.cli import main

from dashboard import warm_up

if __name__ == "__main__":
    warm_up.start()
    main(["run", str(Path(__file__).with_name("app.py")), *sys.argv[1:]], prog_name="streamlit")
