"""From text to a game. Only spelling is checked here; `replay` checks the rules."""
