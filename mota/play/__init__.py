"""What every front end shares: the run in progress, the coach, reviews and new towers."""
