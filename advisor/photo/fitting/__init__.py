"""From faces to a chain and a hand: the rules correct what the networks read."""
