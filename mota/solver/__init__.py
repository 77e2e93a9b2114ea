"""Exact odds and the strategy of fewest moves. Sees positions, never a seed."""
