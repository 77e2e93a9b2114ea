"""Random towers of keys. Each floor is adjusted until its odds lie in the band that was asked for."""

from collections.abc import Callable

from mota.dice import Dice
from mota.engine.legend import CONTEST, EMPTY, KEYS, RANDOM_KEY
from mota.engine.position import Cell, Rows
from mota.engine.routes import within_reach
from mota.engine.tiles import Colour, Door, Key
from mota.engine.tower import EVEN_WEIGHTS, Tower
from mota.generator.difficulty import BANDS, title_of
from mota.generator.keys.door_by_door import all_within_reach, rewards_thought
from mota.generator.keys.layouts import LAYOUTS
from mota.generator.sketch import Site, Sketch, flipped_at_random
from mota.progress import standing_at
from mota.solver.budget import TooBig
from mota.solver.odds import Odds

ADJUSTMENTS = 20
SOLVER_LIMIT = 2_000_000
FIXED_KEY_SHARE = 0.3
NEARLY_WON = 0.99
DOORS = CONTEST.symbols(Door)

Band = tuple[float, float]


def make_floor(layout: Callable[[Dice], Sketch], band: Band, dice: Dice) -> Rows:
    while True:
        sketch = layout(dice)
        _furnish(sketch, dice)
        if rows := _adjust(sketch, band, dice):
            return flipped_at_random(rows, dice)


def _furnish(sketch: Sketch, dice: Dice) -> None:
    for gate in sketch.exit_gates:
        # Grouped by colour, the price of the stairs can be read at a glance.
        order = dice.shuffled(DOORS)
        doors = sorted((order[index] if index < 3 else dice.pick(DOORS) for index in range(len(gate))), key=order.index)
        sketch.tiles.update(zip(gate, doors, strict=True))
    for site in sketch.sites:
        sketch.tiles.update({cell: dice.pick(DOORS) for cell in site.gate})
        for cell in site.shelf[: max(1, len(site.gate) + site.profit)]:
            sketch.tiles[cell] = _any_key(dice)


def _any_key(dice: Dice) -> str:
    return (dice.pick(KEYS) if dice.chance(FIXED_KEY_SHARE) else RANDOM_KEY).symbol


def _adjust(sketch: Sketch, band: Band, dice: Dice) -> Rows | None:
    low, high = band
    for _ in range(ADJUSTMENTS):
        odds = Odds(rows := sketch.rows(), EVEN_WEIGHTS, SOLVER_LIMIT)
        try:
            chance = odds.chance(odds.floor.origin)
        except TooBig:
            return None
        if chance < low:
            _enrich(sketch, dice)
        elif chance > high:
            _take_key(sketch, dice, sketch.sites)
        elif not rewards_thought(odds.floor, chance / 2, dice):
            # Making poor rooms poorer costs the careless more than the careful.
            _take_key(sketch, dice, [site for site in sketch.sites if len(_keys(sketch, site)) <= len(site.gate)])
        elif _is_open_at_first_choice(odds):
            return rows if all_within_reach(odds.floor) else None
        elif random_keys := [cell for cell in sketch.sites[0].shelf if sketch.tiles[cell] == RANDOM_KEY.symbol]:
            sketch.tiles[dice.pick(random_keys)] = dice.pick(KEYS).symbol
        else:
            return None
    return None


def _is_open_at_first_choice(odds: Odds) -> bool:
    """However the keys fall before the player has two doors to choose from, the floor is neither lost nor won."""
    waiting = [odds.floor.origin]
    seen = set()
    while waiting:
        position = waiting.pop()
        if (position.rows, position.keys) in seen:
            continue
        seen.add((position.rows, position.keys))
        if not 0 < odds.chance(position) <= NEARLY_WON:
            return False
        reach = within_reach(position)
        keys = [cell for cell in reach if position.holds(cell, Key)]
        doors = [cell for cell in reach if position.holds(cell, Door) and position.can_open(cell)]
        if keys:
            waiting += [position.picked_up(keys[0], colour) for colour in Colour]
        elif len(doors) == 1:
            waiting.append(position.opened(doors[0]))
    return True


def _keys(sketch: Sketch, site: Site) -> list[Cell]:
    return [cell for cell in site.shelf if sketch.tiles[cell] in CONTEST.symbols(Key)]


def _enrich(sketch: Sketch, dice: Dice) -> None:
    """Adds to a room that already pays its way, so that the traps stay traps."""
    sites = [site for site in sketch.sites if len(site.gate) <= len(_keys(sketch, site)) < min(6, len(site.shelf))]
    if sites:
        site = dice.pick(sites)
        sketch.tiles[site.shelf[len(_keys(sketch, site))]] = _any_key(dice)


def _take_key(sketch: Sketch, dice: Dice, sites: list[Site]) -> None:
    if stocked := [keys for site in sites if len(keys := _keys(sketch, site)) > 1]:
        sketch.tiles[dice.pick(stocked)[-1]] = EMPTY
    elif sites and (gate := dice.pick(sites).gate):
        sketch.tiles[dice.pick(gate)] = dice.pick(DOORS)


def random_tower(seed: int, floors: int, difficulty: str) -> Tower:
    dice = Dice("tower", seed, difficulty)
    layouts = dice.shuffled(LAYOUTS)
    maps: list[Rows] = []
    while len(maps) < floors:
        with standing_at(len(maps), of=floors):
            rows = make_floor(layouts[len(maps) % len(layouts)], BANDS[difficulty], dice)
        if rows not in maps:
            maps.append(rows)
    return Tower(tuple(maps), floors, name=title_of("keys", seed, difficulty))
