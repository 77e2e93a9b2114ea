"""A terminal emulator that understands what ncurses sends."""

import pyte


class Screen(pyte.Screen):
    """Adds the three xterm controls that pyte lacks: repeat, scroll up and scroll down."""

    _last = " "

    def draw(self, data):
        super().draw(data)
        self._last = data[-1:]

    def repeat(self, count=1):
        self.draw(self._last * count)

    def scroll_up(self, count=1):
        self._scroll(self.index, 1, count)

    def scroll_down(self, count=1):
        self._scroll(self.reverse_index, 0, count)

    def _scroll(self, step, edge, count):
        y, self.cursor.y = self.cursor.y, (self.margins or (0, self.lines - 1))[edge]
        for _ in range(count or 1):
            step()
        self.cursor.y = y

    def snapshot(self):
        return [[self.buffer[y][x] for x in range(self.columns)] for y in range(self.lines)]

    @property
    def text(self):
        return "\n".join("".join(char.data for char in row) for row in self.snapshot())


class Stream(pyte.ByteStream):
    csi = pyte.ByteStream.csi | {"b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"repeat", "scroll_up", "scroll_down"}
