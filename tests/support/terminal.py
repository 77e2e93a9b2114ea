"""Plays the game in a real pseudo-terminal."""

import os
import signal
import sys
import time
from contextlib import suppress

import pexpect

from tests.support.emulator import Screen, Stream
from tests.support.player import Player

MOTA = (sys.executable, "-m", "mota")
PATIENCE = 30


class Terminal(Player):
    def __init__(self, *arguments, size=(80, 24), env=None, program=MOTA, prepare=lambda: None):
        def in_child():
            # A test run in the background inherits these as ignored, which no player's shell does.
            for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP):
                signal.signal(number, signal.SIG_DFL)
            prepare()

        settings = {**os.environ, "TERM": "xterm-256color", "LANGUAGE": None, "ESCDELAY": None, **(env or {})}
        command = [*program, *map(str, arguments)]
        self.screen = Screen(*size)
        self._stream, self.output = Stream(self.screen), b""
        self.process = pexpect.spawn(
            command[0],
            command[1:],
            env={name: value for name, value in settings.items() if value is not None},
            dimensions=size[::-1],
            preexec_fn=in_child,
        )
        self.process.delaybeforesend = None

    @property
    def text(self):
        return self.screen.text

    def read(self, seconds=0.02):
        """Takes in what the game has written. False if nothing came."""
        try:
            data = self.process.read_nonblocking(65536, seconds)
        except pexpect.TIMEOUT:
            return False
        except pexpect.EOF:
            time.sleep(seconds)
            return False
        self.output += data
        # Ctrl-C discards pending output, and pyte trips over the half sequence that can leave.
        with suppress(TypeError):
            self._stream.feed(data)
        return True

    def press(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        # In parts, reading between them, so that neither side blocks on a full buffer.
        while data:
            data = data[os.write(self.process.child_fd, data[:1024]) :]
            while data and self.read():
                pass
        return self

    def until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain for {what}:\n{self.text}\nafter {self.output[-400:]}"
            self.read()
        return self

    def sees(self, *texts):
        """Waits for the texts, and for the rest of the frame that brought them."""
        self.until(lambda: all(text in self.text for text in texts), texts)
        for _ in range(5):
            if not self.read(0.03):
                break
        return self

    def is_silent(self, seconds=0.4):
        while self.read(0.1):
            pass
        return not self.read(seconds)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.process.setwinsize(height, width)
        return self

    def exit_status(self):
        """As a shell reports it."""
        self.until(lambda: not self.process.isalive(), "the game to end")
        while self.read(0):
            pass
        assert b"Traceback" not in self.output, self.output[-3000:].decode(errors="replace")
        return 128 + self.process.signalstatus if self.process.signalstatus else self.process.exitstatus

    def close(self):
        with suppress(OSError):
            self.process.close(force=True)
