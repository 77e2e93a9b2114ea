"""For people who make towers: what is wrong with one, how best play goes through it, and its file as it is edited."""
