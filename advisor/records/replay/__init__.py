"""From a game to its positions and its first problem. The rules are checked here."""
