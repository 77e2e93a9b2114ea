"""The title screen and what hangs off it."""
