"""The exact best chance of winning a quest. docs/solver.md works a small one through, and explains the words.

`odds` goes through the floors, and `floor_odds` through the stages of one. The other modules serve those two.
"""
