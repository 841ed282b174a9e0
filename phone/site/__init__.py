"""Building the folder that is served."""
