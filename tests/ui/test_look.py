"""Tiles, layout and effects."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.engine.legend import CONTEST
from mota.engine.numbers import Stats
from mota.engine.tiles import Colour, Monster, Tile, Wall
from mota.generator.quests import bestiary
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.themes import THEMES
from mota.generator.quests.treasures import ITEMS, RELICS
from mota.ui.board.figures import GROUND, HERO, Figure, Shape, figure_of
from mota.ui.board.layout import TILE_SIZES, layout_for
from mota.ui.board.looks import Decor, Look, Mark, caption, drawn
from mota.ui.board.pictures import pictures
from mota.ui.kit.frame import Box, Frame
from mota.ui.kit.text import width
from mota.ui.kit.theme import HALF_BLOCKS, STYLES
from mota.ui.terminal.inks import MOST_PAIRS
from tests.support.fixtures import quest_text, write
from tests.support.player import ENTER

NAMES = [each.name for each in vars(bestiary).values() if isinstance(each, bestiary.Species)]
OWN_TILES = [*ITEMS, *RELICS, *(Monster("0", name, Stats(20, 9, 1)) for name in (*NAMES, "Thing"))]
FIGURES = [HERO, *(figure_of(tile, Stats(30, 10, 4)) for tile in (*CONTEST.tiles.values(), *OWN_TILES))]
LOOKS = [Look(size, pixels) for size in TILE_SIZES for pixels in {False, size.width >= 6}] + [Look(chinese=True)]


@pytest.mark.parametrize(
    ("window", "tile"),
    [
        ((80, 24), "2x1"),
        ((100, 30), "4x2"),
        ((120, 30), "4x2"),
        ((130, 43), "6x3"),
        ((160, 45), "6x3"),
        ((165, 56), "8x4"),
        ((210, 58), "8x4"),
        ((210, 29), "2x1"),
    ],
)
def test_the_board_takes_the_largest_tile_that_fits(window, tile):
    assert str(layout_for(*window, 13, 17).tile) == tile


@given(
    st.integers(80, 400),
    st.integers(24, 120),
    st.integers(3, 40),
    st.integers(3, 60),
    st.sampled_from(["", "2x1", "8x4"]),
)
def test_the_parts_of_a_layout_lie_side_by_side_in_the_window(columns, rows, map_rows, map_columns, setting):
    layout = layout_for(columns, rows, map_rows, map_columns, setting)
    end = 0
    for box in sorted([layout.board, *layout.panels], key=lambda box: box.x):
        assert box.x >= end
        assert 1 <= box.y < box.y + box.height <= layout.messages_y <= rows - 2 - layout.key_rows
        end = box.x + box.width
    assert end <= columns
    assert min(panel.width for panel in layout.panels) >= 20


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_every_figure_fills_its_tile_exactly(look):
    for figure in FIGURES:
        for decor in (Decor(), Decor(Mark.TARGET, "1"), Decor(Mark.ROUTE), Decor(Mark.OPENING, colour=Colour.RED)):
            rows = drawn(figure, look, decor)
            assert [sum(width(text) for _, text, _ in row) for row in rows] == [look.size.width] * look.size.height


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_doors_and_keys_differ_without_their_colours(look):
    figures = FIGURES[: 1 + len(CONTEST.tiles)]
    texts = {
        str([[text for _, text, _ in row] for row in drawn(each, look._replace(colour_blind=True))]) for each in figures
    }
    assert len(texts) == len(figures)


@pytest.mark.parametrize("size", TILE_SIZES[2:], ids=str)
def test_each_monster_and_relic_has_a_picture_of_its_own_and_all_fit_the_pairs_of_curses(size):
    assert len({pictures(str(size))[figure.picture] for figure in FIGURES[-len(OWN_TILES) :]}) == len(OWN_TILES)
    assert {figure.picture for figure in FIGURES} - {""} <= set(pictures(str(size)))
    pairs = {style for figure in FIGURES for row in drawn(figure, Look(size, True)) for *_, style in row}
    assert len(pairs) + len(STYLES) <= MOST_PAIRS


@pytest.mark.parametrize("look", LOOKS, ids=str)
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


def test_a_cost_always_fits():
    costs = [caption(Figure(Shape.MONSTER, amount=amount), 2) for amount in (0, 7, 42, 250, 3000, 99_999)]
    assert costs == ["0", "-7", "42", "2h", "3k", "++"]


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (160, 45), (210, 58)])
def test_a_click_lands_at_every_size(launch, size):
    game = launch("play", size=(100, 50)).resize(*size)
    assert game.click(*game.cell(9, 3)).at_rest().state.position.player == (9, 3)


def test_a_setting_fixes_the_size_and_the_map_then_scrolls(launch, home):
    write(home / "settings.json", '{"tile_size": "8x4"}')
    game = launch("play")
    assert len(game.app.scenes[-1].view.viewport.cols) == 6
    assert game.click(*game.cell(9, 3)).at_rest().state.position.player == (9, 3)


def test_chinese_tiles(launch, home):
    write(home / "settings.json", '{"chinese_tiles": true}')
    launch("play").sees("勇", "门门门门门门门门门梯", "钥")


@pytest.mark.parametrize("motion", [True, False])
def test_effects_pass_by_themselves_and_a_setting_turns_them_off(launch, home, motion):
    write(home / "settings.json", f'{{"motion": {str(motion).lower()}}}')
    game = launch("play", "--seed", 1, "--tower", write("q", quest_text("P?1gG @", "P@")), size=(160, 45))
    for keys in ("d", "d" + ENTER, "dd", "dd", "d"):
        at_once = game.press(keys).after(0.15).cells
        assert (game.at_rest().cells != at_once) is motion, keys


def test_without_pixels_no_half_block_is_drawn(launch, home):
    assert set(HALF_BLOCKS) & set(launch("play", size=(160, 45)).text)
    write(home / "settings.json", '{"ascii_only": true}')
    assert not set(HALF_BLOCKS) & set(launch("play", size=(160, 45)).text)


def test_erasing_leaves_no_half_of_a_wide_character():
    frame = Frame()
    frame.put(0, 0, "魔塔魔塔魔")
    frame.erase(Box(0, 3, 1, 4))
    assert frame.rows[0] == [(0, "魔", "plain"), (8, "魔", "plain")]
