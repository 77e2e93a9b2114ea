"""The state machine of the tower. No input, no output, no clock."""
