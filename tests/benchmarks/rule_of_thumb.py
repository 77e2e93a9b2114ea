"""A player of quests who takes whatever looks most profitable now. docs/solver.md defines it."""

from mota.engine.routes import nearest
from mota.engine.rules import Status, start, step
from mota.engine.tiles import Loot, Monster, Stairs
from mota.solver.floor import Floor, members
from mota.solver.quest.bets import CLIMB, bets_in, contents_in


def wins(tower, seed):
    state = start(tower, seed)
    while not state.finished:
        state = _walk(state, state.position.cells(Loot)) or _choose(state)
    return state.status is Status.WON


def _walk(state, targets):
    if not (way := nearest(state.position, targets)):
        return None
    for letter in way[1]:
        state, _ = step(state, letter)
    return state


def _choose(state):
    position, floor = state.position, Floor(state.position)
    bets = [bet for branch in floor.branches(floor.useful & ~floor.start) for bet in bets_in(floor, branch)]
    costs = {bet: cost for bet in bets if (cost := _cost_of(position, bet.contents)) < position.hero.health}
    if floor.start & floor.by_stairs:
        costs[CLIMB] = 0
    profits = {bet: _worth(state, bet) - cost for bet, cost in costs.items() if not bet.climbs}
    way_up = _cheapest_way_up(position, floor)
    on_the_way = [bet for bet in costs if bet.gates == way_up[: len(bet.gates)]]
    if max(profits.values(), default=0) > 0:
        bet = max(profits, key=profits.get)
    elif on_the_way:
        bet = on_the_way[0]
    else:
        return step(state, "R")[0]
    for gate in bet.gates:
        state = _walk(state, [floor.entry[gate]])
    return _walk(state, position.cells(Stairs)) if bet.climbs else state


def _cost_of(position, contents):
    fights = [monster.toll(position.hero) for monster in contents.others]
    forced = sum(max(0, doors - keys) for doors, keys in zip(contents.doors, position.keys, strict=True))
    return float("inf") if None in fights else sum(fights) + forced * position.legend.force


def _cheapest_way_up(position, floor):
    """Its gates, in order."""
    found, runs = [], [((), floor.start, floor.start)]
    for gates, gained, newest in runs:
        if newest & floor.by_stairs:
            found.append((_cost_of(position, contents_in(floor, gained)), len(gates), gates))
            continue
        for gate in members(floor.around(newest) & floor.gates & ~gained):
            behind = floor.behind(gate, ~gained)
            runs.append(((*gates, gate), gained | behind, behind))
    return min(found)[2]


def _worth(state, bet):
    position, tower, gain = state.position, state.tower, bet.contents.gain
    keys_spent = sum(map(min, bet.contents.doors, position.keys))
    worth = gain.health + (len(bet.contents.keys) - keys_spent) * position.legend.force / 2
    if gain.attack or gain.defence:
        floors = [
            position,
            *(tower.entrance(level, position.hero) for level in range(state.level + 1, tower.floors + 1)),
        ]
        monsters = [floor.at(cell) for floor in floors for cell in floor.cells(Monster)]
        costs = [(each.toll(position.hero), each.toll(position.hero.plus(gain))) for each in monsters]
        worth += sum(now - then for now, then in costs if now is not None) / 2
    return worth
