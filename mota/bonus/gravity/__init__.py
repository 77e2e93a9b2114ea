"""Gravity: its rules and its puzzles."""
