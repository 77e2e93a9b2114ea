"""What stands on a cell, in the terms in which tiles are drawn. Every kind of tile gets its look from here."""

import re
from enum import Enum, auto
from typing import NamedTuple

from mota.engine.numbers import NUMBERS, Stats
from mota.engine.position import Position
from mota.engine.tiles import NO_KEYS, Colour, Door, Ground, Item, Key, Monster, Relic, Stairs, Tile, Wall


class Shape(Enum):
    GROUND = auto()
    WALL = auto()
    STAIRS = auto()
    HERO = auto()
    DOOR = auto()
    KEY = auto()
    ITEM = auto()
    MONSTER = auto()
    RELIC = auto()
    BLAST = auto()
    WORDS = auto()  # a caption alone


class Figure(NamedTuple):
    shape: Shape
    picture: str = ""  # its name in the folder art
    colour: Colour | None = None
    letter: str = ""  # tells it apart without colour
    amount: int | None = None  # what an item gives, or a fight or a relic costs; None for a monster that cannot be hurt
    is_deadly: bool = False
    name: str = ""
    is_banner: bool = False


HERO = Figure(Shape.HERO, "hero")
GROUND = Figure(Shape.GROUND)

# In this order, so that a vampire bat is a bat and a skeleton knight a skeleton.
_MONSTER_WORDS = {
    "slime": "slime|ooze|blob|jelly|史莱姆|头怪",
    "bat": r"\bbat|蝙蝠",
    "spider": "spider|蜘蛛",
    "skeleton": "skelet|skull|bone|lich|骷髅",
    "wolf": r"wolf|hound|dog|\brat|狼|犬|鼠",
    "viper": "viper|snake|serpent|worm|蛇",
    "golem": "golem|stone|rock|石",
    "orc": r"\borc|goblin|ogre|troll|zombie|兽|哥布林",
    "wizard": "wizard|mage|witch|priest|sorcer|法师|巫",
    "ghost": "ghost|wraith|spirit|幽灵|鬼",
    "swordsman": "sword|warrior|剑|战士",
    "knight": "knight|guard|soldier|captain|骑士|卫|队长",
    "vampire": "vampire|吸血",
    "dragon": "dragon|drake|龙",
    "demon": r"demon|devil|\bimp|lord|魔王|恶魔",
}
_BY_DIGIT = "beast", "slime", "bat", "skeleton", "orc", "wizard", "wolf", "knight", "ghost", "dragon"
_COLOUR_WORDS = {Colour.RED: r"\bred|红", Colour.BLUE: r"\bblue|蓝"}
# Of an item or a relic, by the number that it gives.
_PICTURES = {"health": "elixir", "attack": "sword", "defence": "shield"}
_PICTURES |= {word: word for word in ("ward", "pry", "haste", "rest", "keyring", "bombs")}
_GEM_WORDS = r"\bgem|jewel|宝石"
_MOST_FOR_A_HERB = 9
_LEAST_FOR_AN_ELIXIR = 25


def figure_on(position: Position, tile: Tile) -> Figure:
    return figure_of(tile, position.hero, position.banners)


def figure_of(tile: Tile, hero: Stats, banners: int = 0) -> Figure:
    match tile:
        case Ground():
            return GROUND
        case Wall():
            return Figure(Shape.WALL, "wall")
        case Stairs():
            return Figure(Shape.STAIRS, "stairs")
        case Door():
            return Figure(Shape.DOOR, "door", tile.colour, tile.symbol)
        case Key():
            return Figure(Shape.KEY, "key", tile.colour, tile.symbol)
        case Item():
            return Figure(Shape.ITEM, _item_picture(tile), letter=tile.symbol, amount=max(tile.gain))
        case Relic():
            most = max(NUMBERS, key=lambda number: (tile.gain.of(number) > 0, not number.is_column))
            return Figure(Shape.RELIC, _PICTURES.get(most.word, "gem"), letter=tile.symbol, amount=tile.price)
        case Monster():
            return _monster(tile, hero, banners)
    raise ValueError(f"{tile!r} has no look")


def _item_picture(item: Item) -> str:
    gain = item.gain
    is_a_gem_of_power = re.search(_GEM_WORDS, item.name.lower()) and gain.has_powers
    if len(gain.given) != 1 or is_a_gem_of_power:
        return "gem"
    if not gain.health:
        return _PICTURES.get(gain.given[0].word, "gem")
    if gain.health <= _MOST_FOR_A_HERB:
        return "herb"
    return "elixir" if gain.health >= _LEAST_FOR_AN_ELIXIR else "potion"


def _monster(monster: Monster, hero: Stats, banners: int) -> Figure:
    name = monster.name.lower()
    picture = next((each for each, words in _MONSTER_WORDS.items() if re.search(words, name)), None)
    colour = next((each for each, words in _COLOUR_WORDS.items() if re.search(words, name)), Colour.GREEN)
    return Figure(
        Shape.MONSTER,
        picture or _BY_DIGIT[int(monster.symbol, 36) % len(_BY_DIGIT) if monster.symbol.isalnum() else 0],
        colour,
        amount=monster.toll(hero, banners),
        is_deadly=not monster.effect(NO_KEYS, hero, banners).enters,
        name=monster.name,
        is_banner=monster.is_banner,
    )
