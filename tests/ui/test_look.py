"""Tiles, layout and effects."""

import json
import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.engine.legend import CONTEST
from mota.engine.numbers import Stats
from mota.engine.tiles import Colour, Item, Monster, Shop, StairsDown, Tile, Wall
from mota.formats.towers import parse_tower
from mota.generator.quests import bestiary
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.themes import THEMES
from mota.generator.quests.treasures import ITEMS, RELICS
from mota.ui.board.costumes import costumes_for
from mota.ui.board.figures import GROUND, HERO, Figure, Shape, caption, figure_of
from mota.ui.board.layout import TILE_SIZES, WIDE_SIZES, Extent, layout_for
from mota.ui.board.looks import Look
from mota.ui.board.marks import Decor, Mark
from mota.ui.board.pictures import pictures
from mota.ui.board.tiles import drawn, pixels
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.text import width
from mota.ui.kit.theme import HALF_BLOCKS, HUES, STYLES
from mota.ui.terminal.display import MOST_PAIRS
from tests.support.fixtures import quest_text, walled, write
from tests.support.paper import EVERYTHING
from tests.support.player import ENTER

NAMES = [each.name for each in vars(bestiary).values() if isinstance(each, bestiary.Species)]
OF_CASTLES = [Item("(", "Ruby", Stats(attack=1)), Item("]", "Sapphire", Stats(defence=2)), Item("$", "", Stats(gold=5))]
OF_CASTLES += [Item("%", "Blue potion", Stats(200))]
OF_CASTLES += [StairsDown(), Shop("a", "Smith", Stats(attack=2), 125), Shop("h", "Healer", Stats(99), 5)]
OWN_TILES = [*ITEMS, *RELICS, *OF_CASTLES, *(Monster("0", name, Stats(20, 9, 1)) for name in (*NAMES, "Thing"))]
FIGURES = [HERO, *(figure_of(tile, Stats(30, 10, 4)) for tile in (*CONTEST.tiles.values(), *OWN_TILES))]
LOOKS = [Look(size, in_pixels) for size in TILE_SIZES for in_pixels in {False, size.width >= 6}]
LOOKS += [Look(chinese=True), Look(TILE_SIZES[1], symbols=True)]
LOOKS += [Look(size, **more) for size in WIDE_SIZES for more in ({}, {"symbols": True}, {"chinese": True})]


def without_odds(home, **settings):
    """Solving the classic tower would take most of a test's time."""
    write(home / "settings.json", json.dumps({"show_odds": False, **settings}))


def name_of(look):
    return f"{look.size}{' pixels' * look.pixels}{' symbols' * look.symbols}{' chinese' * look.chinese}"


@pytest.mark.parametrize(
    ("window", "tile"),
    [
        ((80, 24), "2x1"),
        ((92, 28), "4x2"),
        ((91, 28), "2x1"),
        ((120, 30), "4x2"),
        ((119, 36), "4x2"),
        ((120, 35), "4x2"),
        ((120, 36), "6x3"),
        ((170, 49), "6x3"),
        ((152, 50), "8x4"),
        ((210, 27), "2x1"),
    ],
)
def test_the_board_takes_the_largest_tile_that_fits(window, tile):
    assert str(layout_for(*window, Extent(13, 17), "", pixels=True).tile) == tile


@given(
    st.integers(80, 400),
    st.integers(24, 120),
    st.integers(3, 40),
    st.integers(3, 60),
    st.sampled_from(["", "2x1", "8x4"]),
    st.sampled_from([(), WIDE_SIZES]),
)
def test_the_parts_of_a_layout_lie_side_by_side_in_the_window(
    columns, rows, map_rows, map_columns, setting, wide_sizes
):
    layout = layout_for(columns, rows, Extent(map_rows, map_columns, wide_sizes), setting, pixels=True)
    boxes = [layout.board, *layout.panels, *filter(None, [layout.below])]
    for box in boxes:
        assert 1 <= box.y < box.y + box.height <= layout.messages.start < layout.messages.stop < rows
        assert 0 <= box.x < box.x + box.width <= columns
    for one, other in combinations(boxes, 2):
        are_side_by_side = one.x + one.width <= other.x or other.x + other.width <= one.x
        assert are_side_by_side or one.y + one.height <= other.y
    assert min(panel.width for panel in layout.panels) >= 20


