"""What each kind of tile is, costs and gives. Nothing else in the game restates this."""

from collections.abc import Iterable
from enum import Enum, IntEnum, auto
from functools import reduce
from typing import NamedTuple

from mota.engine.fights import Trait, fight_cost
from mota.engine.numbers import NO_STATS, Stats, Strength, survives


class Colour(IntEnum):
    RED = 0
    GREEN = 1
    BLUE = 2

    @property
    def word(self) -> str:
        return self.name.lower()


Colours = tuple[int, int, int]  # one number each for red, green and blue
NO_KEYS: Colours = (0, 0, 0)


def added(keys: Colours, colour: Colour) -> Colours:
    counts = list(keys)
    counts[colour] += 1
    return counts[0], counts[1], counts[2]


def paid(keys: Colours, price: Colours) -> Colours:
    return keys[0] - price[0], keys[1] - price[1], keys[2] - price[2]


def together(keys: Colours, more: Colours) -> Colours:
    return keys[0] + more[0], keys[1] + more[1], keys[2] + more[2]


def can_pay(keys: Colours, price: Colours) -> bool:
    return min(paid(keys, price)) >= 0


class Outcome(Enum):
    WALKED = auto()
    HIT_WALL = auto()
    LOCKED_OUT = auto()
    FOUND_KEY = auto()
    DREW_KEY = auto()
    OPENED_DOOR = auto()
    RESTARTED = auto()
    CLIMBED = auto()
    WON = auto()
    REFUSED = auto()
    FOUND_ITEM = auto()
    FOUGHT = auto()
    OUTMATCHED = auto()
    FORCED_DOOR = auto()
    GAVE_UP = auto()
    LIT_BOMB = auto()
    NO_BOMB = auto()
    BOMBED = auto()
    TOOK_RELIC = auto()
    RELIC_TOO_DEAR = auto()
    DESCENDED = auto()
    NO_STAIRS = auto()
    BOUGHT = auto()
    TOO_LITTLE_GOLD = auto()


class Effect(NamedTuple):
    """What a step onto a tile would do."""

    outcome: Outcome
    enters: bool = True  # the step is not refused. Only at a shop does the hero then stay in place
    keys_spent: Colours = NO_KEYS
    health_lost: int = 0
    bombs_spent: int = 0
    gold_spent: int = 0


class Tile:
    """Tiles never change, and two that say the same are equal."""

    symbol: str  # in a file
    name: str  # in English
    colour: Colour | None = None
    is_passable = False  # a route may cross it on the way to somewhere else
    is_breakable = False  # by a bomb
    is_banner = False
    gain = NO_STATS
    _fixed_effect: Effect  # of any tile but a gate or a shop, whose effect depends on the hero

    def effect(self, keys: Colours, hero: Stats, banners: int = 0) -> Effect:
        """`banners` is how many banners stand on its floor."""
        return self._fixed_effect

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.symbol)

    def __repr__(self) -> str:
        return f"<{self.name}>"


class Ground(Tile):
    symbol = " "
    name = "floor"
    is_passable = True
    _fixed_effect = Effect(Outcome.WALKED)


class Wall(Tile):
    symbol = "#"
    name = "wall"
    _fixed_effect = Effect(Outcome.HIT_WALL, enters=False)


class Staircase(Tile):
    """A step onto it leaves the floor."""


class Stairs(Staircase):
    symbol = "@"
    name = "stairs"
    _fixed_effect = Effect(Outcome.CLIMBED)


class StairsDown(Staircase):
    symbol = "<"
    name = "stairs down"
    _fixed_effect = Effect(Outcome.DESCENDED)


class Loot(Tile):
    """It costs nothing and never hurts, and is gone once picked up."""

    is_passable = True


class Key(Loot):
    def __init__(self, symbol: str, colour: Colour | None) -> None:
        """Without a colour, it is drawn when picked up."""
        self.symbol = symbol
        self.colour = colour
        self.name = "random key" if colour is None else f"{colour.word} key"
        self._fixed_effect = Effect(Outcome.DREW_KEY if colour is None else Outcome.FOUND_KEY)

    def shares(self, weights: Colours) -> Colours:
        """How often it turns out red, green and blue."""
        return weights if self.colour is None else added(NO_KEYS, self.colour)


