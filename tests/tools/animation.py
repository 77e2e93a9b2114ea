"""Records docs/demo.gif from the real game: python -m tests.tools.animation

Needs Pillow and the DejaVu Sans Mono font.
"""

import os
import tempfile
import time

from PIL import Image

from tests.support.fixtures import ROOT
from tests.support.player import ENTER
from tests.support.terminal import Terminal
from tests.tools.picture import picture

FRAME_SECONDS = 0.1

# Keys, and the seconds to film after them.
QUEST = [
    ("", 2.5),
    (ENTER, 2),
    ("g", 1.2),
    ("3", 1.2),
    (ENTER, 1.2),
    ("x", 2),
    ("q", 0.3),
    ("p" + ENTER + "+", 5),
]
CASTLE = [("", 2), (ENTER, 1.5), ("g1", 1.5), ("m", 3), ("q", 0.3), ("p" + ENTER + "+", 6)]
CLASSIC = [("", 1.2), ("c", 0.8), ("i", 0.4), (ENTER, 1.5), ("p", 3), ("+", 2)]
FILMS = {"quest --seed 5 --theme marsh": QUEST, "castle mill": CASTLE, "play --seed 99565380": CLASSIC}
SIZE = 160, 45


def settings_in(folder):
    return {"MOTA_HOME": folder, "MOTA_LANG": "en", "PYTHONPATH": str(ROOT), "LC_ALL": "C.UTF-8"}


def film(game, script):
    screens = []
    for keys, seconds in script:
        game.press(keys)
        for _ in range(round(seconds / FRAME_SECONDS)):
            due = time.monotonic() + FRAME_SECONDS
            while game.read(0.005) or time.monotonic() < due:
                pass
            screens.append(game.screen.snapshot())
    game.close()
    return screens


def main():
    screens = []
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for command, script in FILMS.items():
            screens += film(Terminal(*command.split(), size=SIZE, env=settings_in(folder)).sees("MAGIC TOWER"), script)
    # One palette for all, so that a frame holds only what changed.
    palette = picture([row for screen in screens[::15] for row in screen]).quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (picture(screen).quantize(palette=palette, dither=Image.Dither.NONE) for screen in screens)
    first.save(ROOT / "docs" / "demo.gif", save_all=True, append_images=rest, duration=1000 * FRAME_SECONDS, loop=0)


if __name__ == "__main__":
    main()
