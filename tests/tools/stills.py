"""Takes the manual's pictures from the real game: python -m tests.tools.stills

Needs Pillow and the DejaVu fonts.
"""

import os
import tempfile

from PIL import Image, ImageDraw, ImageFont

from mota.api import Run, random_quest
from mota.engine.routes import Choice, choices, way_to
from mota.play.travel import route_to_all_loot
from tests.support.fixtures import ROOT, write
from tests.support.player import DOWN, ENTER, RIGHT, UP
from tests.support.terminal import Terminal
from tests.tools.animation import film, settings_in
from tests.tools.picture import CELL_HEIGHT, CELL_WIDTH, MARGIN, picture

ROOM_FOR_LABELS = 250  # pixels, on each side
PAPER, INK, LINE = "#ffffff", "#202020", "#ff5fd7"

# The words, and the column and the row of the screen that they point at.
ON_THE_LEFT = [
    ("Potions, and the health\nthat each gives", 49, 2),
    ("The stairs", 16, 7),
    ("A monster, and the\nhealth that it costs", 43, 13),
    ("Random keys", 25, 16),
    ("A label. Press G and then\n5 to fight this monster", 66, 33),
    ("You", 62, 21),
    ("A shield, for 1 more defence", 44, 29),
    ("The main keys of this screen", 21, 35),
]
ON_THE_RIGHT = [
    ("Your hero's numbers", 120, 2),
    ("Your keys, and the health that\nit costs to force a door", 120, 6),
    ("The odds", 120, 9),
    ("The odds with less health\nor more. Gold is you", 120, 11),
    ("What random keys have\ndone to the odds", 120, 15),
    ("Your choices: each label, its\nprice, and what lies behind it", 120, 19),
    ("What stands on this floor", 120, 30),
]


def labelled(screen):
    image = Image.new("RGB", (screen.width + 2 * ROOM_FOR_LABELS, screen.height), PAPER)
    image.paste(screen, (ROOM_FOR_LABELS, 0))
    draw, font = ImageDraw.Draw(image), ImageFont.truetype("DejaVuSans.ttf", 15)
    for labels, edge, side in (
        (ON_THE_LEFT, ROOM_FOR_LABELS - 10, "r"),
        (ON_THE_RIGHT, image.width - ROOM_FOR_LABELS + 10, "l"),
    ):
        for words, column, row in labels:
            x, y = ROOM_FOR_LABELS + MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT + CELL_HEIGHT // 2
            draw.line((edge, y, x, y), LINE, 2)
            draw.ellipse((x - 3, y - 3, x + 3, y + 3), LINE)
            gap, align = (-4, "right") if side == "r" else (4, "left")
            draw.multiline_text((edge + gap, y), words, INK, font, anchor=side + "m", align=align)
    return image


def quest(settings):
    game = Terminal("quest", "--seed", 5, "--theme", "marsh", size=(120, 36), env=settings).sees("The tower is ready")
    game.press(ENTER).sees("Chance to win")
    return labelled(picture(film(game, [("", 4)])[-1]))


def careless_run(tower, seed):
    """It always pays for whatever is cheapest."""
    run = Run(tower, seed)
    while not (state := run.last_state()).finished:
        position = state.position
        costs = {choice: position.effect(choice.cell).health_lost for choice in map(Choice, choices(position))}
        way = way_to(position, sorted(costs, key=costs.get)[:1])
        run = run._replace(letters=run.letters + (route_to_all_loot(position) or (way[1] if way else "R")))
    return run


def review(settings):
    write("lost.run", careless_run(random_quest(5, theme="marsh"), seed=5))
    game = Terminal("replay", "lost.run", size=(140, 40), env=settings).sees("Replay").press("v").sees("Cost in odds")
    return picture(film(game, [("", 1)])[-1])


def editor(settings):
    game = (
        Terminal("edit", "my.txt", size=(120, 30), env=settings).choose("Start a quest").sees("Nothing is unreachable")
    )
    return picture(film(game, [(DOWN * 2 + RIGHT * 7 + "2", 1), (UP * 2, 0.5)])[-1])


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for still in quest, review, editor:
            still(settings_in(folder)).save(ROOT / "docs" / f"{still.__name__}.png")


if __name__ == "__main__":
    main()
