"""A position from a photograph: tiles are found, read, and fitted into a chain and a hand."""
