"""Which tile each character of a map stands for."""

from collections.abc import Iterable
from string import ascii_letters, digits

from mota.engine.fights import Trait
from mota.engine.tiles import (
    Colour,
    Door,
    Ground,
    Item,
    Key,
    Monster,
    OwnTile,
    Relic,
    Shop,
    Stairs,
    StairsDown,
    Tile,
    Wall,
)

START = "P"  # marks a cell of floor, so it is no tile
EMPTY = Ground.symbol
WALL = Wall.symbol
SIGNS = "!)[+*$"
LETTERS = "".join(letter for letter in ascii_letters if letter not in "PRGBprgb")
OWN_SYMBOLS = SIGNS + digits + LETTERS  # the symbols that a quest may define

KEYS = tuple(Key(symbol, colour) for symbol, colour in zip("rgb", Colour, strict=True))
RANDOM_KEY = Key("?", None)

Kind = type[Tile] | tuple[type[Tile], ...]


class Legend:
    def __init__(self, own_tiles: Iterable[OwnTile] = (), force: int | None = None, goes_down: bool = False) -> None:
        """The contest's tiles, and those that a quest defines. With `goes_down` it has a castle's stairs down too."""
        self.goes_down = goes_down
        self.force = force
        self.doors = tuple(Door(symbol, colour, force) for symbol, colour in zip("RGB", Colour, strict=True))
        own = sorted(own_tiles, key=lambda tile: tile.symbol)
        self.monsters = [tile for tile in own if isinstance(tile, Monster)]
        self.items = [tile for tile in own if isinstance(tile, Item)]
        self.relics = [tile for tile in own if isinstance(tile, Relic)]
        self.shops = [tile for tile in own if isinstance(tile, Shop)]
        self.own_tiles: list[OwnTile] = [*self.monsters, *self.items, *self.relics, *self.shops]
        self.banners = "".join(tile.symbol for tile in own if tile.is_banner)
        stairs = [Stairs(), StairsDown()] if goes_down else [Stairs()]
        prizes = *KEYS, RANDOM_KEY, *self.items, *self.relics, *self.shops, *stairs
        tiles = Wall(), Ground(), *prizes, *self.doors, *self.monsters
        self.tiles: dict[str, Tile] = {tile.symbol: tile for tile in tiles}
        self.passable = "".join(tile.symbol for tile in tiles if tile.is_passable)
        self._hash = hash((force, *self.tiles))

    @property
    def bosses(self) -> list[Monster]:
        return [monster for monster in self.monsters if Trait.BOSS in monster.traits]

    @property
    def rise(self) -> int:
        return self.shops[0].rise if self.shops else 0

    def symbols(self, kind: Kind = Tile) -> str:
        return "".join(symbol for symbol, tile in self.tiles.items() if isinstance(tile, kind))

    def __eq__(self, other: object) -> bool:
        return other is self or (isinstance(other, Legend) and other.tiles == self.tiles)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle leaves the hash out, because another process hashes text differently."""
        return Legend, (self.own_tiles, self.force, self.goes_down)

    def __repr__(self) -> str:
        return f"Legend({self.own_tiles}, force={self.force}, goes_down={self.goes_down})"


CONTEST = Legend()
