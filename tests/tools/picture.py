"""Turns an emulated screen into a picture."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from mota.ui.kit.theme import EIGHTHS, UPPER_HALF

CELL_WIDTH, CELL_HEIGHT, MARGIN = 8, 16, 8
DARK, LIGHT = ("#d8d8d8", "#16161d"), ("#202020", "#fbfbf8")

_BASIC = {"black": "#000000", "red": "#cd3131", "green": "#0dbc79", "brown": "#e5c510", "blue": "#2472c8"}
_BASIC |= {"magenta": "#bc3fbc", "cyan": "#11a8cd", "white": "#c5c5c5"}
_EIGHTHS_FILLED = {UPPER_HALF: (0, 4)} | {bar: (8 - height, 8) for height, bar in enumerate(EIGHTHS, 1)}  # from the top


@cache
def _font(bold, chinese):
    name = "wqy-microhei.ttc" if chinese else "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    return ImageFont.truetype(name, 15 if chinese else 13)


def picture(snapshot, theme=DARK):
    size = len(snapshot[0]) * CELL_WIDTH + 2 * MARGIN, len(snapshot) * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, theme[1])
    draw, glyphs = ImageDraw.Draw(image), []
    for y, row in enumerate(snapshot):
        for x, char in enumerate(row):
            left, top = MARGIN + x * CELL_WIDTH, MARGIN + y * CELL_HEIGHT
            colours = zip((char.fg, char.bg), theme, strict=True)
            ink, paper = (
                own if name == "default" else _BASIC.get(name.removeprefix("bright"), "#" + name)
                for name, own in colours
            )
            if char.reverse:
                ink, paper = paper, ink
            draw.rectangle((left, top, left + CELL_WIDTH - 1, top + CELL_HEIGHT - 1), paper)
            if char.data in _EIGHTHS_FILLED:
                first, last = (top + eighths * CELL_HEIGHT // 8 for eighths in _EIGHTHS_FILLED[char.data])
                draw.rectangle((left, first, left + CELL_WIDTH - 1, last - 1), ink)
            elif char.data.strip():
                glyphs.append(((left, top), char.data, ink, _font(char.bold, char.data >= "\u3000")))
    for glyph in glyphs:
        draw.text(*glyph)
    return image
