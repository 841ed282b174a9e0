"""Each result, described as blocks."""
