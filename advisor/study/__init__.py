"""Many games at once: the arena, openings, tuning and training."""
