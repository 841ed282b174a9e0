"""The Znif course: lessons with a measured rule of thumb, their puzzles, and progress."""
