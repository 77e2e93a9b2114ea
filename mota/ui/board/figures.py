"""What stands on a cell, in the terms in which tiles are drawn. Every kind of tile gets its look from here."""

import re
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from mota.engine.numbers import NUMBERS, Stats
from mota.engine.position import Position
from mota.engine.tiles import (
    NO_KEYS,
    Colour,
    Door,
    Ground,
    Item,
    Key,
    Monster,
    Relic,
    Shop,
    Stairs,
    StairsDown,
    Tile,
    Wall,
)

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
    SHOP = auto()
    MEDAL = auto()
    BLAST = auto()
    WORDS = auto()  # a caption alone
    UNKNOWN = auto()  # a character that no line of its file defines


class Figure(NamedTuple):
    shape: Shape
    picture: str = ""  # its name in the folder art
    colour: Colour | None = None
    letter: str = ""  # its character in a file, which tells it apart without colour
    amount: int | None = None  # what an item gives, or a thing costs; None for a monster that cannot be hurt
    is_deadly: bool = False
    is_banner: bool = False
    hue: str = ""  # a monster's, or a medal's
    is_dyed: bool = False  # its hue takes the place of its picture's main colour


HERO = Figure(Shape.HERO, "hero")
GROUND = Figure(Shape.GROUND)

# Each picture's hue, and the words that ask for it.
# In this order, so that a vampire bat is a bat and a skeleton knight a skeleton.
_MONSTERS = {
    "slime": ("lime", "slime|ooze|blob|jelly|史莱姆|头怪"),
    "bat": ("violet", r"\bbat|蝙蝠"),
    "spider": ("pink", "spider|蜘蛛"),
    "lich": ("mint", r"\blich|巫妖"),
    "skeleton": ("grey", "skelet|skull|bone|骷髅"),
    "wolf": ("sky", "wolf|hound|dog|狼|犬"),
    "rat": ("grey", r"\brat|mouse|鼠"),
    "hydra": ("moss", "hydra|九头"),
    "viper": ("moss", "viper|snake|serpent|worm|蛇"),
    "mushroom": ("coral", "shroom|fungus|菇"),
    "beetle": ("violet", "beetle|scarab|甲虫"),
    "firefly": ("sand", "firefly|wisp|萤火"),
    "crab": ("coral", "crab|蟹"),
    "mimic": ("clay", "mimic|宝箱"),
    "gargoyle": ("grey", "gargoyle|石像"),
    "colossus": ("orange", "colossus|titan|巨像"),
    "golem": ("ice", "golem|stone|rock|石"),
    "kobold": ("clay", "kobold|狗头"),
    "troll": ("ice", "troll|ogre|巨魔"),
    "zombie": ("mint", "zombie|ghoul|僵尸"),
    "orc": ("lime", r"\borc|goblin|兽|哥布林"),
    "watcher": ("violet", r"watcher|\beye|眼"),
    "totem": ("clay", "totem|图腾"),
    "cultist": ("pink", "cultist|教徒"),
    "wizard": ("violet", "wizard|mage|witch|priest|sorcer|法师|巫"),
    "imp": ("pink", r"\bimp|小鬼"),
    "ghost": ("ice", "ghost|wraith|spirit|幽灵|鬼"),
    "archer": ("moss", "archer|弓"),
    "swordsman": ("orange", "sword|warrior|剑|战士"),
    "warlord": ("coral", "warlord|军阀"),
    "captain": ("sand", "captain|队长"),
    "knight": ("sky", "knight|guard|soldier|骑士|卫"),
    "vampire": ("coral", "vampire|吸血"),
    "dragon": ("coral", "dragon|drake|龙"),
    "demon": ("coral", "demon|devil|lord|魔王|恶魔"),
}
_MONSTER_WORDS = {picture: words for picture, (_hue, words) in _MONSTERS.items()}
MONSTER_HUES = {picture: hue for picture, (hue, _words) in _MONSTERS.items()} | {"beast": "lime"}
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
_COLOUR_WORDS = {"coral": r"\bred|红", "sky": r"\bblue|蓝", "lime": r"\bgreen|绿"}
# Of an item or a relic, by the number that it gives.
_PICTURES = {"health": "elixir", "attack": "sword", "defence": "shield"}
_PICTURES |= {word: word for word in ("ward", "pry", "haste", "rest", "keyring", "bombs", "gold")}
_GEM_WORDS = r"\bgem|jewel|ruby|sapphire|宝石"
_GEMS = {"attack": "ruby", "defence": "sapphire"}  # as in the original games
_SIGNS = {Shape.ITEM: "+", Shape.SHOP: "$"}
_POTIONS = {"elixir": "elixir|大血瓶", "potion": "potion|血瓶"}  # one with another name goes by what it heals
_MOST_FOR_A_HERB = 9
_LEAST_FOR_AN_ELIXIR = 25
_FEWEST_DIGITS = 2  # that a caption keeps room for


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
        case StairsDown():
            return Figure(Shape.STAIRS, "down")
        case Shop():
            picture = _PICTURES.get(tile.gain.given[0].word, "gem")
            return Figure(Shape.SHOP, picture, letter=tile.symbol, amount=tile.price(hero.bought))
        case Door():
            return Figure(Shape.DOOR, "door", tile.colour, tile.symbol)
        case Key():
            return Figure(Shape.KEY, "key", tile.colour, tile.symbol)
        case Item():
            figure = Figure(Shape.ITEM, _item_picture(tile), letter=tile.symbol, amount=max(tile.gain))
            is_a_blue_potion = figure.picture in _POTIONS and _named_by(tile.name, _COLOUR_WORDS) == "sky"
            return figure._replace(colour=Colour.BLUE, is_dyed=True) if is_a_blue_potion else figure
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
    if len(gain.given) != 1:
        return "gem"
    if not gain.health:
        pictures = _GEMS if re.search(_GEM_WORDS, item.name.lower()) and not gain.gold else _PICTURES
        return pictures.get(gain.given[0].word, "gem")
    if named := _named_by(item.name, _POTIONS):
        return named
    if gain.health <= _MOST_FOR_A_HERB:
        return "herb"
    return "elixir" if gain.health >= _LEAST_FOR_AN_ELIXIR else "potion"


