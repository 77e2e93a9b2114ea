"""Finds the strategy that clears a floor of keys in the fewest moves on average, restarts included.

Read `plans` first, which says how choices are compared. `by_keys` and `by_bets` are two planners that compare them, for
small floors and for large ones. `strategy` picks the planner, and is what the rest of the game calls.
"""