@pytest.mark.parametrize("look", LOOKS, ids=name_of)
def test_every_figure_fills_its_tile_exactly(look):
    for figure in FIGURES:
        for decor in (Decor(), Decor(Mark.TARGET, "1"), Decor(Mark.ROUTE), Decor(Mark.OPENING, colour=Colour.RED)):
            rows = drawn(figure, look, decor)
            assert [sum(width(text) for _, text, _ in row) for row in rows] == [look.size.width] * look.size.height


@pytest.mark.parametrize("look", LOOKS, ids=name_of)
def test_doors_and_keys_differ_without_their_colours(look):
    figures = FIGURES[: 1 + len(CONTEST.tiles)]
    texts = {
        str([[text for _, text, _ in row] for row in drawn(each, look._replace(colour_blind=True))]) for each in figures
    }
    assert len(texts) == len(figures)


@pytest.mark.parametrize("size", TILE_SIZES[2:], ids=str)
def test_each_monster_and_relic_has_a_picture_of_its_own_and_all_fit_the_pairs_of_curses(size):
    own = {str(pixels(figure, Look(size, True))) for figure in FIGURES[-len(OWN_TILES) :]}
    assert len(own) == len(OWN_TILES)
    assert {figure.picture for figure in FIGURES} - {""} <= set(pictures(str(size)))
    pairs = {style for figure in FIGURES for row in drawn(figure, Look(size, True)) for *_, style in row}
    beside_pixels = {style.rich for name, style in STYLES.items() if name.split()[0] not in HUES}
    assert len(pairs) + len(beside_pixels) <= MOST_PAIRS
    assert len({style.rich for style in STYLES.values()}) <= MOST_PAIRS


@pytest.mark.parametrize("look", LOOKS, ids=name_of)
def test_each_theme_has_its_own_walls_and_in_pixels_each_hero_its_own_picture(look):
    walls = {str(drawn(figure_of(Wall(), Stats()), look._replace(theme=theme))) for theme in ("", *THEMES)}
    heroes = {str(drawn(HERO, look._replace(hero=hero))) for hero in ("", *HEROES)}
    assert (len(walls), len(heroes)) == (1 + len(THEMES), 1 + len(HEROES) * look.pixels)
    assert str(drawn(GROUND, look)) not in walls | heroes


@pytest.mark.parametrize("size", TILE_SIZES[1:], ids=str)
def test_in_characters_relics_differ_and_so_do_the_monsters_of_a_theme(size):
    def pictured(tiles):
        return {str(drawn(figure_of(tile, Stats(30, 10, 4)), Look(size))[:-1]) for tile in tiles}

    assert len(pictured(RELICS)) == len(RELICS)
    for theme in THEMES.values():
        cast = [*theme.monsters, theme.brute, theme.herald, theme.guardian]
        assert len(pictured(Monster("0", species.name, Stats(20, 9, 1)) for species in cast)) == len(cast)


def test_a_players_monster_gets_a_picture_by_its_name_or_else_its_digit():
    named = [("1", "Vampire Bat"), ("1", "骷髅士兵"), ("9", "Xyzzy"), ("1", "Acrobat")]
    found = [figure_of(Monster(digit, name, Stats(1)), Stats()).picture for digit, name in named]
    assert found == ["bat", "skeleton", "dragon", "slime"]


def test_a_kind_of_tile_with_no_look_is_an_error():
    tile = Tile()
    tile.name = "ice"
    with pytest.raises(ValueError, match="has no look"):
        figure_of(tile, Stats())


