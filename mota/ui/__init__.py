"""The full-screen client. A scene draws its state on a frame; only `terminal` touches curses."""
