"""Compiled kernels on integers and arrays. Seats are numbered in turn order."""
