"""A move advisor for Znif and the other All Fives domino games."""
