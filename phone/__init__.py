"""The advisor as a static web app. `site/` builds it, and the rest runs in the browser."""