@pytest.mark.parametrize(
    ("room", "captions"),
    [
        (2, ["0", "-7", "42", "", "", "1k", "", ""]),
        (3, ["0", "-7", "-42", "250", "999", "-1k", "12k", "-3M"]),
        (4, ["0", "-7", "-42", "-250", "-999", "1250", "-12k", "2.6M"]),
        (6, ["0", "-7", "-42", "-250", "-999", "-1250", "-12345", "-2.6M"]),
    ],
)
def test_a_cost_is_as_exact_as_its_room_allows(room, captions):
    amounts = 0, 7, 42, 250, 999, 1250, 12_345, 2_600_000
    assert [caption(Figure(Shape.MONSTER, amount=amount), room) for amount in amounts][:7] == captions[:7]
    assert caption(Figure(Shape.MONSTER, amount=amounts[7]), room) == (captions[7] or "3M")


def test_a_deadly_monster_keeps_its_x_unless_there_are_only_two_columns():
    deadly = [Figure(Shape.MONSTER, amount=amount, is_deadly=True) for amount in (9, 10, 999, 1000, None)]
    assert [caption(figure, 2) for figure in deadly] == ["X9", "10", "", "1k", "XX"]
    assert [caption(figure, 3) for figure in deadly] == ["X9", "X10", "999", "X1k", "XX"]
    assert [caption(figure, 4) for figure in deadly] == ["X9", "X10", "X999", "X1k", "XX"]


@pytest.mark.parametrize(
    ("columns", "window", "tile"),
    [(13, 80, "4x1"), (15, 80, "4x1"), (16, 80, "3x1"), (19, 80, "3x1"), (20, 80, "2x1"), (17, 88, "4x1")],
)
def test_a_castle_takes_wide_tiles_where_the_window_is_too_low_for_two_rows(columns, window, tile):
    assert str(layout_for(window, 24, Extent(13, columns, WIDE_SIZES), "", pixels=True).tile) == tile
    assert str(layout_for(window, 24, Extent(13, columns, WIDE_SIZES), "2x1", pixels=True).tile) == "2x1"


@pytest.mark.parametrize(("size", "walls"), [((80, 24), 0), ((80, 24), 4), ((120, 30), 0), ((170, 48), 0)])
def test_no_two_costs_run_together(launch, size, walls):
    """Every pair of costs stands side by side. Each number on the map must be one of them, whole."""
    costs = {"1": 7, "2": 42, "3": 340, "4": 1250, "5": 45_600}
    cast = "".join(f"monster {symbol} = Imp 2 {cost} 0\n" for symbol, cost in costs.items())
    cast += "item ! = Potion 200 0 0\nshop a = Smith: attack 1, cost 125\n"
    rows = ["".join(first + second for second in "12345").ljust(11 + walls) for first in "12345!a"]
    rows += ["P@".ljust(11 + walls)] + [" " * (11 + walls)] * 3
    text = "stairs = both\nhealth = 99999\nattack = 1\n" + cast + "\n".join(walled(*rows))
    game = launch("play", write("castle.txt", text), size=size)
    box = game.app.scenes[-1].view.viewport.box
    rows = (row[box.x : box.x + box.width] for row in game.cells[box.y :][: box.height])
    board = ["".join("|" if style == "label" else char for char, style in row) for row in rows]
    numbers = set(re.findall(r"[0-9.]+k?", " ".join(board))) - {"."}
    assert (
        {"7", "42", "340"} <= numbers <= {"7", "42", "340", "1250", "1.2k", "1k", "45600", "45.6k", "46k", "200", "125"}
    )


