"""The game as lines of text, for bots and for screen readers. Always in English, with no escape codes."""
