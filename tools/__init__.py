"""Tools for maintainers. They are not installed: run them from the project's folder."""