@pytest.mark.parametrize(
    ("tile", "picture"),
    [
        (Item(")", "Ruby", Stats(attack=1)), "ruby"),
        (Item(")", "蓝宝石", Stats(defence=1)), "sapphire"),
        (Item("!", "Potion", Stats(50)), "potion"),
        (Item("!", "大血瓶", Stats(5)), "elixir"),
        (Item("!", "Tonic", Stats(25)), "elixir"),
        (Item(")", "Sword", Stats(attack=1)), "sword"),
        (Item(")", "Gem of haste", Stats(haste=1)), "gem"),
        (Item(")", "Jewel", Stats(gold=9)), "gold"),
    ],
)
def test_an_item_looks_like_its_name(tile, picture):
    assert figure_of(tile, Stats()).picture == picture


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (160, 45), (210, 58)])
def test_a_click_lands_at_every_size(launch, home, size):
    without_odds(home)
    game = launch("play", size=(100, 50)).resize(*size)
    assert game.click(*game.cell(9, 3)).at_rest().state.position.player == (9, 3)


def test_a_setting_fixes_the_size_and_the_map_then_scrolls(launch, home):
    without_odds(home, tile_size="8x4")
    game = launch("play")
    assert len(game.app.scenes[-1].view.viewport.cols) == 6
    assert game.click(*game.cell(9, 3)).at_rest().state.position.player == (9, 3)


def test_chinese_tiles(launch, home):
    without_odds(home, chinese_tiles=True)
    launch("play").sees("勇", "门门门门门门门门门梯", "钥")


@pytest.mark.parametrize("motion", [True, False])
def test_effects_pass_by_themselves_and_a_setting_turns_them_off(launch, home, motion):
    write(home / "settings.json", f'{{"motion": {str(motion).lower()}, "collects": false}}')
    game = launch("play", "--seed", 1, "--tower", write("q", quest_text("P?1gG @", "P@")), size=(160, 45))
    for keys in ("d", "d" + ENTER, "dd", "dd", "d"):
        at_once = game.press(keys).after(0.15).cells
        assert (game.at_rest().cells != at_once) is motion, keys


def test_without_pixels_no_half_block_is_drawn(launch, home):
    without_odds(home)
    assert set(HALF_BLOCKS) & set(launch("play", size=(160, 45)).text)
    without_odds(home, ascii_only=True)
    assert not set(HALF_BLOCKS) & set(launch("play", size=(160, 45)).text)


def test_erasing_leaves_no_half_of_a_wide_character():
    frame = Frame()
    frame.put(0, 0, "魔塔魔塔魔")
    frame.erase(Box(0, 3, 1, 4))
    assert frame.rows[0] == [(0, "魔", "plain"), (8, "魔", "plain")]


CASTS = {
    "Chinese names that ask for no picture": [*"甲乙丙丁戊己庚辛"],
    "one name": ["Bat"] * 8,
    "one picture in several colours": ["Green slime", "Red slime", "Black slime", "Slime king", "Blue slime", "Lime"],
    "the most that differ by colour alone": ["Thing"] * len(HUES),
}


def tower_of(names, *rows):
    """All its monsters cost the same."""
    lines = [f"monster {symbol} = {name}: 20 9 1" for symbol, name in zip("0123456789acdefhijkl", names, strict=False)]
    maps = ["\n".join(walled(row)) for row in rows or ["P@0123456789acdefhijkl"[: 2 + len(names)]]]
    return parse_tower("\n".join(["health = 99", "attack = 10", *lines, "\n---\n".join(maps)]))


def looks_of(tower, look, colours, symbols=None):
    """As a terminal with 256 colours, 8 or none shows each monster."""
    look = look._replace(costumes=costumes_for(tower.legend, tower.maps, colours > 0))

    def seen(style):
        return style if isinstance(style, tuple) else {256: STYLES[style].rich, 8: STYLES[style].basic, 0: ""}[colours]

    monsters = [each for each in tower.legend.monsters if not symbols or each.symbol in symbols]
    tiles = (drawn(figure_of(monster, tower.hero), look) for monster in monsters)
    return {str([(text, seen(style)) for row in tile for _, text, style in row]) for tile in tiles}


@pytest.mark.parametrize("cast", CASTS)
def test_no_two_kinds_on_a_floor_look_alike(cast):
    tower = tower_of(CASTS[cast])
    for look in LOOKS:
        for colours in (256,) if look.pixels or look.size.height == 1 else (256, 8, 0):
            assert len(looks_of(tower, look, colours)) == len(CASTS[cast]), (look, colours)


