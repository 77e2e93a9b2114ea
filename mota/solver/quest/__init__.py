"""Works out the exact chance that best play wins a quest.

In a quest the hero pays health to fight monsters, to take relics and, if the tower allows it, to force a door without
its key. A bomb clears a door or a monster for nothing. The hero takes health and all other numbers up the stairs, but
leaves the keys behind. So the best choice on one floor depends on all the floors above it.

`odds` goes through the floors from the top down, and `floor_odds` goes through the stages of one floor. They use the
words that `bets`, `hands`, `stages`, `builds`, `chances` and `layers` explain, so read those first, in that order.
`traffic` uses the results to find where best play goes. docs/solver.md works through a small quest.
"""
