"""The game as players see it: tiles, rules, positions, and records."""
