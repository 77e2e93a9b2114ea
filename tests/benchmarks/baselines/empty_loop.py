"""The least that a curses program can do: show a frame, and another after each key."""

import curses


def loop(window):
    count = 0
    while True:
        window.addstr(0, 0, f"quit {count}")
        window.refresh()
        window.getch()
        count += 1


curses.wrapper(loop)
