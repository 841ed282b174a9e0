"""Changing a game by taps: what is in view, what each tap does, and what the screen says."""