def test_with_eight_colours_seven_kinds_differ_in_the_smallest_tiles():
    assert len(looks_of(tower_of(["Rat"] * 7), Look(), 8)) == 7


def test_colours_are_shared_out_floor_by_floor():
    floors = "0123456789", "0acdefhijkl"
    tower = tower_of(["Thing"] * 20, *(f"P@{floor}" for floor in floors))
    assert [len(looks_of(tower, Look(), 256, floor)) for floor in floors] == [10, 11]


def test_a_name_keeps_its_picture_and_its_colour():
    tower = tower_of(["Thing", "Thing", "Slime", "Red slime"])
    costumes = costumes_for(tower.legend, tower.maps, in_colour=True)
    worn = [costumes.dressed(figure_of(monster, tower.hero)) for monster in tower.legend.monsters]
    assert [figure.picture == "slime" for figure in worn] == [False, False, True, True]
    assert HUES[worn[3].hue].family == "red"


def test_every_face_differs_even_under_a_banner_and_none_reads_as_a_cost():
    faces = [face for _crest, face, _legs in pictures("faces").values()]
    assert len({face[:3] for face in faces}) == len(faces) == len(NAMES) + 1
    assert not set("".join(faces)) & set("0123456789X")


@pytest.mark.parametrize("size", ["2x1", "4x2", "6x3"])
@pytest.mark.parametrize("keys", ["", "g", "\t", "g\t\t"])
def test_a_label_or_a_mark_hides_no_cost_and_no_letter(launch, home, size, keys):
    write(home / "settings.json", json.dumps({"tile_size": size}))
    text = quest_text(("4###R#", " P   2", "1#####", "@#####"), health=999).replace("Imp 9 5", "Imp 9 55")
    game = launch("play", "--tower", write("q", text), size=(120, 36)).press(keys)
    box = game.app.scenes[-1].view.viewport.box
    board = [row[box.x : box.x + box.width] for row in game.cells[box.y : box.y + box.height]]
    shown = "\n".join("".join(char for char, _style in row) for row in board)
    assert all(part in shown for part in ("^^" if size == "2x1" else "-110", "-3", "-8", "R"))
    tags = [char for row in board for char, style in row if style in ("label", "cursor")]
    assert set("1234") <= set(tags)


def test_in_the_smallest_tiles_no_label_runs_into_a_cost(play):
    game = play(("##  ", "4R P", "#4 @"))
    box = game.app.scenes[-1].view.viewport.box
    board = "\n".join(row[box.x : box.x + box.width] for row in game.text.split("\n")[box.y : box.y + box.height])
    assert sorted(re.findall(r"\d+", board)) == ["0", "1", "10", "10", "2"]


@pytest.mark.parametrize(
    ("size", "is_told"), [((120, 30), True), ((96, 28), True), ((95, 28), False), ((120, 36), False)]
)
def test_a_slightly_larger_window_is_suggested_once(launch, home, size, is_told):
    without_odds(home)
    game = launch("play", size=size)
    assert ("A window of 120x36 would show pixel art" in game.text) == is_told
    assert "pixel art" not in game.press("d").text
    assert ("pixel art" in launch("play", size=(120, 30)).text) == (not is_told)


def test_no_larger_window_is_suggested_where_it_would_not_help(launch, home):
    without_odds(home)
    assert "pixel art" not in launch("play", size=(120, 30), abilities=EVERYTHING._replace(pixels=False)).text
    without_odds(home, tile_size="4x2")
    assert "pixel art" not in launch("play", size=(120, 30)).text


def test_with_one_row_for_messages_a_message_and_a_notice_share_it(launch):
    game = launch("play", size=(120, 36)).press("i" + ENTER).press("1")
    (row,) = (row for row in game.text.split("\n") if "Press G first" in row)
    assert "Hint" in row
