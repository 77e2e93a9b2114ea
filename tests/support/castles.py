"""Castles for tests and benchmarks: tiny ones with every rule, and large ones that are built around a route."""

import random
from typing import NamedTuple

from mota.coach.playthrough import way_for
from mota.engine.fights import Trait
from mota.engine.legend import Legend
from mota.engine.numbers import Stats
from mota.engine.position import with_tile
from mota.engine.routes import Choice, ahead, beside, within_reach
from mota.engine.rules import start, step
from mota.engine.situation import at_the_entrance
from mota.engine.tiles import Door, Item, Loot, Monster, Relic, Shop, Stairs, added
from mota.engine.tower import Quest
from mota.engine.walks import ways
from mota.formats.runs import Run
from mota.formats.towers import parse_tower
from mota.play.travel import behind
from tests.support.fixtures import final_health, walled

# The example of docs/making.md. Its best finish is 21.
SMITHY = """stairs = both
health = 40
attack = 6
defence = 2
rise = 2
monster 1 = Slime 8 5 1 gold 3
monster K = Ogre 20 9 2 swift boss
item ! = Potion 10 0 0
item * = Purse: gold 4
shop a = Smith: attack 2, cost 5
shop h = Healer: health 12, cost 5
#########
#P1!R*.a#
#@#######
#########
---
#########
#<1r.K.@#
#h#######
#########
"""


_SHAPES = {1: [(3, 3), (2, 5)], 2: [(1, 6), (2, 3)], 3: [(1, 5), (2, 2)]}  # by the number of floors


def castle_text(*maps, health=40, **settings):
    """With the cast of SMITHY: at first a slime costs 3. A map is a row, or a tuple of rows."""
    cast = SMITHY[: SMITHY.index("###")].replace("health = 40", f"health = {health}")
    more = "".join(f"{key} = {value}\n" for key, value in settings.items())
    drawn = ("\n".join(walled(*((rows,) if isinstance(rows, str) else rows))) for rows in maps)
    return cast + more + "\n---\n".join(drawn) + "\n"


def castle(*maps, **settings):
    return parse_tower(castle_text(*maps, **settings))


def random_small_castle(seed, size=1):
    """It draws on every trait, and on every number and tile that a castle can have.

    A `size` above 1 is too much for a search of every move.
    """
    dice = random.Random(seed)
    floors = dice.choice([1, 2, 2, 3])

    def monster(symbol):
        traits = frozenset(trait for trait in Trait if dice.random() < 0.2)
        stats = Stats(dice.randint(1, 12), dice.randint(2, 7), dice.randint(0, 4))
        return Monster(symbol, "Monster", stats, traits, gold=dice.choice([0, 1, 2, 3]))

    def gain(*more):
        words = ["health", "health", "attack", "attack", "defence", "ward", "pry", "haste", "bombs", *more]
        most = {"health": 9, "bombs": 1, "haste": 1}
        return Stats(**{word: dice.randint(1, most.get(word, 3)) for word in dice.sample(words, dice.choice([1, 2]))})

    rise = dice.choice([0, 1, 2])
    own = [*map(monster, "12K"), Item("!", "Potion", Stats(dice.randint(1, 9)))]
    own += [Item(each, "Item", gain("gold", "gold")) for each in ")["]
    own += [Relic(each, "Relic", gain("gold"), dice.choice([0, 3])) for each in "xy" if dice.random() < 0.4]
    own += [Shop(each, "Shop", gain(), dice.randint(2, 4), rise) for each in "ah" if dice.random() < 0.6]

    def floor(way_in):
        height, width = dice.choice(_SHAPES[floors])
        width += 2 * (size - 1)
        symbols = "rgRRG ##12K12!" + "".join(tile.symbol for tile in own)
        tiles = [way_in, "@", *(dice.choice(symbols) for _ in range(height * width - 2))]
        dice.shuffle(tiles)
        return walled(*("".join(tiles[row * width : (row + 1) * width]) for row in range(height)))

    maps = tuple(map(floor, "P<<"[:floors]))
    hero = Stats(dice.randint(3, 30), dice.randint(4, 6), dice.randint(0, 3), gold=dice.choice([0, 0, 3]))
    hero = hero._replace(bombs=dice.choice([0, 0, 0, 1]))
    legend = Legend(own, force=dice.choice([None, None, 0, 4, 9]), goes_down=True)
    has_bombs = any(each.bombs for each in (hero, *(tile.gain for tile in own)))
    return Quest(maps, len(maps), hero=hero, legend=legend, has_bombs=has_bombs)


class _NoRoom(Exception):
    pass


class Built(NamedTuple):
    tower: Quest
    finish: int  # of the route that it was built around
    gates: int