class Item(Loot):
    _fixed_effect = Effect(Outcome.FOUND_ITEM)

    def __init__(self, symbol: str, name: str, gain: Stats) -> None:
        self.symbol = symbol
        self.name = name
        self.gain = gain


class Gate(Tile):
    """It blocks the way until it is paid for, and then is gone."""

    when_paid: Outcome
    when_too_dear: Outcome

    def toll(self, hero: Strength, banners: int = 0) -> int | None:
        """The health that it takes to pass, without a key. None if no health would do."""
        raise NotImplementedError

    def effect(self, keys: Colours, hero: Stats, banners: int = 0) -> Effect:
        toll = self.toll(hero.strength, banners)
        if toll is None or not survives(hero.health, toll):
            return Effect(self.when_too_dear, enters=False)
        return Effect(self.when_paid, health_lost=toll)


class Door(Gate):
    colour: Colour
    is_breakable = True
    when_paid = Outcome.FORCED_DOOR
    when_too_dear = Outcome.LOCKED_OUT

    def __init__(self, symbol: str, colour: Colour, force: int | None = None) -> None:
        """`force` is the health that it takes without its key, if it can be forced."""
        self.symbol = symbol
        self.colour = colour
        self.name = f"{colour.word} door"
        self.price = added(NO_KEYS, colour)
        self.force = force

    def toll(self, hero: Strength, banners: int = 0) -> int | None:
        return None if self.force is None else max(0, self.force - hero.pry)

    def effect(self, keys: Colours, hero: Stats, banners: int = 0) -> Effect:
        return Effect(Outcome.OPENED_DOOR, keys_spent=self.price) if keys[self.colour] else super().effect(keys, hero)


class Monster(Gate):
    when_paid = Outcome.FOUGHT
    when_too_dear = Outcome.OUTMATCHED

    def __init__(
        self, symbol: str, name: str, stats: Stats, traits: frozenset[Trait] = frozenset(), gold: int = 0
    ) -> None:
        self.symbol = symbol
        self.name = name
        self.stats = stats
        self.traits = traits
        self.gain = Stats(gold=gold)
        self.is_breakable = Trait.BOSS not in traits
        self.is_banner = Trait.BANNER in traits

    @property
    def trait_words(self) -> list[str]:
        return [trait.value for trait in Trait if trait in self.traits]

    def toll(self, hero: Strength, banners: int = 0) -> int | None:
        return fight_cost(hero, self.stats, self.traits, other_banners=max(0, banners - self.is_banner))

    def cost(self, attack: int, defence: int) -> int | None:
        """The toll for a hero without powers, and with no other banner standing."""
        return self.toll(Strength(attack, defence))


class Relic(Gate):
    """Taking one turns every other relic on its floor to wall."""

    when_paid = Outcome.TOOK_RELIC
    when_too_dear = Outcome.RELIC_TOO_DEAR

    def __init__(self, symbol: str, name: str, gain: Stats, price: int = 0) -> None:
        self.symbol = symbol
        self.name = name
        self.gain = gain
        self.price = price

    def toll(self, hero: Strength, banners: int = 0) -> int:
        return self.price


class Shop(Tile):
    """It sells one thing, for ever. A step at it buys once."""

    def __init__(self, symbol: str, name: str, gain: Stats, cost: int, rise: int = 0) -> None:
        """`rise` is what each purchase, at any shop, adds to the price."""
        self.symbol = symbol
        self.name = name
        self.gain = gain
        self.cost = cost
        self.rise = rise

    def price(self, bought: int) -> int:
        return self.cost + self.rise * bought

    def effect(self, keys: Colours, hero: Stats, banners: int = 0) -> Effect:
        if hero.gold < self.price(hero.bought):
            return Effect(Outcome.TOO_LITTLE_GOLD, enters=False)
        return Effect(Outcome.BOUGHT, gold_spent=self.price(hero.bought))


OwnTile = Monster | Item | Relic | Shop  # one that a quest defines


def price_of(tiles: Iterable[Tile]) -> Colours:
    """The keys that it takes to open all the doors among these tiles."""
    return reduce(together, (tile.price for tile in tiles if isinstance(tile, Door)), NO_KEYS)
