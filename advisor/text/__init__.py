"""Plain text that any layer may need. Nothing here loads Numba."""
