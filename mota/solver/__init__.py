"""Works out the exact chance that best play wins, and the strategy that takes the fewest moves.

On each floor the player has to get to the stairs, past doors that each take a key of their colour. A random key only
gets its colour when it is picked up. The `weights` say how often that is red, green and blue. The solver is given
positions and weights but never the game's seed, so it knows no more than the player does.

There are two kinds of tower, and each has its own solver. A tower of keys has only keys and doors, and a player who is
stuck can restart the floor. `odds` finds the chance that one attempt wins, and the package `moves` finds the strategy.
A quest adds a hero who has one life, and who pays health to pass monsters. The package `quest` solves those.

Each module explains the words that it brings in. Read `floor`, `budget`, `hands`, `stages` and `odds` first, in that
order. docs/solver.md works through two small examples.
"""
