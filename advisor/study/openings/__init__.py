"""Openings: one hand at a time, and studies of many."""
