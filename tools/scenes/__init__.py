"""Drawn photographs of dominoes, with what is in them. The networks train on nothing else."""
