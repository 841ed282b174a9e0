"""Scripts that measure the figures in the docs. Run them from the repository's root."""
