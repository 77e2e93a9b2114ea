"""Two simulations and the puzzles made from them. Knows nothing of the tower or of the screen."""
