"""A bot for quests. It takes the way through the next few doors and monsters that gives most for what it costs."""

import sys

from mota.api import Monster, parse_tower, read_frame, start, within_reach


def read_up_to(ending):
    text = ""
    for line in sys.stdin:
        if line.startswith(ending):
            return text
        text += line
    sys.exit()


def worth(tile, level, hero):
    """In health. It expects to fight a third of the monsters on the floors above."""
    gain = tile.gain
    total = gain.health + gain.rest * (tower.floors - level) + 4 * tile.name.endswith("key")
    for monster in (monster for above in monsters[level:] for monster in above):
        now = monster.cost(hero.attack, hero.defence)
        if now:
            total += (now - monster.cost(hero.attack + gain.attack, hero.defence + gain.defence)) / 3
    return total


def plans(level, position, seen=(), depth=5):
    """For each way through a few gates: its profit, its first gate, and whether it ends at the stairs."""
    reach = within_reach(position)
    for gate in reach:
        if gate in seen or position.tile(gate) in " @" or position.at(gate).is_passable or not position.can_open(gate):
            continue
        after = position.opened(gate)
        new = [position.at(cell) for cell in within_reach(after) if cell not in reach]
        prizes = [position.at(gate), *(tile for tile in new if tile.is_passable)]
        profit = sum(worth(tile, level, position.hero) for tile in prizes) - position.effect(gate).health_lost
        yield profit, gate, any(tile.name == "stairs" for tile in new)
        for more, _, leads_up in plans(level, after, reach, depth - 1) if depth else ():
            yield profit + more, gate, leads_up


def choose(level, position):
    routes = within_reach(position)
    loot = [cell for cell in routes if position.at(cell).is_passable and position.tile(cell) != " "]
    stairs = [cell for cell in routes if position.tile(cell) == "@"]
    options = sorted(plans(level, position), reverse=True)
    profitable = [gate for profit, gate, _ in options if profit > 0]
    upward = [gate for _, gate, leads_up in options if leads_up]
    targets = loot or profitable or stairs or upward
    return routes[targets[0]] if targets else "R"


tower = parse_tower(read_up_to("Begin"))
floors = [start(tower, 0).situation.floor(level) for level in range(1, tower.floors + 1)]
monsters = [[floor.at(cell) for cell in floor.cells(Monster)] for floor in floors]
route = ""
while True:
    level, position = read_frame(read_up_to("Please enter your choice"), tower)
    route = route or choose(level, position)
    print(route[0], flush=True)
    route = route[1:]
