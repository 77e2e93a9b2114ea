"""What a test can do with a game, whether it runs on a pseudo-terminal or on paper."""

import re

from mota.language import _

UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{final}" for final in "ABCDHF")
ENTER, ESC = "\r", "\x1b"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def health(game):
    return game.state.position.hero.health


def words(game):
    return " ".join(game.text.split())


class Player:
    """A subclass gives `text`, `press`, `until` and `sees`."""

    def click(self, x, y):
        return self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def sees_moves(self, count):
        return self.sees(f" {count:,} / 100,000")

    def moves(self):
        return int(re.search(r"([\d,]+) / 100,000", self.text)[1].replace(",", ""))

    def find(self, text):
        """The column and row of a text, once it shows."""
        self.sees(text)
        return next((row.index(text), y) for y, row in enumerate(self.text.split("\n")) if text in row)

    def choose(self, *labels):
        """Picks each from its menu in turn, with the arrows and Enter alone."""
        for label in labels:
            shown = _(label)
            chosen = re.compile(rf"[►>] ( ?\d+  )?{re.escape(shown)}( {{2}}|$)", re.IGNORECASE | re.MULTILINE)
            self.until(lambda shown=shown: shown.lower() in self.text.lower(), label)
            for _step in range(20):
                if chosen.search(self.text):
                    break
                # A slow terminal shows a frame in parts, so any other change may come before the cursor has moved.
                before = self._cursors()
                self.press(DOWN).until(lambda before=before: self._cursors() - before).sees()
            assert chosen.search(self.text), f"no {label} to choose:\n{self.text}"
            self.press(ENTER)
        return self

    def _cursors(self):
        rows = enumerate(self.text.split("\n"))
        return {(y, found.start()) for y, row in rows for found in re.finditer("[►>] ", row)}
