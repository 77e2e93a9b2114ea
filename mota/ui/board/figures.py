"""What stands on a cell, in the terms in which tiles are drawn. Every kind of tile gets its look from here."""

import re
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from mota.engine.numbers import NUMBERS, Stats
from mota.engine.position import Position
from mota.engine.tiles import NO_KEYS, Colour, Door, Ground, Item, Key, Monster, Relic, Stairs, Tile, Wall

T = TypeVar("T")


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
    "lich": r"\blich|巫妖",
    "skeleton": "skelet|skull|bone|骷髅",
    "wolf": "wolf|hound|dog|狼|犬",
    "rat": r"\brat|mouse|鼠",
    "hydra": "hydra|九头",
    "viper": "viper|snake|serpent|worm|蛇",
    "mushroom": "shroom|fungus|菇",
    "beetle": "beetle|scarab|甲虫",
    "firefly": "firefly|wisp|萤火",
    "crab": "crab|蟹",
    "mimic": "mimic|宝箱",
    "gargoyle": "gargoyle|石像",
    "colossus": "colossus|titan|巨像",
    "golem": "golem|stone|rock|石",
    "kobold": "kobold|狗头",
    "troll": "troll|ogre|巨魔",
    "zombie": "zombie|ghoul|僵尸",
    "orc": r"\borc|goblin|兽|哥布林",
    "watcher": r"watcher|\beye|眼",
    "totem": "totem|图腾",
    "cultist": "cultist|教徒",
    "wizard": "wizard|mage|witch|priest|sorcer|法师|巫",
    "imp": r"\bimp|小鬼",
    "ghost": "ghost|wraith|spirit|幽灵|鬼",
    "archer": "archer|弓",
    "swordsman": "sword|warrior|剑|战士",
    "warlord": "warlord|军阀",
    "captain": "captain|队长",
    "knight": "knight|guard|soldier|骑士|卫",
    "vampire": "vampire|吸血",
    "dragon": "dragon|drake|龙",
    "demon": "demon|devil|lord|魔王|恶魔",
}
# A relic with none of these words looks like the number that it gives.
_RELIC_WORDS = {
    "whetstone": "whetstone|磨刀石",
    "axe": r"\baxe|斧",
    "helm": r"\bhelm|盔",
    "mask": "mask|面具",
    "chalice": "chalice|grail|杯",
    "mail": r"\bmail|armou?r|甲",
    "keg": r"\bkeg|barrel|桶",
    "feather": "feather|羽",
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
            picture = _named_by(tile.name, _RELIC_WORDS) or _PICTURES.get(most.word, "gem")
            return Figure(Shape.RELIC, picture, letter=tile.symbol, amount=tile.price)
        case Monster():
            return _monster(tile, hero, banners)
    raise ValueError(f"{tile!r} has no look")


def _named_by(name: str, words: dict[T, str]) -> T | None:
    return next((each for each, pattern in words.items() if re.search(pattern, name.lower())), None)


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
    picture = _named_by(monster.name, _MONSTER_WORDS)
    colour = _named_by(monster.name, _COLOUR_WORDS)
    return Figure(
        Shape.MONSTER,
        picture or _BY_DIGIT[int(monster.symbol, 36) % len(_BY_DIGIT) if monster.symbol.isalnum() else 0],
        Colour.GREEN if colour is None else colour,
        amount=monster.toll(hero, banners),
        is_deadly=not monster.effect(NO_KEYS, hero, banners).enters,
        name=monster.name,
        is_banner=monster.is_banner,
    )