def picture_named(monster: Monster) -> str | None:
    return _named_by(monster.name, _MONSTER_WORDS)


def _monster(monster: Monster, hero: Stats, banners: int) -> Figure:
    """The look that its name or its character asks for. Its costume may differ, to tell it from another monster."""
    digit = int(monster.symbol, 36) % len(_BY_DIGIT) if monster.symbol.isalnum() else 0
    picture = picture_named(monster) or _BY_DIGIT[digit]
    named_hue = _named_by(monster.name, _COLOUR_WORDS)
    return Figure(
        Shape.MONSTER,
        picture,
        letter=monster.symbol,
        amount=monster.toll(hero.strength, banners),
        is_deadly=not monster.effect(NO_KEYS, hero, banners).enters,
        is_banner=monster.is_banner,
        hue=named_hue or MONSTER_HUES[picture],
        is_dyed=named_hue is not None,
    )


def caption(figure: Figure, room: int, is_crowded: bool = False) -> str:
    """What it gives or costs, in so many characters, or nothing if that cannot be said. X marks a deadly monster.

    A caption `is_crowded` if a digit comes right after its tile. It must then not fill the tile and end in a digit.
    """
    if figure.amount is None:
        return "XX"
    if figure.shape in _SIGNS:
        signs = [_SIGNS[figure.shape]]
    elif figure.is_deadly:
        signs = ["X"] if room > _FEWEST_DIGITS else ["X", ""]
    else:
        signs = ["-", ""] if figure.amount else [""]
    forms = [sign + amount for amount in _ways_to_write(figure.amount) for sign in signs]
    if figure.is_deadly:
        forms.append(str(figure.amount))  # where the X has no room, the figure tells more than a face would
    return next((form for form in forms if len(form) + (is_crowded and form[-1].isdecimal()) <= room), "")


def brief(amount: int, room: int) -> str:
    return next((form for form in _ways_to_write(amount) if len(form) <= room), "+" * room)


def _ways_to_write(amount: int) -> list[str]:
    """The most exact comes first. A k stands for thousands, and an M for millions."""
    unit, letter = (1000, "k") if amount < 999_500 else (1_000_000, "M")
    rounded = [f"{amount / unit:.1f}{letter}", f"{amount / unit:.0f}{letter}"]
    return [str(amount), *(rounded if amount >= 1000 else [])]
