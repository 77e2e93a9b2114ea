"""Files: towers, runs, saves and answers."""
