"""Advice on a position, the reasons for it, and reviews of whole games."""
