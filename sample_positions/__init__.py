"""Example records, shipped with the package."""