_MONSTER_SYMBOLS = "123456789ACDEFHIJLMNOQSTUVWXYZ"
_SPARE = 10  # the least health that the route ever has


def built_castle(seed, floors, gates_per_floor, gold=""):
    """`gold` is "purses", "monsters", or empty for a castle without shops.

    A careful player goes through a castle that has too few keys and potions. Whenever one is lacking, it is put
    somewhere that the player has just been. So the player's route wins, with little to spare all along.
    """
    dice = random.Random(seed)
    own = [Item("!", "Potion", Stats(50)), Item("+", "Elixir", Stats(200)), Item("$", "Purse", Stats(gold=15))]
    own += [Item(")", "Ruby", Stats(attack=dice.choice([1, 2]))), Item("[", "Sapphire", Stats(defence=1))]
    if gold:
        wares = {"h": Stats(120), "s": Stats(attack=2), "t": Stats(defence=2)}
        own += [Shop(symbol, "Shop", gain, cost=20, rise=5) for symbol, gain in wares.items()]
    for rank, symbol in enumerate(_MONSTER_SYMBOLS[: floors + 3]):
        stats = Stats(dice.randint(30, 50) + 7 * rank, dice.randint(16, 26) + 5 * rank, dice.randint(0, 3) + 2 * rank)
        trait = dice.choice([None, None, None, None, Trait.SWIFT, Trait.MAGIC])
        stats = stats._replace(attack=stats.attack // 3) if trait is Trait.MAGIC else stats
        own.append(Monster(symbol, "Monster", stats, frozenset({trait} - {None}), (1 + rank) * (gold == "monsters")))
    maps = []
    for level in range(floors):
        loot = ")))[[[!!r+g" + "$$" * (gold == "purses")
        gates = "RRRG" + 2 * _MONSTER_SYMBOLS[level : level + 4]
        shops = "hst" if gold and level % 7 == 1 else ""
        maps.append(_maze(dice, "<" if level else "P", shops, loot, dice.choices(gates, k=gates_per_floor)))
    tower = Quest(tuple(maps), floors, hero=Stats(200, 10, 10), legend=Legend(own, goes_down=True))
    try:
        return Built(*_around_a_route(dice, tower), floors * gates_per_floor)
    except _NoRoom:
        return built_castle(dice.random(), floors, gates_per_floor, gold)


def _maze(dice, way_in, shops, loot, gates):
    """Its dead ends hold the stairs, the shops and some loot. Most gates stand before those."""
    cells = [(row, col) for row in range(1, 12, 2) for col in range(1, 12, 2)]
    walls = [(row, col) for row in range(1, 12) for col in range(1, 12) if (row + col) % 2]
    dice.shuffle(walls)
    part_of = {cell: {cell} for cell in cells}
    tiles = dict.fromkeys(cells, " ")
    for wall in walls:
        one, other = (part_of[near] for near in beside(wall) if near in part_of)
        if one is not other or dice.random() < 0.08:
            tiles[wall] = " "
            part_of |= dict.fromkeys(one | other, one | other)
    dice.shuffle(cells)
    cells.sort(key=lambda cell: sum(near in tiles for near in beside(cell)))
    if any(sum(near in tiles for near in beside(cell)) > 1 for cell in cells[: len(shops) + 2]):
        return _maze(dice, way_in, shops, loot, gates)
    things = [*shops, way_in, "@", *dice.choices(loot, k=len(gates) * 3 // 4)]
    tiles |= dict(zip(cells, things, strict=False))
    before_things = [near for cell in cells[len(shops) + 1 : len(things)] for near in beside(cell) if near in tiles]
    places = dict.fromkeys([*before_things[: len(gates) * 2 // 3], *(wall for wall in walls if wall in tiles)])
    tiles |= dict(zip(places, gates, strict=False))
    return tuple("".join(tiles.get((row, col), "#") for col in range(13)) for row in range(13))


def _around_a_route(dice, tower):
    """Returns the tower with the keys and potions that the player needed, and the player's finish."""
    maps = list(tower.maps)
    situation = _collecting(at_the_entrance(tower))
    bare = _bare_cells(situation)  # in the order in which they came within reach

    def supplied(symbol):
        if not bare:
            raise _NoRoom
        level, cell = bare.pop(-dice.randint(1, min(len(bare), 8)))
        maps[level - 1] = with_tile(maps[level - 1], cell, symbol)
        position, tile = situation.position, tower.legend.tiles[symbol]
        keys = position.keys if tile.colour is None else added(position.keys, tile.colour)
        return situation.at(position._replace(hero=position.hero.plus(tile.gain), keys=keys))

    seen = set(bare)
    while True:
        way = max(ways(situation), key=lambda way: _appeal(way) + dice.randint(0, 20))
        tile = way.tile
        if isinstance(tile, Stairs):
            return tower._replace(maps=tuple(maps)), situation.position.hero.health
        if isinstance(tile, Door) and not situation.position.keys[tile.colour]:
            situation = supplied(tile.symbol.lower())
        while isinstance(tile, Monster) and (toll := situation.position.toll(tile)) is None:
            situation = supplied(")")
        while isinstance(tile, Monster) and (lack := toll + _SPARE - situation.position.hero.health) > 0:
            situation = supplied("+" if lack > 50 else "!")
        situation = _collecting(_beside(situation, way).after(Choice(way.cell)))
        bare += [place for place in _bare_cells(situation) if place not in seen]
        seen.update(bare)


def whimsical_game(tower, seed):
    """The moves of a player who takes whatever looks best now, give or take a whim."""
    dice = random.Random(seed)
    return _game(tower, lambda situation, payable: max(payable, key=lambda way: _appeal(way) + dice.randint(0, 40)))


def straying_game(tower, seed, steps):
    """The moves of a player who follows those steps, but makes three choices in ten at random, though not at doors."""
    dice = random.Random(seed)
    steps = list(steps)

    def choose(situation, payable):
        steps[:] = [
            each for each in steps if not each.cell or situation.floor(each.level).tile(each.cell) == each.symbol
        ]
        for each in steps[:6] if dice.random() > 0.3 else ():
            if way := way_for(situation, each):
                steps.remove(each)
                return way
        return dice.choice([way for way in payable if isinstance(way.tile, Monster | Shop)] or payable)

    return _game(tower, choose)


def _game(tower, choose):
    """Until it is over. The player picks up all that is within reach before each choice."""
    state = start(tower, 1)
    letters = ""
    while not state.finished:
        payable = [way for way in ways(state.situation) if way.floor.effect(way.cell).enters]
        loot = [way for way in payable if isinstance(way.tile, Loot)]
        for letter in (loot[0] if loot else choose(state.situation, payable)).route if payable else "R":
            state, _event = step(state, letter)
            letters += letter
    return letters


def _appeal(way):
    """What a careful player makes of it: what lies behind it, less its price."""
    floor, tile = way.floor, way.tile
    if isinstance(tile, Shop):
        return 1000 if floor.effect(way.cell).enters else -(10**9)
    if isinstance(tile, Stairs):
        return 0
    toll = 40 if isinstance(tile, Door) else floor.toll(tile)
    gates, prizes = behind(floor, way.cell)
    tolls = [toll, *(40 if isinstance(gate, Door) else floor.toll(gate) for gate in gates)]
    worth = sum(each.gain.health + 120 * (each.gain.attack + each.gain.defence) + 5 * each.gain.gold for each in prizes)
    worth += 40 * sum(each.colour is not None for each in prizes)
    if not prizes and toll != 0:
        return -(10**8)
    return worth - sum(5000 if each is None else each for each in tolls)


def _beside(situation, way):
    """With the hero on that floor, and next to that cell."""
    before = situation if way.level == situation.level else situation.on_floor(way.level)
    back = {"W": "S", "S": "W", "A": "D", "D": "A"}[way.route[-1]]
    return before.at(before.position._replace(player=ahead(way.cell, back)))


def _collecting(situation):
    while way := next((way for way in ways(situation) if way.floor.holds(way.cell, Loot)), None):
        situation = _beside(situation, way)
        situation = situation.at(situation.position.picked_up(way.cell))
    return situation


def _bare_cells(situation):
    """Those within reach on the hero's floor that were drawn empty."""
    drawn = situation.tower.map_at(situation.level)
    return [(situation.level, (row, col)) for row, col in within_reach(situation.position) if drawn[row][col] == " "]


def tightened(tower, letters):
    """Takes away every potion and key that the winning route picks up but can do without. Returns its finish too."""
    moves = list(Run(tower, 1, letters).replayed())
    spare = [[after.position.hero.health - 1, *after.position.keys] for _before, after, _event in moves]
    maps = list(tower.maps)
    for at, (before, after, _event) in enumerate(moves):
        cell = after.position.player
        tile = before.position.at(cell) if after.level == before.level else None
        if isinstance(tile, Loot) and not any(tile.gain.build):
            column, amount = (0, tile.gain.health) if tile.colour is None else (1 + tile.colour, 1)
            if all(each[column] >= amount for each in spare[at:]):
                maps[after.level - 1] = with_tile(maps[after.level - 1], cell, " ")
                for each in spare[at:]:
                    each[column] -= amount
    tight = tower._replace(maps=tuple(maps))
    return tight, final_health(Run(tight, 1, letters))
